from playwright.sync_api import expect


def test_start_from_an_example_then_pause_add_edit_and_delete(any_tab, ada):
    tab = any_tab
    tab.get_by_role("button", name="Take out the trash").click()
    expect(tab.get_by_role("status")).to_contain_text("Added")
    tab.go("/tasks")
    tab.follow("Take out the trash")
    tab.press("More actions")
    tab.press("Pause")
    expect(tab.locator(".facts")).to_contain_text("Paused")
    tab.press("Resume")
    tab.press("More actions")
    tab.press("Add now An extra one today")
    expect(tab.locator("#log")).to_contain_text("by hand")
    tab.follow("Edit")
    expect(tab.field("Tuesday")).to_be_checked()
    tab.field("Friday").check()
    tab.press("Save")
    expect(tab.locator(".sub")).to_contain_text("Every Tuesday and Friday at 19:00")
    tab.press("More actions")
    tab.press("Delete")
    expect(tab.locator(".task")).to_have_count(0)
    tab.press("Undo")
    expect(tab.locator(".task")).to_have_count(1)
    assert ada.titles() == ["Take out the trash"]


def test_an_impossible_schedule_keeps_the_form(any_tab):
    tab = any_tab
    tab.go("/tasks/new")
    tab.field("Title").fill("Leap")
    tab.press("Describe it in words")
    tab.field("Schedule").fill("0 9 30 2 *")
    tab.press("Save")
    expect(tab.locator("main")).to_contain_text("never happens")
    expect(tab.field("Title")).to_have_value("Leap")
    expect(tab.field("Schedule")).to_have_value("0 9 30 2 *")
