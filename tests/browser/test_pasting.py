import pytest
from playwright.sync_api import expect

PASTED = "- [ ] Milk\r\n\r\n- [ ] Gym every day at 5\r\n- [ ] Eggs\r\n"


@pytest.mark.parametrize("cdn", ["up", pytest.param("down", marks=pytest.mark.thorough)])
def test_pasted_lines_are_asked_about_and_added_with_enter(new_tab, server, ada, cdn):
    tab = new_tab(cdn=cdn)
    tab.start_as(ada)
    box = tab.field("Add a to-do")
    box.click()
    # As a phone's keyboard pastes, with no paste event.
    tab.keyboard.insert_text(PASTED)
    expect(tab.locator("#text-error")).to_contain_text("1 line needs an answer")
    tab.keyboard.press("Enter")
    tab.settle()
    expect(box).to_have_value(PASTED.replace("\r", ""))
    tab.press("Gym: Every day at 17:00")
    expect(tab.get_by_role("button", name="Add all 3")).to_be_visible()
    assert tab.accessibility_faults() == [] and ada.todos() == []

    tab.keyboard.type("Tea")
    tab.keyboard.press("Shift+Enter")
    tab.keyboard.type("Jam\nOne\nTwo\n")
    expect(tab.titles()).to_have_count(6)
    assert ada.titles() == ["Milk", "Eggs", "Tea", "Jam", "One", "Two"]
    assert [each["schedule"] for each in ada.every("/tasks")] == ["every day at 17:00"]
