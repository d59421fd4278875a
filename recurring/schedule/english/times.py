"""Times of day."""

from collections.abc import Sequence
from datetime import time
from typing import NamedTuple

from parsy import alt, peek, seq

from recurring.schedule.english.basics import (
    AND,
    MERIDIEM,
    MONTH,
    NUMBER_WORD,
    UNIT,
    maybe,
    say,
    several,
    token,
    unless,
    vocabulary,
    where,
)
from recurring.schedule.errors import ScheduleError

PARTS = {"morning": 9, "afternoon": 12, "evening": 19, "night": 22}


class Said(NamedTuple):
    """A time as it was said, which may yet prove impossible or ambiguous."""

    hour: int | None = None
    minute: int = 0
    meridiem: str | None = None
    part: str | None = None
    padded: bool = False
    bare: bool = False
    """It was only a number."""
    earlier_by: int = 0
    """Minutes, for "quarter to"."""


def _digits(text: str) -> Said:
    if text.isdigit() and len(text) > 2:
        text = f"{text[:-2]}:{text[-2:]}"
    hour, minute, second = [*text.replace("h", ":").replace(".", ":").split(":"), "0", "0"][:3]
    if int(second):
        raise ScheduleError(f"Times are to the minute, so “{text}” cannot have seconds.")
    return Said(int(hour), int(minute), padded=text.startswith("0"), bare=text.isdigit())


def _with(said: Said, meridiem: str | None) -> Said:
    return said._replace(meridiem=meridiem, bare=said.bare and not meridiem)


PART = vocabulary({f"{part}|{part}s": part for part in PARTS})
_IN_THE_PART = say("in the|at|this") >> PART
_MIDNIGHT = Said(12, 0, "am")
_NAMED = maybe("12") >> vocabulary(
    {"noon|midday|mid day": Said(12, 0, "pm"), "midnight": _MIDNIGHT}
)
_COLON = token("clock", _digits)
_DOTTED = where(token("decimal"), lambda text: len(text) < 6 and text[-3] == ".").map(_digits)
_HOUR = where(token("number"), lambda text: len(text) <= 4).map(_digits) | seq(
    NUMBER_WORD, where(NUMBER_WORD, lambda minute: minute >= 10).optional(0)
).combine(Said)
_OCLOCK = say("o'clock|oclock|h|hrs")
_PAST = seq(
    vocabulary(
        {
            "half past": (30, 0),
            "quarter past|a quarter past": (15, 0),
            "quarter to|a quarter to": (0, 15),
        }
    ),
    _NAMED | seq(where(_HOUR, lambda said: not said.minute), MERIDIEM.optional()).combine(_with),
).combine(lambda by, said: said._replace(minute=by[0], earlier_by=by[1]))

# A time that could be nothing else, even with no "at" before it.
CLEAR = alt(
    _NAMED,
    _PAST,
    seq(_COLON, MERIDIEM.optional()).combine(_with) << maybe("h|hrs"),
    seq((_DOTTED | _HOUR) << _OCLOCK.optional(), MERIDIEM).combine(_with),
    _HOUR << say("o'clock|oclock"),
)
_BARE = ((_DOTTED | _HOUR) << _OCLOCK.optional()) << unless(UNIT | say("times|time|x|past"))
CLOCK = CLEAR | _BARE
# In "at 9, 15 March" the 15 is a date.
_FURTHER = AND >> maybe("at") >> (CLEAR | (_BARE << unless(MONTH)))


def _clocks(first: Said, rest: list[Said], part: str | None) -> list[Said]:
    return [said._replace(part=part) for said in (first, *rest)]


_CLOCKS = seq(
    (say("at") >> CLOCK) | CLEAR | (_BARE << peek(_IN_THE_PART)),
    _FURTHER.many(),
    _IN_THE_PART.optional(),
).combine(_clocks)
_PART_AT = seq(maybe("in the|at|this") >> PART, _CLOCKS.optional([Said()])).combine(
    lambda part, clocks: [said._replace(part=said.part or part) for said in clocks]
)
TIMES = several(_CLOCKS | _PART_AT).map(lambda lists: [said for each in lists for said in each])


def as_a_deadline(said: Said) -> Said:
    """By Friday midnight, or until then, is the end of Friday."""
    return Said(23, 59) if said == _MIDNIGHT else said


def merged(lists: Sequence[list[Said]]) -> list[Said]:
    """ "Every evening on weekdays at 6" says one time in two places. No other repeat is clear."""
    parts = [each[0].part for each in lists if len(each) == 1 and each[0].hour is None]
    clocks = [each for each in lists if all(said.hour is not None for said in each)]
    if len(lists) == 2 and parts and clocks:
        return [said._replace(part=said.part or parts[0]) for said in clocks[0]]
    if len(lists) > 1:
        raise ScheduleError(
            "That gives the time twice. List times together, as in “at 7am and 7pm”."
        )
    return lists[0] if lists else []


def times_meant(saids: Sequence[Said]) -> tuple[time, ...]:
    return tuple(sorted(set(map(time_meant, saids))))


def time_meant(said: Said) -> time:
    if said.hour is None:
        return time(PARTS[str(said.part)])
    hour, shown = said.hour, f"{said.hour}:{said.minute:02}" if said.minute else str(said.hour)
    if hour > 23 or said.minute > 59 or (said.meridiem and not 1 <= hour <= 12):
        written = f"{hour}:{said.minute:02}{said.meridiem or ''}"
        raise ScheduleError(f"There is no such time as “{written}”. Write it like 7:30pm or 19:30.")
    if said.meridiem:
        hour = hour % 12 + (12 if said.meridiem == "pm" else 0)
    elif said.part and not said.padded and 1 <= hour <= 12:
        small_hours = said.part == "night" and hour % 12 < 5
        hour = hour % 12 + (0 if said.part == "morning" or small_hours else 12)
    elif 1 <= hour <= 6 and not said.padded:
        raise ScheduleError(
            f"“{shown}” could be morning or afternoon. Write {shown}am or {shown}pm."
        )
    if said.part and (hour < 12) != (said.part == "morning"):
        raise ScheduleError(
            f"“{said.part}” and {hour:02}:{said.minute:02} leave the time or the day unclear. "
            "Write it like “saturday at 1am”."
        )
    if hour == 0 and said.earlier_by:
        raise ScheduleError("That could be on either day. Write 23:45.")
    return time(*divmod(hour * 60 + said.minute - said.earlier_by, 60))
