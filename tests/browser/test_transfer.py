import json

from playwright.sync_api import expect

from tests.support.transfer import FILES


def test_preview_import_and_undo(any_tab, ada):
    tab = any_tab
    for _ in range(2):
        tab.go("/")
        tab.follow("Import from another app")
        tab.field("File to import").set_input_files(FILES / "Home.csv")
        tab.press("Preview")
        expect(tab.locator("main")).to_contain_text("Every Saturday at 10:00")
        expect(tab.locator("main")).to_contain_text("ogni mar")
        assert ada.every("/tasks") == [] and (not tab.has_htmx or tab.accessibility_faults() == [])
        tab.press("Import")
        expect(tab.locator(".task")).to_have_count(2)
        tab.press("Undo")
        expect(tab.locator(".task")).to_have_count(0)
        assert ada.todos() == ada.every("/lists") == []


def test_export_and_the_feed(tab, ada):
    ada.todo("Mine", due="2037-03-09")
    tab.go("/settings/data")
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Full backup").click()
    assert json.loads(download.value.path().read_text())["todos"][0]["title"] == "Mine"
    tab.go("/settings/apps")
    tab.press("Make a calendar link")
    assert "SUMMARY:Mine" in tab.request.get(tab.field("Your calendar link").input_value()).text()


def test_a_changed_row_is_chosen_in_the_preview(tab, ada, tmp_path):
    heading = "title,schedule,due,list,state\n"
    ada.imports(f"{heading}Tax,,,Home,\nMow,every 2 weeks,2037-03-03,Garden,\n")
    file = tmp_path / "chores.csv"
    file.write_text(
        f"{heading}Tax,,,Home,done\nMow,every 2 weeks,2037-03-12,Garden,\nMilk,,,Home,\n"
    )
    tab.go("/import")
    tab.field("File to import").set_input_files(file)
    tab.press("Preview")
    assert tab.accessibility_faults() == []
    tab.get_by_label("State: from “open” to “done”").check()
    tab.press("Import")
    expect(tab.get_by_text("with 1 change")).to_be_visible()
    assert (ada.titles(), ada.titles("done")) == (["Milk"], ["Tax"])
