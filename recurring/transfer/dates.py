"""Due dates as other apps and people write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from recurring.schedule import Here, Place, Schedule, ScheduleError, start_of, understand, wall_of

# Other apps write a date outside these for “none” or “some day”.
REAL_YEARS = range(1971, 2200)
_SPREADSHEET_DAY_0 = date(1899, 12, 30)


def date_order_of(texts: Iterable[str]) -> str | None:
    """One 25/12 in a column says how to read its 3/4."""
    found = (re.match(r"([0-9]{1,2})[/.-]([0-9]{1,2})(?![0-9])", text) for text in texts)
    pairs = [(int(each[1]), int(each[2])) for each in found if each]
    orders = {"dmy" if first > 12 else "mdy" for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


@lru_cache(maxsize=4096)
def due_in(text: str, place: Place, now: datetime) -> date | datetime:
    with suppress(ValueError):
        return date.fromisoformat(text)
    with suppress(ValueError, OverflowError):
        found = datetime.fromisoformat(text)
        return wall_of(found, place.zone) if found.tzinfo else found
    if re.fullmatch("[3-6][0-9]{4}", text):
        return _SPREADSHEET_DAY_0 + timedelta(int(text))
    with suppress(ValueError):
        # Excel's 25-Mar-26.
        return datetime.strptime(text, "%d-%b-%y").date()
    # In a file, a date with no year is the nearest such date, even if it has passed.
    half_a_year_ago = start_of(place.day_of(now) - timedelta(182), place)
    schedule = understand(text, Here(place, now, half_a_year_ago, looks_back=True))
    if not schedule.is_once:
        raise ScheduleError("That is not one date.")
    return due_of(schedule, place)


def due_of(once: Schedule, place: Place) -> date | datetime:
    wall = wall_of(next(once.all(place)).at, place.zone)
    return wall.date() if once.rule.whole_day else wall


def day_of(when: date | datetime) -> date:
    return when.date() if isinstance(when, datetime) else when


def as_wall(when: date | datetime) -> datetime:
    """A date stands for its midnight."""
    return when if isinstance(when, datetime) else datetime.combine(when, time())


def as_stamp(when: date | datetime) -> str:
    """As iCalendar writes a date or a local time, to the minute."""
    return f"{when:%Y%m%dT%H%M00}" if isinstance(when, datetime) else f"{when:%Y%m%d}"
