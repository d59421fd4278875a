"""Extras: the Recurring-specific values in our CSV and iCalendar exports.

They let a re-imported task continue with the same dates, options and turns. Each extra is a named
string, written as a column in CSV and as an X-RECURRING-* property in iCalendar.
"""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timezone, tzinfo
from typing import TypeVar, cast

from recurring.accounts.user import User
from recurring.i18n import N_, _
from recurring.invalid import Invalid
from recurring.schedule import Occurrence, ScheduleError, zone_named
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.fields import TaskFields
from recurring.tasks.turns import Turns
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.declaring.field import Declared, InFiles, PlainField
from recurring.transfer.items import fingerprint

Value = TypeVar("Value")

NO_HOLIDAYS = "none"


def _extras_of(declared: Declared) -> dict[str, PlainField]:
    """Returns the plain fields declared as `InFiles.EXTRA`, keyed by their name in a file."""
    extras = (each for each in declared.plain if each.in_files is InFiles.EXTRA)
    return {each.name.replace("_", " "): each for each in extras}


OF_TASKS = _extras_of(TASK_FIELDS)
OF_TODOS = _extras_of(TODO_FIELDS)
_FIELDS = OF_TASKS | OF_TODOS
NAMES = (
    *_FIELDS,
    "turn by",
    *("paused until", "next", "taken", "set at", "shows on", "series", "occurrence"),
    *("snoozed until", "closed by", "next turn", "me", "list zone", "list holidays", "holidays"),
    *("skipped", "done by"),
)
_OFTEN_ALIKE = ("series", "closed by", "done by", "me", "list zone", "list holidays")
LEFT_OUT = N_(
    "A CSV or iCalendar export has no automations, monitors, logs, payouts or settings, such as "
    "holidays and vacations. It also loses the order that you gave your to-dos, when each "
    "person is here, and who covers what. The JSON export has everything."
)


@dataclass
class Extras:
    """One item's extras, parsed."""

    options: TaskFields
    paused_until: date | None
    pending: Occurrence | None
    taken: list[Occurrence]
    skipped: list[Occurrence]
    """Those of `taken` that a person skipped."""
    set_at: datetime | None
    shows_on: date | None
    occurrence: Occurrence | None
    snoozed_until: datetime | None
    closed_by: str | None
    done_by: str | None
    turns: Turns
    """The position in the rotation. The members and their order come from the "who" value."""
    holidays: str | None
    """The public holidays that `pending` and `taken` were computed with."""


def uids(user: User) -> Callable[..., str]:
    """Returns a function that makes export ids for the account, as in `uid("tasks", 7)`.

    An id is stable across this account's exports, and never appears in another account's.
    """
    account = user.id, user.created_at.timestamp()
    return lambda *identity: f"{fingerprint(*account, *identity)}@recurring"


def picked_from(texts: Mapping[str, str]) -> dict[str, str]:
    """Returns the entries of `texts` whose keys are names of extras."""
    found = {name: texts[name] for name in NAMES if name in texts}
    for name in _OFTEN_ALIKE:
        if name in found:
            # Thousands of items can have the same value, so share one string to save memory.
            found[name] = sys.intern(found[name])
    return found


def list_zone(name: str | None, otherwise: tzinfo) -> tzinfo:
    """Returns the zone that an item's "list zone" extra names, or `otherwise` if there is none.

    An unknown zone is ignored here. It is rejected later, when the list is created.
    """
    with suppress(ScheduleError):
        if name:
            return zone_named(name)
    return otherwise


def last_day_in(text: str) -> date | datetime:
    """Parses a flexible to-do's due date, which may have a time. Raises Invalid if it cannot."""
    try:
        if "T" in text:
            return datetime.fromisoformat(text).replace(tzinfo=None)
        return date.fromisoformat(text)
    except ValueError:
        raise Invalid(
            "file", _("A to-do’s “last day” is not as Recurring wrote it. Export it again.")
        ) from None


def fields_written(extras: Mapping[str, PlainField], thing: object) -> dict[str, str]:
    """Returns the given fields of a to-do or task as text, omitting those that are None."""
    written = {}
    for name, field in extras.items():
        stored = getattr(thing, field.name)
        if stored is not None:
            written[name] = field.kind.as_text(stored)
    return written


def read_extras(texts: Mapping[str, str]) -> Extras:
    """Parses an item's extras. Raises Invalid, naming the value, if one cannot be read."""

    def parse(name: str, read: Callable[[str], Value]) -> Value | None:
        if not texts.get(name):
            return None
        try:
            return read(texts[name])
        except (ValueError, OverflowError):
            raise Invalid(
                "file", _("Its “{name}” is not as Recurring wrote it.", name=name)
            ) from None

    options = {"turn_by": parse("turn by", str)}
    for name, field in _FIELDS.items():
        if name in texts:
            options[field.name] = parse(name, field.kind.from_text)
    given = {name: value for name, value in options.items() if value is not None}
    return Extras(
        options=cast(TaskFields, given),
        paused_until=parse("paused until", date.fromisoformat),
        pending=parse("next", _occurrence),
        taken=parse("taken", _occurrences) or [],
        skipped=parse("skipped", _occurrences) or [],
        set_at=parse("set at", _instant),
        shows_on=parse("shows on", date.fromisoformat),
        occurrence=parse("occurrence", _occurrence),
        snoozed_until=parse("snoozed until", _instant),
        closed_by=texts.get("closed by"),
        done_by=texts.get("done by"),
        turns=parse("next turn", _progress) or Turns(()),
        holidays=texts.get("holidays"),
    )


def progress_written(turns: Turns) -> str:
    """Formats the position in a rotation, as in "2 any" or "1 2026-03-09 2026-03-10T07:30:00".

    The parts are the turn's number (from 1), its week or "any", and the local times of any
    occurrences that were handled early and have not yet used up a turn.
    """
    taken = (each.isoformat() for each in turns.owed)
    return " ".join([str(turns.place + 1), str(turns.week or "any"), *taken])


def _progress(text: str) -> Turns:
    """Parses what `progress_written` returns."""
    number, week, *taken = text.split()
    walls = sorted(datetime.fromisoformat(each).replace(tzinfo=None) for each in taken)
    monday = None if week == "any" else date.fromisoformat(week)
    return Turns((), place=int(number) - 1, week=monday, owed=tuple(walls), has_begun=True)


def occurrence_written(each: Occurrence) -> str:
    """Formats an occurrence as its local time plus UTC offset: "2026-03-09T07:30:00+01:00"."""
    offset = datetime.combine(each.wall, each.wall.time(), UTC) - each.at
    if abs(offset.total_seconds()) >= 24 * 3600:
        return each.at.isoformat()
    return datetime.combine(each.wall, each.wall.time(), timezone(offset)).isoformat()


def _occurrences(text: str) -> list[Occurrence]:
    return [_occurrence(each) for each in text.split()]


def _instant(text: str) -> datetime:
    return _occurrence(text).at


def _occurrence(text: str) -> Occurrence:
    """Parses what `occurrence_written` returns. Raises ValueError if the text is invalid."""
    found = datetime.fromisoformat(text)
    if not (found.tzinfo and 1900 < found.year < 2300):
        raise ValueError
    return Occurrence(found.astimezone(UTC), found.replace(tzinfo=None))
