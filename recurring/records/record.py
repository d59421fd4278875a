"""Puts a Record's rows together, and reads their checklists."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time, tzinfo
from operator import attrgetter

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.i18n.dates import long_date
from recurring.records.days import MOST_ROWS, Days, TooManyRows
from recurring.records.gaps import Gaps
from recurring.records.made import made_rows, refuse_too_many
from recurring.records.named import named_rows, unmatched
from recurring.records.row import Row
from recurring.records.zones import zone_of
from recurring.schedule import ScheduleError
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.handovers import Unseen, unseen_by
from recurring.tasks.past_schedules import schedules_in_force
from recurring.tasks.past_zones import PastCalendar, past_calendars
from recurring.tasks.task import Task
from recurring.todos.checklist import Item
from recurring.todos.checklist.ticks import TickReader
from recurring.todos.todo import Todo

_CHECKLISTS_AT_ONCE = 500


@dataclass
class Record:
    user: User
    task: Task
    days: Days
    rows: list[Row]
    """Oldest first."""
    remarks: list[str]
    """Sentences about any of the days for which it may lack rows."""
    calendars: Sequence[PastCalendar] = ()
    """The zones and holidays that the task has had, latest first."""

    def zone_of(self, row: Row) -> tzinfo:
        """Returns the zone of a row's own time, in which its entries' times are written too."""
        filled_for = row.todo.filled_for if row.todo else None
        return zone_of(self.calendars, filled_for or row.local, row.at)

    def with_items(self) -> Iterator[tuple[Row, list[Item]]]:
        """Yields each row with its items, removed ones too. Only some are in memory at a time."""
        reader = TickReader(self.user)
        for start in range(0, len(self.rows), _CHECKLISTS_AT_ONCE):
            rows = self.rows[start : start + _CHECKLISTS_AT_ONCE]
            ids = [row.todo.id for row in rows if row.todo]
            query = sa.select(Todo.id, Todo.checklist).where(among(Todo.id, ids))
            stored = dict(session.execute(query).all())
            for row in rows:
                checklist = stored.get(row.todo.id, "") if row.todo else ""
                yield row, reader.all_items_in(checklist)


def record_of(user: User, task: Task, days: Days, now: datetime, most: int = MOST_ROWS) -> Record:
    """Returns a task's Record as far as the user may see it, or raises TooManyRows."""
    if task.automation:
        said = _("An automation or a monitor makes no to-dos. Its page has the log of its runs.")
        return Record(user, task, days, [], [said])
    refuse_too_many(task, days, most)
    calendar = calendar_of(task)
    present = PastCalendar(calendar, task.zone, min(now, task.deleted_at or now))
    calendars = [present, *past_calendars(user, task)]
    named, known_since = _named(user, task, calendars, days, now, most)

    gaps = Gaps(user, task, days)
    rows = made_rows(user, task, calendars, days)
    made_at = {row.at for row in rows}
    rows += [row for row in gaps.logged() if row.at not in made_at]
    # Neither a run nor a hidden to-do says whether midnight is its time or stands for its day.
    timed = {row.local for row in named if row.is_timed and row.local.time() == time.min}
    rows = [
        row._replace(is_timed=True) if row.local in timed and not row.todo else row for row in rows
    ]
    rows += map(gaps.explained, unmatched(named, rows))
    explained_days = {row.day for row in rows}
    rows += [row for row in gaps.held() if row.day not in explained_days]
    rows += gaps.short_periods(now)

    unseen = unseen_by(user, Task.id == task.id)[task.id]
    rows = [row for row in rows if days.covers(row.day) and (row.todo or not unseen.hides(row.day))]
    if len(rows) > most:
        raise TooManyRows(most)
    rows.sort(key=attrgetter("local"))

    return Record(user, task, days, rows, _remarks(task, days, known_since, unseen), calendars)


def _remarks(task: Task, days: Days, known_since: datetime, unseen: Unseen) -> list[str]:
    """Says up to which day rows may be missing, if the schedule is hidden or unknown for any."""
    calendar = calendar_of(task)
    lacking_until = [end.day for start, end in unseen if start.day <= days.last]
    if known_since > task.created_at and calendar.today(task.created_at) <= days.last:
        lacking_until.append(calendar.today(known_since))
    if not lacking_until or max(lacking_until) < days.first:
        return []
    said = _(
        "Up to {day}, days that had no to-do may be left out. "
        "Its schedule until then is not known here.",
        day=long_date(max(lacking_until)),
    )
    return [said]


def _named(
    user: User, task: Task, calendars: Sequence[PastCalendar], days: Days, now: datetime, most: int
) -> tuple[Sequence[Row], datetime]:
    """Returns the occurrences that have come, and the time since which all of them are known."""
    schedules = schedules_in_force(user, task)
    try:
        named = named_rows(task, schedules, calendars, days, most)
    except ScheduleError:
        return [], now
    return named, schedules[-1].set_at if schedules else now
