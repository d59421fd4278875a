import stat

import pytest

from recurring.config import SettingError, load_settings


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
