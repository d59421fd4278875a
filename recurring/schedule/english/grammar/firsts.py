"""A first date that a repeat follows, as in "March 12 at 7pm, then every 4 weeks".

It gives the fact "first". That is a start on which the rule must also come.
"""

from parsy import alt, peek, seq

from recurring.schedule.english.grammar import dates, finding
from recurring.schedule.english.grammar.basics import ONE_WEEKDAY, ahead, maybe, say, unless, where
from recurring.schedule.english.grammar.bound_clauses import EDGE_DATE, Edge
from recurring.schedule.english.grammar.facts import DAY_FACTS, Fact, both, fact
from recurring.schedule.english.grammar.how_often import HOW_OFTEN
from recurring.schedule.english.grammar.times import PART, TIMES, Said

_TIMES = (maybe(",") >> TIMES).optional([])
_WHEN = alt(
    seq(EDGE_DATE, _TIMES).combine(Edge),
    say("tonight") >> _TIMES.map(lambda saids: Edge(dates.TODAY, _at_night(saids))),
    (peek(say("this") >> PART) >> TIMES).map(lambda saids: Edge(dates.TODAY, saids)),
    seq(TIMES, EDGE_DATE).combine(lambda saids, day: Edge(day, saids)),
)
_REPEAT = "repeat|repeats|repeating|repeated|recurring"
_THEN = say("then|after that|thereafter|afterwards|from then on") | peek(say(_REPEAT))
_JOINT = maybe(",|-|.") >> maybe("and")


def _at_night(saids: list[Said]) -> list[Said]:
    return [said._replace(part="night") for said in saids or [Said()]]


def _is_an_interval(said: list[Fact]) -> bool:
    """Returns whether the facts are an interval of less than a year, with no days."""
    found = dict(said)
    return "interval" in found and found["interval"][1] != "year" and not DAY_FACTS & found.keys()


_SAID_WITH_THEN = ahead(f"then|that|thereafter|afterwards|{_REPEAT}") >> both(
    fact("first", _WHEN) << _JOINT << _THEN << maybe("again"), HOW_OFTEN
)
# In "Friday, every 2 weeks" and "the 5th, monthly" the day is the rule's own.
_A_DAY_OF_THE_RULE = maybe("on") >> (ONE_WEEKDAY | dates.OF_ANY_MONTH) << unless(dates.CALENDAR)
_SAID_WITH_A_COMMA = ahead(",|and") >> both(
    unless(_A_DAY_OF_THE_RULE) >> fact("first", _WHEN) << say(",|and|, and"),
    where(HOW_OFTEN, _is_an_interval),
)
FIRST_AND_THEN = _SAID_WITH_THEN | _SAID_WITH_A_COMMA
# "Every 4 weeks, next one on 12 March".
NEXT_ONE = fact(
    "first",
    maybe("the|with the")
    >> say("first|next")
    >> (say("one|time|dose|payment|due|date") | peek(say("on|is")))
    >> maybe("is|is due|due|being|:")
    >> _WHEN,
)
AFTER_THAT = say("after that|thereafter|afterwards|from then on|from then").result([])


def settle_first(said: list[Fact]) -> list[Fact]:
    """Reads one date of the year as the first, if it repeats by less than a year.

    "March 12 every 4 weeks" begins on that day, but "every 2 hours on March 12" stays within it.
    """
    found = dict(said)
    if found.keys() & {"start", "first", "counted_from", "moved", "due_within"}:
        return said
    day = only_date(said)
    interval = found.get("interval", (1, "year"))
    if day is None or interval == (1, "day") or interval[1] in ("minute", "year"):
        return said
    others = [each for each in said if each[0] not in ("days", "year")]
    return [("first", Edge(day, [])), *others]


def only_date(said: list[Fact]) -> finding.Date | None:
    """Returns the date that the phrase's named days come to, if they are one such as "12 March"."""
    days = [day for name, value in said if name == "days" for day in value]
    if len(days) != 1:
        return None
    [day] = days
    if not day.month or day.kind != "day" or day.nth < 0 or day.or_last:
        return None
    return finding.on(day.nth, day.month, dict(said).get("year"))
