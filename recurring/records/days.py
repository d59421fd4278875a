"""The range of days that a Record covers, and the limit on its size."""

from datetime import UTC, date, datetime, time
from typing import NamedTuple

from recurring.i18n import _
from recurring.i18n.messages import number
from recurring.invalid import YEARS, Invalid
from recurring.occurrences.record import ZONES_APART
from recurring.schedule.days import month_end

MOST_ROWS = 50_000
ON_A_PAGE = 2_000


class Days(NamedTuple):
    first: date
    last: date

    @classmethod
    def month_of(cls, day: date) -> "Days":
        return cls(day.replace(day=1), month_end(day))

    @property
    def is_a_month(self) -> bool:
        return self == Days.month_of(self.first)

    @property
    def start(self) -> datetime:
        """An instant that is before the first day in every zone."""
        return datetime.combine(self.first, time.min, UTC) - ZONES_APART

    @property
    def end(self) -> datetime:
        """An instant that is after the last day in every zone."""
        return datetime.combine(self.last, time.max, UTC) + ZONES_APART

    def covers(self, day: date) -> bool:
        return self.first <= day <= self.last


class TooManyRows(Invalid):
    def __init__(self, most: int) -> None:
        message = _("These days have over {most} rows. Choose fewer days.", most=number(most))
        super().__init__("to", message)


def clean_days(first: date | None, last: date | None, today: date) -> Days:
    """Returns the days that were asked for, or raises Invalid. With neither, it is this month."""
    for field, day in (("from", first), ("to", last)):
        if day and day.year not in YEARS:
            raise Invalid(field, _("The day must be in the years 1970 to 2199."))
    if first is None:
        month = Days.month_of(last or today)
        return Days(month.first, last or month.last)
    last = last or max(first, today)
    if last < first:
        raise Invalid("to", _("The last day cannot be before the first."))
    return Days(first, last)
