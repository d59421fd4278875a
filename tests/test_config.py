import json
import os
import re
import stat
import subprocess
import sys

import pytest

from recurring.config import SettingError, load_settings
from tests.support.compose import compose_defaults, compose_environment
from tests.support.processes import ROOT


@pytest.fixture
def load(tmp_path):
    return lambda **environ: load_settings({"RECURRING_DATA_DIR": str(tmp_path / "d"), **environ})


def test_the_secret_key_is_made_once_and_kept_private(load, tmp_path):
    assert load().secret_key == load().secret_key
    assert stat.S_IMODE((tmp_path / "d/secret_key").stat().st_mode) == 0o600


@pytest.mark.parametrize("scheme", ["postgres", "postgresql"])
def test_both_postgresql_schemes_work(load, scheme):
    settings = load(DATABASE_URL=f"{scheme}://u:p@db/name", SECRET_KEY="k" * 32)
    assert settings.database_url.drivername == "postgresql+psycopg"


def test_postgresql_needs_a_secret_key(load):
    with pytest.raises(SettingError, match="SECRET_KEY"):
        load(DATABASE_URL="postgres://db/name")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@db/name"),
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "sqlite://"),
        ("REDIS_URL", "http://:hunter2@cache"),
        ("REDIS_URL", "redis://:hunter2@cache:port"),
        ("SECRET_KEY", "hunter2"),
        ("PORT", "eighty"),
        ("PORT", "70000"),
        ("RECURRING_BASE_URL", "todo.example.com"),
        ("RECURRING_BASE_URL", "https://todo.example.com:port"),
        ("RECURRING_BASE_URL", "https://user:hunter2@todo.example.com"),
        ("RECURRING_PROXY_HOPS", "-1"),
        ("RECURRING_SIGNUP", "yes"),
        ("RECURRING_CONCURRENCY", "0"),
        ("RECURRING_ALLOWED_NETWORKS", "127.0.0.1/32, lan"),
        ("RECURRING_SCRIPTS_DIR", "/no/such/folder"),
        ("RECURRING_HTMX_URL", "javascript:alert(1)"),
        ("RECURRING_DATA_DIR", "/dev/null/data"),
        ("RECURRING_SMTP_URL", "mail.example.com"),
        ("RECURRING_SMTP_URL", "http://me:hunter2@mail.example.com"),
        ("RECURRING_SMTP_URL", "smtp://me:hunter2@mail.example.com:port"),
        ("RECURRING_SMTP_URL", "smtp://me:hunter2/x@mail.example.com"),
        ("RECURRING_SMTP_URL", "smtp://me:hunter2é@mail.example.com"),
        ("RECURRING_SMTP_URL", "smtp://me:hunter2@mail..example.com"),
        ("RECURRING_SMTP_URL", "smtp://:hunter2@mail.example.com"),
        ("RECURRING_MAIL_FROM", "Recurring"),
        ("RECURRING_MAIL_FROM", "a@example.com, b@example.com"),
        ("RECURRING_MAIL_FROM", "a@example.com\nBcc: b@example.com"),
        ("RECURRING_OIDC_ISSUER", "auth.example.com"),
        ("RECURRING_OIDC_ISSUER", "http://auth.example.com"),
        ("RECURRING_OIDC_ISSUER", "http://localhost.example.com"),
        ("RECURRING_OIDC_ISSUER", "https://me:hunter2@auth.example.com"),
        ("RECURRING_OIDC_ISSUER", "https://auth.example.com:port"),
        ("RECURRING_OIDC_ISSUER", "https://auth.example.com/.well-known/openid-configuration"),
        ("RECURRING_OIDC_SIGNUP", "open"),
        ("RECURRING_PASSWORDS", "off"),
        ("RECURRING_PASSWORDS", "no"),
        ("RECURRING_AUTH_HEADER", "HTTP_REMOTE_EMAIL"),
        ("RECURRING_AUTH_HEADER", "Remote-Email:"),
        ("RECURRING_AUTH_PROXIES", "traefik"),
        ("RECURRING_AUTH_PROXIES", "10.0.0.2, 0.0.0.0/0"),
    ],
)
def test_a_bad_setting_is_named_and_no_password_is_shown(load, name, value):
    with pytest.raises(SettingError, match=f"^{name}: ") as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


MAIL = {
    "RECURRING_SMTP_URL": "smtp://mail.example.com",
    "RECURRING_MAIL_FROM": "todo@example.com",
    "RECURRING_BASE_URL": "https://todo.example.com",
}


@pytest.mark.parametrize("missing", MAIL)
def test_mail_names_the_setting_that_it_lacks(load, missing):
    with pytest.raises(SettingError, match=f"^{missing}: must be set"):
        load(**MAIL | {missing: ""})


@pytest.mark.parametrize(
    ("url", "port", "security"),
    [
        ("smtp://me:hunter2@mail.example.com", 587, "starttls"),
        ("smtp://me:hunter2@10.0.0.1:25", 25, "starttls"),
        ("smtps://me:hunter2@mail.example.com", 465, "tls"),
        ("smtp://me:hunter2@localhost", 25, "loopback"),
        ("smtp://me:hunter2@[::1]:2525", 2525, "loopback"),
    ],
)
def test_only_mail_to_this_machine_may_go_unencrypted(load, url, port, security):
    settings = load(**MAIL | {"RECURRING_SMTP_URL": url})
    assert (settings.mail.port, settings.mail.security) == (port, security)
    assert settings.mail.password == "hunter2" and "hunter2" not in repr(settings)


def test_an_empty_key_file_stops_the_start(tmp_path):
    (tmp_path / "secret_key").touch()
    with pytest.raises(SettingError, match="secret_key is empty"):
        load_settings({"RECURRING_DATA_DIR": str(tmp_path)})


PROVIDER = {
    "RECURRING_OIDC_ISSUER": "https://auth.example.com/application/o/recurring/",
    "RECURRING_OIDC_CLIENT_ID": "recurring",
    "RECURRING_OIDC_CLIENT_SECRET": "hunter2",
    "RECURRING_BASE_URL": "https://todo.example.com",
}
PROXY = {"RECURRING_AUTH_HEADER": "Remote-Email", "RECURRING_AUTH_PROXIES": "10.0.0.2, fd00::/64"}


@pytest.mark.parametrize(
    ("given", "missing"), [(given, name) for given in (PROVIDER, PROXY) for name in given]
)
def test_a_way_in_names_the_setting_that_it_lacks(load, given, missing):
    with pytest.raises(SettingError, match=f"^{missing}: must be set"):
        load(**given | {missing: ""})


def test_a_provider_keeps_its_issuer_as_given_and_hides_its_secret(load):
    settings = load(**PROVIDER)
    assert settings.oidc.issuer == PROVIDER["RECURRING_OIDC_ISSUER"]
    assert (settings.oidc.name, settings.oidc.signup) == ("auth.example.com", False)
    assert settings.oidc.client_secret == "hunter2" and "hunter2" not in repr(settings)


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1", "[::1]:9000"])
def test_a_provider_on_this_machine_needs_no_https(load, host):
    assert load(**PROVIDER | {"RECURRING_OIDC_ISSUER": f"http://{host}"}).oidc


@pytest.mark.parametrize("other_way", [PROVIDER, PROXY])
def test_passwords_can_be_turned_off_beside_another_way_in(load, other_way):
    assert load(**other_way).passwords
    assert not load(**other_way, RECURRING_PASSWORDS="no").passwords


def test_the_compose_file_passes_every_setting_through(load):
    given = compose_environment()
    assert sorted(given) == sorted(load().variables)
    passed_on = {name for name, value in given.items() if value.startswith(f"${{{name}:")}
    # These two name the file's own services.
    assert given.keys() - passed_on == {"DATABASE_URL", "REDIS_URL"}


def test_the_compose_files_defaults_suit_recurring_and_gunicorn(load, tmp_path):
    defaults = compose_defaults() | {"RECURRING_DATA_DIR": str(tmp_path)}
    assert load(**defaults).web_processes == 1
    read = "from gunicorn.config import Config; print(Config().workers, Config().address)"
    said = subprocess.check_output([sys.executable, "-c", read], env=os.environ | defaults)
    assert said.strip() == b"1 [('0.0.0.0', 8000)]"


def test_the_manual_and_the_platforms_file_name_real_settings(load):
    manual = (ROOT / "docs/operating.md").read_text()
    table = manual.partition("## Settings")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))
    assert sorted(re.findall("`(.*?)`", first_cells)) == sorted(load().variables)
    assert set(json.loads((ROOT / "app.json").read_text())["env"]) < set(load().variables)
