"""Converting a chore's due date and frequency."""

from contextlib import suppress
from datetime import date, datetime, time, tzinfo

from recurring.i18n import N_, _
from recurring.schedule import ScheduleError, wall_of, zone_named
from recurring.schedule.kinds.rrule import DAY_CODES
from recurring.schedule.words import MONTHS, WEEKDAYS, ordinal
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.apps.entries import Entry
from recurring.transfer.formats.apps.repeats import set_repeat
from recurring.transfer.items import Item, Source

ONCE = ("once", "no_repeat", "")
_PLAIN = ("daily", "weekly", "monthly", "yearly")
_UNITS = {
    "hours": "HOURLY",
    "days": "DAILY",
    "weeks": "WEEKLY",
    "months": "MONTHLY",
    "years": "YEARLY",
}
_NO_RULE = {
    "adaptive": N_("Donetick learns this interval from its history, which the file does not have."),
    "trigger": N_("In Donetick a thing’s state triggers this chore, so it has no dates."),
}
_CODES = {name.lower(): code for name, code in zip(WEEKDAYS, DAY_CODES, strict=True)}
# Donetick gives this time to a chore that has none.
_WHOLE_DAY = time(23, 59)


def read_dates(item: Item, chore: Entry, source: Source) -> None:
    """Sets the item's due date and, if the chore repeats, its schedule."""
    kind = chore.text("frequencyType")
    details = chore.embedded("frequencyMetadata")
    zone = _zone_of(item, details, source)
    due = chore.instant("nextDueDate")
    if due:
        item.due = _local(due, zone)
        if isinstance(item.due, datetime):
            # A day is the same everywhere, but a time is given as the account's.
            item.due = _local(due, source.place.zone, can_be_whole=False)
    if kind in ONCE:
        return
    if kind in _NO_RULE:
        item.schedule_as_written = kind
        item.unreadable_because = _(_NO_RULE[kind])
        return

    first = _first(due, kind, details, zone)
    if isinstance(first, datetime) and zone != source.place.zone:
        item.zone = str(zone)
    is_rolling = chore.flag("isRolling")
    if kind == "day_of_the_month":
        _set_day_of_month(item, chore.number("frequency"), details.texts("months"), first)
        if is_rolling:
            remark = _(
                "“{title}” repeats on the days that it names, and not from completion.",
                title=item.title[:60],
            )
            source.remarks[remark] += 1
    else:
        parts = _parts(kind, chore.number("frequency"), details)
        set_repeat(
            item, _as_written(kind, chore, details), parts, first, source, after_done=is_rolling
        )
    item.start = first


def _first(due: datetime | None, kind: str, details: Entry, zone: tzinfo) -> date | datetime | None:
    """Returns the due day, at the time that the rule has. The open one may have been moved."""
    if due is None:
        return None
    usual = None
    if kind not in _PLAIN and details.text("unit") != "hours":
        with suppress(ValueError, OverflowError):
            usual = datetime.fromisoformat(details.text("time"))
    if usual is None or usual.tzinfo is None or not 1970 < usual.year < 2299:
        return _local(due, zone, can_be_whole=details.text("unit") != "hours")
    day = wall_of(due, zone).date()
    at = _local(usual, zone)
    if isinstance(at, datetime):
        return datetime.combine(day, at.time())
    return day


def _local(instant: datetime, zone: tzinfo, can_be_whole: bool = True) -> date | datetime:
    wall = wall_of(instant, zone).replace(second=0, microsecond=0)
    if can_be_whole and wall.time() == _WHOLE_DAY:
        return wall.date()
    return wall


def _zone_of(item: Item, details: Entry, source: Source) -> tzinfo:
    if not details.text("timezone"):
        return source.place.zone
    try:
        return zone_named(details.text("timezone"))
    except ScheduleError:
        remarks.note_unknown_zone(item, source)
        return source.place.zone


def _parts(kind: str, frequency: int, details: Entry) -> dict[str, str]:
    """Returns the frequency as an RRULE's parts, or none if no rule says it."""
    if kind in _PLAIN:
        return {"FREQ": kind.upper()}
    if kind == "interval":
        return {"FREQ": _UNITS.get(details.text("unit"), ""), "INTERVAL": str(frequency)}
    days = [_CODES.get(day.lower(), day) for day in details.texts("days")]
    if kind != "days_of_the_week" or not days:
        return {}
    pattern = details.text("weekPattern")
    if pattern in ("", "every_week"):
        return {"FREQ": "WEEKLY", "BYDAY": ",".join(days)}

    weeks = _weeks(details)
    if not weeks:
        return {}
    parts = {"FREQ": "MONTHLY", "BYDAY": ",".join(week + day for week in weeks for day in days)}
    if pattern == "week_of_month":
        return parts
    # A quarter's first four Mondays are in its first month, and its last is in its last.
    if pattern == "week_of_quarter" and set(weeks) <= set("1234"):
        return parts | {"BYMONTH": "1,4,7,10"}
    if pattern == "week_of_quarter" and weeks == ["-1"]:
        return parts | {"BYMONTH": "3,6,9,12"}
    return {}


def _weeks(details: Entry) -> list[str]:
    """Returns which of a month's or a quarter's such weekdays are meant. "-1" is the last."""
    return details.texts("occurrences") or details.texts("weekNumbers")


def _as_written(kind: str, chore: Entry, details: Entry) -> str:
    words = [kind]
    if kind == "interval":
        words += [str(chore.number("frequency")), details.text("unit")]
    if kind == "days_of_the_week":
        words += [*details.texts("days"), details.text("weekPattern"), *_weeks(details)]
    if chore.flag("isRolling"):
        words.append("rolling")
    return " ".join(filter(None, words))


def _set_day_of_month(
    item: Item, day: int, months: list[str], first: date | datetime | None
) -> None:
    words = [f"every {ordinal(day)}"]
    if day > 28:
        words.append("or the last day")
    if isinstance(first, datetime):
        words.append(f"at {first:%H:%M}")
    if 0 < len(months) < len(MONTHS):
        words.append(f"in {', '.join(months)}")
    item.schedule = " ".join(words)
    item.schedule_as_written = item.schedule
    item.due_is_owed = True
