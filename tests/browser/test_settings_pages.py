"""Settings, Vacations and invitations in a browser."""

from playwright.sync_api import expect

from tests.support.browser import WIDE_FONT

LONG = "A" * 60
PAGES = ("account", "password", "dates", "zone", "reminders", "apps", "apps/new?app=apple", "data")


def is_sound(tab):
    return tab.accessibility_faults() == tab.too_wide(WIDE_FONT) == []


def test_the_pages_and_their_menus_fit_a_phone(site, new_tab, server, receiver):
    ada = site.account(admin=True)
    ada.task(LONG)
    ada.patch("/me", holidays="GB-NIR", date_format="mdy_words", away_until="2037-03-09")
    ada.post("/channels", type="webhook", url=receiver.url, name=LONG)
    site.visitor(ada).post("/admin/accounts/invite", meant_for=LONG)
    tab = new_tab(viewport={"width": 360, "height": 740})
    tab.start_as(ada)
    for path in (*(f"/settings/{each}" for each in PAGES), "/vacations", "/admin/accounts"):
        tab.go(path)
        assert is_sound(tab), path
        for opener in tab.locator("main [popovertarget]:visible").all()[-1:]:
            opener.click()
            assert is_sound(tab), path


def test_the_zone_the_clock_and_the_holidays_are_chosen_by_keyboard(tab, ada):
    tab.go("/settings/zone")
    tab.field("Find your city or country").fill("berl")
    tab.get_by_role("button", name="Berlin").press("Enter")
    tab.wait_for_url("**/settings/dates")

    clock = tab.get_by_role("button", name="Clock")
    clock.press("Enter")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(clock).to_contain_text("12-hour")
    expect(clock).to_be_focused()

    tab.get_by_role("link", name="Public holidays").press("Enter")
    tab.field("Public holidays of").press("ArrowDown")
    tab.field("State or region").select_option("DE-BE")
    expect(tab.locator(".holidays")).to_contain_text("Women")
    assert is_sound(tab)
    tab.get_by_role("button", name="Save").press("Enter")
    tab.wait_for_url("**/settings/dates")
    me = ada.get("/me")
    assert (me["zone"], me["clock"], me["holidays"]) == ("Europe/Berlin", 12, "DE-BE")
