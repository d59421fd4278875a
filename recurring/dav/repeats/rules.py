"""Turns a client's RRULE into a task. The RRULE is never served back to the client."""

import re
from datetime import datetime

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.notes import add_remark, with_remarks
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.schedule import JUST, Place, ScheduleError, resolve, start_of
from recurring.storage.db import session
from recurring.tasks.fields import TaskFields
from recurring.tasks.placeholders import escape
from recurring.tasks.task import Task
from recurring.todos.caldav.location import location_in
from recurring.todos.todo import Todo
from recurring.transfer.dates import first_from
from recurring.transfer.formats.ical.series import read_rule
from recurring.transfer.formats.ical.values import text_in
from recurring.transfer.importing.starts import schedule_in
from recurring.transfer.items import Item, Source
from recurring.verbs.repeating import repeat, reschedule

# Ignored when comparing rules, because some clients decrement COUNT at each completion.
_COUNT = re.compile(r"(?i)COUNT=[0-9]+")
_END = re.compile(r"(?i)(COUNT|UNTIL)=")


def is_same_rule(rule: str, other: str) -> bool:
    return bool(rule and other) and _parts(rule) == _parts(other)


def leads_to(rule: str, start: datetime, later: datetime, place: Place) -> bool:
    """Says whether a client's rule, counted from `start`, has an occurrence on `later`'s day."""
    if not (1970 < start.year < 2199 and start < later and later.year < 2199):
        return False
    endless = ";".join(part for part in rule.split(";") if not _END.match(part))
    text = f"DTSTART:{start:%Y%m%dT%H%M%S}\nRRULE:{endless}"
    first_day = start_of(start.date(), place)
    try:
        schedule = schedule_in(text, None, place, first_day)
    except ScheduleError:
        return False
    # Within a single day, `later` must match one of the rule's times exactly.
    if later.date() == start.date():
        since = resolve(later, place.zone)
        return next((each.at for each in schedule.after(since - JUST, place)), None) == since
    found = first_from(schedule, later.date(), place)
    return found is not None and found.wall.date() == later.date()


def follow(
    user: User, todo: Todo, incoming: Incoming, task: Task | None, now: datetime
) -> Task | None:
    """Creates a task from the file's RRULE, or reschedules `task` if the file already has one.

    Returns the task, or None if the rule is not supported. The to-do's notes then say why.
    """
    try:
        item = _read(todo, incoming, now)
        choices = TaskFields(days_early=item.days_early, due_within=item.due_within)
        if task:
            with session.begin_nested():
                reschedule(user, task, todo, item.schedule, now, **choices)
        else:
            choices["notes"] = task_notes(todo.notes, incoming)
            task = repeat(user, todo, item.schedule, now, **choices)
    except Invalid as error:
        rule = f"RRULE:{incoming.rule[:1000]}"
        remark = _("Repeats: {rule}\nNot followed: {why}", rule=rule, why=error.message)
        add_remark(user, todo, remark, now)
        return None
    if extra := text_in(incoming.todo, "RDATE"):
        add_remark(user, todo, _("Also on: {days}", days=extra[:1000]), now)
    return task


def task_notes(notes: str, incoming: Incoming) -> str:
    """Returns the notes for the task, with the file's location appended as an import does.

    This is how later to-dos get the location.
    """
    place = location_in(incoming.kept.lines)
    return with_remarks(escape(notes), [escape(_("Place: {text}", text=place))] if place else [])


def _read(todo: Todo, incoming: Incoming, now: datetime) -> Item:
    calendar = calendar_of(todo)
    item = Item("", todo.title)
    read_rule(item, incoming.todo, [], [], Source("", calendar.place(), now))
    # Phones put their current zone on every time. So pin the task to the file's zone only if that
    # differs from the calendar's zone.
    if item.zone not in (None, calendar.zone):
        item.schedule = item.schedule.replace("DTSTART:", f"DTSTART;TZID={item.zone}:", 1)
    return item


def _parts(rule: str) -> set[str]:
    return set(_COUNT.sub("", rule).upper().split(";")) - {"", "INTERVAL=1"}
