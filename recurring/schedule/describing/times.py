"""Times of day in a description."""

from collections.abc import Sequence
from datetime import time
from typing import NamedTuple

from recurring.i18n import ngettext, pgettext, reader
from recurring.i18n.dates import clock_time, time_in_sentence
from recurring.i18n.durations import every
from recurring.schedule.describing.lists import all_of, numbers
from recurring.schedule.words import even_step, span_of_minutes


class Times(NamedTuple):
    """The words for some times of day, with what decides how they join the words for days."""

    words: str
    is_interval: bool = False
    """Whether they say how often, as "every hour" does, and so need a comma before them."""
    implies_daily: bool = False
    """Whether "every day" would add nothing to them."""

    def after(self, days: str, is_clause: bool = False) -> str:
        """Returns them after the words for their days. A clause is closed by a comma."""
        if self.is_interval or is_clause:
            return f"{days}, {self.words}"
        # Translators: As in "every Tuesday at 19:00".
        return pgettext("schedule", "{days} {times}", days=days, times=self.words)


def at(*times: time) -> Times:
    """Returns the times in words that the grammar reads back."""
    step = even_step(times)
    if not step:
        # Translators: Each time is as in the message "{time_of_day}".
        return Times(pgettext("schedule", "at {times}", times=all_of(map(time_in_sentence, times))))
    words = pgettext(
        "times of day",
        "{every} from {first} to {last}",
        every=every(*span_of_minutes(step)),
        first=time_in_sentence(times[0]),
        last=time_in_sentence(times[-1]),
    )
    return Times(words, is_interval=True, implies_daily=True)


def shortest(times: Sequence[time]) -> Times:
    """Returns the times in the shortest words for a person. The grammar may not read them back."""
    step = even_step(times)
    fills_the_day = step and len(times) * step == 24 * 60 and times[0] == time()
    if step and step <= 60 and fills_the_day:
        return Times(every(*span_of_minutes(step)), is_interval=True, implies_daily=True)
    hours = {each.hour for each in times}
    minutes = {each.minute for each in times}
    has_same_minutes_each_hour = len(times) == len(hours) * len(minutes)
    if step or len(times) <= 8 or not has_same_minutes_each_hour:
        return at(*times)
    past = numbers(minutes, _minute_name)
    if len(hours) == 24:
        words = ngettext(
            "at {minutes} past every hour",
            "at {minutes} past every hour",
            len(minutes),
            minutes=past,
        )
        return Times(words, implies_daily=True)
    words = ngettext(
        "at {minutes} past the hours {hours}",
        "at {minutes} past the hours {hours}",
        len(minutes),
        minutes=past,
        hours=numbers(hours, _hour_name),
    )
    return Times(words)


def _minute_name(minute: int) -> str:
    # Translators: As in "at :05 and :20 past every hour".
    return pgettext("minute of the hour", ":{minute}", minute=f"{minute:02}")


def _hour_name(hour: int) -> str:
    if reader().clock == 24:
        return str(hour)
    return clock_time(time(hour))
