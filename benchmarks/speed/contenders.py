"""Each contender handles a stored workload, and gives the seconds it took. Setup is not timed."""

import threading
import time
from datetime import UTC
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from apscheduler.events import EVENT_JOB_ERROR, EVENT_JOB_EXECUTED
from apscheduler.jobstores.sqlalchemy import SQLAlchemyJobStore
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.cron import CronTrigger
from rq import SimpleWorker
from rq_scheduler import Scheduler

from benchmarks.speed.workload import settle
from recurring.engine.tick import tick
from recurring.storage.db import db, session

_TODO = """INSERT INTO todos
    (user_id, task_id, title, scheduled_for, filled_for, due_date, due_time, created_at)"""
_RUN = """INSERT INTO runs
    (user_id, task_id, scheduled_for, due_at, wall, status, created_at, started_at, ended_at)"""
_engine = None


class Stopwatch:
    def __enter__(self):
        self._began = time.perf_counter()
        return self

    def __exit__(self, *_):
        self.seconds = time.perf_counter() - self._began


def recurring(workload):
    with Stopwatch() as watch:
        tick()
    workload.check()
    return watch.seconds


def sql_floor(workload):
    """The same writes in three statements, with every next run worked out beforehand."""
    connection = session.connection()
    connection.exec_driver_sql(
        "CREATE TABLE next_runs (id bigint PRIMARY KEY, at timestamp, wall timestamp)"
    )
    with connection.connection.cursor().copy("COPY next_runs FROM STDIN") as copy:
        for id, *_, following in workload.tasks():
            copy.write_row(
                (id, following.astimezone(UTC).replace(tzinfo=None), following.replace(tzinfo=None))
            )
    settle()
    due = "FROM tasks WHERE wake_at <= now() AT TIME ZONE 'UTC'"
    statements = f"""
        {_TODO} SELECT user_id, id, replace(title, '$date', CAST(next_run_wall AS date) || ''),
            next_run_at, next_run_wall, CAST(next_run_wall AS date), CAST(next_run_wall AS time),
            now() {due};
        {_RUN} SELECT user_id, id, next_run_at, next_run_at, next_run_wall, 'succeeded',
            now(), now(), now() {due};
        UPDATE tasks
            SET wake_at = at, next_run_at = at, next_run_wall = wall, version = version + 1
            FROM next_runs WHERE next_runs.id = tasks.id
    """
    with Stopwatch() as watch:
        for statement in statements.split(";"):
            session.execute(sa.text(statement))
        session.commit()
    session.execute(sa.text("DROP TABLE next_runs"))
    workload.check()
    return watch.seconds


def add_one(id, user_id, last):
    """The peers' job: the to-do, its run and a commit."""
    values = {"id": id, "user": user_id, "title": f"Task {id} for {last:%Y-%m-%d}"}
    values |= {"at": last.astimezone(UTC).replace(tzinfo=None), "wall": last.replace(tzinfo=None)}
    values |= {"day": last.date(), "time": last.time()}
    with _engine.begin() as connection:
        for statement in _ONE:
            connection.execute(statement, values)


_ONE = [
    sa.text(f"{_TODO} VALUES (:user, :id, :title, :at, :wall, :day, :time, now())"),
    sa.text(f"{_RUN} VALUES (:user, :id, :at, :at, :wall, 'succeeded', now(), now(), now())"),
]


def _peers_engine():
    global _engine
    _engine = _engine or sa.create_engine(db.engine.url, pool_size=12)
    return _engine


def apscheduler(workload):
    """Its SQLAlchemy store in the same database, and its default pool of ten threads."""
    store = SQLAlchemyJobStore(engine=_peers_engine())
    # By default it drops a job that is over a second late.
    late_too = {"coalesce": True, "misfire_grace_time": None}
    scheduler = BackgroundScheduler(
        jobstores={"default": store}, job_defaults=late_too, timezone=UTC
    )
    done = threading.Semaphore(0)
    scheduler.add_listener(lambda event: done.release(), EVENT_JOB_EXECUTED | EVENT_JOB_ERROR)
    scheduler.start(paused=True)
    scheduler.remove_all_jobs()
    for id, user_id, schedule, zone, last, _ in workload.tasks():
        trigger = CronTrigger.from_crontab(schedule, ZoneInfo(zone))
        scheduler.add_job(add_one, trigger, (id, user_id, last), id=str(id), next_run_time=last)
    settle()
    with Stopwatch() as watch:
        scheduler.resume()
        assert all(done.acquire(timeout=120) for _ in range(workload.size))
        # This waits for the store's lock, and so for the last job to be moved on.
        scheduler.get_job("1")
    assert not store.get_due_jobs(workload.now)
    scheduler.shutdown()
    workload.check(advanced=False)
    return watch.seconds


def rq_scheduler(workload, redis):
    """A job for each task, and one SimpleWorker. It has no zone for each job, so it does less."""
    _peers_engine()
    scheduler, due = Scheduler(connection=redis), {}
    for id, user_id, schedule, _, last, _ in workload.tasks():
        due[scheduler.cron(schedule, add_one, args=(id, user_id, last)).id] = last.timestamp()
    redis.zadd(scheduler.scheduled_jobs_key, due)
    with Stopwatch() as watch:
        scheduler.enqueue_jobs()
        SimpleWorker(["default"], connection=redis).work(burst=True, logging_level="ERROR")
    assert not scheduler.count(until=workload.now)
    redis.flushall()
    workload.check(advanced=False)
    return watch.seconds
