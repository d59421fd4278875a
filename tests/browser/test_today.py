from playwright.sync_api import expect

from tests.support.browser import WIDE_FONT
from tests.support.sharing import Home


def test_a_phone_starts_on_its_first_row_and_reaches_every_place(site, server, new_tab, ada):
    home = Home(ada, names=["Mia"])
    home.todo("Homework", "Mia", due="2037-03-01")
    ada.todo("Tax", due="2037-03-01")
    ada.task("Pills", "every day at 8pm")
    tab = new_tab(viewport={"width": 360, "height": 740})
    tab.start_as(ada)
    expect(tab.titles()).to_have_text(["Tax", "Homework"])
    assert tab.locator(".todo").first.bounding_box()["y"] < 130

    search = tab.get_by_role("link", name="Search")
    expect(search).to_be_hidden()
    tab.get_by_role("button", name="More").focus()
    tab.keyboard.press("Enter")
    assert tab.accessibility_faults() == tab.too_wide(WIDE_FONT) == []
    tab.keyboard.press("Escape")
    expect(search).to_be_hidden()
    for key in ("Enter", "Tab", "Enter"):
        tab.keyboard.press(key)
    expect(tab.get_by_role("heading", level=1)).to_have_text("Search")


def test_a_later_page_asks_for_no_style_sheet_or_script_again(tab, ada):
    ada.todo("Milk")
    tab.go("/")
    tab.press("Mark done: Milk")
    tab.go("/lists")
    sizes = tab.evaluate(
        "performance.getEntriesByType('resource')"
        ".filter((each) => /[.](css|js)$/.test(each.name)).map((each) => each.transferSize)"
    )
    assert len(sizes) > 2
    assert set(sizes) == {0}
