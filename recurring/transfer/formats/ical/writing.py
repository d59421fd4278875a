"""Writing tasks and to-dos as iCalendar VTODOs."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import cache
from tempfile import SpooledTemporaryFile

import icalendar
import sqlalchemy as sa

from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.forecast.forecast import Forecast
from recurring.occurrences.uids import uid_ending
from recurring.schedule import ScheduleError, resolve, stored
from recurring.storage.db import session
from recurring.tasks.description import describe
from recurring.tasks.due_within import due_day
from recurring.tasks.leader_titles import schedule_text
from recurring.tasks.task import Task
from recurring.todos.caldav.synced import Resource
from recurring.todos.checklist import lines_in
from recurring.todos.tags import tags_in
from recurring.todos.todo import Todo, due_text, key_of
from recurring.transfer import extras
from recurring.transfer.exporting import exported
from recurring.transfer.exporting.seen_lists import Lists, lists_seen_by, own_calendars
from recurring.transfer.formats.ical.alarms import alarm_lines
from recurring.transfer.formats.ical.as_rrule import as_rrule
from recurring.transfer.formats.ical.lines import (
    BEGINNING,
    END,
    folded,
    list_line,
    status_line,
    text_line,
    time_line,
)

OURS = {
    name: f"X-RECURRING-{name.upper().replace(' ', '-')}"
    for name in (
        "schedule",
        "zone",
        "paused",
        "stopped",
        "list",
        "state",
        "checklist",
        "said",
        "who",
        "last day",
        *extras.NAMES,
    )
}
OUR_ID = "X-RECURRING-ID"


def write_ical(user: User, now: datetime) -> Iterator[str]:
    """Yields the iCalendar export in pieces: the time zones, the tasks, then the to-dos."""
    lists = lists_seen_by(user)
    writer = _Writer(user, lists, now)
    yield BEGINNING + text_line("X-WR-CALDESC", extras.LEFT_OUT)
    # VTIMEZONEs must come first, but writing the tasks is what reveals which zones are needed. So
    # the tasks are buffered.
    with SpooledTemporaryFile(2**22, "w+", encoding="utf-8", newline="") as series:
        for task, our_values in exported.tasks_of(user, lists, now):
            series.write(writer.series(task, our_values))
        new_year = user.calendar.today(now).replace(month=1, day=1)
        for zone in sorted(writer.zones):
            yield icalendar.Timezone.from_tzid(zone, first_date=new_year).to_ical().decode()
        series.seek(0)
        yield from series
    for todo, our_values in exported.todos_of(user, lists):
        yield writer.single(todo, our_values)
    yield END


class _Writer:
    """Writes one account's VTODOs, and collects in `zones` the time zones that they name."""

    def __init__(self, user: User, lists: Lists, now: datetime) -> None:
        self._user = user
        self._now = now
        self._calendar = user.calendar
        self._shared = own_calendars(lists)
        self._list_lines = {id: text_line(OURS["list"], each.name) for id, each in lists.items()}
        self._stamp = time_line("DTSTAMP", now)
        self._as_rrule = cache(as_rrule)
        self._uid = extras.uids(user)
        theirs = sa.select(Resource.key, Resource.uid).join(Todo).where(visible_to(Todo, user.id))
        self._clients_uids = dict(session.execute(theirs).all())
        self._ending = uid_ending()
        self.zones: set[str] = set()

    def series(self, task: Task, our_values: dict[str, str]) -> str:
        """Returns a task's VTODO. A schedule with no equivalent RRULE is put in DESCRIPTION."""
        dates = ""
        rule = None
        alarms = ""
        calendar = self._shared.get(task.list_id, self._calendar)
        with suppress(ScheduleError):
            schedule = stored(task.schedule)
            place = calendar.place(task.zone)
            for expected in Forecast(task, calendar, self._now, None).first(1):
                first = expected.occurrence
                rule = self._as_rrule(schedule, first, place)
                day = due_day(first.wall.date(), task.due_within, place)
                due = datetime.combine(day, first.wall.time())
                is_timed = not schedule.rule.whole_day
                alarms = alarm_lines(is_timed, task.remind_before, task.nag_every)
                zone = schedule.where(place).zone.key
                if rule or schedule.is_flexible:
                    dates = self._date_line("DTSTART", first.wall, task, zone)
                # An RRULE requires DTSTART, and DUE must be later than DTSTART. If they would be
                # equal, omit DUE and make the alarms relative to the start.
                if rule and due == first.wall:
                    alarms = alarms.replace("RELATED=END", "RELATED=START")
                elif schedule.is_flexible:
                    alarms = ""
                else:
                    dates += self._date_line("DUE", due, task, zone)

        our_values["schedule"] = schedule_text(task)
        our_values["zone"] = task.zone or ""
        if task.is_halted:
            our_values["paused"] = "TRUE"
        if task.state == "stopped":
            our_values["stopped"] = "TRUE"
        if rule:
            dates += folded(f"RRULE:{rule}")
        else:
            our_values["said"] = f"Repeats: {describe(task, self._user)}"
        if task.state == "finished":
            dates += status_line("done")
        return self._component(self._uid("tasks", task.id), task, dates, our_values, alarms)

    def _date_line(self, name: str, wall: datetime, task: Task, zone: str) -> str:
        """Returns a task's date or time. A time floats unless the task has a zone."""
        schedule = stored(task.schedule)
        if schedule.rule.whole_day:
            return time_line(name, wall.date())
        if not (task.zone or schedule.zone or task.list_id in self._shared):
            return time_line(name, wall)
        if zone == "UTC":
            return time_line(name, wall.replace(tzinfo=UTC))
        self.zones.add(zone)
        return time_line(f"{name};TZID={zone}", wall)

    def single(self, todo: exported.TodoRow, our_values: dict[str, str]) -> str:
        """Returns a to-do's VTODO, under the UID that CalDAV gives it."""
        lines = status_line(todo.state)
        alarms = ""
        if todo.due_date and todo.flexible:
            # With a DUE, other apps would call it late.
            lines += time_line("DTSTART", todo.shows_on or todo.due_date)
            our_values["last day"] = due_text(todo.due_date, todo.due_time) or ""
        elif todo.due_date:
            lines += time_line("DUE", self._due(todo, todo.due_date))
            alarms = alarm_lines(todo.due_time is not None, todo.remind_before, todo.nag_every)
        if todo.closed_at:
            lines += time_line("COMPLETED", todo.closed_at)
        if todo.state not in ("open", "done"):
            our_values["state"] = todo.state
        lines += text_line("LOCATION", our_values.pop("place", ""))
        lines += f"{OUR_ID}:{self._uid('todos', todo.id)}\r\n"
        key = key_of(todo.id, todo.occurrence_key)
        uid = self._clients_uids.get(key) or key + self._ending
        return self._component(uid, todo, lines, our_values, alarms)

    def _due(self, todo: exported.TodoRow, day: date) -> date | datetime:
        if todo.due_time is None:
            return day
        wall = datetime.combine(day, todo.due_time)
        shared = self._shared.get(todo.list_id)
        if shared:
            # A shared list has a fixed zone, so write an absolute time and not a floating one.
            return resolve(wall, shared.place().zone)
        return wall

    def _component(
        self,
        uid: str,
        thing: Task | exported.TodoRow,
        lines: str,
        our_values: dict[str, str],
        alarms: str,
    ) -> str:
        """Returns a complete VTODO: `lines` plus the properties common to tasks and to-dos."""
        if checklist := lines_in(thing.checklist):
            our_values["checklist"] = checklist
        if thing.flagged:
            lines += "PRIORITY:1\r\n"
        lines += list_line("CATEGORIES", tags_in(thing.tags))
        # Other apps show only the description, so the checklist and the schedule are there too.
        notes = "\n\n".join(filter(None, (thing.notes, checklist, our_values.get("said"))))
        in_list = self._list_lines.get(thing.list_id, "")
        ours = "".join([text_line(OURS[name], text) for name, text in our_values.items()])
        return (
            f"BEGIN:VTODO\r\n{text_line('UID', uid)}{self._stamp}"
            f"{time_line('CREATED', thing.created_at)}{text_line('SUMMARY', thing.title)}"
            f"{text_line('DESCRIPTION', notes)}{lines}{in_list}"
            f"{ours}{alarms}END:VTODO\r\n"
        )
