"""Setting a task's next run, other than by a tick."""

from datetime import datetime, time, timedelta
from itertools import takewhile

from recurring.accounts.user import User
from recurring.schedule import JUST, Occurrence, Schedule, instants_of, resolve, start_of, stored
from recurring.schedule.clock_changes import DAY
from recurring.schedule.kinds.rule import LONGEST_SHIFT
from recurring.schedule.surprises import uses_holidays
from recurring.tasks.after_done import await_completion
from recurring.tasks.run import logged_since
from recurring.tasks.task import Task


def start_from(user: User, task: Task, moment: datetime, today_too: bool = False) -> None:
    """Makes the task wait for its first occurrence after `moment` that has not been handled.

    With `today_too`, a whole-day occurrence on the day of `moment` is owed at once.
    """
    schedule, place = stored(task.schedule), user.place(task.zone)
    if schedule.waits_for_done:
        await_completion(user, task, not_before=moment)
        return
    since = schedule.still_to_come(moment, place, today_too)
    logged = logged_since(task, since)
    upcoming = (each for each in schedule.after(since, place) if each.at not in logged)
    first = next((each for each in upcoming if not _is_relived(task, schedule, each)), None)
    task.state = "active" if first else "finished"
    task.set_next_run(first, place, owed=first is not None and first.at <= moment)


def _is_relived(task: Task, schedule: Schedule, occurrence: Occurrence) -> bool:
    """After a flight west, the local time that was last handled lies ahead again."""
    last = task.last_run_wall
    if last is None or schedule.rule.keeps_instant:
        return False
    return occurrence.wall == (datetime.combine(last, time()) if schedule.rule.whole_day else last)


def resume_from(user: User, task: Task, ended: datetime) -> None:
    """Nothing that the pause covered is caught up, except a one-time to-do."""
    schedule, place = stored(task.schedule), user.place(task.zone)
    wall, zone = task.next_run_wall, schedule.where(place).zone
    held = (
        Occurrence(resolve(wall, zone), wall) if wall and not schedule.rule.keeps_instant else None
    )
    if schedule.waits_for_done:
        await_completion(user, task, not_before=ended, held=held)
    elif schedule.is_once and not task.automation:
        start_from(user, task, task.schedule_set_at - 2 * DAY)
        task.next_run_owed = task.next_run_at is not None and task.next_run_at < ended
    elif held and held.at >= ended and next(schedule.after(held.at - JUST, place), None) == held:
        start_from(user, task, held.at - JUST)
    else:
        start_from(user, task, ended - JUST)


def keep_local_time(user: User, task: Task, now: datetime) -> None:
    """After a change of zone or of its rules, the pending occurrence keeps its date and time."""
    if task.paused_until and not task.deleted_at:
        task.wake_at = start_of(task.paused_until, user.place())
    if task.next_run_at is None or task.next_run_wall is None:
        return
    schedule, place, wall = stored(task.schedule), user.place(task.zone), task.next_run_wall
    zone = schedule.where(place).zone
    if schedule.rule.keeps_instant or task.next_run_at in instants_of(wall, zone):
        task.set_next_run(task.pending, place, task.next_run_owed)
        return
    at = resolve(wall, zone)
    # 20:00 in Singapore is the very instant of the 08:00 already handled in New York, and
    # an instant is handled once.
    logged = logged_since(task, at)
    while at in logged:
        at += timedelta(seconds=1)
    owed = at <= now and (task.next_run_owed or task.next_run_at > now)
    task.set_next_run(Occurrence(at, wall), place, owed)


def follow_holidays(user: User, task: Task, now: datetime) -> None:
    """After a change of public holidays the pending payday moves, neither lost nor doubled."""
    schedule, pending = stored(task.schedule), task.next_run_at
    if pending is None or not uses_holidays(schedule):
        return
    if not schedule.moves_for_holidays:
        start_from(user, task, now)
        return
    series = schedule.after(pending - LONGEST_SHIFT, user.place(task.zone))
    nearby = takewhile(lambda each: each.at < pending + LONGEST_SHIFT, series)
    logged = logged_since(task, pending - LONGEST_SHIFT)
    unhandled = (each for each in nearby if each.at not in logged)
    if moved := min(unhandled, key=lambda each: abs(each.at - pending), default=None):
        task.set_next_run(moved, user.place(task.zone), owed=moved.at <= now)
    else:
        start_from(user, task, now)
