"""Diagnoses a monitor whose job runs in another time zone, from its log, and says what mends it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, owners_of
from recurring.jobs.offsets import STEP, Evidence, Offset, is_on_time_for_any, offset_in
from recurring.schedule import Occurrence, latest, most_in_a_day
from recurring.schedule.clock_changes import DAY
from recurring.schedule.kinds.cron import LINE_LIMIT
from recurring.schedule.kinds.cron_reading import read_line
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.fields import TaskFields, workable
from recurring.tasks.run import PING, Run
from recurring.tasks.task import Task

# Far enough to hold three occurrences of a yearly job.
_LOOKS_BACK = timedelta(days=3 * 366)
_PINGED_AT = sa.func.coalesce(Run.started_at, Run.ended_at)
_MINUTES_A_DAY = 24 * 60


def diagnose(tasks: Sequence[Task], now: datetime) -> dict[int, Offset]:
    """Returns, by id, the offset of each of these monitors whose pings show one."""
    monitors = [task for task in tasks if _depends_on_a_zone(task)]
    extra = _extra_pings([task.id for task in monitors])
    monitors = [task for task in monitors if len(extra[task.id]) > 1]
    owners = owners_of(monitors)
    suspects = {}
    for task in monitors:
        occurrences = _latest_occurrences(task, now)
        if not occurrences:
            continue
        recent = (ping for ping in extra[task.id] if ping > occurrences[0].at - DAY)
        times = [each.at for each in occurrences]
        strays = [ping for ping in recent if not is_on_time_for_any(ping, times)]
        if len(strays) > 1:
            suspects[task] = occurrences, strays
    if not suspects:
        return {}

    since = min(occurrences[0].at for occurrences, _ in suspects.values())
    runs = _runs_since([task.id for task in suspects], since)
    found = {}
    for task, (occurrences, strays) in suspects.items():
        silences = [run for run in runs[task.id] if run.reason == "silent"]
        silent = {each for each in occurrences if any(_covers(run, each) for run in silences)}
        counted = [run.pinged_at for run in runs[task.id] if run.pinged_at]
        evidence = Evidence(occurrences, silent, counted, strays, now)
        if offset := offset_in(evidence, owners[task.user_id].calendar.zone):
            found[task.id] = offset
    return found


def last_ping_suits(task: Task, now: datetime) -> bool:
    """Says whether a monitor's last ping was a success, and is on time by its present schedule."""
    pings = sa.select(_PINGED_AT, Run.status).where(Run.task_id == task.id, Run.target == PING)
    last = session.execute(pings.order_by(Run.id.desc()).limit(1)).first()
    if last is None or last.status != "succeeded":
        return False
    return is_on_time_for_any(last[0], [each.at for each in _latest_occurrences(task, now)])


def fix_for(task: Task) -> TaskFields | None:
    """Returns the edit that makes a monitor expect its pings as they come, if there is one."""
    schedule = workable(task)
    if not (schedule and task.ping_offset):
        return None
    if task.ping_zone and schedule.zone:
        return {"schedule": replace(schedule, zone=task.ping_zone).text}
    if task.ping_zone:
        return {"zone": task.ping_zone}
    lines = _cron_moved(task.cron_lines, task.ping_offset)
    if not 0 < len(lines) <= LINE_LIMIT:
        return None
    text = "; ".join(lines)
    return {"schedule": f"{text} in {schedule.zone} time" if schedule.zone else text}


def _cron_moved(lines: list[str], minutes: int) -> list[str]:
    """Returns cron lines so many minutes later, or none if that would change their days."""
    moved = []
    for line in lines:
        days = " ".join(line.split()[2:])
        hours_by_minute = defaultdict[int, list[int]](list)
        for each in read_line(line).times:
            days_on, at = divmod(60 * each.hour + each.minute + minutes, _MINUTES_A_DAY)
            if days_on and days != "* * *":
                return []
            hours_by_minute[at % 60].append(at // 60)
        for minute, hours in hours_by_minute.items():
            listed = "*" if len(hours) == 24 else ",".join(map(str, sorted(hours)))
            moved.append(f"{minute} {listed} {days}")
    return moved


def _depends_on_a_zone(task: Task) -> bool:
    """Says whether it is a monitor at work whose times a wrong zone could be seen to move."""
    if not task.grace or task.state != "active" or task.deleted_at:
        return False
    schedule = workable(task)
    if schedule is None or schedule.rule.keeps_instant:
        return False
    return most_in_a_day(schedule) <= DAY / STEP


def _latest_occurrences(task: Task, now: datetime) -> list[Occurrence]:
    """Returns enough for two in a row, and for their pings, up to a day to either side."""
    schedule = workable(task)
    if schedule is None:
        return []
    named = partial(schedule.after, place=calendar_of(task).place(task.zone))
    return latest(named, 3 * most_in_a_day(schedule) + 2, now - _LOOKS_BACK, now + DAY)


def _covers(run: Any, each: Occurrence) -> bool:
    return bool(run.due_at <= each.at <= run.until)


def _extra_pings(task_ids: Collection[int]) -> defaultdict[int, list[datetime]]:
    found = defaultdict[int, list[datetime]](list)
    if not task_ids:
        return found
    extra = (among(Run.task_id, task_ids), Run.scheduled_for.is_(None), Run.target == PING)
    for task_id, at in session.execute(sa.select(Run.task_id, _PINGED_AT).where(*extra)):
        found[task_id].append(at)
    return found


def _runs_since(task_ids: Collection[int], since: datetime) -> defaultdict[int, list[Any]]:
    """Returns the runs of each monitor's occurrences from `since` on."""
    until = sa.func.coalesce(Run.through, Run.scheduled_for)
    columns = (Run.reason, Run.due_at, until.label("until"), _PINGED_AT.label("pinged_at"))
    query = sa.select(Run.task_id, *columns).where(among(Run.task_id, task_ids), until >= since)
    found = defaultdict[int, list[Any]](list)
    for run in session.execute(query):
        found[run.task_id].append(run)
    return found
