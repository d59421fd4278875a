"""Stores a quota's periods as they end, and logs those that fell short."""

from collections.abc import Sequence
from datetime import date, datetime, time
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.occurrences.record import run_values
from recurring.schedule import Occurrence, start_of
from recurring.schedule.clock_changes import DAY, MINUTE
from recurring.schedule.kinds.quota import Period
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.pauses import Pause
from recurring.tasks.roster import is_day_off
from recurring.tasks.run import Run
from recurring.tasks.tally import LONGEST_PERIOD, Count, EndedPeriod, Tally, tally_of
from recurring.tasks.task import Task
from recurring.wording import Phrase


def store_ended_periods(found: Sequence[Tally], *, excusing: bool = False) -> None:
    """Stores each quota's newly ended periods. With `excusing`, none of them is short."""
    bulk.delete(EndedPeriod, [id for tally in found for id in tally.reopened_ids])
    rows = []
    for tally in found:
        for count in list(tally.newly_ended()):
            if excusing and count.owed:
                count = count._replace(wanted=0)
            tally.ended.append(count)
            days = {"first_day": count.first, "last_day": count.last}
            rows.append({"task_id": tally.task.id, "wanted": count.wanted, **days})
    bulk.insert_new(EndedPeriod, rows, EndedPeriod.id)


def log_short_periods(found: Sequence[Tally], since: date) -> None:
    """Makes the log have one run for each short period that ended on `since` or later.

    A tick that is backdated or reopened can change whether a period is short, and by how much.
    """
    wanted: dict[tuple[int, datetime | None, str | None], dict[str, Any]] = {}
    for tally in found:
        for count in tally.ended:
            if count.owed and count.last >= since:
                run = _short_run(tally, count)
                wanted[tally.task.id, run["seen_through"], run["result"]] = run

    logged = sa.select(Run.id, Run.task_id, Run.seen_through, Run.result).where(
        among(Run.task_id, [tally.task.id for tally in found]),
        Run.reason == "short",
        Run.seen_through >= datetime.combine(since, time()),
    )
    outdated = []
    for id, task_id, last_day, result in session.execute(logged):
        if wanted.pop((task_id, last_day, result), None) is None:
            outdated.append(id)
    bulk.delete(Run, outdated)
    bulk.insert_new(Run, list(wanted.values()), Run.id)


def _short_run(tally: Tally, count: Count) -> dict[str, Any]:
    """Returns the columns of the run that covers a short period's days."""
    # Its instant is the period's last minute, at which no to-do of a whole day is scheduled.
    last_minute = start_of(count.last + DAY, tally.place) - MINUTE
    each = Occurrence(last_minute, datetime.combine(count.first, time()))
    run = run_values(tally.calendar, tally.task, each, True, "skipped", tally.now)
    return run | {
        "reason": "short",
        "through": last_minute,
        "seen_through": datetime.combine(count.last, time()),
        "result": Phrase("run.short", done=count.done, wanted=count.wanted),
    }


def keep_days_away(task: Task, was: Calendar, calendar: Calendar, now: datetime) -> None:
    """Stores the recent days away that have left the calendar, since they were lost."""
    if task.essential or was == calendar:
        return

    def is_lost(day: date) -> bool:
        return is_day_off(task, was, day) and not is_day_off(task, calendar, day)

    today = calendar.today(now)
    place = calendar.place(task.zone)
    for are_lost, alike in groupby(Period(today - LONGEST_PERIOD, today - DAY).days(), is_lost):
        if are_lost:
            days = list(alike)
            away = Pause(task_id=task.id, state="away")
            away.started_at = start_of(days[0], place)
            away.ended_at = start_of(days[-1] + DAY, place)
            session.add(away)


def excuse_cut_week(task: Task, calendar: Calendar, now: datetime) -> None:
    """Stores a week that a new `week_starts` has ended at once, with no chance to finish it."""
    # The tally counts the days that `keep_days_away` has just stored.
    session.flush()
    store_ended_periods([tally_of(task, calendar, now, calendar.today(now))], excusing=True)
