"""Reads `at least every 3 days`, which only a monitor can have.

It is no part of the main grammar, in which "at least once a week" is a to-do's "every week".
"""

import re

from parsy import ParseError, alt

from recurring.i18n import _
from recurring.schedule.english.grammar.basics import EVERY, maybe, say
from recurring.schedule.english.grammar.how_often import ADVERB, INTERVAL
from recurring.schedule.english.grammar.tokens import tokenize
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.since_ping import MINUTES_IN, SincePing
from recurring.schedule.languages import table_for
from recurring.schedule.languages.gloss import Gloss
from recurring.schedule.schedule import Schedule

# A month and a year are taken at their longest, so that a job that keeps to them is never late.
_MINUTES_IN = MINUTES_IN | {"month": 31 * MINUTES_IN["day"], "year": 366 * MINUTES_IN["day"]}
_LONGEST = 999 * MINUTES_IN["day"]
_HOW_OFTEN = alt(
    maybe("once") >> EVERY >> INTERVAL,
    say("once") >> maybe("per|in") >> INTERVAL,
    maybe("once") >> ADVERB,
)
_PHRASE = alt(say("at least") >> _HOW_OFTEN, _HOW_OFTEN << maybe(",") << say("at least"))


def read_since_ping(text: str) -> Schedule | None:
    """Returns the schedule that counts from the last ping, or None for any other phrase."""
    table = table_for()
    if table and "least" not in text.lower():
        text = Gloss(text, table).english
    if "least" not in text.lower():
        return None
    try:
        count, unit = _PHRASE.parse(tokenize(text))
    except ParseError:
        if re.match(r"\s*at\s+least\s+every\b", text, re.IGNORECASE):
            raise _unfit() from None
        return None
    if unit not in _MINUTES_IN:
        raise _unfit()
    minutes = count * _MINUTES_IN[unit]
    if not 1 <= minutes <= _LONGEST:
        raise ScheduleError(_("The time between pings can be from a minute to 999 days."))
    return Schedule(SincePing(minutes))


def _unfit() -> ScheduleError:
    return ScheduleError(
        _(
            "“At least every” takes only a length of time, as in “at least every 3 days”. "
            "For set days or times, leave out “at least”."
        )
    )
