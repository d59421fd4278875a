"""Converting other apps' RRULEs to schedules.

These apps store a series as a single task, and advance its date each time it is completed.
"""

import re
from contextlib import suppress
from datetime import date, datetime

from recurring.i18n import N_, _
from recurring.schedule import wall_of
from recurring.schedule.kinds.rrule import DAY_CODES
from recurring.schedule.words import WEEKDAYS
from recurring.transfer.dates import as_iso, as_stamp
from recurring.transfer.items import Item, Source
from recurring.transfer.our_words import our_text

_UNITS = {
    "MINUTELY": "minutes",
    "HOURLY": "hours",
    "DAILY": "days",
    "WEEKLY": "weeks",
    "MONTHLY": "months",
    "YEARLY": "years",
}
_PLAIN = {"FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST"}


def parts_of(rule: str) -> dict[str, str]:
    """Returns an RRULE's parts by name, omitting empty ones and a COUNT of 0 or -1 (no limit)."""
    parts = {}
    for part in rule.strip().upper().removeprefix("RRULE:").split(";"):
        name, _sign, value = part.partition("=")
        is_endless = name == "COUNT" and value in ("0", "-1")
        if value and not is_endless:
            parts[name] = value
    return parts


def rule_of(parts: dict[str, str]) -> str:
    """Returns the RRULE that has these parts, without its "RRULE:"."""
    return ";".join(f"{name}={value}" for name, value in parts.items())


def set_repeat(
    item: Item,
    written: str,
    parts: dict[str, str],
    first: date | datetime | None,
    source: Source,
    *,
    after_done: bool = False,
) -> None:
    """Sets the item's schedule from an RRULE's `parts`.

    `written` is the rule's original text. `first` is the open occurrence, in the item's zone.
    `after_done` means that the interval counts from completion.
    """
    if item.state != "open":
        # The series has ended: otherwise the app would have reopened the task.
        item.notes.append(our_text(N_("Repeated: {text}"), text=written))
        return
    item.schedule_as_written = written
    item.due_is_owed = True
    if parts.get("FREQ") not in _UNITS:
        item.unreadable_because = _("That kind of repeat is not known.")
        return
    if first and _only_names_day_of(first, parts):
        parts = {name: value for name, value in parts.items() if name in _PLAIN}

    if parts.keys() <= _PLAIN or (after_done and _only_names_weekdays(parts)):
        item.schedule = _in_words(parts, first, item, source, after_done=after_done)
    else:
        item.schedule = f"RRULE:{rule_of(parts)}"
        if first:
            item.schedule = f"DTSTART:{as_stamp(first)} {item.schedule}"
        if after_done:
            title = item.title[:60]
            remark = _(
                "“{title}” repeats on the days that it names, and not from completion.", title=title
            )
            source.remarks[remark] += 1
    item.appear_as_early_each_time()


def has_ended(item: Item, source: Source) -> bool:
    """Returns whether the item's schedule can be read, and has no occurrence to come."""
    place = source.place_of(item)
    schedule = source.schedule_in(item.schedule, place)
    return schedule is not None and next(schedule.upcoming(source.now, place), None) is None


def _only_names_day_of(first: date, parts: dict[str, str]) -> bool:
    """Returns whether the rule is monthly, and its only extra part is BYMONTHDAY=`first.day`."""
    return (
        parts["FREQ"] == "MONTHLY"
        and parts.get("BYMONTHDAY") == str(first.day)
        and parts.keys() - _PLAIN == {"BYMONTHDAY"}
    )


def _only_names_weekdays(parts: dict[str, str]) -> bool:
    """Returns whether the rule is weekly, and its only extra part is a plain BYDAY list."""
    if parts["FREQ"] != "WEEKLY" or parts.keys() - _PLAIN != {"BYDAY"}:
        return False
    return all(code in DAY_CODES for code in parts["BYDAY"].split(","))


def _in_words(
    parts: dict[str, str],
    first: date | datetime | None,
    item: Item,
    source: Source,
    *,
    after_done: bool,
) -> str:
    """Returns the rule in Recurring's English syntax, as in "every 2 weeks when done".

    In that syntax, a monthly rule from the 31st falls on the last day of shorter months. An RRULE
    would skip those months.
    """
    words = [f"every {parts.get('INTERVAL', 1)} {_UNITS[parts['FREQ']]}"]
    if "BYDAY" in parts:
        days = (WEEKDAYS[DAY_CODES.index(code)] for code in parts["BYDAY"].split(","))
        words.append(f"on {' and '.join(days)}")
    if after_done:
        words.append("when done")
    if first:
        words.append(f"starting {as_iso(first)}")
    if "COUNT" in parts:
        words.append(f"for {parts['COUNT']} times")
    if parts.get("UNTIL"):
        words.append(f"until {_last_day(parts['UNTIL'], item, source)}")
    return " ".join(words)


def _last_day(until: str, item: Item, source: Source) -> str:
    """Returns an UNTIL as a local date, or as it is if it cannot be read."""
    if not re.fullmatch(r"[0-9]{8}(T[0-9]{6}Z?)?", until):
        return until
    with suppress(ValueError, OverflowError):
        end = datetime.fromisoformat(until)
        zone = source.place_of(item).zone
        if end.tzinfo:
            end = wall_of(end, zone)
        return str(end.date())
    return until
