"""Reschedules a task for a new zone, holidays or schedule, without losing or repeating anything.

Each `follow_…` function first moves the task's taken occurrences (those handled ahead of their
time) to their "counterparts": the equivalent occurrences under the new settings. It then moves the
next run. Verbs, Undo, imports and upgrades all use these functions.
"""

from datetime import datetime, timedelta
from functools import partial
from typing import Any

from recurring.accounts.calendar import Calendar
from recurring.changes import recording
from recurring.engine.followers.triggered import forget_former_leaders
from recurring.engine.next_run import NextRuns
from recurring.engine.quotas.periods import excuse_cut_week, keep_days_away
from recurring.occurrences.counterparts import Counterparts, in_zone
from recurring.occurrences.keys import Handled
from recurring.occurrences.record import Record, run_values
from recurring.schedule import Occurrence, Schedule, instants_of, stored
from recurring.schedule.kinds.rule import LONGEST_SHIFT
from recurring.schedule.moved_ends import keeping_its_ends
from recurring.schedule.warnings import uses_holidays
from recurring.storage.db import session
from recurring.tasks.roster import Roster, roster_of
from recurring.tasks.run import Run
from recurring.tasks.task import Task

# The furthest that correcting a holiday can move an occurrence, allowing for an adjacent weekend.
_LONGEST_CORRECTION = timedelta(days=7)


def follow_calendar(
    next_runs: NextRuns, task: Task, was: Calendar, *, is_undone: bool = False
) -> None:
    """Reschedules a task for the differences between its old calendar, `was`, and its new one."""
    calendar = next_runs.calendar
    if stored(task.schedule).is_quota and task in session:
        if not is_undone:
            keep_days_away(task, was, calendar, next_runs.now)
        if was.week_starts != calendar.week_starts:
            excuse_cut_week(task, calendar, next_runs.now)
    if was.zone != calendar.zone:
        follow_zone(next_runs, task)
    if was.holidays != calendar.holidays:
        follow_holidays(next_runs, task, was._replace(zone=calendar.zone), is_undone=is_undone)
    has_new_roster = _own_days_off(task, was) != _own_days_off(task, calendar)
    if has_new_roster or was.times_away() != calendar.times_away():
        next_runs.carry_on(task)


def _own_days_off(task: Task, calendar: Calendar) -> Roster | None:
    roster = roster_of(task, calendar)
    return roster if roster and roster.has_own_days_off else None


def is_right_for_its_zone(next_runs: NextRuns, task: Task) -> bool:
    """Says, with no query, whether `follow_zone` is sure to change nothing."""
    if task.handled or task.may_come_early or task.paused_until:
        return False
    if task.pending is None:
        return task.wake_at is None
    _, place = next_runs.schedule_of(task)
    return task.pending.at in instants_of(task.pending.wall, place.zone)


def follow_zone(next_runs: NextRuns, task: Task) -> None:
    """Reschedules a task for a new zone or new zone rules. Occurrences keep their local time."""
    now = next_runs.now
    schedule, place = next_runs.schedule_of(task)

    def destination(record: Record) -> Record | None:
        keeps_instant = schedule.rule.keeps_instant and not record.whole_day
        to = in_zone(record.occurrence, place, keeps_instant)
        if max(record.occurrence.at, to.at) <= now:
            return None
        return record.moved_to(to, record.whole_day)

    next_runs.records.move(task, destination, schedule)
    pending = task.pending
    if task.is_halted:
        next_runs.start_from(task, now)
        return
    if pending is None:
        next_runs.carry_on(task)
        return
    moved = in_zone(pending, place, schedule.rule.keeps_instant)
    has_just_passed = moved.at <= now < pending.at
    keeps_no_local_time = schedule.rule.follows_real_clock and moved != pending
    is_passed_over = has_just_passed and not _is_owed_when_passed(task, moved)
    if task.grace and moved.at < pending.at <= now:
        # Its grace would be cut short, for a ping that was not expected at that time.
        task.clear_next_run()
        next_runs.start_from(task, now)
    elif keeps_no_local_time or is_passed_over:
        next_runs.start_from(task, now)
    else:
        was_owed = task.next_run_owed and moved.at <= now
        next_runs.wait_for(task, moved, owed=has_just_passed or was_owed)


def follow_holidays(
    next_runs: NextRuns, task: Task, was: Calendar, *, is_undone: bool = False
) -> None:
    """Reschedules a task for a change of public holidays.

    An occurrence that holidays shift, such as a payday, still arrives exactly once.
    """
    now = next_runs.now
    schedule, place = next_runs.schedule_of(task)
    if not uses_holidays(schedule):
        return
    if schedule.moves_for_holidays:
        old_place = schedule.where(was.place(task.zone))
        # Adjust the schedule's start and end so that it keeps the same first and last occurrences.
        # Undo comes through here too, and must not extend the end.
        widened = keeping_its_ends(schedule, old_place, place, only_its_start=is_undone)
        if widened != schedule:
            # The person did not edit the schedule, so do not record this as part of their change.
            with recording.suspended():
                task.schedule = widened.text
        counterparts = Counterparts((schedule, old_place), (widened, place), LONGEST_SHIFT)
        if moved := _move_to_new_days(next_runs, task, counterparts):
            next_runs.wait_for(task, moved, owed=moved.at <= now)
            return
    # Do not restart a finished task. Any future dates that the new holidays give it are occurrences
    # that have already arrived on other days.
    has_had_all = task.state == "finished" and (
        schedule.moves_for_holidays or schedule.bounds.count
    )
    # Nor restart from now a task that has yet to catch up, or its past occurrences would be lost.
    is_behind = task.pending and task.pending.at <= now and not schedule.waits_for_done
    if has_had_all or is_behind:
        next_runs.carry_on(task)
    else:
        next_runs.start_from(task, now)


def follow_unknown_holidays(next_runs: NextRuns, task: Task) -> None:
    """Reschedules a task for new holidays when the old days off were never stored.

    The old occurrences cannot be worked out, so the next run and each taken occurrence move to the
    nearest occurrence under the new holidays.
    """
    schedule, place = next_runs.schedule_of(task)
    if not schedule.moves_for_holidays:
        return
    counterparts = Counterparts(None, (schedule, place), _LONGEST_CORRECTION)
    moved = _move_to_new_days(next_runs, task, counterparts)
    if moved and moved.wall != task.next_run_wall:
        next_runs.wait_for(task, moved, owed=moved.at <= next_runs.now)
    else:
        next_runs.carry_on(task)


def follow_schedule(
    next_runs: NextRuns, task: Task, old: Schedule | None, since: datetime | None = None
) -> list[Record]:
    """Reschedules a task from now, after its schedule has changed from `old`.

    Returns the records of future taken or skipped occurrences that have no counterpart in the new
    schedule.

    Undo passes the time of the undone change as `since`. Occurrences that arrived after that time
    are moved like taken ones, so that they do not arrive twice.
    """
    now = next_runs.now
    if old and since is None:
        forget_former_leaders(task, old.text)
    records = next_runs.records.of(task)
    schedule, place = next_runs.schedule_of(task)
    for index, record in enumerate(records):
        has_come_since = since and record.created_at >= since
        # After a move west, an occurrence may have arrived for a day that has not begun in the new
        # zone.
        is_of_a_later_day = record.occurrence.wall.date() > place.day_of(now)
        if has_come_since or is_of_a_later_day:
            records[index] = record._replace(ahead=True)
    unmatched = []
    if old and not schedule.waits_for_done:
        old_place = old.where(next_runs.calendar.place(task.zone))
        counterparts = Counterparts((old, old_place), (schedule, place), timedelta())
        for record in records:
            each = record.occurrence
            is_to_come = record.ahead and each.at > now
            if is_to_come and counterparts.was_named(each) and not counterparts.of(each):
                unmatched.append(record)
        first_day = place.day_of(since or now)

        def destination(record: Record) -> Record | None:
            if record.occurrence.wall.date() < first_day:
                return None
            return _to_its_counterpart(counterparts, schedule, record)

        next_runs.records.move(task, destination, old)
    next_runs.start_from(task, now)
    return sorted(unmatched, key=lambda record: record.occurrence)


def came_already(next_runs: NextRuns, task: Task, each: Occurrence) -> dict[str, Any]:
    """Returns the columns of a run that skips `each`, because it arrived on an earlier day."""
    whole_day = stored(task.schedule).rule.whole_day
    values = run_values(next_runs.calendar, task, each, whole_day, "skipped", next_runs.now)
    return values | {"reason": "came_already"}


def _is_owed_when_passed(task: Task, passed: Occurrence) -> bool:
    """Says whether an occurrence that a new zone has put in the past still runs."""
    if task.grace:
        # A monitor was not expecting a ping at that time, so it must not report one as missing.
        return False
    # An automation never runs for a time earlier than when its schedule was set.
    return not task.automation or passed.at >= task.schedule_set_at


def _to_its_counterpart(
    counterparts: Counterparts, schedule: Schedule, record: Record
) -> Record | None:
    return record.moved_to(counterparts.of(record.occurrence), schedule.rule.whole_day)


def _move_to_new_days(
    next_runs: NextRuns, task: Task, counterparts: Counterparts
) -> Occurrence | None:
    """Moves the task's records for new holidays, and returns where its next run belongs."""
    schedule, _ = next_runs.schedule_of(task)
    next_runs.records.move(task, partial(_to_its_counterpart, counterparts, schedule), schedule)
    _pass_over_what_has_come(next_runs, task, counterparts)
    if task.pending is None or task.is_halted:
        return None
    return counterparts.of(task.pending)


def _pass_over_what_has_come(next_runs: NextRuns, task: Task, counterparts: Counterparts) -> None:
    """Logs a skip on the new date of each past occurrence that new holidays move to the future.

    Otherwise resuming the task, or anything else that restarts it from now, would make the same
    occurrence arrive a second time.
    """
    now = next_runs.now
    schedule, place = next_runs.schedule_of(task)
    records = next_runs.records.within_a_shift(task)
    handled = Handled(schedule, (each.occurrence for each in records))
    still_to_come = schedule.still_to_come(now, place, today_too=True)
    for record in list(records):
        if record.ahead or record.occurrence.at > now:
            continue
        to = counterparts.of(record.occurrence)
        if to is None or to.at <= still_to_come or to in handled:
            continue
        values = came_already(next_runs, task, to)
        run = Run(**values)
        if task in session:
            session.add(run)
            session.flush()
        records.append(Record.of(run.id or 0, values))
