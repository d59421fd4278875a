import json
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from recurring import clock
from recurring.engine import backlog, batch, budget, writes
from recurring.engine.tick import tick
from recurring.outages import Outage
from recurring.storage import bulk
from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.site import instant


def test_a_todo_appears_once_on_its_local_day(site):
    site.stop_the_clock()
    ada = site.account(zone="Asia/Tokyo")
    task = ada.task("Notes for $weekday $date", "0 4 * * 1,2,3,4,5")
    times = ("03:59:59", "04:00:00", "04:00:30", "04:01:00")
    assert [site.tick(f"2026-03-03T{time}+09:00") for time in times] == [0, 1, 0, 0]
    [todo] = ada.todos()
    assert (todo["title"], todo["due"]) == ("Notes for Tuesday 2026-03-03", "2026-03-03T04:00")
    assert ada.next_run(task) == instant("2026-03-04T04:00+09:00")
    assert ada.outcomes(task) == [("succeeded", None)]


def test_awkward_text_is_stored_as_it_was_typed(site, ada):
    titles = ["null", "007", '{"a": [1]}', "'); --\\n \\u0000 %s :x", "🙂 é", "1e3"]
    for title in titles:
        ada.task(title, notes=f"{title}\n\t{title}")
    site.tick("2026-03-03T04:00Z")
    assert [(t["title"], t["notes"]) for t in ada.todos()] == [(t, f"{t}\n\t{t}") for t in titles]


@pytest.mark.parametrize(
    ("missed", "days", "skipped"),
    [("latest", [6], (3, 5)), ("all", [3, 4, 5, 6], None), ("skip", [], (3, 6))],
)
def test_an_outage_is_caught_up_as_the_task_chose(site, ada, missed, days, skipped):
    task = ada.task(missed=missed)
    site.tick("2026-03-06T09:00Z")
    assert ada.titles() == [f"Chore 2026-03-0{day}" for day in days]
    stretches = [
        (instant(run["scheduled_for"]).day, instant(run["through"]).day)
        for run in ada.runs(task)
        if (run["status"], run["reason"]) == ("skipped", "outage")
    ]
    assert stretches == ([skipped] if skipped else [])
    assert ada.next_run(task) == instant("2026-03-07T04:00Z")


def test_all_means_the_last_366(site, ada):
    task = ada.task("$date $time", "* * * * *", missed="all", essential=True)
    assert site.tick("2027-03-02T12:00Z") == 366
    titles = ada.titles()
    assert (titles[0], titles[-1]) == ("2027-03-02 05:55", "2027-03-02 12:00")
    assert ada.runs(task)[0]["through"] == "2027-03-02T05:54:00+00:00"


def test_skip_runs_what_is_due_in_the_minute_an_outage_ends(site, ada):
    site.stop_the_clock()
    ada.task(missed="skip")
    site.tick("2026-03-05T04:00:59Z")
    assert ada.titles() == ["Chore 2026-03-05"]


def test_a_slow_tick_is_not_an_outage(site, ada):
    ada.task("$time", "0,1 4 * * *", missed="skip")
    site.tick("2026-03-03T03:59:30Z")
    site.tick("2026-03-03T04:01:20Z")
    assert ada.titles() == ["04:00", "04:01"]


def test_a_long_backlog_is_not_an_outage(site, ada, monkeypatch):
    monkeypatch.setattr(batch, "BATCH_SIZE", 1)
    for _ in range(6):
        ada.task(missed="skip")
    site.at("2026-03-03T04:00Z")
    with site.database() as session:
        assert tick(on_backlog=lambda: site.at(clock.now() + timedelta(minutes=1))) == 6
        assert session.query(Outage).count() == 0


@pytest.fixture
def short_stretches(monkeypatch):
    monkeypatch.setattr(batch, "BATCH_SIZE", 2)
    monkeypatch.setattr(backlog, "LONG_AFTER_BATCHES", 1)
    monkeypatch.setattr(backlog, "STRETCH", 4)


@on_sqlite
@pytest.mark.usefixtures("short_stretches")
def test_a_very_long_backlog_is_worked_oldest_first_within_each_stretch(site, ada):
    for hour in range(11, 1, -1):
        ada.task(str(hour), f"0 {hour} * * *")
    site.tick("2026-03-03T11:00Z")
    made = [int(title) for (title,) in site.sql("SELECT title FROM todos ORDER BY id")]
    assert made == [2, 3, *(8, 9, 10, 11), *(4, 5, 6, 7)]


@pytest.mark.usefixtures("short_stretches")
def test_what_a_stretch_did_not_reach_is_added_by_the_same_tick(site, monkeypatch):
    monkeypatch.setattr(budget, "TODOS", 1)
    accounts = [site.account(name) for name in ("ada", "bob", "cy")]
    for number in range(5):
        for each in accounts:
            each.task(str(number))
    assert site.tick("2026-03-03T04:00Z") == 15
    assert [sorted(each.titles()) for each in accounts] == [list("01234")] * 3


@on_postgresql
def test_what_the_second_connection_held_is_added_by_the_same_tick(site, ada, monkeypatch):
    monkeypatch.setattr(batch, "BATCH_SIZE", 2)
    monkeypatch.setattr(budget, "TODOS", 1)
    for number in range(6):
        ada.task(str(number))
    handle, shutdown = batch.handle, ThreadPoolExecutor.shutdown
    holds, first_is_done = threading.Event(), threading.Event()

    def handle_in_turn(*batch, **options):
        if threading.current_thread() is threading.main_thread():
            assert holds.wait(30)
        else:
            holds.set()
            assert first_is_done.wait(30)
        return handle(*batch, **options)

    def join(pool, wait):
        first_is_done.set()
        shutdown(pool, wait)

    monkeypatch.setattr(batch, "handle", handle_in_turn)
    monkeypatch.setattr(ThreadPoolExecutor, "shutdown", join)
    assert site.tick("2026-03-03T04:00Z") == 6


@pytest.mark.parametrize("pruned", [False, True], ids=["logged", "its run pruned"])
def test_a_large_batch_passes_over_an_occurrence_that_was_handled(site, ada, monkeypatch, pruned):
    monkeypatch.setattr(bulk, "_MANY", 1)
    ada.task("Old")
    [(at, wall)] = site.sql("SELECT next_run_at, next_run_wall FROM tasks")
    assert site.tick("2026-03-03T04:00Z") == 1
    back = "UPDATE tasks SET wake_at = :at, next_run_at = :at, next_run_wall = :wall"
    ada.task("New")
    site.sql(back, at=at, wall=wall)
    if pruned:
        site.sql("DELETE FROM runs")
    assert site.tick() == 1
    assert site.stored_titles() == ["Old", "New"]
    assert site.sql("SELECT count(*) FROM runs") == [(2,)]


@pytest.mark.parametrize(
    ("if_open", "open_days", "missed_days"),
    [("add", [3, 4, 5], []), ("replace", [5], [3, 4]), ("wait", [3], [])],
)
@pytest.mark.parametrize("ticks", [(3, 4, 5), (5,)], ids=["on time", "caught up"])
def test_if_open(site, ada, ticks, if_open, open_days, missed_days):
    ada.task(if_open=if_open, missed="all")
    for day in ticks:
        site.tick(f"2026-03-0{day}T04:00Z")
    assert ada.titles() == [f"Chore 2026-03-0{day}" for day in open_days]
    assert ada.titles("missed") == [f"Chore 2026-03-0{day}" for day in missed_days]


def test_waiting_is_logged_and_ends_when_the_todo_is_deleted(site, ada):
    task = ada.task(if_open="wait")
    site.tick("2026-03-03T04:00Z")
    site.tick("2026-03-04T04:00Z")
    ada.delete(ada.only_todo())
    assert site.tick("2026-03-05T04:00Z") == 1
    assert ada.outcomes(task)[1] == ("skipped", "still_open")


def test_a_deleted_todo_does_not_come_back_even_without_its_run(site, ada):
    ada.task()
    [pending] = site.sql("SELECT next_run_at FROM tasks")[0]
    site.tick("2026-03-03T04:00Z")
    ada.delete(ada.only_todo())
    site.sql("DELETE FROM runs")
    site.sql("UPDATE tasks SET next_run_at = :at, wake_at = :at", at=pending)
    assert site.tick() == 0
    assert ada.titles() == []


@pytest.mark.parametrize("damage", ["schedule = 'gibberish'", "zone = 'Mars/Olympus'"])
def test_a_task_that_cannot_be_worked_out_stops_and_holds_up_no_other(site, ada, visitor, damage):
    broken, _ = ada.task("Broken"), ada.task("Sound")
    site.sql(f"UPDATE tasks SET {damage} WHERE title = 'Broken'")
    site.tick("2026-03-03T04:00Z")
    assert "Sound" in ada.titles()
    assert ada.get(broken)["state"] == "stopped"
    assert "could not be worked out" in visitor.read(broken)
    assert "first" in ada.refusal("POST", f"{broken}/resume")
    ada.patch(broken, schedule="0 5 * * *", zone=None)
    assert ada.post(f"{broken}/resume")["state"] == "active"


def test_any_other_fault_commits_nothing_for_that_task_and_leaves_it_due(site, ada, monkeypatch):
    faulty, _ = ada.task("Faulty"), ada.task("Sound")
    sound = writes.todo_values

    def fails_for_one(calendar, task, *rest):
        assert task.title != "Faulty"
        return sound(calendar, task, *rest)

    monkeypatch.setattr(writes, "todo_values", fails_for_one)
    assert site.tick("2026-03-03T04:00Z") == 1
    assert (ada.titles(), ada.runs(faulty), ada.get(faulty)["state"]) == (["Sound"], [], "active")
    monkeypatch.undo()
    assert site.tick() == 1 and ada.outcomes(faulty) == [("succeeded", None)]


def test_by_default_every_rare_one_is_caught_up_and_only_the_latest_chore(site, ada):
    ada.task("$date", "every 1st, 3rd and 20th"), ada.task("Dishes $date", "every day")
    site.at("2026-04-22T12:00Z")
    assert ada.titles()[1:] == [
        *("2026-03-03", "2026-03-20", "2026-04-03", "2026-04-20", "Dishes 2026-04-22")
    ]


def test_early_todos_keep_a_hundred_ahead(site, ada):
    ada.task("$date $time", "* * * * *", days_early=14)
    assert (len(ada.titles()), ada.titles()[-1]) == (100, "2026-03-02 13:40")
    assert [site.tick(f"2026-03-02T12:0{minute}Z") for minute in (1, 1, 3)] == [1, 0, 2]


def test_an_early_todo_replaces_the_last_only_when_its_own_day_comes(site, ada):
    ada.task("$month", "every 10th", days_early=14, if_open="replace", essential=True)
    site.tick("2026-04-09T23:59Z")
    assert ada.titles() == ["March", "April"]
    site.tick("2026-04-10T00:00Z")
    assert (ada.titles("missed"), ada.titles()) == (["March"], ["April"])


def test_one_that_waits_is_not_dropped_before_its_own_time(site, ada):
    task = ada.task("$month", "every 10th", days_early=14, if_open="wait", essential=True)
    site.tick("2026-04-05T00:00Z")
    assert (ada.titles(), ada.outcomes(task)) == (["March"], [("succeeded", None)])
    ada.patch(ada.only_todo(), state="done")
    assert ada.titles() == ["April"]


def test_a_batch_costs_the_same_statements_for_any_number_of_tasks(site):
    counts = []
    for day, accounts in ((3, 1), (4, 1), (5, 10)):
        for number in range(accounts):
            account = site.account(f"user{day}-{number}")
            for if_open in ("add", "replace", "wait"):
                account.task(if_open=if_open)
        site.tick(f"2026-03-0{day}T03:59Z")
        with site.statements() as statements:
            site.tick(f"2026-03-0{day}T04:00Z")
        counts.append(len(statements))
    assert counts[1] == counts[2]


@on_sqlite
def test_the_claim_reads_the_index_of_due_tasks(site):
    with site.statements() as statements:
        site.tick()
    [claim] = [each for each in statements if each.startswith("SELECT tasks.") and "LIMIT" in each]
    with site.database() as session:
        values = (1,) * claim.count("?")
        steps = session.connection().exec_driver_sql(f"EXPLAIN QUERY PLAN {claim}", values).all()
    assert ["ix_tasks_due" in step[-1] for step in steps] == [True]


@on_postgresql
def test_a_batch_does_not_read_a_log_that_has_grown_since_it_was_analyzed(site, ada):
    ada.task()
    site.sql("ANALYZE runs")
    site.sql(
        "INSERT INTO runs (user_id, task_id, scheduled_for, due_at, status, created_at) "
        "SELECT user_id, id, at, at, 'succeeded', at FROM tasks, "
        "generate_series(timestamp '2020-01-01', '2021-01-01', '1 hour') AS at"
    )
    site.tick()
    with site.statements() as statements:
        site.tick()
    [looking] = [each for each in statements if "runs.retry_at IS NOT NULL" in each]
    values = {"param_1": clock.now(), "param_2": 1}
    with site.database() as session:
        steps = session.connection().exec_driver_sql(f"EXPLAIN {looking}", values).scalars().all()
    assert "ix_runs_retrying" in " ".join(steps)


def test_a_batch_closes_early_rather_than_hold_every_caught_up_todo(site, ada, monkeypatch):
    monkeypatch.setattr(budget, "TODOS", 10)
    for _ in range(5):
        ada.task(schedule="0 * * * *", missed="all")
    with site.statements() as statements:
        assert site.tick("2026-03-03T00:00Z") == 60
    assert sum(each.startswith("INSERT INTO todos") for each in statements) == 5


def test_ticks_in_many_processes_add_each_todo_once(site, ada, processes):
    for number in range(60):
        ada.task(f"{number} $date $time", "*/5 * * * *", missed="all")
    site.at("2026-03-03T12:00Z")
    ticks = [processes.recurring("tick") for _ in range(3)]
    assert sum(json.loads(each.finish().splitlines()[-1])["added"] for each in ticks) == 60 * 288
    assert site.sql("SELECT count(*), count(DISTINCT title) FROM todos") == [(60 * 288, 60 * 288)]


@on_postgresql
def test_a_tick_passes_over_a_task_that_another_holds(site, ada):
    ada.task("Held"), ada.task("Free")
    with site.database() as session:
        session.connection().exec_driver_sql("SELECT * FROM tasks WHERE title = 'Held' FOR UPDATE")
        other = threading.Thread(target=site.tick, args=["2026-03-03T04:00Z"])
        other.start()
        other.join(20)
        assert site.sql("SELECT title FROM todos") == [("Free",)]
