"""Facts: what the grammar makes of a phrase, and what a schedule is built from.

A fact is a name and a value. "Every 2 weeks on friday" gives `("repeats", True)`,
`("interval", (2, "week"))` and `("weekdays", {4})`. Each clause's parser gives a list of them.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from parsy import Parser, seq, success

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
    """Returns a parser for words that are recognised only to be refused, with this message."""
    return fact("refusal", parser.result(message))


def both(*parsers: Parser) -> Parser:
    """Returns a parser that matches each of `parsers` in turn, and gives all of their facts."""
    return seq(*parsers).map(flat)


def flat(lists: list[list[T]]) -> list[T]:
    return [item for items in lists for item in items]


REPEATS = flag("repeats")
NOTHING = success([])


# The words for each fact in error messages.
_NAMES = {
    "interval": "an interval",
    "date": "a date",
    "days": "days of the month",
    "weekdays": "days of the week",
    "workdays": "workdays",
    "only": "days of the week",
    "times": "a time of day",
    "window": "a stretch of the day",
    "past": "minutes past the hour",
    "start": "a start",
    "counted_from": "a day to count from",
    "until": "an end",
    "lasting": "an end",
    "count": "a number of times",
    "per": "a number of times",
    "shift": "a move for holidays",
    "that_day": "a date",
    "first": "a first date",
    "before_time": "a time to be done before",
    "cycle": "days on and off",
    "weeks": "weeks of the year",
    "wraps_from": "days of the week",
    "due_within": "a range of days",
    "between": "a range of days",
    "of": "“of the month”",
    "months": "months",
    "moved": "a number of days before or after",
    "year": "a year",
    "flexible": "a rough interval",
    "last_done": "when it was last done",
    "zone": "a time zone",
    "offset": "an offset from UTC (name a zone, such as Europe/Berlin)",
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


class Facts:
    """The facts parsed from a phrase.

    `all` and `one` take facts, which removes them. `require_used` then rejects the phrase if a
    meaningful fact is left over.
    """

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._left = list(facts)

    def __contains__(self, name: str) -> bool:
        return any(each == name for each, _ in self._left)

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
                f"That gives {_NAMES[name]} twice. Keep one, or make a task for each."
            )
        return found[0] if found else None

    def require_used(self) -> None:
        """Raises ScheduleError if a fact that means something has not been taken."""
        for name, _ in self._left:
            if name not in _IDLE:
                raise ScheduleError(
                    f"That also gives {_NAMES.get(name, 'an exception')}, which does not fit with "
                    "the rest. Leave it out, or make a task for each."
                )
