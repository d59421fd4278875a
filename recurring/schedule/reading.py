"""From text to a schedule."""

import re
from datetime import UTC, datetime
from functools import lru_cache, partial

from recurring.i18n import _, ngettext
from recurring.schedule.english.after_task import read_undated
from recurring.schedule.english.meaning import cron_with_bounds, read_english
from recurring.schedule.english.since_ping import read_since_ping
from recurring.schedule.errors import NeverHappens, ScheduleError
from recurring.schedule.icalendar.reading import is_icalendar, read_icalendar
from recurring.schedule.kinds.cron import LINE_LIMIT, Cron
from recurring.schedule.kinds.cron_reading import read_line
from recurring.schedule.languages.either import in_either_language
from recurring.schedule.phase import Here
from recurring.schedule.place import Place, zone_named
from recurring.schedule.schedule import Schedule

TEXT_LIMIT = 500

# Cron with no `*` in it is recognised by an alias, or by three fields of numbers.
_CRON = re.compile(
    r"@[a-z]+(?!\S)|([0-9][-0-9/,]*(?<!,)\s+){2}([-0-9/,]*[0-9?]w?|lw?|l-\d+)\s", re.IGNORECASE
)
_BOUND_WORD = re.compile(r"\s(?=(?:starting|from|until|for|in|only|except)\s)", re.IGNORECASE)
_ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)


def read(text: str, place: Place, now: datetime, today_too: bool = True) -> Schedule:
    """Returns the schedule that someone typed at `now`, ready to be saved.

    Raises ScheduleError if it is not understood, or has no occurrence to come.
    """
    schedule = understand(text, Here(place, now, now, today_too))
    if len(schedule.text) > TEXT_LIMIT:
        raise ScheduleError(
            ngettext(
                "Written out in full, that is over {count} character. Split it into two schedules.",
                "Written out in full, that is over {count} characters. "
                "Split it into two schedules.",
                TEXT_LIMIT,
            )
        )
    if not schedule.is_undated and next(schedule.upcoming(now, place, today_too), None) is None:
        has_end = schedule.is_once or schedule.bounds.until or schedule.bounds.count
        if has_end and next(schedule.all(place), None):
            raise ScheduleError(_("That is in the past. Choose a later day or time."))
        raise NeverHappens
    # Only the canonical text is saved, so it must read back as exactly this schedule.
    if stored(schedule.text) != schedule:
        raise ScheduleError(_("That mixes too much for one schedule. Say it more simply."))
    return schedule


@lru_cache(maxsize=16384)
def stored(text: str) -> Schedule:
    """Returns the schedule of a canonical text, which means the same at any time and place."""
    anywhere = Here(Place(zone_named("UTC")), now=_ANY_TIME, origin=_ANY_TIME, canonical=True)
    if text.startswith("at least ") and (since_ping := read_since_ping(text)):
        return since_ping
    return understand(text, anywhere)


def understand(text: str, here: Here) -> Schedule:
    """Returns the schedule that words, cron or iCalendar text means, even if it is all past."""
    text = text.strip()
    if len(text) > TEXT_LIMIT:
        raise ScheduleError(
            ngettext(
                "A schedule can be {count} character at most.",
                "A schedule can be {count} characters at most.",
                TEXT_LIMIT,
            )
        )
    if here.canonical:
        return _understand_english(text, here)
    return in_either_language(text, partial(_understand_english, here=here), here.language)


def _understand_english(text: str, here: Here) -> Schedule:
    # This comes first, because a leader's name can look like anything.
    undated = read_undated(text)
    if undated:
        return undated
    if is_icalendar(text):
        return read_icalendar(text, here)
    if is_cron(text):
        return _read_cron(text, here)
    return read_english(text, here)


def _read_cron(text: str, here: Here) -> Schedule:
    """Reads lines of cron, which may be followed by limits in English."""
    fields, *limits = _BOUND_WORD.split(text, maxsplit=1)
    # A dict drops repeated lines, and keeps the order.
    lines = dict.fromkeys(read_line(line) for line in re.split("[;\n]", fields) if line.strip())
    if len(lines) > LINE_LIMIT:
        raise ScheduleError(
            ngettext(
                "Cron can have {count} line at most.",
                "Cron can have {count} lines at most.",
                LINE_LIMIT,
            )
        )
    rule = Cron(tuple(lines))
    if limits:
        return cron_with_bounds(rule, limits[0], here)
    return Schedule(rule)


def is_cron(text: str) -> bool:
    return "*" in text or bool(_CRON.match(text))
