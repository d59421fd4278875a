"""“Before”, “after” and “by” beside a day that repeats."""

from parsy import Parser, Result, alt, peek, seq, success

from recurring.schedule.english import dates
from recurring.schedule.english.basics import AMOUNT, EVERY, UNIT, maybe, say, vocabulary
from recurring.schedule.english.bound_clauses import EDGE_DATE, Edge
from recurring.schedule.english.facts import DAY_FACTS, Fact, both, fact
from recurring.schedule.english.how_often import HOW_OFTEN, WHICH_DAYS
from recurring.schedule.english.times import CLEAR, CLOCK, as_a_deadline
from recurring.schedule.english.tokens import Token

_SIDE = vocabulary({"before|prior to|ahead of": -1, "after": 1})
_TWO_DAYS: list[Fact] = [
    (
        "refusal",
        "One day cannot be counted from another. Write it like “2 workdays before every 25th”, "
        "“every 25th or the workday before” or “every monday due within 3 days”.",
    )
]
_NAMED_DAYS = WHICH_DAYS | (peek(EVERY) >> HOW_OFTEN)


def _bare(word: str, side: int, bound: str) -> Parser:
    """With no amount, the word may also give a start or an end. The longer reading wins."""
    as_edge = EDGE_DATE.map(lambda day: Edge(dates.days_from(side, day), []))

    def match(tokens: list[Token], index: int) -> Result:
        edge, days = as_edge(tokens, index), _NAMED_DAYS(tokens, index)
        if not days.status or (edge.status and edge.index > days.index):
            return Result.failure(index, "")
        moved = [("moved", (side, "day")), *days.value]
        if edge.status and edge.index == days.index:
            return Result.success(days.index, [("either", ([(bound, edge.value)], moved))])
        return Result.success(days.index, moved)

    return say(word) >> Parser(match)


OFFSET = alt(
    fact(
        "moved",
        seq(
            AMOUNT | (maybe("on") >> say("the") >> UNIT) | say("day").result((1, "day")), _SIDE
        ).combine(lambda amount, side: (side * amount[0], amount[1])),
    ),
    _bare("before", -1, "until"),
    _bare("after", 1, "start"),
)
BY = say("by|due by|due on|due|no later than") >> alt(
    fact("times", CLEAR.map(lambda said: [as_a_deadline(said)])),
    both(success([("deadline", True)]), _NAMED_DAYS),
    fact("times", CLOCK.map(lambda said: [as_a_deadline(said)])),
)


def settle_offsets(said: list[Fact]) -> list[Fact]:
    """Decides whether a bare “before” or “after” is an offset or a bound.

    “Every month before the 15th” is on the 14th. “Every Monday before 15 May” ends then.
    """
    has_days = any(name in DAY_FACTS for name, _ in said)
    units = {value[1] for name, value in said if name == "interval"}
    settled = []
    for name, value in said:
        if name != "either":
            settled.append((name, value))
            continue
        as_bound, as_offset = value
        days = dict(as_offset).get("days")
        period = "week" if not days else "year" if days[0].month else "month"
        if has_days and period == "month":
            return _TWO_DAYS
        settled += as_offset if units == {period} and not has_days else as_bound
    names = [name for name, _ in settled]
    for index, name in enumerate(names):
        if (
            name in ("moved", "deadline")
            and DAY_FACTS & {*names[:index]}
            and DAY_FACTS & {*names[index:]}
        ):
            return _TWO_DAYS
    return [each for each in settled if each[0] != "deadline"]
