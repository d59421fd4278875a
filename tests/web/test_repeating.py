"""Turning a to-do into a task."""

import pytest

from tests.support.clients import text_of
from tests.support.site import instant


def repeat(visitor, todo, text, **more):
    return visitor.form(todo, action=todo).send(repeat=text, **more)


@pytest.mark.parametrize(
    ("due", "text", "becomes", "following"),
    [
        (None, "every day", "2026-03-02", "2026-03-03T00:00Z"),
        (None, "every friday", "2026-03-06", "2026-03-13T00:00Z"),
        ("2026-03-20T19:00", "every month", "2026-03-20T19:00", "2026-04-20T19:00Z"),
        ("2026-03-20", "daily", "2026-03-20", "2026-03-21T00:00Z"),
        ("2026-02-20", "monthly", "2026-02-20", "2026-03-20T00:00Z"),
        ("2026-03-02T09:00", "every day", "2026-03-02T09:00", "2026-03-03T09:00Z"),
        ("2026-03-03", "0 8 * * 5", "2026-03-03", "2026-03-06T08:00Z"),
        (None, "3 days after done", None, None),
    ],
)
def test_repeat_makes_a_task_whose_first_is_the_todo(ada, visitor, due, text, becomes, following):
    todo = ada.todo(
        "Pay $date", due=due, notes="Bank", checklist=[{"text": "Log in", "done": True}]
    )
    before, answer = ada.get(todo), repeat(visitor, todo, text)
    [task], [only] = ada.every("/tasks"), ada.todos("all")
    assert (only["task_id"], only["due"], only["title"]) == (task["id"], becomes, "Pay $date")
    assert ada.next_run(f"/tasks/{task['id']}") == (following and instant(following))
    assert (task["title"], task["notes"], task["checklist"]) == ("Pay $$date", "Bank", ["Log in"])
    assert "Undone." in text_of(visitor.undo(answer))
    assert ada.todos("all") == [before] and ada.every("/tasks") == []


@pytest.mark.parametrize(("text", "said"), [("tomorrow", "single date"), ("blah", "blah")])
def test_a_repeat_that_is_refused_saves_nothing_and_keeps_the_typing(ada, visitor, text, said):
    todo = ada.todo()
    answer = repeat(visitor, todo, text, notes="Oat")
    assert answer.status_code == 422 and said in text_of(answer) and "Oat" in answer.text
    assert ada.get(todo)["notes"] == "" and ada.every("/tasks") == []


def test_two_tabs_make_one_task_of_a_todo(ada, visitor):
    todo = ada.todo()
    first, second = (visitor.form(todo, action=todo) for _ in range(2))
    first.send(repeat="daily")
    assert "Saved meanwhile Every day" in text_of(second.send(repeat="weekly"))
    assert len(ada.every("/tasks")) == 1


@pytest.mark.parametrize("due", ["2026-03-02T15:00", "2026-03-02T09:00"])
def test_an_interval_counts_from_today_even_if_its_time_has_passed(ada, visitor, due):
    visitor.post(ada.todo("Bins", due=due), repeat="every other monday")
    assert ada.every("/tasks")[0]["next_run_at"].startswith("2026-03-16")
