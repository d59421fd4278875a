"""Words whose meaning depends on the country, such as "Thanksgiving".

The grammar does not know the place, so it returns placeholders ("stand-ins") that `settled_for`
later replaces. The canonical text then names the actual day, and so means the same wherever it is
parsed again.
"""

from typing import NamedTuple

from recurring.schedule.country_days import COUNTRY_DAYS, country_day
from recurring.schedule.english.grammar.facts import Fact
from recurring.schedule.month_day import MOVING, MonthDay
from recurring.schedule.place import Place

STAND_INS = {name: MonthDay(0, name, month=MOVING) for name in COUNTRY_DAYS}


class EdgeOfWeek(NamedTuple):
    """Stands in for the first or the last day of the working week."""

    is_first: bool

    def weekday(self, weekend: frozenset[int]) -> int:
        """Returns the day that it is, in a country with this weekend."""
        week = [(max(weekend) + 1 + n) % 7 for n in range(7)]
        working_week = [day for day in week if day not in weekend]
        return working_week[0] if self.is_first else working_week[-1]


def settled_for(said: list[Fact], place: Place, year: int) -> list[Fact]:
    """Returns the facts, with each stand-in replaced by the day that it means in this place."""
    settled = []
    for name, value in said:
        if isinstance(value, EdgeOfWeek):
            value = frozenset([value.weekday(place.weekend(year))])
        elif name in ("days", "except_days"):
            value = [real_day(day, place) for day in value]
        settled.append((name, value))
    return settled


def real_day(day: MonthDay, place: Place) -> MonthDay:
    if day.kind in STAND_INS:
        return country_day(day.kind, place)
    return day
