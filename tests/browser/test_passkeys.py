"""Passkeys, with Chromium's virtual authenticator."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import open_tab

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}
# The virtual authenticator answers autofill at once, which would leave no button to press.
AUTOFILL_IF_ASKED = """if (window.PublicKeyCredential)
    PublicKeyCredential.isConditionalMediationAvailable = async () => location.hash === "#autofill";
"""


@pytest.fixture
def tab(request, chromium, processes, server, ada):
    """At localhost, signed in, on a device that can make passkeys."""
    url = processes.url.replace("127.0.0.1", "localhost")
    tab = open_tab(chromium, url, getattr(request, "param", "up"))
    tab.add_init_script(AUTOFILL_IF_ASKED)
    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("WebAuthn.enable")
    device = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    tab.verifies = lambda does: devtools.send(
        "WebAuthn.setUserVerified", device | {"isUserVerified": does}
    )
    cookie = ada.site.visitor(ada).client.get_cookie("recurring")
    tab.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": url}])
    yield tab
    tab.context.close()
    assert tab.errors == []


def heading(tab):
    return tab.get_by_role("heading", level=1)


def add_a_passkey(tab):
    tab.go("/settings/passkeys/new")
    tab.field("Name").fill("Laptop")
    tab.get_by_role("button", name="Add passkey").click()


@pytest.mark.parametrize(
    "tab", ["up", pytest.param("down", marks=pytest.mark.thorough)], indirect=True
)
def test_a_passkey_is_added_and_signs_in_by_its_button_and_by_autofill(tab):
    add_a_passkey(tab)
    expect(tab.locator("#passkey-1")).to_contain_text("Laptop")

    tab.context.clear_cookies()
    tab.go("/login?back=/upcoming")
    tab.verifies(False)
    tab.get_by_role("button", name="Sign in with a passkey").click()
    expect(tab.locator("#passkey-help.hint")).to_have_text("No passkey was chosen.")
    tab.verifies(True)
    tab.get_by_role("button", name="Sign in with a passkey").click()
    expect(heading(tab)).to_have_text("Upcoming")

    tab.context.clear_cookies()
    tab.page.goto("/login?back=/settings/signing-in#autofill", wait_until="commit")
    expect(tab.locator("#passkey-1")).to_contain_text("Last used")


@pytest.mark.thorough
def test_a_passkey_is_a_fresh_sign_in_and_a_device_holds_only_one(site, tab):
    add_a_passkey(tab)
    expect(tab.locator("#passkey-1")).to_be_visible()
    tab.go("/settings/passkeys/new")
    site.at("2037-03-02T12:30Z")
    tab.get_by_role("button", name="Add passkey").click()
    tab.get_by_role("button", name="Use a passkey").click()
    tab.get_by_role("button", name="Add passkey").click()
    expect(tab.locator("#passkey-help.error")).to_contain_text("already has a passkey")


@pytest.mark.thorough
def test_at_another_address_the_page_names_the_right_one(site, processes, new_tab):
    site.configure(RECURRING_BASE_URL="http://todo.localhost")
    processes.serve()
    tab = new_tab()
    tab.go("/login")
    expect(tab.locator("#passkey-help")).to_have_text(
        "Passkeys work only at http://todo.localhost."
    )
    expect(tab.get_by_role("button", name="Sign in with a passkey")).to_be_disabled()
