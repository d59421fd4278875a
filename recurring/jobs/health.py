"""Tracks the health of automations and monitors, and updates their notices to match."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import islice, takewhile
from typing import NamedTuple

import sqlalchemy as sa

from recurring.changes import recording
from recurring.jobs.how import how_they_were_missed, last_lines
from recurring.jobs.offsets import Offset
from recurring.jobs.wrong_zone import diagnose, last_ping_suits
from recurring.notices import jobs as notices
from recurring.schedule import Place, stored
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.run import Run, runs_of
from recurring.tasks.task import Task
from recurring.wording import Phrase

DROPPED = ("outage", "queue_full")
COLUMNS = (Task.health, Task.trouble, Task.troubles, Task.ping_offset, Task.ping_zone)
"""Those that hold a task's health."""
_SILENCES = ("silent", "unheard")
TROUBLES = ("failed", *DROPPED, *_SILENCES)
"""Each kind of `Trouble`."""
_SOON = timedelta(hours=1)
_MOST_COUNTED = 1000


class Trouble(NamedTuple):
    """A problem with a job, and how many occurrences it affected."""

    kind: str
    """One of "failed", the `DROPPED` reasons, or a monitor's "silent" or "unheard".

    "silent" means that no ping arrived. "unheard" means the same, but this server was down and may
    have missed the ping.
    """
    times: int = 1
    run: Run | None = None
    """The run that failed."""


def will_be_missed(first: datetime, last: datetime, following: datetime | None) -> bool:
    """Returns whether the dropped runs from `first` to `last` deserve a notice.

    They do not if they span less than a day and the next run (`following`) is within an hour.
    """
    if following is None or following - last > _SOON:
        return True
    return last - first >= timedelta(days=1)


def occurrences_in(
    schedule: str, place: Place, first: datetime, last: datetime | None, most: int = _MOST_COUNTED
) -> int:
    """Counts the schedule's occurrences from `first` to `last` inclusive, up to `most`."""
    end = last or first
    later = stored(schedule).in_step_with(first).after(first, place)
    rest = takewhile(lambda each: each.at <= end, later)
    return 1 + sum(1 for _ in islice(rest, most - 1))


def went_wrong(troubles: Mapping[int, Trouble], now: datetime) -> int:
    """Records a problem for each task id, and returns the number of notices created."""
    if not troubles:
        return 0
    these = (among(Task.id, troubles), Task.not_deleted(), Task.automation)
    tasks = session.scalars(locked(sa.select(Task).where(*these).order_by(Task.id))).all()
    offsets = diagnose([task for task in tasks if troubles[task.id].kind in _SILENCES], now)
    with recording.suspended():
        setbacks = [_note_trouble(task, troubles[task.id], offsets.get(task.id)) for task in tasks]
        return _open_notices(setbacks, now)


def went_well(task: Task, now: datetime, may_have_a_notice: bool = True) -> None:
    """Notes a success, which closes the task's notice. The caller has locked the task."""
    _set_health(task, "ok")
    if may_have_a_notice:
        with recording.suspended():
            notices.recovered(task, now)


def pinged_well(task: Task, is_on_time: bool, now: datetime) -> None:
    """Notes a monitor's success, unless its time shows that the schedule is in the wrong zone."""
    offset = None
    if task.ping_offset or not is_on_time:
        offset = diagnose([task], now).get(task.id)
    if offset:
        _note_offset(task, offset, now)
    else:
        went_well(task, now)


def keep_notices_current(tasks: Sequence[Task], now: datetime) -> None:
    """Updates health and notices, after a person has changed these tasks or their to-dos."""
    jobs = [task for task in tasks if task.health]
    if not jobs:
        return
    with recording.suspended():
        for task in jobs:
            if _has_changed_kind(task):
                _set_health(task, None)
        _diagnose_again(jobs, now)
        notices.after_change(jobs, now)


def recount(task_ids: Collection[int], now: datetime) -> None:
    """Recomputes failing tasks' health from their run logs.

    Called after the clock has jumped back and the runs caused by the wrong time have been erased.
    """
    these = sa.select(Task).where(among(Task.id, task_ids), Task.health == "failing")
    tasks = session.scalars(locked(these.order_by(Task.id))).all()
    for task in tasks:
        ended = runs_of(task).where(Run.status.in_(("succeeded", "failed")))
        last = session.scalar(ended.limit(1))
        if last is None:
            _set_health(task, None)
        elif last.reason in (None, "cancelled"):
            _set_health(task, "ok")
        elif last.reason == "silent":
            _set_health(task, "failing", "silent", times=1)
        else:
            _set_health(task, "failing", "failed", times=1)
    notices.after_recount(tasks, now)


def _diagnose_again(tasks: Sequence[Task], now: datetime) -> None:
    """Makes each monitor's offset agree with its schedule and zone, which may have changed."""
    monitors = [task for task in tasks if task.ping_offset or task.health == "ok"]
    offsets = diagnose(monitors, now)
    for task in monitors:
        if task.id in offsets:
            _note_offset(task, offsets[task.id], now)
        elif task.ping_offset and last_ping_suits(task, now):
            _set_health(task, "ok")
        elif task.ping_offset:
            _set_health(task, "failing", task.trouble, task.troubles)


def _note_offset(task: Task, offset: Offset, now: datetime) -> None:
    """Opens or rewords the notice of a monitor whose job works, but at other times."""
    # The job has been heard from, so the count of silences starts again.
    task.troubles = 0
    if offset != (task.ping_offset, task.ping_zone):
        with recording.suspended():
            _open_notices([_note_trouble(task, Trouble("silent", 0), offset)], now)


def _open_notices(setbacks: Sequence[notices.Setback], now: datetime) -> int:
    missed = how_they_were_missed([each.task for each in setbacks], now)
    explained = [each._replace(how=missed.get(each.task.id, each.how)) for each in setbacks]
    return notices.failed(explained, now)


def _note_trouble(task: Task, trouble: Trouble, offset: Offset | None) -> notices.Setback:
    # Both are news: that the cause of a silence is found, and that it is no longer the cause.
    has_new_cause = bool(offset) != bool(task.ping_offset)
    begins_to_fail = trouble.kind == "failed" and task.trouble != "failed"
    setback = notices.Setback(
        task,
        is_new=begins_to_fail or has_new_cause or task.health != "failing",
        is_worse=begins_to_fail or task.state == "stopped",
    )
    # A monitor's notice says "3 times in a row" of one kind of trouble: failures, or silences.
    is_another_kind = (trouble.kind in _SILENCES) != (task.trouble in _SILENCES)
    earlier = 0 if is_another_kind else task.troubles
    _set_health(task, "failing", trouble.kind, earlier + trouble.times)
    if offset:
        # The pings did arrive, so no outage of this site is to blame.
        task.trouble = "silent"
        task.ping_offset, task.ping_zone = offset
    if trouble.run is None:
        return setback
    how = Phrase("how.failed", result=trouble.run.result)
    return setback._replace(how=how, output=last_lines(trouble.run.output or ""))


def _set_health(task: Task, health: str | None, trouble: str | None = None, times: int = 0) -> None:
    task.health = health
    task.trouble = trouble
    task.troubles = times
    task.ping_offset = None
    task.ping_zone = None


def _has_changed_kind(task: Task) -> bool:
    """Returns whether the task's type has changed so that its recorded health no longer applies.

    Either it now adds to-dos, or its trouble was a missing ping and it is no longer a monitor.
    """
    if not task.automation:
        return True
    return task.trouble in _SILENCES and not task.grace
