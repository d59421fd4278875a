"""What is typed or chosen before the page's scripts have started counts like anything else."""

from contextlib import contextmanager

from playwright.sync_api import expect


@contextmanager
def opened_without_scripts(tab, path):
    """Yields the page at `path`, whose scripts arrive only when the block ends."""
    held = []
    tab.route("**/js/main.js", lambda route: held.append(route), times=1)
    tab.page.goto(path, wait_until="commit")
    tab.until(lambda: held)
    tab.page.wait_for_function("() => document.readyState !== 'loading'")
    yield tab.page
    held[0].continue_()


def test_an_early_choice_gets_its_previews(tab):
    with opened_without_scripts(tab, "/settings/holidays") as page:
        page.get_by_label("Public holidays of").select_option("DE")
    expect(tab.field("State or region")).to_contain_text("Berlin")
    expect(tab.locator(".holidays")).to_contain_text("Easter")


def test_so_does_one_that_is_made_while_htmx_is_on_its_way(new_tab, server, ada):
    tab = new_tab(cdn="down")
    tab.start_as(ada)
    tab.go("/settings/holidays")
    tab.field("Public holidays of").select_option("DE")
    expect(tab.field("State or region")).to_contain_text("Berlin")
    expect(tab.locator(".holidays")).to_contain_text("Easter")


def test_an_early_line_gets_its_preview_and_outlasts_a_reload(tab):
    with opened_without_scripts(tab, "/") as page:
        page.get_by_label("Add a to-do").fill("Bins every tue")
    expect(tab.locator(".preview")).to_contain_text("Every Tuesday")
    tab.reload()
    expect(tab.field("Add a to-do")).to_have_value("Bins every tue")


def test_an_early_title_can_be_saved(tab, ada):
    with opened_without_scripts(tab, ada.todo("Milk")) as page:
        page.get_by_label("Title").fill("Oat milk")
    expect(tab.locator("#editor")).to_have_attribute("data-changed", "")
    tab.press("Save")
    assert ada.titles() == ["Oat milk"]


def test_a_draft_fills_only_what_was_not_typed_early(tab):
    tab.go("/tasks/new")
    tab.field("Title").press_sequentially("Gym")
    tab.field("Friday").check()
    with opened_without_scripts(tab, "/tasks/new") as page:
        page.get_by_label("Title", exact=True).fill("Swim")
        page.get_by_label("Time", exact=True).visible.fill("9am")
    expect(tab.locator("#task-preview .says")).to_contain_text("Friday at 09:00")
    expect(tab.field("Title")).to_have_value("Swim")
    expect(tab.field("Time")).to_have_count(2)
