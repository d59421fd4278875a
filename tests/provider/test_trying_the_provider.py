import pytest

from recurring.accounts.provider.trial import try_provider
from tests.support.fixtures import on_sqlite

pytestmark = on_sqlite


def problems(site):
    with site.app.app_context():
        return try_provider()


def test_right_settings_have_no_problem(site, provider):
    assert problems(site) == []


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("OIDC_CLIENT_SECRET", "another-secret", "RECURRING_OIDC_CLIENT_SECRET"),
        ("OIDC_ISSUER", "{url}/", "by a slash at the end. Set it to {url}"),
        ("OIDC_ISSUER", "{url}/realms/home", "No provider describes itself at {url}/realms/home/"),
        ("BASE_URL", "http://localhost:81", "exactly http://localhost:81/login/oidc/callback"),
    ],
)
def test_a_wrong_setting_is_named(site, provider, name, value, said):
    site.configure(**{f"RECURRING_{name}": value.format(url=provider.url)})
    [problem] = problems(site)
    assert said.format(url=provider.url) in problem
    assert "another-secret" not in problem


def test_each_of_several_problems_is_named(site, provider, monkeypatch):
    provider.keys = []
    monkeypatch.setattr(
        "tests.support.provider._Quiet.date_time_string", lambda _: "Mon, 02 Mar 2026 12:05:00 GMT"
    )
    clock, keys = problems(site)
    assert "clock" in clock and "signing key" in keys


def test_a_provider_that_is_down_is_one_problem(site, provider):
    provider.close()
    [problem] = problems(site)
    assert f"cannot reach Homelab at {provider.url}" in problem
    assert "check RECURRING_OIDC_ISSUER" in problem
