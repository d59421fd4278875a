"""The Tasks page, a task's page, and turning a to-do into a task."""

import re

import pytest

from tests.support.clients import text_of
from tests.support.site import instant


def listed(visitor, query=""):
    return sorted(visitor.titles(f"/tasks?{query}"))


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
    assert "already has a task" in text_of(second.send(repeat="weekly"))
    assert len(ada.every("/tasks")) == 1


def test_search_and_filters(ada, visitor):
    home = ada.post("/lists", name="Home")["id"]
    ada.task("Rent $month", "every 1st", list_id=home), ada.automation("https://example.com")
    ada.post(f"{ada.task('Gym', notes='shoes')}/pause")
    assert listed(visitor) == ["Gym", "Rent April", "Sync"]
    assert listed(visitor, "q=SHOES") == listed(visitor, "state=paused") == ["Gym"]
    assert (
        listed(visitor, f"list={home}")
        == listed(visitor, "kind=todo&state=active")
        == ["Rent April"]
    )
    assert listed(visitor, "list=none&kind=automation") == ["Sync"]


def test_a_deleted_task_can_be_restored_weeks_later(site, ada, visitor):
    task = ada.task("Gym")
    ada.delete(task)
    site.at("2026-03-25T12:00Z")
    visitor.form("/tasks/deleted", button="Restore Gym").send()
    assert ada.get(task)["state"] == "active" and "No task has" in visitor.read("/tasks/deleted")


def test_a_duplicate_keeps_the_phase_and_options(site, ada, visitor):
    task = ada.task("Bins", "every other tuesday at 7pm", checklist=["Glass"], days_early=1)
    site.at("2026-03-05T12:00Z")
    visitor.form(f"/tasks/new?copy={task.rpartition('/')[2]}", action="/tasks/new").send()
    original, copy = ada.every("/tasks")
    assert all(copy[name] == original[name] for name in ("next_run_at", "checklist", "days_early"))


def test_history_is_as_long_as_the_task_has_lived(site, ada, visitor):
    def days(query=""):
        return sorted(re.findall('data-day="([^"]+)"', site.visitor(ada).get(task + query).text))

    task = ada.task("Rent", "every 1st")
    assert days() == ["2026-03-02"]
    site.at("2028-06-01T12:00Z")
    earlier, later = days("?history=2"), days()
    assert (earlier[0], later[-1], len({*earlier, *later})) == ("2026-03-02", "2028-06-01", 823)


@pytest.mark.parametrize("saved", [None, "2026-05-01"])
def test_the_vacation_form_says_what_will_be_dropped_and_what_will_come(ada, visitor, saved):
    ada.task("Dishes"), ada.task("Rent $month", "every 1st"), ada.task("Tax", "every 1 july")
    ada.patch("/me", away_until=saved)
    said = text_of(
        visitor.post("/settings/vacation/preview", away_from="2026-03-20", away_until="2026-04-05")
    )
    assert said == "Left out: Dishes. Still to come: Rent April: Wed 1 Apr"
    assert ada.get("/me")["away_until"] == saved


def test_a_number_that_is_none_is_refused(ada, visitor):
    answer = visitor.form("/tasks/new", action="/tasks/new").send(title="Gym", days_early="1.5")
    assert answer.status_code == 422 and "days early" in text_of(answer)


def test_a_line_that_was_left_as_plain_text_says_so(visitor):
    said = text_of(visitor.post("/add", text="Gym every 3rd blursday"))
    assert "as plain text" in said and "does not repeat" in said
