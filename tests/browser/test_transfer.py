import json

from playwright.sync_api import expect

from tests.support.transfer import FILES


def test_preview_import_and_undo(any_tab, ada):
    tab = any_tab
    for _ in range(2):
        tab.go("/")
        tab.follow("Import your tasks")
        tab.field("File").set_input_files(FILES / "Home.csv")
        tab.press("Preview")
        expect(tab.locator("main")).to_contain_text("Every Saturday at 10:00")
        expect(tab.locator("main")).to_contain_text("cada mar")
        assert ada.every("/tasks") == [] and (not tab.has_htmx or tab.accessibility_faults() == [])
        tab.press("Import")
        expect(tab.locator(".task")).to_have_count(2)
        tab.press("Undo")
        expect(tab.locator(".task")).to_have_count(0)
        assert ada.todos() == ada.every("/lists") == []


def test_export_and_the_feed(tab, ada):
    ada.todo("Mine", due="2037-03-09")
    tab.go("/settings")
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Export JSON").click()
    assert json.loads(download.value.path().read_text())["todos"][0]["title"] == "Mine"
    tab.press("Make a link")
    assert "SUMMARY:Mine" in tab.request.get(tab.field("Your feed’s link").input_value()).text()
