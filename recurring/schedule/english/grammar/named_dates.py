"""Single dates that are given by a day's name: "Easter", "the first Monday of next month"."""

from datetime import date

from parsy import alt, seq

from recurring.i18n import _
from recurring.i18n.dates import month_name
from recurring.schedule.english.grammar import dates, named_days
from recurring.schedule.english.grammar.basics import ahead, maybe, where
from recurring.schedule.english.grammar.by_country import real_day
from recurring.schedule.english.grammar.finding import Date, Dated
from recurring.schedule.errors import NeverHappens, ScheduleError
from recurring.schedule.month_day import MonthDay
from recurring.schedule.phase import Here

# Any day of the year, such as "the 5th Friday of February", comes within this many years.
YEARS_SEARCHED = 41


def _in_month(day: MonthDay, month: Date) -> Date:
    def find(here: Here, since: date) -> Dated:
        first = month(here, since).day
        found = day.checked().on(first.year, first.month, here.place)
        if found is None:
            raise ScheduleError(_("{month} has no such day.", month=month_name(first.month)))
        return Dated(found)

    return find


def _next(day: MonthDay) -> Date:
    def find(here: Here, since: date) -> Dated:
        named = real_day(day, here.place).checked()
        years = range(since.year, since.year + YEARS_SEARCHED)
        for found in named.dates_in(years, here.place):
            if found >= since:
                return Dated(found)
        raise NeverHappens

    return find


_ONE_DAY = where(named_days.DAYS, lambda days: len(days) == 1).map(lambda days: days[0])
_OF_ANY_MONTH = where(_ONE_DAY, lambda day: not day.month)
IN_A_NEAR_MONTH = ahead("month") >> alt(
    seq(_OF_ANY_MONTH << maybe("of|in"), dates.NEAR_MONTH).combine(_in_month),
    seq(dates.NEAR_MONTH << maybe("on|,"), _OF_ANY_MONTH).combine(
        lambda month, day: _in_month(day, month)
    ),
)
# A feast, or a day such as "the first Monday in June". `dates.DATE` reads "1 June", with its year.
OF_THE_YEAR = alt(
    where(named_days.FEAST, lambda days: len(days) == 1).map(lambda days: days[0]),
    where(_ONE_DAY, lambda day: day.month and day.kind != "day"),
).map(_next)
