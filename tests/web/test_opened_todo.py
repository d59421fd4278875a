"""An opened to-do: what it says, its checklist, and changing its task from it."""

from datetime import datetime

import pytest

from recurring.accounts.date_formats import Formats
from recurring.tasks.placeholders import as_edited
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.site import instant


def editor(visitor, todo):
    return visitor.form(todo, action=todo)


def to_come(task, moment):
    return f"{task}/at/{int(instant(moment).timestamp())}"


def ticks(account, todo):
    return [(each["text"], each["done"]) for each in account.get(todo)["checklist"]]


def test_it_says_how_it_repeats_and_who_did_it_last(site, ada, bob, visitor):
    home = Home(ada, bob)
    task = home.task("Bins", "every other monday", "")
    [first] = ada.every(f"/todos?list_id={home.id}")
    assert "Not done yet." in visitor.read(f"/todos/{first['id']}")
    bob.patch(f"/todos/{first['id']}", state="done")
    site.at("2026-03-03T12:00Z")
    said = "Repeats every 2 weeks on Monday Last done yesterday, by bob."
    assert said in visitor.read(to_come(task, "2026-03-16T00:00Z"))


@on_sqlite
def test_with_no_scripts_an_item_saves_the_typing_and_stays_on_the_page(ada, visitor):
    todo = ada.todo(checklist=[{"text": "Hat"}, {"text": "Map"}])
    answer = editor(visitor, todo).send("Map", notes="Early", back="/upcoming")
    assert answer.request.path == todo
    assert visitor.form(answer, action=todo).values["back"] == "/upcoming"
    assert (ticks(ada, todo), ada.get(todo)["notes"]) == ([("Hat", False), ("Map", True)], "Early")


@on_sqlite
def test_an_item_of_one_still_to_come_can_be_checked_unless_it_has_gone(ada, visitor):
    path = to_come(ada.task("Bag", "every 20th", checklist=["Hat"]), "2026-03-20T00:00Z")
    assert "has been removed" in text_of(visitor.post(f"{path}/items", tick="7"))
    assert ada.todos("all") == []
    visitor.post(f"{path}/items", tick="1")
    assert ticks(ada, ada.only_todo()) == [("Hat", True)]
    assert 'aria-checked="true"' in visitor.get(f"{path}/items").text


@on_sqlite
def test_new_items_go_after_what_someone_else_has_added(ada, visitor):
    todo = ada.todo(checklist=[{"text": "Hat"}])
    stale = editor(visitor, todo)
    ada.patch(todo, checklist=[{"text": "Hat", "done": True}, {"text": "Map"}])
    stale.send("Save", new_item=["Keys", " "])
    assert ticks(ada, todo) == [("Hat", True), ("Map", False), ("Keys", False)]


def test_a_new_schedule_and_new_notes_have_one_undo(ada, visitor):
    task = ada.task("Bins", "every monday")
    todo = ada.only_todo()
    before = ada.get(todo)
    answer = editor(visitor, todo).send("Save", repeat="every friday", notes="Glass")
    assert "“Bins” now repeats: Every Friday" in text_of(answer)
    assert ada.next_run(task) == instant("2026-03-06T00:00Z")
    assert (ada.get(todo)["due"], ada.get(task)["notes"]) == ("2026-03-02", "")
    visitor.undo(answer)
    assert (ada.get(todo), ada.next_run(task)) == (before, instant("2026-03-09T00:00Z"))


@on_sqlite
@pytest.mark.parametrize(
    "schedule",
    [
        "every other monday",
        "0 8 * * 1",
        "3 times a week",
        "about every 10 days",
        "4 days after done",
        "every month from the 2nd to the 5th",
    ],
)
def test_its_words_mean_its_schedule_and_any_kind_can_become_another(site, ada, visitor, schedule):
    task = ada.task("Bins", schedule)
    site.tick("2026-03-09T09:00Z")
    todo = f"/todos/{ada.todos()[-1]['id']}"
    before = ada.get(task)
    words = editor(visitor, todo).values["repeat"]
    editor(visitor, todo).send("Save", repeat=words.swapcase())
    assert ada.get(task) == before
    answer = editor(visitor, todo).send("Save", repeat="every day", notes="Glass")
    assert (ada.get(task)["schedule"], ada.get(task)["due_within"]) == ("every day", None)
    assert ada.get(todo)["notes"] == "Glass"
    visitor.undo(answer)
    assert ada.get(task)["schedule"] == before["schedule"]
    assert ada.get(task)["due_within"] == before["due_within"]


@on_sqlite
def test_a_follower_is_shown_and_changed_by_its_leaders_title(ada, visitor):
    ada.task("Wash", "every monday")
    wash = ada.only_todo()
    task = ada.task("Dry", "after Wash is done", due_within="2 days")
    ada.patch(wash, state="done")
    form = editor(visitor, ada.only_todo())
    assert "Wash" in form.values["repeat"]
    form.send("Save", repeat=f"1 day {form.values['repeat']}")
    assert ada.get(task)["schedule"].startswith("1 day after")
    assert ada.get(task)["due_within"] == "2 days"


@on_sqlite
def test_a_schedule_is_previewed_and_changed_without_taking_one_still_to_come(ada, visitor):
    task = ada.task("Rent", "every 20th")
    path = to_come(task, "2026-03-20T00:00Z")
    preview = visitor.post(f"{path}/repeat/preview", repeat="every 25th")
    assert "Every month on the 25th" in text_of(preview)
    editor(visitor, path).send("Save", repeat="every 25th", title="Pay", apply_to="future")
    assert (ada.get(task)["title"], ada.next_run(task)) == ("Pay", instant("2026-03-25T00:00Z"))
    assert ada.todos("all") == []


@on_sqlite
@pytest.mark.parametrize(
    ("text", "said"), [("", "Say how often"), ("tomorrow", "single date"), ("blah", "blah")]
)
def test_a_schedule_that_is_refused_saves_nothing(ada, visitor, text, said):
    task = ada.task("Bins", "every monday")
    before = ada.get(task)
    answer = editor(visitor, ada.only_todo()).send(repeat=text, notes="Glass", apply_to="future")
    assert answer.status_code == 422 and said in text_of(answer)
    assert (ada.get(task), ada.todos()[0]["notes"]) == (before, "")


def test_someone_elses_schedule_is_kept_or_asked_about(ada, visitor):
    task = ada.task("Bins", "every monday")
    todo = ada.only_todo()
    stale = editor(visitor, todo)
    ada.patch(task, schedule="every tuesday")
    stale.send("Save", notes="Glass")
    assert ada.get(task)["schedule"] == "every Tuesday"
    asked = stale.send("Save", repeat="every friday")
    assert "Saved meanwhile Every Tuesday" in text_of(asked)
    form = visitor.form(asked, action=todo)
    mine = next(each.get("value") for each in form.fields if each.get("name") == "choose.repeat")
    form.send("Save", **{"choose.repeat": mine})
    assert ada.get(task)["schedule"] == "every Friday"


@on_sqlite
def test_stopping_keeps_this_one_which_can_then_repeat_anew(ada, visitor):
    task = ada.task("Bins", "every monday")
    todo = ada.only_todo()
    answer = editor(visitor, todo).send("Stop repeating")
    assert "“Bins” no longer repeats." in text_of(answer)
    assert (ada.every("/tasks"), ada.titles()) == ([], ["Bins"])
    assert editor(visitor, todo).values["repeat"] == ""
    visitor.undo(answer)
    assert ada.next_run(task) == instant("2026-03-09T00:00Z")


@pytest.mark.parametrize("apply_to", ["this", "future"])
def test_a_change_is_for_this_one_or_for_future_ones_too(ada, visitor, apply_to):
    money = ada.post("/lists", name="Money")["id"]
    task = ada.task("Rent for $month", "every 2nd", checklist=["Note $date", "Pay"])
    todo = ada.only_todo()
    visitor.post(f"{todo}/items", tick="2")
    before = ada.get(todo), ada.get(task)
    typed = {"title": "Pay rent for March", "new_item": "File", "list_id": money, "tags": "bills"}
    answer = editor(visitor, todo).send("Save", apply_to=apply_to, **typed)
    assert (ada.get(todo)["title"], ada.get(todo)["list_id"]) == ("Pay rent for March", money)
    assert ticks(ada, todo) == [("Note 2026-03-02", False), ("Pay", True), ("File", False)]
    changes = {
        "title": "Pay rent for $month",
        "checklist": ["Note $date", "Pay", "File"],
        "list_id": money,
        "tags": ["bills"],
    }
    expected = changes if apply_to == "future" else before[1]
    assert all(ada.get(task)[name] == expected[name] for name in changes)
    visitor.undo(answer)
    assert (ada.get(todo), ada.get(task)) == before


@on_sqlite
def test_giving_future_ones_to_one_person_says_that_the_turns_end(ada, bob, visitor):
    home = Home(ada, bob)
    task = home.task("Bins", "every monday", "ada bob")
    _, bobs = ada.get(task)["turns"]
    todo = ada.only_todo()
    answer = editor(visitor, todo).send("Save", assignee_id=bobs, apply_to="future")
    assert "no longer take turns" in text_of(answer)
    assert (ada.get(task)["turns"], ada.get(todo)["assignee_id"]) == ([bobs], bobs)


@on_sqlite
def test_future_ones_can_be_moved_into_a_shared_list_and_back(ada, bob, visitor):
    home = Home(ada, bob)
    task = ada.task("Bins", "every monday")
    todo = ada.only_todo()
    answer = editor(visitor, todo).send("Save", list_id=home.id, apply_to="future")
    assert bob.get(task)["list_id"] == bob.get(todo)["list_id"] == home.id
    visitor.undo(answer)
    assert ada.get(task)["list_id"] is ada.get(todo)["list_id"] is None


@on_sqlite
def test_a_task_that_is_out_of_sight_is_neither_shown_nor_changed(site, ada, bob):
    home = Home(ada, bob)
    task = ada.task("Bins", "every monday")
    todo = ada.only_todo()
    ada.patch(todo, list_id=home.id)
    before = ada.get(task)
    bobs = site.visitor(bob)
    assert "repeat" not in editor(bobs, todo).values and "every Monday" not in bobs.read(todo)
    assert bobs.post(todo, repeat="every day").status_code == 422
    assert bobs.post(todo, stop_repeating="yes").status_code == 422
    bobs.post(todo, title="Mine", apply_to="future")
    assert (ada.get(task), ada.get(todo)["title"]) == (before, "Mine")


@pytest.mark.parametrize(
    ("template", "text", "edited"),
    [
        ("Rent for $month", "March: the rent", "$month: the rent"),
        ("Rent for $month", "Rent for April", "Rent for April"),
        ("Rent for $month", "Rent for Marching", "Rent for Marching"),
        ("March fair, $month $date", "March, March 2026-03-02", "March, $month $date"),
        ("$$date ${month+1}", "$date for April", "$$date for ${month+1}"),
        ("Pay $year", "Pay $2026", "Pay $2026"),
        ("Rent", "Rent $month", "Rent $$month"),
    ],
)
def test_a_placeholder_outlasts_an_edit_that_leaves_its_value(template, text, edited):
    assert as_edited(template, text, datetime(2026, 3, 2), Formats("iso", 24)) == edited


@on_sqlite
def test_future_ones_get_the_change_to_a_checklist_and_not_what_this_one_alone_has(ada, visitor):
    task = ada.task("Bag", "every day", checklist=["Hat", "Map", "Form for $month"])
    todo = ada.only_todo()
    editor(visitor, todo).send("Save", checklist="Hat\nMap\nCake")
    typed = {"checklist": "Hat\nCake", "new_item": "Keys"}
    editor(visitor, todo).send("Save", apply_to="future", **typed)
    assert ada.get(task)["checklist"] == ["Hat", "Form for $month", "Keys"]
    assert [text for text, _ in ticks(ada, todo)] == ["Hat", "Cake", "Keys"]


@on_sqlite
def test_marking_it_done_on_another_day_works_though_it_was_skipped_meanwhile(ada, visitor):
    todo = ada.todo()
    stale = editor(visitor, todo)
    ada.patch(todo, state="skipped")
    stale.send("Mark done", closed_on="2026-03-01")
    assert ada.get(todo)["state"] == "done"


@on_sqlite
def test_the_next_is_said_to_follow_this_one_only_if_it_does(ada, visitor):
    tonight = to_come(ada.task("Cook", "every day at 6pm"), "2026-03-02T18:00Z")
    said = text_of(editor(visitor, tonight).send("Save", repeat="every day at 7pm"))
    assert "Every day at 19:00. The next is today." in said
    ada.task("Bed", "every day")
    todo = ada.only_todo()
    said = text_of(editor(visitor, todo).send("Save", repeat="every tuesday"))
    assert "After this one, the next is tomorrow." in said
    said = text_of(editor(visitor, todo).send("Save", repeat="every friday", due_date="2026-03-20"))
    assert "Every Friday. The next is Fri 6 Mar." in said
