"""Days of the month that narrow others, as in "on odd days, only on the 2nd Friday"."""

from recurring.i18n import N_
from recurring.schedule.english.grammar.facts import Fact
from recurring.schedule.month_day import MonthDay
from recurring.schedule.words import WEEKDAYS

_CANNOT = N_(
    "Those days cannot be narrowed with “only”. "
    "Write it like “every month on the 13th, only on friday”."
)


def settle_only(said: list[Fact]) -> list[Fact]:
    """Returns the facts, with the days on both sides of an "only" as the days that they share."""
    names = [name for name, _ in said]
    if "exclusive" not in names:
        return said
    only = names.index("exclusive")
    wide = [day for name, days in said[:only] if name == "days" for day in days]
    narrow = [day for name, days in said[only:] if name == "days" for day in days]
    if not (wide and narrow):
        return said

    shared = _dates_of(wide) & _dates_of(narrow)
    weekdays = {day.kind for day in wide + narrow} - {"day"}
    if not shared or len(weekdays) > 1:
        return [("refusal", _CANNOT)]
    return [
        *(each for each in said if each[0] != "days"),
        ("days", [MonthDay(number) for number in sorted(shared)]),
        *(("only", frozenset([WEEKDAYS.index(name)])) for name in weekdays),
    ]


def _dates_of(days: list[MonthDay]) -> set[int]:
    """Returns the dates that days of one kind can have, or none if that depends on the month."""
    kind = days[0].kind
    if any(day != MonthDay(day.nth, kind) or day.nth < 0 for day in days):
        return set()
    if kind == "day":
        return {day.nth for day in days}
    if kind in WEEKDAYS:
        return {7 * day.nth - back for day in days for back in range(7)} & set(range(32))
    return set()
