"""What is typed lands where it was typed, and stays, whatever else happens."""

import pytest
from playwright.sync_api import expect

from tests.support.opened_todo import control

TEXT_FIELDS = "textarea, input:is(:not([type]), [type=text], [type=search], [type=password])"


def poll(tab):
    """Runs the page's own timers on, or comes back to a page that has none."""
    with tab.expect_response(lambda answer: answer.request.method == "GET"):
        if tab.locator("#poll").count():
            tab.clock.run_for(15_000)
        else:
            tab.come_back()
    tab.settle()


@pytest.fixture
def timed_tab(new_tab, server, ada):
    tab = new_tab()
    tab.clock.install()
    tab.start_as(ada)
    return tab


def type_in_each(tab, within, something_happens):
    sections = tab.locator("details.more, .editor-section")
    sections.evaluate_all("(all) => all.forEach((each) => (each.open = true))")
    fields = tab.locator(within).locator(TEXT_FIELDS).locator("visible=true").element_handles()
    assert fields
    expected = []
    for field in fields:
        field.click()
        tab.keyboard.press("Control+End")
        expected.append(field.input_value() + "xs #t")
        for letters in ("xs", " #"):
            tab.keyboard.type(letters)
            something_happens()
            poll(tab)
        tab.keyboard.type("t")
    assert [field.input_value() for field in fields] == expected
    assert all(field.is_visible() for field in fields)


@pytest.mark.thorough
def test_every_text_field_keeps_each_key_across_refreshes_and_arrivals(site, timed_tab, ada):
    tab, task, todo = timed_tab, ada.task("Walk"), ada.todo("Pack for the trip")
    ada.post("/lists", name="Home")
    changes = iter(range(1000))

    def something_happens():
        number = next(changes)
        ada.todo(f"Arrival {number}", list_id=1, due="2037-03-02")
        ada.patch(task, notes=f"Note {number}")
        ada.patch("/lists/1", name=f"Home {number}")
        ada.patch("/me", date_format=("iso", "dmy_dots")[number % 2])

    settings = ("/settings/name", "/settings/password", "/settings/zone", "/settings/tokens/new")
    for path in ("/", "/lists", "/lists/1", "/tasks", "/search?q=a", f"{task}/edit", *settings):
        tab.go(path)
        type_in_each(tab, "main", something_happens)
    tab.go("/")
    tab.follow("Pack for the trip")
    type_in_each(tab, "#sheet", something_happens)
    control(tab, "Repeat").fill("")
    tab.field("Remind me").fill("")
    tab.field("Time").fill("")
    tab.press("Save")
    assert (ada.get(todo)["title"], ada.get(todo)["notes"]) == ("Pack for the tripxs #t", "xs #t")
    assert ada.titles("done") == ada.titles("skipped") == []


def test_the_next_repeat_leaves_the_editor_alone(site, timed_tab, ada):
    tab = timed_tab
    ada.task("Walk $date")
    site.at("2037-03-03T12:00Z")
    tab.go("/")
    tab.follow("Walk 2037-03-03")
    control(tab, "Notes").press_sequentially("A long")
    site.at("2037-03-04T12:00Z")
    poll(tab)
    expect(tab.titles()).to_have_text(["Walk 2037-03-04"])
    tab.keyboard.type(" thought")
    tab.press("Save")
    expect(tab.titles()).to_have_text(["Walk 2037-03-03", "Walk 2037-03-04"])
    assert ada.todos()[0]["notes"] == "A long thought"


def test_escape_keeps_the_typing_and_cancel_discards_it(tab, ada):
    todo = ada.todo("Milk")
    tab.go("/")
    tab.follow("Milk")
    control(tab, "Notes").press_sequentially("Oat")
    tab.keyboard.press("Escape")
    expect(tab.get_by_role("link", name="Milk")).to_be_focused()
    tab.press("Keep editing")
    expect(tab.field("Notes")).to_have_value("Oat")
    ada.patch(todo, notes="Soy")
    tab.go("/")
    tab.follow("Milk")
    tab.press("Save")
    expect(tab.locator(".conflict")).to_contain_text("Soy")
    tab.press("Cancel", role="link")
    tab.follow("Milk")
    expect(tab.locator("#edit-notes")).to_have_value("Soy")


def test_a_half_filled_task_form_outlasts_leaving_and_is_forgotten_once_saved(tab, ada):
    tab.go("/tasks/new")
    tab.field("Title").press_sequentially("Gym")
    tab.press("Describe it in words")
    tab.field("Schedule").clear()
    tab.field("Schedule").press_sequentially("every friday")
    tab.follow("Today")
    tab.go("/tasks/new")
    expect(tab.locator("#task-preview")).to_contain_text("Every Friday")
    tab.press("Save")
    expect(tab.locator(".task .title")).to_have_text(["Gym"])
    tab.go("/tasks/new")
    expect(tab.field("Title")).to_have_value("")


def test_an_entry_that_fails_behind_the_next_is_offered_back(tab):
    held = []
    tab.route("**/add", lambda route: held.append(route))
    tab.field("Add a to-do").press_sequentially("tomorrow at 3pm\nsecond")
    tab.until(lambda: held)[0].continue_()
    tab.press("Not added: tomorrow at 3pm")
    expect(tab.field("Add a to-do")).to_have_value("tomorrow at 3pm")
    expect(tab.locator(".unsent")).to_have_text("Not added: second")


def test_an_expired_login_is_said_in_the_sheet(site, tab, ada):
    ada.todo("Milk")
    tab.go("/")
    tab.follow("Milk")
    control(tab, "Notes").fill("Oat")
    site.sql("DELETE FROM logins")
    tab.press("Save")
    tab.locator("#sheet").get_by_role("link", name="Sign in").hover()
    expect(tab.field("Notes")).to_have_value("Oat")


def test_a_bad_field_in_a_closed_section_is_shown(any_tab):
    tab = any_tab
    tab.go("/tasks/new")
    tab.field("Title").fill("Gym")
    tab.get_by_text("More options").click()
    tab.get_by_text("Show early, set a deadline").click()
    tab.field("Show this many days early").fill("1.5")
    tab.get_by_text("Show early, set a deadline").click()
    tab.press("Save")
    expect(tab.locator("#days_early-error")).to_be_visible()
    expect(tab.field("Title")).to_have_value("Gym")


def test_with_no_cdn_arrivals_notes_and_previews_still_show(new_tab, server, ada):
    tab = new_tab(cdn="down")
    tab.clock.install()
    tab.start_as(ada)
    tab.field("Add a to-do").press_sequentially("Bins every tue")
    expect(tab.locator(".preview")).to_contain_text("Every Tuesday")
    ada.todo("Arrived", notes="A **note**")
    tab.clock.run_for(15_100)
    tab.locator(".inside summary").click()
    expect(tab.locator(".notes strong")).to_have_text("note")
    expect(tab.field("Add a to-do")).to_have_value("Bins every tue")


def test_answers_are_small(timed_tab, ada):
    tab, answers = timed_tab, []
    for number in range(50):
        ada.todo(f"Item {number}")
    tab.on("response", lambda answer: answers.append(answer))
    tab.go("/")
    poll(tab)
    assert answers[-1].status == 204
    tab.press("Mark done: Item 7")
    expect(tab.titles()).to_have_count(49)
    assert len(answers[-1].body()) < 4000
    poll(tab)
    assert answers[-1].status == 204


def test_keys_that_beat_the_editor_land_in_its_title(tab, ada):
    todo, held = ada.todo("Eggs"), []
    tab.go("/")
    tab.route("**/todos/1?*", lambda route: held.append(route))
    tab.keyboard.type("je and s")
    tab.until(lambda: held)[0].continue_()
    expect(tab.field("Title")).to_be_focused()
    tab.keyboard.type("alt\n")
    expect(tab.titles()).to_have_text(["Eggs and salt"])
    assert ada.get(todo)["state"] == "open"


def test_a_draft_follows_an_occurrence_that_arrives_and_is_offered_from_inside_a_fold(
    site, tab, ada
):
    ada.task("Bins", "every day at 7pm", missed="all")
    tab.go("/")
    tab.follow("Bins")
    control(tab, "Notes").press_sequentially("Glass")
    site.at("2037-03-03T20:00Z")
    tab.go("/")
    tab.press("Keep editing")
    expect(tab.locator("#edit-notes")).to_have_value("Glass")
    tab.press("Save")
    assert [todo["notes"] for todo in ada.todos()] == ["Glass", ""]


def test_a_selection_outlasts_a_refresh_that_moves_its_rows(tab, ada):
    first, _ = ada.todo("A", due="2037-03-01"), ada.todo("B", due="2037-03-01")
    ada.todo("C")
    tab.go("/")
    tab.keyboard.type("jvjv")
    ada.patch(first, due="2037-03-02")
    tab.come_back()
    expect(tab.titles()).to_have_text(list("BAC"))
    expect(tab.locator("#picked strong")).to_have_text("2 selected")


def test_typing_whose_occurrence_has_gone_is_shown_until_it_is_discarded(tab, ada):
    task = ada.task("Bins", "every day at 7pm")
    tab.go("/")
    tab.follow("Bins")
    control(tab, "Notes").press_sequentially("The blue one")
    tab.keyboard.press("Escape")
    ada.patch(task, schedule="every day at 8pm")
    for leave in (lambda: tab.keyboard.press("Escape"), lambda: tab.press("Discard it")):
        tab.go("/")
        tab.press("Keep editing")
        expect(tab.field("What you typed")).to_have_value("The blue one")
        leave()
    tab.go("/")
    expect(tab.locator("#toast")).to_be_empty()


def test_a_draft_comes_back_into_rows_that_have_to_grow(tab):
    tab.go("/tasks/new")
    tab.field("Title").press_sequentially("Club")
    tab.field("How often").press_sequentially("Mo")
    for name, row, keys in (
        ("nth", 0, "3r"),
        ("kind", 0, "Fr"),
        ("nth", 1, "4t"),
        ("kind", 1, "Wed"),
    ):
        tab.locator(f"[name=month_{name}]").nth(row).press_sequentially(keys)
    tab.reload()
    expect(tab.locator("#task-preview .says")).to_contain_text("3rd Friday and 4th Wednesday")


def test_an_entry_that_was_not_added_outlasts_a_reload(tab):
    held = []
    tab.go("/")
    tab.route("**/add", lambda route: held.append(route))
    tab.field("Add a to-do").press_sequentially("tomorrow at 3pm\nEggs")
    tab.until(lambda: held)[0].continue_()
    expect(tab.locator(".unsent")).to_be_visible()
    tab.reload()
    expect(tab.locator(".unsent")).to_have_text("Not added: tomorrow at 3pm")
    expect(tab.field("Add a to-do")).to_have_value("Eggs")


def test_with_no_cdn_a_draft_lasts_until_its_save_has_worked(new_tab, server, ada):
    tab, todo = new_tab(cdn="down"), ada.todo("Eggs")
    tab.start_as(ada)
    tab.go(todo)
    control(tab, "Notes").press_sequentially("Six")
    tab.route(f"**{todo}", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    tab.get_by_role("button", name="Save", exact=True).click()
    expect(tab.locator("body")).to_have_text("Bad gateway")
    tab.go(todo)
    expect(tab.field("Notes")).to_have_value("Six")
    tab.press("Save")
    tab.until(lambda: not tab.evaluate("sessionStorage.length"))
    assert ada.get(todo)["notes"] == "Six"


def test_a_draft_of_a_fold_still_moves_its_older_repeats(site, tab, ada):
    ada.task("Pills", "every day at 8am", missed="all")
    site.tick("2037-03-04T12:00Z")
    tab.go("/")
    tab.follow("Pills")
    control(tab, "Notes").press_sequentially("Later")
    tab.keyboard.press("Escape")
    tab.press("Keep editing")
    expect(tab.field("Notes")).to_have_value("Later")
    control(tab, "Due").fill("2037-03-20")
    tab.press("Save")
    assert [each["due"] for each in ada.todos()] == ["2037-03-20T08:00"] * 2
