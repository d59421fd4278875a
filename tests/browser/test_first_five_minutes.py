from playwright.sync_api import expect

from tests.support.browser import WIDE_FONT
from tests.support.site import PASSWORD


def check(tab):
    assert tab.accessibility_faults() == []
    assert tab.too_wide(WIDE_FONT) == []


def test_a_parent_sets_up_the_familys_week(site, server, new_tab):
    tab = new_tab(viewport={"width": 360, "height": 740})
    # Chromium on Linux has no share sheet.
    tab.add_init_script("navigator.share = async (data) => { window.shared = data; }")
    tab.go(site.setup_path())
    tab.field("Your name").fill("Dana")
    tab.field("Email").fill("first.last1984@example.com")
    tab.field("Password").fill(PASSWORD)
    tab.press("Create account")
    check(tab)

    tab.follow("Share with your family")
    check(tab)
    tab.press("Next: add people")
    tab.press("Add someone")
    check(tab)
    tab.follow("Add by name")
    for name in ("Mia", "Leo"):
        tab.field("Their name").fill(name)
        tab.keyboard.press("Enter")
        expect(tab.locator("#members")).to_contain_text(name)
    tab.press("Add someone else")
    tab.follow("Invite with a link")
    tab.press("Get an invitation link")
    link = tab.field("Invitation link").input_value()
    tab.context.grant_permissions(["clipboard-read"])
    tab.get_by_role("button", name="Copy").press("Enter")
    expect(tab.get_by_role("button", name="Copied")).to_be_focused()
    assert tab.evaluate("navigator.clipboard.readText()") == link
    tab.get_by_role("button", name="Share", exact=True).click()
    assert tab.evaluate("window.shared") == {"url": link}
    assert "Dana invites you to “Home”" in site.visitor().read(link[link.index("/join/") :])
    tab.press("Options for Leo")
    check(tab)
    tab.keyboard.press("Escape")

    tab.follow("Today")
    tab.follow("Cleaning")
    for name in ("Dana", "Mia"):
        tab.field(name).press("Space")
    tab.get_by_role("checkbox", name="Clean the oven").press("Space")
    check(tab)
    tab.get_by_role("button", name="Add these").press("Enter")
    expect(tab.locator("#toast")).to_contain_text("Added 9 repeating to-dos to “Home”")

    tab.go("/")
    tab.follow("Starter packs")
    tab.follow("A child’s routine")
    tab.field("Mia").check()
    tab.field("Leo").check()
    tab.press("Add these")
    expect(tab.locator("#toast")).to_contain_text("Added 14 repeating to-dos")
    check(tab)
