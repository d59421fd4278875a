"""The Later menu moves a to-do or snoozes it, and never drops a deadline. It is Monday 2 March."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.site import instant

pytestmark = on_sqlite
PICK = "Put it off until then"


def press(visitor, todo, button, **typed):
    return visitor.form(todo, action=todo).send(button, back="/", **typed)


def offered(visitor, todo):
    buttons = visitor.form(todo, action=todo).buttons
    return [each.get("value") for each in buttons if each.get("name") == "later"]


def dates(account, todo):
    found = account.get(todo)
    return found["due"], found["shows_on"], (found["snoozed_until"] or "")[:16] or None


@pytest.mark.parametrize(
    ("button", "typed", "after", "said"),
    [
        ("In an hour", {}, ("2026-03-01T09:00", None, "2026-03-02T13:00"), "Snoozed for an hour"),
        ("Today", {}, ("2026-03-02T09:00", None, None), "It was due yesterday."),
        ("Tomorrow", {}, ("2026-03-03T09:00", None, None), "Moved to tomorrow"),
        ("Next week", {}, ("2026-03-09T09:00", None, None), "Moved to Monday"),
        (PICK, {"later_date": "2026-03-20"}, ("2026-03-20T09:00", None, None), "Moved to Fri"),
        (
            PICK,
            {"later_date": "2026-03-20", "later_time": "8pm"},
            ("2026-03-20T20:00", None, None),
            "Moved to Fri",
        ),
        (
            PICK,
            {"later_date": "2026-03-20", "keeps_due": "on"},
            ("2026-03-01T09:00", "2026-03-20", None),
            "Its due date stays yesterday.",
        ),
        (
            PICK,
            {"later_date": "2026-03-02", "later_time": "15:30"},
            ("2026-03-01T09:00", None, "2026-03-02T15:30"),
            "Snoozed until today at 15:30",
        ),
    ],
)
def test_each_choice_says_what_it_did_and_is_undone(ada, visitor, button, typed, after, said):
    todo = ada.todo(due="2026-03-01T09:00")
    before = ada.get(todo)
    answer = press(visitor, todo, button, **typed)
    assert dates(ada, todo) == after
    assert said in text_of(answer)
    visitor.undo(answer)
    assert ada.get(todo) == before


@pytest.mark.parametrize(
    ("schedule", "more", "due"),
    [
        ("every 2nd", {}, "2026-03-02"),
        ("every 5th", {"days_early": 3}, "2026-03-05"),
        ("every monday", {"due_within": "3 days"}, "2026-03-05"),
    ],
)
@pytest.mark.parametrize(("button", "day"), [("Tomorrow", "03"), ("Next week", "09")])
def test_a_deadline_is_kept(ada, visitor, schedule, more, due, button, day):
    ada.task("Rent", schedule, **more)
    todo = ada.only_todo()
    assert "today" not in offered(visitor, todo)
    assert "Its due date stays" in text_of(press(visitor, todo, button))
    assert dates(ada, todo) == (due, f"2026-03-{day}", None)


def test_a_deadline_moves_when_the_person_says_so(ada, visitor):
    ada.task("Rent", "every 2nd")
    todo = ada.only_todo()
    press(visitor, todo, PICK, later_date="2026-03-20", keeps_due=None)
    assert dates(ada, todo) == ("2026-03-20", None, None)


@pytest.mark.parametrize("schedule", ["every monday", "30 days after done", "about every 10 days"])
def test_a_chore_is_moved(ada, visitor, schedule):
    ada.task("Mop", schedule)
    todo = ada.only_todo()
    press(visitor, todo, "Tomorrow")
    assert dates(ada, todo) == ("2026-03-03", None, None)


def test_only_what_would_change_something_is_offered(site, ada, visitor):
    usual = ["tomorrow", "next_week", "pick"]
    today = ada.todo(due="2026-03-02")
    assert offered(visitor, today) == ["hour", "evening", *usual]
    assert offered(visitor, ada.todo(due="2026-03-20")) == ["today", *usual]
    site.at("2026-03-02T20:00Z")
    assert offered(visitor, today) == ["hour", *usual]


def test_a_snooze_is_shown_and_can_be_ended(ada, visitor):
    todo = ada.todo(due="2026-03-02", shows_on="2026-03-03")
    assert "Snoozed until tomorrow" in text_of(visitor.get(todo)).partition("Due today")[2]
    press(visitor, todo, "End the snooze")
    assert dates(ada, todo) == ("2026-03-02", None, None)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({}, "Pick a day or a time."),
        ({"later_date": "2026-03-01"}, "Pick a day from today"),
        ({"later_date": "2026-03-02", "later_time": "09:00"}, "must end in the future"),
    ],
)
def test_a_pick_that_cannot_be_is_refused_and_keeps_the_typing(ada, visitor, typed, said):
    todo = ada.todo()
    before = ada.get(todo)
    answer = press(visitor, todo, PICK, notes="Oat", **typed)
    assert answer.status_code == 422
    assert said in text_of(answer) and "Oat" in text_of(answer)
    assert ada.get(todo) == before


@pytest.mark.parametrize("more", [{"days_early": 20}, {"remind_before": [20 * 1440]}])
def test_a_snoozed_deadline_is_still_a_deadline(site, ada, visitor, more):
    ada.task("Rent", "every 20th", **more)
    site.tick()
    todo = ada.only_todo()
    stale = visitor.form(todo, action=todo)
    press(visitor, todo, "Tomorrow")
    assert offered(visitor, todo) == ["next_week", "pick"]
    press(visitor, todo, "Next week")
    assert "already snoozed" in text_of(stale.send("Tomorrow"))
    assert dates(ada, todo) == ("2026-03-20", "2026-03-09", None)


def test_a_deadline_that_is_snoozed_past_its_day_is_not_brought_forward(ada, visitor):
    todo = ada.todo(due="2026-03-05", shows_on="2026-03-20")
    assert "tomorrow" not in offered(visitor, todo)
    for typed in ({"later_date": "2026-03-03"}, {"later_time": "8pm"}):
        assert "Pick a day after Thu 5 Mar." in text_of(press(visitor, todo, PICK, **typed))
    assert dates(ada, todo) == ("2026-03-05", "2026-03-20", None)


@pytest.mark.parametrize("more", [{}, {"remind_before": [2 * 1440]}])
def test_a_time_alone_moves_one_that_is_still_to_come_within_its_day(ada, visitor, more):
    todo = ada.todo(due="2026-03-20T09:00", **more)
    press(visitor, todo, "Move it", later_time="3pm")
    assert ada.get(todo)["due"] == "2026-03-20T15:00"
    assert ada.get(todo)["snoozed_until"] is None


def test_one_that_comes_later_today_is_offered_no_snooze_that_ends_before_it(ada, visitor):
    row = (
        f"{ada.task('Cook', 'every day at 6pm')}/at/{int(instant('2026-03-02T18:00Z').timestamp())}"
    )
    assert {"hour", "evening"} & set(offered(visitor, row)) == {"evening"}
    visitor.post(f"{row}/act", do="hour")
    assert ada.todos() == []


def test_a_message_gives_the_date_while_the_list_is_on_another_day(site, ada):
    home = Home(site.account("bob", "America/Los_Angeles"), ada)
    todo = home.todo(due="2026-03-02")
    site.at("2026-03-03T02:00Z")
    answer = press(site.visitor(ada), todo, PICK, later_date="2026-03-04", keeps_due="on")
    assert "Snoozed until Wed 4 Mar" in text_of(answer)
    assert "Its due date stays Mon 2 Mar." in text_of(answer)
