"""The query behind Status, and what the API says of a task's last run."""

from datetime import timedelta

import pytest
import sqlalchemy as sa

from recurring import clock
from recurring.accounts.user import User
from recurring.forecast.status import RECENT_RUNS, statuses, tallies
from recurring.storage.db import db, session
from tests.support.fixtures import on_sqlite


def standing(lab):
    with lab.site.database():
        page = statuses(session.get_one(User, lab.owner.id), clock.now())
        return [(each.task.title, each.condition) for each in page.items]


def test_jobs_in_trouble_come_first_and_the_rest_by_list(lab, bob):
    lab.owner.task("Bins")
    bob.automation(lab.receiver.url)
    lab.owner.delete(lab.monitor("Gone"))
    lab.automation("Loose")
    lab.automation("Once", schedule="tomorrow at 9am", on=lab.pi)
    lab.automation("Careful", "/fail", on=lab.pi, stop_on_fail=True)
    lab.monitor("Silent", lab.pi)
    lab.monitor("due", lab.nas, "0 9 * * *")
    lab.monitor("Weekly", lab.nas, "0 3 * * 0")
    lab.owner.post(f"{lab.monitor('Asleep', lab.nas)}/pause")
    lab.site.run("2026-03-03T09:00:05Z")
    assert standing(lab) == [
        *(("Silent", "failing"), ("Careful", "stopped")),
        *(("due", "late"), ("Weekly", "new"), ("Asleep", "paused")),
        *(("Once", "finished"), ("Loose", "ok")),
    ]
    with lab.site.database():
        found = tallies(session.get_one(User, lab.owner.id), clock.now())
    assert found[lab.pi.id] == {"failing": 1, "stopped": 1, "finished": 1}
    assert found[None] == {"ok": 1}


def test_last_run_is_the_last_with_a_result(lab, ada):
    sync = lab.automation("Sync", "/fail")
    assert ada.get(sync)["last_run"] is None
    lab.site.run("2026-03-03T09:00:05Z")
    [failed] = ada.runs(sync)
    ada.post(f"{sync}/skip")
    assert ada.post(f"{sync}/run")["last_run"] == failed
    assert ada.get("/tasks")["items"][0]["last_run"] == failed

    ada.patch(sync, action={"type": "http", "url": f"{lab.receiver.url}/ok"})
    lab.site.run("2026-03-03T09:00:50Z")
    by_hand = ada.get(sync)["last_run"]
    assert (by_hand["status"], by_hand["scheduled_for"]) == ("succeeded", None)
    assert by_hand["output"] == "fine"
    # What was read can be sent back.
    assert ada.patch(sync, **ada.get(sync))["last_run"] == by_hand


def test_a_task_that_adds_to_dos_has_a_last_run_until_it_becomes_a_job(lab, ada):
    bins = ada.task("Bins")
    lab.site.tick("2026-03-03T04:00:05Z")
    assert ada.get(bins)["last_run"]["status"] == "succeeded"
    assert ada.patch(bins, action={"type": "monitor"})["last_run"] is None


def test_a_narrow_token_is_given_no_output_of_a_former_job(lab, ada):
    sync = lab.automation("Sync")
    lab.site.run("2026-03-03T09:00:05Z")
    ada.patch(sync, action={"type": "todo"})
    [task] = ada.with_token(access="read").get("/tasks")["items"]
    assert (task["last_run"]["status"], task["last_run"]["output"]) == ("succeeded", None)


def test_tasks_are_filtered_by_health_kind_and_list(lab, ada):
    ada.task("Bins", list_id=lab.nas.id)
    lab.monitor("Backup", lab.nas)
    lab.automation("Sync", on=lab.nas)
    lab.automation("Report", "/fail", on=lab.pi)
    lab.site.run("2026-03-03T09:00:05Z")

    def found(query, caller=ada):
        return [each["title"] for each in caller.every(f"/tasks?{query}")]

    assert found("health=failing") == ["Backup", "Report"]
    assert found("health=ok") == ["Sync"]
    assert found("kind=todo") == ["Bins"]
    assert found("kind=monitor") == ["Backup"]
    assert found("kind=automation") == ["Sync", "Report"]
    assert found(f"list_id={lab.nas.id}") == ["Bins", "Backup", "Sync"]
    assert found(f"list_id={lab.nas.id}&health=failing&kind=monitor") == ["Backup"]
    assert found("health=failing", ada.with_token(access="read")) == []


@on_sqlite
@pytest.mark.parametrize("query", ["health=bad", "kind=job", "list_id=nas", "list_id=0"])
def test_a_filter_that_means_nothing_is_refused_by_name(ada, query):
    answer = ada.send("GET", f"/tasks?{query}")
    assert answer.status_code == 422
    assert query.partition("=")[0] in answer.text


@on_sqlite
def test_a_longer_log_is_not_read(lab):
    lab.automation("Sync")

    def steps_with_more_runs(first):
        for number in range(first, first + 100):
            at = f"{clock.now() - timedelta(hours=number):%F %T}.000000"
            lab.site.sql(
                "INSERT INTO runs (user_id, task_id, scheduled_for, due_at, created_at, status,"
                " target) VALUES (1, 1, :planned, :at, :at, 'succeeded', 'ping')",
                planned=at if number % 2 else None,
                at=at,
            )
        steps = []

        def watch(connection, cursor, *rest):
            cursor.connection.set_progress_handler(lambda: steps.append(1), 10)

        with lab.site.database():
            sa.event.listen(db.engine, "before_cursor_execute", watch)
            [job] = statuses(session.get_one(User, lab.owner.id), clock.now()).items
            sa.event.remove(db.engine, "before_cursor_execute", watch)
            assert len(job.recent) == RECENT_RUNS
            return len(steps)

    assert steps_with_more_runs(1) + 10 > steps_with_more_runs(101)
