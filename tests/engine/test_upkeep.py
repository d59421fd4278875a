from datetime import timedelta
from itertools import islice

import pytest

from recurring.engine.pruning import prune_runs
from recurring.storage import bulk
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from tests.support.site import instant


def test_the_hourly_job_alone_catches_up(site, ada):
    ada.task()
    site.upkeep("2026-03-03T05:00Z")
    assert site.sql("SELECT title FROM todos") == [("Chore 2026-03-03",)]


def test_next_runs_follow_new_zone_rules(site, ada):
    task = ada.task()
    with site.database() as session:
        session.query(Task).one().next_run_at += timedelta(hours=1)
    site.sql("UPDATE pulse SET zone_rules = '2020a'")
    site.upkeep("2026-03-02T13:00Z")
    assert ada.next_run(task) == instant("2026-03-03T04:00Z")


def test_a_deleted_task_is_erased_after_30_days_and_its_todos_stay(site, ada):
    task = ada.task()
    ada.post(f"{task}/run")
    ada.delete(task)
    site.upkeep("2026-04-01T11:00Z")
    assert site.sql("SELECT count(*) FROM tasks") == [(1,)]
    site.upkeep("2026-04-01T13:00Z")
    assert site.sql("SELECT count(*) FROM tasks") == [(0,)]
    assert [todo["task_id"] for todo in ada.todos()] == [None]


@pytest.mark.parametrize(
    ("ages_in_days", "kept"), [([100] * 30, 20), ([100] * 10 + [89] * 25, 25), ([1] * 2010, 2000)]
)
def test_runs_are_pruned(site, ada, ages_in_days, kept):
    ada.task(schedule="every january"), ada.task(schedule="every january")
    now = instant("2026-03-02T13:00Z")
    times = [now - timedelta(days=age, seconds=-n) for n, age in enumerate(ages_in_days)]
    with site.database():
        row = {"user_id": ada.id, "status": "succeeded"}
        rows = [
            row | {"task_id": id, "due_at": at, "created_at": at} for id in (1, 2) for at in times
        ]
        bulk.insert_new(Run, rows, Run.id)
    site.upkeep(now)
    with site.database() as session:
        for id in (1, 2):
            left = sorted(run.due_at for run in session.query(Run).filter_by(task_id=id))
            assert left == times[-kept:]


def test_pruning_takes_no_steps_for_the_ids_that_a_restore_skipped(site, ada):
    ada.task(), ada.task()
    site.sql("UPDATE tasks SET id = 2000000000 WHERE id = 2")
    with site.database():
        steps = list(islice(prune_runs(instant("2026-03-02T13:00Z")), 5))
    assert len(steps) == 1


def test_new_zone_rules_do_not_repeat_a_run_that_is_due_before_they_are_followed(site, ada):
    ada.task(schedule="every day at 4am", missed="all")
    with site.database() as session:
        task = session.query(Task).one()
        task.next_run_at = task.wake_at = task.next_run_at - timedelta(hours=1)
    for hour in (3, 4):
        site.tick(f"2026-03-03T0{hour}:00:05Z")
    assert ada.titles() == ["Chore 2026-03-03"]
