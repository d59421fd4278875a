"""Whole sign-ins against npm's oidc-provider, which is on another site than ours."""

import os
from datetime import UTC, datetime
from pathlib import Path

import pytest
import time_machine
from playwright.sync_api import expect

from recurring.accounts.provider.trial import try_provider
from tests.support.processes import Process
from tests.support.servers import free_port

# It holds what HTTP Basic and a URL treat specially.
SECRET = "a secret: 100%+"


@pytest.fixture
def issuer(site, processes):
    # Node keeps the real time.
    site.at(datetime.fromtimestamp(time_machine.escape_hatch.time.time(), UTC))
    issuer = f"http://localhost:{free_port()}"
    script = Path(__file__).with_name("provider.mjs")
    command = ["node", script, issuer, f"{processes.url}/login/oidc/callback", SECRET]
    provider = Process(command, os.environ, site.folder / "provider.log")
    try:
        provider.wait_for("The provider is running")
        site.configure(
            RECURRING_BASE_URL=processes.url,
            RECURRING_OIDC_ISSUER=issuer,
            RECURRING_OIDC_CLIENT_ID="recurring",
            RECURRING_OIDC_CLIENT_SECRET=SECRET,
            RECURRING_OIDC_NAME="Homelab",
        )
        yield issuer
    finally:
        provider.kill()


def answer_the_provider(tab, who):
    tab.page.get_by_label("Who", exact=True).fill(who)
    tab.page.keyboard.press("Enter")


def test_from_the_setup_link_to_a_fresh_sign_in(site, issuer, processes, new_tab):
    site.configure(RECURRING_PASSWORDS="no")
    server = processes.serve()
    tab = new_tab(timezone_id="Asia/Tokyo", service_workers="allow")
    tab.go(site.setup_path())
    tab.get_by_role("link", name="Continue with Homelab").click()
    answer_the_provider(tab, "cy")
    tab.press("Create account")
    expect(tab.page).to_have_url("/")
    assert site.sql("SELECT email, chosen_name, zone, admin FROM users") == [
        ("cy@example.com", "cy", "Asia/Tokyo", True)
    ]

    tab.go("/settings/account")
    tab.get_by_role("button", name="Sign out", exact=True).last.click()
    # The provider remembers them, and so asks nothing.
    tab.get_by_role("link", name="Sign in with Homelab").click()
    expect(tab.page).to_have_url("/")
    assert site.sql("SELECT zone, proved_at FROM logins") == [("Asia/Tokyo", None)]

    tab.until(lambda: tab.page.evaluate("!!navigator.serviceWorker.controller"))
    tab.go("/login/again?back=/upcoming")
    tab.get_by_role("link", name="Continue with Homelab").click()
    answer_the_provider(tab, "cy")
    expect(tab.page).to_have_url("/upcoming")
    assert site.sql("SELECT count(proved_at) FROM logins") == [(1,)]
    assert "failed" not in server.output


def test_the_trial_reads_a_real_providers_answers(site, issuer):
    def problems(**settings):
        site.configure(**settings)
        with site.app.app_context():
            return try_provider()

    assert problems() == []
    secret, address = problems(
        RECURRING_OIDC_CLIENT_SECRET="another", RECURRING_BASE_URL="http://127.0.0.1:81"
    )
    assert "RECURRING_OIDC_CLIENT_SECRET" in secret
    assert "register exactly http://127.0.0.1:81/login/oidc/callback" in address
