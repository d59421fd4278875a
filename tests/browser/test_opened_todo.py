"""A to-do opens for reading, and is edited where it is read."""

from playwright.sync_api import expect

from tests.support.browser import WIDE_FONT
from tests.support.opened_todo import control


def test_items_are_checked_off_while_the_typing_stays(site, any_tab, ada):
    tab = any_tab
    todo = ada.todo("Pack", notes="Leave **early**", checklist=[{"text": "Hat"}, {"text": "Map"}])
    tab.go("/")
    tab.follow("Pack")
    expect(tab.locator("#editor .notes strong")).to_have_text("early")
    control(tab, "Notes").fill("Leave late")
    for item in ("Map", "Hat", "Map"):
        box = tab.get_by_role("checkbox", name=item)
        was_checked = box.is_checked()
        box.click()
        expect(box).to_be_checked(checked=not was_checked)
    if tab.has_scripts:
        expect(box).to_be_focused()
        expect(tab.locator(".inside summary")).to_contain_text("1/2")
    expect(control(tab, "Notes")).to_have_value("Leave late")
    tab.press("Save")
    assert ada.get(todo)["notes"] == "Leave late"
    assert [each["done"] for each in ada.get(todo)["checklist"]] == [True, False]


def test_its_own_page_stays_a_page_when_an_item_is_checked(tab, ada):
    tab.go(ada.todo("Pack", checklist=[{"text": "Hat"}]))
    tab.press("Hat", role="checkbox")
    expect(tab.get_by_role("checkbox", name="Hat")).to_be_checked()
    tab.press("Undo")
    expect(tab.get_by_role("checkbox", name="Hat")).not_to_be_checked()
    expect(tab.locator("#editor")).to_have_count(1)
    assert tab.accessibility_faults() == tab.too_wide() == []


def test_by_keyboard_on_a_narrow_screen(ada, server, new_tab):
    task = ada.task("Bag", "every monday", checklist=["Hat"])
    tab = new_tab(viewport={"width": 360, "height": 740})
    tab.start_as(ada)
    save = tab.get_by_role("button", name="Save")
    tab.keyboard.type("j\n")
    expect(tab.get_by_role("dialog", name="Bag")).to_be_focused()
    expect(save).to_be_hidden()
    assert tab.accessibility_faults() == tab.too_wide(WIDE_FONT) == []

    # A day that is left in a dismissed menu is forgotten.
    tab.get_by_role("button", name="Later").press("Enter")
    tab.get_by_text("Pick a day and time").press("Enter")
    tab.locator("#editor-later").get_by_label("Day", exact=True).fill("2037-03-20")
    assert tab.accessibility_faults() == tab.too_wide(WIDE_FONT) == []
    tab.keyboard.press("Escape")

    tab.keyboard.type("es")
    expect(save).to_be_visible()
    tab.keyboard.press("Backspace")
    expect(save).to_be_hidden()
    tab.locator("summary", has_text="Repeats every Monday").press("Enter")
    tab.keyboard.type(" and friday")
    expect(tab.locator("#edit-preview")).to_contain_text("Monday and Friday")
    expect(tab.get_by_label("Future ones too")).to_be_hidden()
    tab.field("Add an item").focus()
    tab.keyboard.type("Map\nKeys\n")
    tab.get_by_label("Future ones too").press("Space")
    assert tab.accessibility_faults() == tab.too_wide(WIDE_FONT) == []

    tab.keyboard.press("Escape")
    tab.press("Keep editing")
    save.press("Enter")
    expect(tab.get_by_role("status")).to_contain_text("now repeats")
    assert ada.get(task)["checklist"] == ["Hat", "Map", "Keys"]
    assert ada.todos()[0]["due"] == "2037-03-02"


def test_what_is_changed_decides_which_ones_are_preselected(tab, ada):
    home = ada.post("/lists", name="Home")["id"]
    task = ada.task("Bins", "every monday")
    this_one = tab.get_by_label("Only this one")
    tab.go("/")
    tab.follow("Bins")
    control(tab, "Notes").fill("Glass")
    expect(this_one).to_be_checked()
    expect(tab.locator("#editor .foot").get_by_role("button")).to_have_text(["Save"])
    control(tab, "Notes").fill("")
    control(tab, "List").select_option(label="Home")
    tab.press("Save")
    expect(tab.get_by_role("status")).to_contain_text("Saved for future ones too")
    assert ada.get(task)["list_id"] == home

    # The person's own choice stands, through more typing and in a draft.
    tab.follow("Bins")
    control(tab, "Tags").press_sequentially("out")
    this_one.press("Space")
    control(tab, "Tags").press_sequentially("side")
    tab.keyboard.press("Escape")
    tab.press("Keep editing")
    expect(this_one).to_be_checked()
    tab.press("Save")
    assert ada.todos()[0]["tags"] and ada.get(task)["tags"] == []


def test_the_title_and_a_preview_stay_in_view_on_a_phone(ada, server, new_tab):
    ada.task("Bag", "every monday", checklist=[f"Item {n}" for n in range(15)])
    tab = new_tab(viewport={"width": 360, "height": 740})
    tab.start_as(ada)
    tab.follow("Bag")
    control(tab, "Repeat").fill("every friday")
    preview = tab.locator("#edit-preview")
    expect(preview).to_contain_text("Friday")
    expect(tab.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
    box = preview.bounding_box()
    assert box["y"] + box["height"] <= tab.locator("#editor .foot").bounding_box()["y"]
