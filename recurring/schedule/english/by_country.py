"""Words whose meaning depends on the country.

The grammar knows no place, so it leaves stand-ins, which are settled as a phrase is read. The
canonical text then names the day itself, and so keeps its meaning wherever it is read again.
"""

from typing import Any, NamedTuple

from recurring.schedule.country_days import COUNTRY_DAYS, country_day
from recurring.schedule.english.facts import Fact
from recurring.schedule.month_day import MOVING, MonthDay
from recurring.schedule.place import Place

STAND_INS = {name: MonthDay(0, name, month=MOVING) for name in COUNTRY_DAYS}


class EdgeOfWeek(NamedTuple):
    """Stands in for the first or the last day of the working week."""

    is_first: bool

    def weekday(self, weekend: frozenset[int]) -> int:
        week = ((max(weekend) + 1 + n) % 7 for n in range(7))
        return [day for day in week if day not in weekend][0 if self.is_first else -1]


def settled_for(said: list[Fact], place: Place, year: int) -> list[Fact]:
    def settled(name: str, value: Any) -> Any:
        if isinstance(value, EdgeOfWeek):
            return frozenset([value.weekday(place.weekend(year))])
        if name in ("days", "except_days"):
            return [country_day(n.kind, place) if n.kind in STAND_INS else n for n in value]
        return value

    return [(name, settled(name, value)) for name, value in said]
