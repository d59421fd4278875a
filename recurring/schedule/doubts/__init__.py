"""A second opinion on how a quick-add line was read.

The grammar can only be wrong in ways that it does not know of. So this package imports none of it,
and has its own words. It is told the line, which parts of it were taken, and the dates that came
out, and it says why a person should look before that is saved.
"""

from recurring.i18n import _
from recurring.schedule.doubts.left_over import (
    gives_a_day,
    left_in_the_title,
    may_be_the_title,
    not_in_the_schedule,
    words_of_time,
)
from recurring.schedule.doubts.mismatch import mismatch
from recurring.schedule.doubts.result import Result
from recurring.schedule.doubts.wording import ENGLISH

__all__ = [
    "Result",
    "doubt_about",
    "doubt_about_plain",
    "doubt_about_words",
    "gives_a_day",
    "may_be_the_title",
]


def doubt_about(result: Result) -> str:
    """Returns why a schedule may not be what its line meant, or "" if nothing suggests that."""
    return (
        left_in_the_title(result)
        or ENGLISH.doubt_about(result.line, result.taken, result.phrase)
        or mismatch(result)
    )


def doubt_about_plain(line: str) -> str:
    """Returns why a line in which no schedule was found may have had one, or ""."""
    found = words_of_time(line)
    return found and doubt_about_words(found, has_a_schedule=False)


def doubt_about_words(words: str, has_a_schedule: bool) -> str:
    """Returns the doubt about words of time that are left in a line's title."""
    if has_a_schedule:
        return not_in_the_schedule(words)
    return _("“{words}” stays in the title.", words=words)
