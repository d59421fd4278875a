"""How an automation or a monitor is doing, and the notice that tells its owner.

The task holds the facts, and the notice is written from them, so it cannot go stale.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import islice, takewhile
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of
from recurring.changes import recording
from recurring.config import settings
from recurring.reminders.alerts import Alert, alert
from recurring.schedule import Place, stored
from recurring.storage import bulk
from recurring.storage.db import locked, session
from recurring.tasks.placeholders import fill
from recurring.tasks.run import Run, runs_of
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo, is_showing

DROPPED = ("outage", "queue_full")
_SILENCES = ("silent", "unheard")
_SOON = timedelta(hours=1)
_MOST_COUNTED = 1000
# A job that fails and recovers all day has one notice, and not one for each time.
_REOPENED_WITHIN = timedelta(days=1)
_SAID = {
    "failed": "failed",
    "outage": "did not run: the server was down",
    "queue_full": "did not run: too many runs were waiting",
    "silent": "has not reported in",
    "unheard": "has not reported in, but this site was down and may have missed it",
}
_AS_WE_WRITE_IT = re.compile(
    rf"“.*” (did not run|is working again|worked, but is still \w+|{'|'.join(_SAID.values())})"
    r"( \(.*\))?(, and is \w+)?"
)


class Trouble(NamedTuple):
    kind: str
    """A key of `_SAID`."""
    times: int = 1


def will_be_missed(first: datetime, last: datetime, following: datetime | None) -> bool:
    """Not if less than a day's runs were dropped, and another follows within an hour."""
    return following is None or following - last > _SOON or last - first >= timedelta(days=1)


def occurrences_in(schedule: str, place: Place, first: datetime, last: datetime | None) -> int:
    """Of a stretch in the log."""
    rest = takewhile(lambda each: each.at <= (last or first), stored(schedule).after(first, place))
    return 1 + sum(1 for _ in islice(rest, _MOST_COUNTED - 1))


def went_wrong(troubles: Mapping[int, Trouble], now: datetime) -> int:
    """By task. Counts the notices that it added."""
    if not troubles:
        return 0
    these = sa.select(Task).where(
        bulk.among(Task.id, troubles), Task.not_deleted(), Task.automation
    )
    tasks, rows, new = session.scalars(locked(these.order_by(Task.id))).all(), [], []
    latest, alerts = _latest_notices(tasks), list[Alert]()
    with recording.suspended():
        for task in tasks:
            kind, times = troubles[task.id]
            now_fails = kind == "failed" and task.trouble != kind
            is_new = now_fails or task.health != "failing"
            is_worse = now_fails or task.state == "stopped"
            task.health, task.trouble, task.troubles = "failing", kind, task.troubles + times
            today, notice = calendar_of(task).today(now), latest.get(task.id)
            if notice is None or not (notice.notice or _was_closed_lately(notice, now)):
                new.append(_new_notice(task, now))
                continue
            values = _standing(notice) | {"title": _title(task, notice, now), "notice": True}
            if is_new or notice.is_gone or task.halted_at == now:
                alerts.append(Alert(task.user_id, notice.id, _title(task, None, now)))
            is_put_off = not is_showing(notice, today)
            # Only a person can put it off. A wrong clock cannot.
            is_worse |= notice.touched_at is None
            if notice.is_gone or (is_worse and (is_put_off or not notice.due_date)):
                values |= {"state": "open", "closed_at": None, "due_date": today, "shows_on": None}
            rows.append(values)
        store.change_each(rows)
        added = store.add_new(new, Todo.user_id, Todo.title)
    alert(alerts + [Alert(user_id, id, title) for id, user_id, title in added], now)
    return len(added)


def went_well(task: Task, now: datetime) -> None:
    """Notes a success, which closes the task's notice. The caller holds the task."""
    task.health = "ok"
    task.trouble = None
    task.troubles = 0
    notice = session.scalar(locked(sa.select(Todo).where(Todo.task_id == task.id, Todo.notice)))
    if notice is None:
        return
    with recording.suspended():
        if task.state == "stopped":
            # It was run by hand. Nothing will run it again until its owner resumes it.
            store.change(notice, {"title": _title(task, notice, now)})
            return
        store.close_notice(notice, _title(task, notice, now), now)
    alert([Alert(task.user_id, notice.id, _title(task, None, now))], now)


def keep_notices_current(tasks: Sequence[Task], now: datetime) -> None:
    """After a person has changed these tasks, or their to-dos."""
    tasks = [task for task in tasks if task.health]
    if not tasks:
        return
    latest = _latest_notices(tasks)
    with recording.suspended():
        for task in tasks:
            notice = latest.get(task.id)
            if is_another_kind := not task.automation or (
                task.trouble in _SILENCES and not task.grace
            ):
                task.health, task.trouble, task.troubles = None, None, 0
            if notice is None:
                continue
            # One that went with its task comes back with it.
            went_with_it = notice.deleted_at and notice.deleted_at != notice.touched_at
            if task.deleted_at and notice.notice:
                store.change(notice, {"deleted_at": now, "notice": False})
            elif notice.notice and is_another_kind:
                store.close_notice(notice, notice.title, now)
            elif notice.notice and task.health == "ok" and task.state != "stopped":
                store.close_notice(notice, _title(task, notice, now), now)
            elif notice.notice or (went_with_it and not task.deleted_at):
                title = _title(task, notice, now)
                store.change(notice, {"title": title, "deleted_at": None, "notice": True})


def recount(task_ids: Collection[int], now: datetime) -> None:
    """From their logs, once troubles that only a wrong clock made have been taken out of them."""
    these = sa.select(Task).where(bulk.among(Task.id, task_ids), Task.health == "failing")
    tasks = session.scalars(locked(these.order_by(Task.id))).all()
    notices = _latest_notices(tasks)
    for task in tasks:
        ended = runs_of(task).where(Run.status.in_(("succeeded", "failed"))).limit(1)
        run, notice = session.scalar(ended), notices.get(task.id)
        is_failing = run is not None and run.reason not in (None, "cancelled")
        task.health = "failing" if is_failing else "ok" if run else None
        task.trouble = (
            ("silent" if run and run.reason == "silent" else "failed") if is_failing else None
        )
        task.troubles = int(is_failing)
        if notice and notice.notice and is_failing:
            today = calendar_of(task).today(now)
            store.change(notice, {"title": _title(task, notice, now), "due_date": today})
        elif notice and notice.notice:
            store.change(notice, {"deleted_at": now, "touched_at": now, "notice": False})


def standing_of(task: Task) -> str:
    """In words that follow its title."""
    if task.health != "failing":
        return f"worked, but is still {task.state}" if task.is_halted else "is working again"
    counted = "times in a row" if task.grace else "runs in a row have gone wrong"
    more = f" ({task.troubles:,} {counted})" if task.troubles > 1 else ""
    halted = f", and is {task.state}" if task.is_halted else ""
    return f"{_SAID[task.trouble or 'failed']}{more}{halted}"


def _title(task: Task, notice: Todo | None, now: datetime) -> str:
    if notice and notice.edited and not _AS_WE_WRITE_IT.fullmatch(notice.title):
        return notice.title
    calendar = calendar_of(task)
    title = fill(task.title, calendar.local(now), calendar.date_format)
    return f"“{title[:350]}” {standing_of(task)}"


def _new_notice(task: Task, now: datetime) -> dict[str, Any]:
    return {
        "user_id": task.user_id,
        "task_id": task.id,
        "notice": True,
        "title": _title(task, None, now),
        "notes": f"[See its log]({settings().base_url or ''}/tasks/{task.id})",
        "due_date": calendar_of(task).today(now),
        "created_at": now,
    }


def _standing(notice: Todo) -> dict[str, Any]:
    names = ("id", "state", "closed_at", "due_date", "shows_on")
    return {name: getattr(notice, name) for name in names}


def _was_closed_lately(notice: Todo, now: datetime) -> bool:
    """By a success, and not by a person."""
    is_untouched = notice.touched_at is None and notice.deleted_at is None
    return is_untouched and (notice.closed_at or now) > now - _REOPENED_WITHIN


def _latest_notices(tasks: Sequence[Task]) -> dict[int | None, Todo]:
    """Each task's open one, or else its last."""
    if not tasks:
        return {}
    theirs = (bulk.among(Todo.task_id, (task.id for task in tasks)), Todo.filled_for.is_(None))
    last = sa.select(sa.func.max(Todo.id)).where(*theirs).group_by(Todo.task_id)
    found = sa.select(Todo).where(*theirs, Todo.notice | Todo.id.in_(last)).order_by(Todo.notice)
    return {todo.task_id: todo for todo in session.scalars(locked(found))}
