"""Facts: what the grammar makes of a phrase, and what a schedule is built from.

A fact is a name and a value. "Every 2 weeks on friday" gives `("repeats", True)`,
`("interval", (2, "week"))` and `("weekdays", {4})`. Each clause's parser gives a list of them.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from parsy import Parser, seq, success

from recurring.i18n import N_, _
from recurring.schedule.errors import ScheduleError

T = TypeVar("T")
Fact = tuple[str, Any]
# The facts that say on which days a phrase repeats.
DAY_FACTS = frozenset({"days", "weekdays", "workdays"})


def fact(name: str, parser: Parser) -> Parser:
    """Returns a parser that gives the value of `parser` as one fact."""
    return parser.map(lambda value: [(name, value)])


def flag(name: str) -> Parser:
    """Returns a parser that takes no words, and gives a fact that is simply true."""
    return success([(name, True)])


def refusal(parser: Parser, message: str) -> Parser:
    """Returns a parser for words that are recognised only to be refused, with this message.

    The message is marked with `N_`, and is translated when it is raised.
    """
    return fact("refusal", parser.result(message))


def both(*parsers: Parser) -> Parser:
    """Returns a parser that matches each of `parsers` in turn, and gives all of their facts."""
    return seq(*parsers).map(flat)


def flat(lists: list[list[T]]) -> list[T]:
    return [item for items in lists for item in items]


REPEATS = flag("repeats")
NOTHING = success([])


# What a refusal calls each fact. A name stands alone after a colon, so no sentence inflects it.
_NAMES = {
    "interval": N_("the interval"),
    "date": N_("the date"),
    "days": N_("the days of the month"),
    "weekdays": N_("the days of the week"),
    "workdays": N_("the workdays"),
    "only": N_("the days of the week"),
    "times": N_("the time of day"),
    "window": N_("the range of hours"),
    "past": N_("the minutes past the hour"),
    "start": N_("the start"),
    "counted_from": N_("the day to count from"),
    "until": N_("the end"),
    "lasting": N_("the end"),
    "count": N_("the number of times"),
    "per": N_("the number of times"),
    "shift": N_("the move for holidays"),
    "that_day": N_("the date"),
    "first": N_("the first date"),
    "before_time": N_("the time to be done by"),
    "cycle": N_("the days on and off"),
    "weeks": N_("the weeks of the year"),
    "wraps_from": N_("the days of the week"),
    "due_within": N_("the range of days"),
    "between": N_("the range of days"),
    "of": N_("“of the month”"),
    "months": N_("the months"),
    "moved": N_("the number of days before or after"),
    "year": N_("the year"),
    "flexible": N_("the rough interval"),
    "last_done": N_("when it was last done"),
    "zone": N_("the time zone"),
    "offset": N_("the offset from UTC (name a zone, such as Europe/Berlin)"),
}
# Facts that may be left unused, since they add nothing to what the other words say.
_IDLE = {
    "and",
    "repeats",
    "exclusive",  # A lone "only".
    "just_once",
    "endless",
    "needs_a_date",  # "First thing" is a time only on a day.
    "no_every",  # It repeats only by implication, as in "Tuesday at 4pm until May".
    "instead_of",  # The "not Thursday" of "Friday, not Thursday".
    "bare_count",  # "3 times", with no "for" before it.
    "loose_exception",  # "Except the first", with no "of the month" after it.
    "wraps_from",  # The Friday of "fri-mon". It matters only if some weeks are left out.
    "once_in_each",  # "Every June", as against "in June".
}


def _name_of(fact_name: str) -> str:
    if fact_name in _NAMES:
        return _(_NAMES[fact_name])
    return _("the days to skip")


class Facts:
    """The facts parsed from a phrase.

    `all` and `one` take facts, which removes them. `require_used` then rejects the phrase if a
    meaningful fact is left over.
    """

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._left = list(facts)

    def __contains__(self, name: str) -> bool:
        return any(each == name for each, _value in self._left)

    def add(self, name: str, value: Any) -> None:
        self._left.append((name, value))

    def peek(self, name: str) -> Any:
        """Returns the first value with this name, or None, and leaves it to be taken."""
        for each, value in self._left:
            if each == name:
                return value
        return None

    def all(self, name: str) -> list[Any]:
        """Takes every fact with this name, and returns their values."""
        found = [value for each, value in self._left if each == name]
        self._left = [fact for fact in self._left if fact[0] != name]
        return found

    def one(self, name: str) -> Any:
        """Takes the fact with this name, and returns its value, or None.

        Raises ScheduleError if the phrase gave two different values.
        """
        found = self.all(name)
        if any(value != found[0] for value in found):
            raise ScheduleError(
                _(
                    "One part is given twice: {part}. Keep one, or make a schedule for each.",
                    part=_name_of(name),
                )
            )
        return found[0] if found else None

    def require_used(self) -> None:
        """Raises ScheduleError if a fact that means something has not been taken."""
        for name, _value in self._left:
            if name not in _IDLE:
                raise ScheduleError(
                    _(
                        "One part does not fit with the rest: {part}. "
                        "Leave it out, or give it a schedule of its own.",
                        part=_name_of(name),
                    )
                )
