"""Setting tasks' next runs, other than by a tick: the one place that does."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendar_of
from recurring.changes import recording
from recurring.engine.after_done import has_open_todo, next_after_done
from recurring.engine.claimed import Outstanding, due_of, pause_end, write_handled
from recurring.engine.plan import wake_time
from recurring.engine.writes import run_values
from recurring.occurrences.moving import (
    ZONES_APART,
    Counterparts,
    Logged,
    Move,
    Moves,
    logged_since,
)
from recurring.occurrences.series import Due, Handled, Series
from recurring.schedule import (
    JUST,
    Occurrence,
    Place,
    Schedule,
    instants_of,
    resolve,
    start_of,
    stored,
    wall_of,
)
from recurring.schedule.clock_changes import DAY, MINUTE
from recurring.schedule.kinds.rule import LONGEST_SHIFT
from recurring.schedule.moved_ends import keeping_its_ends
from recurring.schedule.warnings import uses_holidays
from recurring.storage.db import session
from recurring.tasks.pauses import Pause
from recurring.tasks.run import Run
from recurring.tasks.task import Task

# How far a corrected holiday, with a weekend beside it, moves an occurrence.
_LONGEST_CORRECTION = timedelta(days=7)


def _is_not_owed(task: Task, passed: Occurrence) -> bool:
    """A monitor was not listening for it, and an automation may not have been there."""
    return bool(task.grace) or (task.automation and passed.at < task.schedule_set_at)


class NextRuns:
    """For tasks of one calendar. It reads their logs and open to-dos once, when first needed.

    A task that is not in the session is a draft: nothing is written, and its log is `drafted`.
    """

    def __init__(
        self,
        tasks: Sequence[Task],
        calendar: Calendar,
        now: datetime,
        drafted: Sequence[Logged] = (),
    ) -> None:
        self._tasks, self._calendar, self._now = tasks, calendar, now
        self._placed, self._drafted, self.moves = set[int](), drafted, Moves(calendar, now)

    @classmethod
    def of(cls, task: Task, now: datetime) -> "NextRuns":
        return cls([task], calendar_of(task), now)

    @classmethod
    def by_owner(cls, tasks: Sequence[Task], now: datetime) -> dict[int, "NextRuns"]:
        theirs = defaultdict[int, list[Task]](list)
        for task in tasks:
            theirs[task.user_id].append(task)
        return {id: cls(each, calendar_of(each[0]), now) for id, each in theirs.items()}

    def start_from(
        self, task: Task, moment: datetime, at_least: Occurrence | None = None, too: bool = False
    ) -> None:
        """Makes the task wait for its first unhandled occurrence after `moment`, or at it `too`.

        A whole day is not past until it is over, and a one-time to-do never is. Nor is the
        occurrence that a monitor has been waiting for, which is `at_least` if that is given.
        """
        if task.deleted_at or (task.is_halted and not task.paused_until):
            task.clear_next_run()
            return
        schedule, place = self._schedule(task)
        if (ends := pause_end(task, self._calendar)) and ends > moment:
            moment, too = ends, True
        if schedule.waits_for_done:
            self._await_completion(task, moment, at_least)
            return
        awaited = at_least or task.pending
        if (
            task.grace
            and awaited
            and not too
            and timedelta() <= moment - awaited.at < timedelta(seconds=task.grace)
        ):
            moment, too = awaited.at, True
        since = schedule.still_to_come(moment, place, today_too=not task.automation)
        found = schedule.after(min(since, moment - JUST) if too else since, place)
        first = next(
            schedule.all(place) if schedule.is_once and not task.automation else found, None
        )
        self.wait_for(task, first, owed=first is not None and first.at < moment)

    def wait_for(self, task: Task, first: Occurrence | None, owed: bool = False) -> None:
        """Makes the task wait for `first`, or for the next after it that is unhandled."""
        task.clear_next_run()
        place, now = self._schedule(task)[1], self._now
        here = Occurrence(now, wall_of(now, place.zone))
        logged = frozenset(each.occurrence for each in self._log(task, first))
        series = Series(Due(task.schedule, place, first, owed, task.missed, handled=logged))
        pending = first and next(series.unhandled(first.at - JUST), None)
        task.next_run_at, task.next_run_wall = pending or (None, None)
        at, wall = map(min, zip(pending or here, here, strict=True))
        task.handled = write_handled(each for each in logged if each.at >= at or each.wall >= wall)
        task.next_run_owed = bool(owed and pending and first and pending.wall == first.wall)
        if not task.is_halted:
            task.state = "active" if pending else "finished"
        self._set_wake(task)

    def wait_for_its_todo(self, task: Task) -> None:
        task.clear_next_run()
        task.state = task.state if task.is_halted else "active"
        self._set_wake(task)

    def carry_on(self, task: Task) -> None:
        """After a change that moves no occurrence, but may have taken one or changed its waking."""
        if task.pending:
            self.wait_for(task, task.pending, task.next_run_owed)
        elif task.state == "finished" and not task.deleted_at:
            self.wait_for(task, None)

    def follow_todos(self, task: Task) -> None:
        """After one of the task's to-dos was added, closed, moved or reopened."""
        if stored(task.schedule).waits_for_done:
            self.start_from(task, task.schedule_set_at)
        elif task.if_open == "wait" and task.may_come_early:
            self.carry_on(task)

    def follow_pause(self, task: Task) -> None:
        ends = pause_end(task, self._calendar)
        if ends and ends <= self._now:
            # Found late, a pause still ended on its day, and what came after it is caught up.
            self.resume(task, ends)
        else:
            self.start_from(task, self._now)

    def resume(self, task: Task, ended: datetime) -> None:
        """Nothing that the pause covered is caught up, except a one-time to-do."""
        pause = Pause(task_id=task.id, state=task.state, ended_at=ended)
        pause.started_at = task.halted_at or ended
        task.state = "active"
        task.stopped_because = task.paused_until = task.halted_at = None
        task.reminders_set_at = ended
        self.start_from(task, ended, too=True)
        session.add(pause)

    def is_resolved(self, task: Task) -> bool:
        """Whether `follow_zone` would change nothing, told with no query."""
        pending, zone = task.pending, self._schedule(task)[1].zone
        is_plain = not (task.handled or task.may_come_early or task.paused_until)
        return is_plain and (pending is None or pending.at in instants_of(pending.wall, zone))

    def follow_zone(self, task: Task) -> None:
        """After a change of zone or of its rules, occurrences keep their local date and time."""
        schedule, place = self._schedule(task)

        def moved(each: Occurrence, whole_day: bool = False) -> Occurrence:
            if schedule.rule.keeps_instant and not whole_day:
                return Occurrence(each.at, wall_of(each.at, place.zone))
            is_same = each.at in instants_of(each.wall, place.zone)
            return each if is_same else Occurrence(resolve(each.wall, place.zone), each.wall)

        def if_to_come(each: Logged) -> Logged | None:
            to = moved(each.occurrence, bool(each.whole_day))
            is_to_come = max(each.occurrence.at, to.at) > self._now
            return each.to(to, each.whole_day) if is_to_come else None

        self._move_taken(task, if_to_come, schedule)
        pending, now = task.pending, self._now
        if pending is None and not task.is_halted:
            self.carry_on(task)
        elif (
            pending is None
            or task.is_halted
            or (schedule.rule.follows_real_clock and moved(pending) != pending)
            or (moved(pending).at <= now < pending.at and _is_not_owed(task, moved(pending)))
        ):
            self.start_from(task, now)
        else:
            owed = moved(pending).at <= now and (task.next_run_owed or pending.at > now)
            self.wait_for(task, moved(pending), owed)

    def follow_holidays(self, task: Task, was: Calendar, is_undone: bool = False) -> None:
        """A payday that a holiday moves is neither lost nor doubled."""
        schedule, place = self._schedule(task)
        if not uses_holidays(schedule):
            return
        moved = None
        if schedule.moves_for_holidays:
            old = schedule, schedule.where(was.place(task.zone))
            if (kept := keeping_its_ends(*old, place, only_its_start=is_undone)) != schedule:
                # It is nobody's edit. Undo comes through here too, and extends no end.
                with recording.suspended():
                    task.schedule = kept.text
            counterparts = Counterparts(old, (kept, place), LONGEST_SHIFT)
            self._move_taken(task, counterparts.logged, schedule)
            self._pass_over_what_has_come(task, counterparts)
            moved = counterparts.of(task.pending) if task.pending and not task.is_halted else None
        if moved:
            self.wait_for(task, moved, owed=moved.at <= self._now)
        elif task.state == "finished" and (schedule.moves_for_holidays or schedule.bounds.count):
            # What it now names in the days to come has come already, on other days.
            self.carry_on(task)
        elif task.next_run_at and task.next_run_at <= self._now and not schedule.waits_for_done:
            # It has yet to catch up, and counting from now would lose what it is owed.
            self.carry_on(task)
        else:
            self.start_from(task, self._now)

    def follow_unknown_holidays(self, task: Task) -> None:
        """Moves what the schedule no longer names to its nearest occurrence.

        This is for a task whose next run was worked out with days off that nobody kept.
        """
        schedule, place = self._schedule(task)
        if not schedule.moves_for_holidays:
            return
        counterparts = Counterparts(None, (schedule, place), _LONGEST_CORRECTION)
        self._move_taken(task, counterparts.logged, schedule)
        self._pass_over_what_has_come(task, counterparts)
        moved = task.pending and counterparts.of(task.pending)
        if moved and moved.wall != task.next_run_wall and not task.is_halted:
            self.wait_for(task, moved, owed=moved.at <= self._now)
        else:
            self.carry_on(task)

    def follow_schedule(
        self, task: Task, old: Schedule | None, since: datetime | None = None
    ) -> list[Logged]:
        """Counts from now. Gives what was taken that the new schedule has nothing to match.

        What has arrived `since` then moves as if it had been taken, and so does not come twice.
        """
        log = self._log(task)
        log[:] = [
            each._replace(ahead=True) if since and each.created_at >= since else each
            for each in log
        ]
        new, unmatched = self._schedule(task), list[Logged]()
        if old and not new[0].waits_for_done:
            place, today = self._calendar.place(task.zone), new[1].day_of(since or self._now)
            counterparts = Counterparts((old, old.where(place)), new, timedelta())
            unmatched = [
                each
                for each in self._log(task)
                if each.ahead and each.occurrence.at > self._now
                if counterparts.was_named(each.occurrence) and not counterparts.of(each.occurrence)
            ]
            self._move_taken(
                task,
                lambda n: counterparts.logged(n) if n.occurrence.wall.date() >= today else None,
                old,
            )
        self.start_from(task, self._now)
        return sorted(unmatched, key=lambda each: each.occurrence)

    def place_taken(
        self,
        task: Task,
        since: datetime,
        where: Move,
        old: Schedule,
    ) -> None:
        """Those taken before `since` go `where` they belong, or stay. Nothing moves them after."""
        known = {each.run_id for each in self._log(task) if each.created_at <= since}
        self._move(task, lambda each: where(each) if each.run_id in known else None, old)
        self._placed |= known

    def _pass_over_what_has_come(self, task: Task, counterparts: Counterparts) -> None:
        """Logs the new day of each occurrence that has come, if holidays have put it later.

        Otherwise a resume, or anything else that counts from now, would bring it round again.
        """
        if task not in session:
            return
        schedule, place = self._schedule(task)
        lately = self._now - LONGEST_SHIFT
        log = self._log(task, Occurrence(lately, wall_of(lately, place.zone)))
        handled = Handled(schedule, (each.occurrence for each in log))
        still_to_come = schedule.still_to_come(self._now, place, today_too=True)
        for each in list(log):
            if each.ahead or each.occurrence.at > self._now:
                continue
            to = counterparts.of(each.occurrence)
            if to is None or to.at <= still_to_come or to in handled:
                continue
            whole_day = schedule.rule.whole_day
            run = Run(**run_values(self._calendar, task, to, whole_day, "skipped", self._now))
            run.reason = "came_already"
            session.add(run)
            session.flush()
            log.append(
                Logged(run.id, to, whole_day, run.local or to.wall, run.ahead, False, self._now)
            )

    def _await_completion(
        self, task: Task, not_before: datetime, at_least: Occurrence | None
    ) -> None:
        if has_open_todo(task):
            self.wait_for_its_todo(task)
            return
        schedule, place = self._schedule(task)
        pending = next_after_done(task, self._calendar, not_before)
        pending = pending and max(pending, at_least or pending)
        log = self._log(task, pending)
        handled = Handled(schedule, (each.occurrence for each in log))
        skipped = Handled(schedule, (each.occurrence for each in log if each.skipped))
        # Marked done on an earlier day, a to-do can lead to the very occurrence that made it.
        while pending and pending in handled:
            if pending in skipped:
                pending = schedule.after_done(pending.at, place)
            else:
                tomorrow = start_of(pending.wall.date() + DAY, place)
                later = pending.at + MINUTE if schedule.rule.keeps_instant else tomorrow
                pending = next(schedule.upcoming(later, place), None)
        self.wait_for(task, pending, owed=True)

    def _move_taken(self, task: Task, to: Move, old: Schedule) -> None:
        self._move(task, lambda each: None if each.run_id in self._placed else to(each), old)

    def _move(self, task: Task, to: Move, old: Schedule) -> None:
        log = self._log(task)
        log[:] = self.moves.make(task, log, to, old)

    def _set_wake(self, task: Task) -> None:
        is_needed = task.if_open == "wait" and task.may_come_early
        due = due_of(task, self._calendar, self._outstanding if is_needed else None)
        task.wake_at = wake_time(due, self._now)

    def _schedule(self, task: Task) -> tuple[Schedule, Place]:
        schedule = stored(task.schedule)
        return schedule, schedule.where(self._calendar.place(task.zone))

    def _log(self, task: Task, since: Occurrence | None = None) -> list[Logged]:
        """Its runs from about now on, or from about `since` if that is earlier."""
        if task.id is None:
            return list(self._drafted)
        if since and since.at < self._now - DAY:
            older = logged_since([task.id], since.at - ZONES_APART)[task.id]
            known = {each.run_id for each in self._logs[task.id]}
            self._logs[task.id] += [each for each in older if each.run_id not in known]
        return self._logs[task.id]

    @cached_property
    def _logs(self) -> dict[int, list[Logged]]:
        ids = [task.id for task in self._tasks if task.id]
        return logged_since(ids, self._now - DAY - ZONES_APART)

    @cached_property
    def _outstanding(self) -> Outstanding:
        return Outstanding(self._tasks)
