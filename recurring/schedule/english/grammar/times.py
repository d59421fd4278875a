"""Times of day."""

from collections.abc import Sequence
from datetime import time
from itertools import cycle
from typing import Any, NamedTuple

from parsy import Parser, alt, peek, seq

from recurring.i18n import _
from recurring.i18n.dates import clock_time
from recurring.schedule.english.grammar.basics import (
    AND,
    MERIDIEM,
    MONTH,
    NOT_FIRST,
    NUMBER,
    NUMBER_WORD,
    OCCASIONS,
    UNIT,
    maybe,
    say,
    several,
    token,
    unless,
    vocabulary,
    where,
)
from recurring.schedule.english.grammar.choosing import one_of
from recurring.schedule.english.grammar.facts import flat
from recurring.schedule.errors import ScheduleError

# Each part of the day, with the hour that it means when no time is given.
PARTS = {"morning": 9, "afternoon": 12, "evening": 19, "night": 22}
# Other languages' afternoons do not begin at noon. Their tables choose one of these.
PARTS |= {"midafternoon": 15, "lateafternoon": 16}


class Said(NamedTuple):
    """A time of day as typed, not yet validated. `time_meant` converts it to a `time`."""

    hour: int | None = None
    minute: int = 0
    meridiem: str | None = None
    part: str | None = None
    """One of `PARTS`."""
    padded: bool = False
    """Whether it began with a zero, as only a time on the 24-hour clock does."""
    bare: bool = False
    """Whether it was only a number."""
    earlier_by: int = 0
    """The minutes to take off, for "quarter to"."""


def _digits(text: str) -> Said:
    """Reads a time in figures: 7, 730, 7:30, 7.30, 7h30 or 07:30:00."""
    if text.isdigit() and len(text) > 2:
        text = f"{text[:-2]}:{text[-2:]}"
    numbers = [int(part) for part in text.replace("h", ":").replace(".", ":").split(":")]
    while len(numbers) < 3:
        numbers.append(0)
    hour, minute, second = numbers
    if second:
        raise ScheduleError(_("Leave the seconds out of “{time}”.", time=text))
    return Said(hour, minute, padded=text.startswith("0"), bare=text.isdigit())


def _with_meridiem(said: Said, meridiem: str | None) -> Said:
    return said._replace(meridiem=meridiem, bare=said.bare and not meridiem)


_SHORT_PART = vocabulary(
    {"morn": "morning", "arvo|aft": "afternoon", "eve": "evening", "nite": "night"}
)
PART = alt(
    vocabulary({f"{part}|{part}s": part for part in PARTS} | {"lunchtime|lunchtimes": "afternoon"}),
    NOT_FIRST >> _SHORT_PART,
)
_IN_THE_PART = say("in the|at|this|in") >> PART
_MIDNIGHT = Said(12, 0, "am")
_NAMED = maybe("12") >> vocabulary(
    {"noon|midday|mid day": Said(12, 0, "pm"), "midnight": _MIDNIGHT}
)
_COLON = token("clock", _digits)
_DOTTED = where(token("decimal"), lambda text: len(text) < 6 and text[-3] == ".").map(_digits)
_MINUTE_IN_WORDS = alt(
    where(NUMBER_WORD, lambda minute: minute >= 10),
    say("oh|o") >> where(NUMBER_WORD, lambda minute: minute < 10),
)
# "7", "730", "seven" or "seven thirty".
_HOUR = alt(
    where(token("number"), lambda text: len(text) <= 4).map(_digits),
    seq(NUMBER_WORD, (maybe("-") >> _MINUTE_IN_WORDS).optional(0)).combine(Said),
)
_OCLOCK = say("o'clock|oclock|o clock")
_HOURS = _OCLOCK | say("h|hrs")
_MINUTES = say("minutes|minute|mins|min")
# Each gives the minutes past the hour, and the minutes before it.
_FRACTION = alt(
    say("half past|half").result((30, 0)),
    maybe("a") >> say("quarter past|quarter after").result((15, 0)),
    maybe("a") >> say("quarter to|quarter till|quarter til|quarter before").result((0, 15)),
    where(NUMBER, lambda n: 0 < n < 30).map(lambda n: (n, 0)) << _MINUTES.optional() << say("past"),
)
# "At ten to six". With no "at", or as "at 10 to 6", that is a stretch of the day.
_MINUTES_TO = alt(
    where(NUMBER_WORD, lambda n: n in (5, 10, 20, 25)),
    where(NUMBER, lambda n: 0 < n < 30) << _MINUTES,
    where(NUMBER, lambda n: n == 25),
).map(lambda n: (0, n)) << say("to")
_WHOLE_HOUR = alt(
    _NAMED,
    seq(where(_HOUR, lambda said: not said.minute), MERIDIEM.optional()).combine(_with_meridiem),
)


def _with_fraction(fraction: tuple[int, int], hour: Said) -> Said:
    past, before = fraction
    return hour._replace(minute=past, earlier_by=before)


_PAST = seq(_FRACTION, _WHOLE_HOUR << unless(UNIT | MONTH)).combine(_with_fraction)
_TO_THE_HOUR = seq(_MINUTES_TO, _WHOLE_HOUR).combine(_with_fraction)
_FOUR_FIGURES = where(token("number"), lambda text: len(text) == 4 and text < "2400")

# A time that could be nothing else, even with no "at" before it.
CLEAR = one_of(
    _NAMED,
    _PAST,
    seq(_COLON, MERIDIEM.optional()).combine(_with_meridiem) << maybe("h|hrs"),
    seq((_DOTTED | _HOUR) << _HOURS.optional(), MERIDIEM).combine(_with_meridiem),
    _HOUR << _OCLOCK,
)
# "18.30", "0730" or "1830 hrs": a time when it follows a day, and otherwise a price or a label.
AFTER_A_DAY = alt(
    _DOTTED << maybe("h|hrs") << unless(UNIT),
    (_FOUR_FIGURES << say("h|hrs|hours")).map(_digits),
    where(_FOUR_FIGURES, lambda text: text[0] == "0").map(_digits),
).map(lambda said: [said])
_BARE = ((_DOTTED | _HOUR) << _HOURS.optional()) << unless(UNIT | say("times|time|x|past"))
CLOCK = CLEAR | _BARE
# In "at 9, 15 March" the 15 is a date.
_FURTHER = alt(
    AND >> maybe("again|then") >> maybe("at") >> (CLEAR | (_BARE << unless(MONTH | OCCASIONS))),
    CLEAR,
)
_AT = say("at|at about|at around|at approx|at approximately|at exactly")


def _clocks(first: Said, rest: list[Said], part: str | None) -> list[Said]:
    return [said._replace(part=part) for said in (first, *rest)]


_CLOCKS = seq(
    alt(
        _AT >> (_TO_THE_HOUR | CLOCK),
        (NOT_FIRST >> say("about") | maybe("around|approx")) >> CLEAR,
        _BARE << peek(_IN_THE_PART | say("tonight|ish|- ish")),
    ),
    _FURTHER.many() << maybe("sharp|ish|- ish|on the dot|exactly"),
    _IN_THE_PART.optional(),
).combine(_clocks)


def _in_part(part: str | None, clocks: list[Said]) -> list[Said]:
    """Returns the times, each in this part of the day unless it names its own."""
    return [said._replace(part=said.part or part) for said in clocks]


# "In the evening", or "evenings at 7".
_PART_AT = seq(maybe("in the|at|this") >> PART, _CLOCKS.optional([Said()])).combine(_in_part)


def _clocks_fit_parts(said: list[Any]) -> bool:
    parts, clocks = said
    serves_all = len(clocks) == 1 and not clocks[0].meridiem and (clocks[0].hour or 0) <= 12
    return len(parts) > 1 and (serves_all or len(clocks) == len(parts))


def _one_in_each(parts: list[str], clocks: list[Said]) -> list[Said]:
    return [said._replace(part=part) for part, said in zip(parts, cycle(clocks))]


# "Morning and evening at 8", or "at 7 and 9".
_PARTS_AT = where(seq(several(PART), maybe(",") >> _CLOCKS), _clocks_fit_parts)
TIMES = several(one_of(_CLOCKS, _PARTS_AT.combine(_one_in_each), _PART_AT)).map(flat)
# The "pm" of "Friday pm".
HALF_OF_THE_DAY = NOT_FIRST >> vocabulary(
    {"am|in the am": [Said(part="morning")], "pm|in the pm": [Said(part="afternoon")]}
)
FIRST_THING = say("first thing|first thing in the morning").result([Said(part="morning")])
END_OF_DAY = maybe("by|at|before|due|due by") >> say(
    "eod|cob|end of day|end of the day|the end of the day|close of business|close of play"
)


def as_a_deadline(said: Said) -> Said:
    """Returns the time as "by" or "until" means it: Friday midnight is the end of Friday."""
    if said == _MIDNIGHT:
        return Said(23, 59)
    return said


def deadline(clock: Parser) -> Parser:
    """Returns a parser that gives the time of `clock` as a list of one deadline."""
    return clock.map(lambda said: [as_a_deadline(said)])


def merged(lists: Sequence[list[Said]]) -> list[Said]:
    """Merges the lists of times from different parts of a phrase into one list.

    A part of the day and a clock time combine, as in "every evening on weekdays at 6". Any other
    phrase with several lists raises ScheduleError.
    """
    lists = [each for index, each in enumerate(lists) if each not in lists[:index]]
    if not lists:
        return []
    if len(lists) == 1:
        return lists[0]
    parts = [each[0].part for each in lists if len(each) == 1 and each[0].hour is None]
    clocks = [each for each in lists if all(said.hour is not None for said in each)]
    if len(lists) == 2 and parts and clocks:
        return _in_part(parts[0], clocks[0])
    raise ScheduleError(
        _("That gives the time twice. List times together, as in “at 7am and 7pm”.")
    )


def times_meant(saids: Sequence[Said]) -> tuple[time, ...]:
    return tuple(sorted(set(map(time_meant, saids))))


def time_meant(said: Said) -> time:
    """Returns the time of day. Raises ScheduleError if it is impossible or ambiguous."""
    if said.hour == 12 and not said.meridiem:
        said = _noon_or_midnight(said)
    if said.hour is None:
        return time(PARTS[str(said.part)])
    if said.hour > 23 or said.minute > 59 or (said.meridiem and not 1 <= said.hour <= 12):
        written = f"{said.hour}:{said.minute:02}{said.meridiem or ''}"
        raise ScheduleError(
            _("There is no such time as “{time}”. Write it like 7:30pm or 19:30.", time=written)
        )
    hour = _on_24_hour_clock(said.hour, said)
    if said.part and (hour < 12) != (said.part == "morning"):
        at = clock_time(time(hour, said.minute))
        if said.part == "night" and hour < 6:
            raise ScheduleError(
                _(
                    "{time} at night could be on either of two days. "
                    "Write it like “saturday at 1am”.",
                    time=at,
                )
            )
        raise ScheduleError(
            _("{time} is not in that part of the day. Keep the one you mean.", time=at)
        )
    if hour == 0 and said.earlier_by:
        at = clock_time(time(23, 60 - said.earlier_by))
        raise ScheduleError(_("That could be on either of two days. Write {time}.", time=at))
    minutes = hour * 60 + said.minute - said.earlier_by
    return time(minutes // 60, minutes % 60)


def _noon_or_midnight(said: Said) -> Said:
    """Returns a time that names twelve o'clock, in the form that its part of the day gives it."""
    # "Quarter to twelve" is in the same half of the day as eleven is.
    if said.earlier_by and said.part in ("morning", "evening", "night"):
        return said._replace(hour=11, minute=60 - said.earlier_by, earlier_by=0)
    if said.part == "evening":
        return said._replace(part="night")
    return said


def _on_24_hour_clock(hour: int, said: Said) -> int:
    """Returns the hour from 0 to 23, going by whatever else was said with it."""
    in_the_morning = hour % 12
    in_the_afternoon = in_the_morning + 12
    if said.meridiem == "am":
        return in_the_morning
    if said.meridiem == "pm":
        return in_the_afternoon
    if said.padded or not 1 <= hour <= 12:
        return hour
    if said.part == "morning" or (said.part == "night" and in_the_morning < 5):
        return in_the_morning
    if said.part:
        return in_the_afternoon
    # A bare 7 to 12 is read as written. A bare 1 to 6 is refused, since it rarely means the night.
    if hour <= 6:
        shown = f"{hour}:{said.minute:02}" if said.minute else str(hour)
        raise ScheduleError(
            _("“{time}” could be morning or afternoon. Write {time}am or {time}pm.", time=shown)
        )
    return hour
