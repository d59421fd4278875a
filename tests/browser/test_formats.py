"""What a real browser says of its formats reaches the account."""

from playwright.sync_api import expect

from tests.support.site import PASSWORD


def test_an_american_browser_in_berlin_makes_a_german_account(site, server, new_tab):
    tab = new_tab(locale="en-US", timezone_id="Europe/Berlin")
    tab.go(site.setup_path())
    tab.field("Your name").fill("Ada")
    tab.field("Email").fill("ada@example.com")
    tab.field("Password").fill(PASSWORD)
    tab.press("Create account")
    expect(tab.get_by_role("heading", name="Today")).to_be_visible()
    assert tab.evaluate("document.cookie") == "intl=en-US.12.7"
    settings = site.sql("SELECT clock, date_format, week_starts, holidays FROM users")
    assert settings == [(24, "dmy_dots", "monday", "DE")]


def test_the_offer_is_taken_by_keyboard_and_changes_the_page_in_place(site, server, new_tab, ada):
    site.sql("UPDATE users SET was_offered_formats = FALSE")
    ada.todo("Dentist", due="2037-03-02T15:30")
    tab = new_tab(locale="en-US", viewport={"width": 360, "height": 740})
    tab.start_as(ada)
    assert tab.accessibility_faults() == []
    assert tab.too_wide() == []
    tab.get_by_role("button", name="Switch").press("Enter")
    expect(tab.locator(".todo")).to_contain_text("3:30 PM")
    expect(tab.locator(".offer")).to_have_count(0)
    expect(tab.locator("#times-of-day option").first).to_have_attribute("value", "6 AM")
