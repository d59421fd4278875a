"""Setting up an authenticator app in a browser, and signing in with it."""

import pyotp
from playwright.sync_api import expect

from recurring import clock
from tests.support.browser import WIDE_FONT
from tests.support.second_step import PAGE
from tests.support.site import PASSWORD


def is_sound(tab):
    return tab.accessibility_faults() == tab.too_wide(WIDE_FONT) == []


def test_an_app_is_set_up_on_a_phone_and_a_recovery_code_signs_in(ada, new_tab, server):
    tab = new_tab(viewport={"width": 360, "height": 740})
    tab.start_as(ada)
    tab.go(PAGE)
    assert is_sound(tab)
    app = pyotp.TOTP(tab.locator("#key").input_value())
    tab.field("The 6-digit code that the app shows").fill(app.at(clock.now()))
    tab.get_by_role("button", name="Turn on").click()
    codes = tab.field("Your recovery codes").input_value().split()
    tab.get_by_role("button", name="Copy").click()
    expect(tab.get_by_role("button", name="Copied")).to_be_visible()
    assert len(codes) == 10 and is_sound(tab)

    tab.context.clear_cookies()
    tab.go("/login")
    tab.field("Email").fill(ada.email)
    tab.field("Password").fill(PASSWORD)
    tab.field("Password").press("Enter")
    code = tab.field("Code from your authenticator app")
    expect(code).to_be_focused()
    code.fill(codes[0])
    code.press("Enter")
    expect(tab.get_by_role("heading", name="Today")).to_be_visible()
