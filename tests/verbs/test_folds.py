import html
import re

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite


@pytest.fixture
def vitamins(site, ada):
    task = ada.task("Vitamins $date", missed="all")
    site.tick("2026-03-06T04:00Z")
    return task


def today(account):
    return [(row["todo"]["title"][-2:], row["older"]) for row in account.every("/today")]


def opened(visitor, page="/"):
    """The editor that the first row leads to."""
    link = html.unescape(
        re.search(r'class="body" href="(/todos/[^"]+)"', visitor.get(page).text)[1]
    )
    return visitor.form(link, action=link.partition("?")[0])


def test_done_all_on_a_lists_page_leaves_the_repeats_in_another(ada, visitor, vitamins):
    home = ada.post("/lists", name="Home")["id"]
    for todo in ada.todos()[2:]:
        ada.patch(f"/todos/{todo['id']}", list_id=home)
    visitor.form(visitor.opened(f"/lists/{home}"), button="Mark both done").send()
    assert today(ada) == [("04", 1)]


def test_a_stale_row_closes_only_what_it_showed(site, ada, visitor, vitamins):
    oldest = f"/todos/{ada.todos()[0]['id']}"
    ada.patch(oldest, state="done")
    stale = visitor.form(visitor.opened("/"), button="Mark all 3 done")
    ada.patch(oldest, state="open")
    site.tick("2026-03-07T04:00Z")
    stale.send()
    assert ada.titles() == ["Vitamins 2026-03-03", "Vitamins 2026-03-07"]


@pytest.mark.parametrize("button", ["Tomorrow", "Next week", "Skip"])
def test_the_whole_row_leaves_today_and_comes_back_with_one_undo(ada, visitor, vitamins, button):
    answer = opened(visitor).send(button)
    assert today(ada) == []
    visitor.undo(answer)
    assert today(ada) == [("06", 3)]


def test_the_latest_occurrence_stands_for_the_fold_even_if_it_was_taken_first(site, ada):
    task = ada.task("$date", missed="all")
    ada.post(f"{task}/take", scheduled_for="2026-03-05T04:00Z")
    site.tick("2026-03-05T04:00Z")
    assert today(ada) == [("05", 2)]


def test_snoozing_never_brings_a_todo_forward(ada, visitor):
    todo = ada.todo(due="2026-03-23")
    before = ada.get(todo)
    visitor.post(f"{todo}/act", do="snooze")
    assert ada.patch(todo, shows_on="2026-03-10") == before
    assert ada.patch(todo, shows_on="2026-03-30")["shows_on"] == "2026-03-30"
    assert ada.patch(todo, shows_on="2026-03-10") == before


def test_a_snoozed_early_todo_keeps_its_day_in_upcoming(ada, visitor):
    ada.task("Rent", "every 10th", days_early=14)
    visitor.post(f"{ada.only_todo()}/act", do="snooze")
    days = [day["day"] for day in ada.get("/upcoming")["items"] if day["todos"]]
    assert (today(ada), days) == ([], ["2026-03-10"])


@pytest.mark.parametrize("is_next_taken", [False, True])
def test_undo_of_done_all_says_that_a_next_is_kept_only_if_one_is(ada, visitor, is_next_taken):
    task = ada.task("Fern", "3 days after done")
    ada.post(f"{task}/run")
    done = visitor.form(visitor.opened("/"), button="Mark both done").send()
    if is_next_taken:
        ada.post(f"{task}/take", scheduled_for=ada.get(task)["next_run_at"])
    said = visitor.undo(done).text
    assert ("is kept" in said, len(ada.todos())) == (is_next_taken, 2 + is_next_taken)


@pytest.mark.parametrize(
    ("button", "typed"),
    [("In an hour", {}), ("Put it off until then", {"later_time": "00:30"})],
    ids=["hour", "time"],
)
def test_a_fold_is_snoozed_past_midnight_whole(site, ada, visitor, vitamins, button, typed):
    site.at("2026-03-06T23:30Z")
    answer = opened(visitor).send(button, **typed)
    assert today(ada) == []
    assert {each["snoozed_until"][:16] for each in ada.todos()} == {"2026-03-07T00:30"}
    site.at("2026-03-07T00:10Z")
    assert "Later today Vitamins 2026-03-06" in visitor.read("/") and today(ada) == [("06", 3)]
    visitor.undo(answer)
    assert {(each["shows_on"], each["snoozed_until"]) for each in ada.todos()} == {(None, None)}


@on_sqlite
def test_ending_a_folds_snooze_ends_it_for_each_repeat(ada, visitor, vitamins):
    opened(visitor).send("This evening")
    assert all(each["snoozed_until"] for each in ada.todos())
    opened(visitor).send("End the snooze")
    assert not any(each["snoozed_until"] for each in ada.todos())


@on_sqlite
@pytest.mark.parametrize("until", ["2026-03-02T19:00Z", "2026-03-09T08:00Z"])
def test_an_hour_does_not_cut_a_longer_snooze_short(ada, visitor, until):
    todo = ada.todo(snoozed_until=until)
    before = ada.get(todo)
    assert "is already snoozed until later" in text_of(visitor.post(f"{todo}/act", do="hour"))
    assert ada.get(todo) == before


def picks(visitor):
    return re.findall(r'name="pick" value="([\d,]+)"', visitor.get("/").text)


@on_sqlite
@pytest.mark.parametrize(
    "move",
    [
        lambda visitor: visitor.form("/", button="Move all to today").send(),
        lambda visitor: visitor.post("/todos/act", do="today", pick=picks(visitor)),
        lambda visitor: opened(visitor).send("Today"),
    ],
    ids=["all", "selected", "editor"],
)
def test_moving_to_today_each_morning_leaves_one_row(site, ada, visitor, move):
    ada.task("Walk $date", "every day at 8pm", missed="all")
    for day in (3, 4, 5):
        site.at(f"2026-03-0{day}T07:00Z")
        move(visitor)
        assert {each["due"] for each in ada.todos()} == {f"2026-03-0{day}T20:00"}
    site.at("2026-03-06T07:00Z")
    assert today(ada) == [("05", 3)]


@on_sqlite
@pytest.mark.parametrize(
    ("button", "typed"), [("Tomorrow", {}), ("Save", {"due_date": "2026-03-07"}), ("Move down", {})]
)
def test_a_fold_that_was_moved_whole_takes_in_the_next(site, ada, visitor, vitamins, button, typed):
    other = ada.todo("Other")
    opened(visitor).send(button, **typed)
    ada.delete(other)
    site.at("2026-03-07T12:00Z")
    assert today(ada) == [("07", 4)]


@on_sqlite
def test_a_repeat_that_was_moved_by_itself_keeps_its_row(site, ada, visitor):
    ada.task("Walk $date")
    site.at("2026-03-03T12:00Z")
    opened(visitor).send("Tomorrow")
    site.at("2026-03-04T12:00Z")
    assert today(ada) == [("03", 0), ("04", 0)]


def test_move_all_leaves_what_waits_under_later_today(ada, visitor):
    ada.todo("Late", due="2026-03-01")
    snoozed = ada.todo("Snoozed", due="2026-03-01", snoozed_until="2026-03-02T19:00Z")
    before = ada.get(snoozed)
    moved = visitor.form("/", button="Move all to today").send()
    assert "Moved to today: “Late”" in text_of(moved)
    assert ada.get(snoozed) == before


@on_sqlite
def test_move_down_passes_over_what_waits_under_later_today(ada, visitor):
    ada.todo("A"), ada.todo("B", snoozed_until="2026-03-02T19:00Z"), ada.todo("C")
    assert "Moved “A”" in text_of(opened(visitor).send("Move down"))
    assert visitor.titles() == ["C", "A", "B"]
