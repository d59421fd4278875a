"""The repeats of apps that keep one task, with an RRULE, and move its date on when it is done."""

import re
from contextlib import suppress
from datetime import date, datetime

from recurring.schedule import wall_of, zone_named
from recurring.schedule.kinds.rrule import DAY_CODES
from recurring.schedule.words import WEEKDAYS
from recurring.transfer.dates import as_stamp
from recurring.transfer.items import Item, Source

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
    """Without those that say nothing, which some apps write as BYDAY= or COUNT=-1."""
    pairs = (each.partition("=") for each in rule.strip().upper().removeprefix("RRULE:").split(";"))
    return {
        name: value
        for name, _, value in pairs
        if value and not (name == "COUNT" and value in ("0", "-1"))
    }


def set_repeat(
    item: Item,
    written: str,
    parts: dict[str, str],
    first: date | datetime | None,
    source: Source,
    after_done: bool = False,
) -> None:
    """`first` is its open occurrence, in the item's zone."""
    if item.state != "open":
        # Had it more to come, the app would have opened it again.
        item.notes.append(f"Repeated: {written}")
        return
    item.schedule_as_written, item.due_is_owed = written, True
    if parts.get("FREQ") not in _UNITS:
        item.unreadable_because = "That kind of repeat is not known."
        return
    if (
        first
        and parts["FREQ"] == "MONTHLY"
        and parts.get("BYMONTHDAY") == str(first.day)
        and parts.keys() - _PLAIN == {"BYMONTHDAY"}
    ):
        parts = {name: value for name, value in parts.items() if name in _PLAIN}
    by_weekday = parts["FREQ"] == "WEEKLY" and set(parts.get("BYDAY", "").split(",")) <= {
        *DAY_CODES
    }
    if parts.keys() <= _PLAIN or (after_done and by_weekday and parts.keys() <= {*_PLAIN, "BYDAY"}):
        item.schedule = _in_words(parts, first, after_done, item, source)
    else:
        rule = ";".join(map("=".join, parts.items()))
        item.schedule = f"DTSTART:{as_stamp(first)} RRULE:{rule}" if first else f"RRULE:{rule}"
        if after_done:
            said = (
                f"“{item.title[:60]}” repeats on the days that it names, and not from completion."
            )
            source.remarks[said] += 1
    item.appear_as_early_each_time()


def _in_words(
    parts: dict[str, str],
    first: date | datetime | None,
    after_done: bool,
    item: Item,
    source: Source,
) -> str:
    """In words, a month from the 31st is the month's last day. An RRULE would skip that month."""
    words = [f"every {parts.get('INTERVAL', 1)} {_UNITS[parts['FREQ']]}"]
    if "BYDAY" in parts:
        days = (WEEKDAYS[DAY_CODES.index(code)] for code in parts["BYDAY"].split(","))
        words.append(f"on {' and '.join(days)}")
    words += ["when done"] if after_done else []
    words += [f"starting {first.isoformat()[:16]}"] if first else []
    words += [f"for {parts['COUNT']} times"] if "COUNT" in parts else []
    if until := parts.get("UNTIL"):
        with suppress(ValueError, OverflowError):
            if re.fullmatch(r"[0-9]{8}(T[0-9]{6}Z?)?", until):
                end = datetime.fromisoformat(until)
                zone = zone_named(item.zone) if item.zone else source.place.zone
                until = str((wall_of(end, zone) if end.tzinfo else end).date())
        words.append(f"until {until}")
    return " ".join(words)
