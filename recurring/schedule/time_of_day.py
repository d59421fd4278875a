"""Reads a time of day that is typed by itself, as in a form's box."""

from datetime import time

from parsy import ParseError

from recurring.i18n import _, reader
from recurring.i18n.dates import clock_time
from recurring.schedule.english.grammar.basics import maybe
from recurring.schedule.english.grammar.times import CLOCK, Said, time_meant
from recurring.schedule.english.grammar.tokens import tokenize
from recurring.schedule.errors import ScheduleError

_LONGEST = 40
_TIME = maybe("at") >> CLOCK


def read_time(text: str) -> time:
    """Returns the time that "8pm", "8.30", "noon" or "20:00" means on the reader's clock.

    Raises ScheduleError if it is no time, or if it could be either half of the day.
    """
    if len(text) > _LONGEST:
        raise _not_a_time()
    try:
        said: Said = _TIME.parse(tokenize(text))
        # An hour with no AM or PM is taken as it stands, and checked below.
        meant = time_meant(said._replace(padded=True))
    except (ParseError, ScheduleError):
        raise _not_a_time() from None
    is_plain = said.meridiem or said.padded or not 1 <= (said.hour or 0) <= 12
    if is_plain or reader().clock == 24:
        return meant
    morning = meant.replace(hour=meant.hour % 12)
    afternoon = morning.replace(hour=morning.hour + 12)
    question = _(
        "Is that {morning} or {afternoon}? Add AM or PM.",
        morning=clock_time(morning),
        afternoon=clock_time(afternoon),
    )
    raise ScheduleError(question)


def _not_a_time() -> ScheduleError:
    return ScheduleError(_("The time must look like {example}.", example=clock_time(time(7, 30))))
