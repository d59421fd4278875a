import pytest

from recurring.tasks import allowance
from tests.support.site import instant


def test_a_new_schedule_counts_from_now(site, ada):
    task = ada.task()
    ada.patch(task, schedule="0 13 * * *")
    assert ada.next_run(task) == instant("2026-03-02T13:00Z")


def test_other_changes_leave_an_overdue_run_alone(site, ada):
    task = ada.task()
    site.at("2026-03-03T09:00Z")
    ada.patch(task, title="Renamed", schedule="0 4 * * *", if_open="wait")
    assert ada.next_run(task) == instant("2026-03-03T04:00Z")


def test_a_new_schedule_does_not_lose_what_was_already_due(site, ada):
    task = ada.task()
    site.at("2026-03-03T09:00Z")
    ada.patch(task, schedule="0 5 * * 6")
    assert ada.titles() == ["Chore 2026-03-03"]


def test_new_text_reaches_open_unedited_todos_with_their_own_dates(site, ada):
    task = ada.task(missed="all")
    site.tick("2026-03-06T04:00Z")
    done, edited, snoozed, _ = (f"/todos/{todo['id']}" for todo in ada.todos())
    ada.patch(done, state="done")
    ada.patch(edited, title="Mine")
    ada.patch(snoozed, due="2026-04-01")
    ada.patch("/me", zone="Pacific/Honolulu")
    ada.patch(task, title="Job $date")
    assert ada.titles("all") == ["Chore 2026-03-03", "Mine", "Job 2026-03-05", "Job 2026-03-06"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"title": "  "}, "title: The title cannot be blank"),
        ({"title": "x" * 501}, "500 characters at most, not 501"),
        ({"title": "a\0b"}, "NUL"),
        ({"title": "\ud800"}, "surrogate"),
        ({"notes": "x" * 20_001}, "20,000 characters"),
        ({"schedule": ""}, "schedule: The schedule cannot be blank"),
        ({"schedule": "0 0 30 2 *"}, "never happens"),
        ({"schedule": "0 " * 300}, "500 characters"),
        ({"zone": "Mars/Olympus"}, "zone: “Mars/Olympus” is not a time zone"),
        ({"zone": "../../etc/passwd"}, "is not a time zone"),
        ({"missed": "never"}, "missed: Must be one of"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(ada, change, cause):
    task = ada.task()
    before = ada.get(task)
    assert cause in ada.refusal("PATCH", task, **{"title": "Renamed", **change})
    assert cause in ada.refusal("POST", "/tasks", **{"title": "a", "schedule": "@daily", **change})
    assert ada.every("/tasks") == [before]


def test_the_task_limit_counts_only_live_tasks(ada, monkeypatch):
    monkeypatch.setattr(allowance, "TASK_LIMIT", 2)
    first, _ = ada.task(), ada.task()
    assert "2 schedules at most" in ada.refusal("POST", "/tasks", title="a", schedule="@daily")
    ada.delete(first)
    ada.task()
    assert "2 schedules at most" in ada.refusal("POST", f"{first}/restore")
