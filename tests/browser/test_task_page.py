from playwright.sync_api import expect

from tests.support.browser import WIDE_FONT


def test_by_keyboard_mark_it_done_and_ask_about_days(any_tab, ada):
    tab = any_tab
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.go(ada.task("Walk", "every day", notes="Take a bag", checklist=["Lead"]))

    def press(role, name):
        tab.get_by_role(role, name=name, exact=True).press("Enter")
        tab.settle()

    press("button", "Done")
    expect(tab.locator(".facts")).to_contain_text("Last done Today", use_inner_text=True)
    press("link", "2 March 2037: Done")
    expect(tab.locator("#why")).to_contain_text("It was done at")
    expect(tab.locator("#why")).to_be_in_viewport()
    press("link", "Later month")
    expect(tab.locator(".past h3")).to_have_text("April 2037")
    press("button", "Look up a date")
    tab.field("What happened on").fill("2036-12-25")
    press("button", "Look it up")
    expect(tab.locator("#why")).to_contain_text("did not exist yet")


def test_each_menu_is_accessible_and_fits_a_phone(tab, ada):
    tab.set_viewport_size({"width": 360, "height": 740})
    list_id = ada.post("/lists", name="Unbroken" * 6)["id"]
    task = ada.task("Walk", "every day", list_id=list_id)
    ada.automation("https://example.com")
    for path, button in (
        (f"/tasks?list={list_id}", "Status"),
        ("/tasks", "More actions"),
        (f"{task}?day=2037-03-02", "Look up a date"),
        (task, "More actions"),
    ):
        tab.go(path)
        tab.get_by_role("button", name=button).press("Enter")
        expect(tab.locator(".menu:popover-open")).to_be_visible()
        assert (tab.accessibility_faults(), tab.too_wide(WIDE_FONT)) == ([], [])
