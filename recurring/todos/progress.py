"""How far a quota's period has got, as its to-do shows it."""

from datetime import date
from typing import NamedTuple

from recurring.i18n import _


class QuotaProgress(NamedTuple):
    """The visits done and asked for in one period. `Todo.progress` stores it as text."""

    done: int
    of: int
    unit: str
    """The kind of period: "week" or "month"."""
    first: date
    last: date

    @classmethod
    def read(cls, text: str | None) -> "QuotaProgress | None":
        """Returns the progress that `text` stores. Raises ValueError for any other text."""
        if text is None:
            return None
        done, of, unit, first, last = text.split()
        return cls(int(done), int(of), unit, date.fromisoformat(first), date.fromisoformat(last))

    @property
    def text(self) -> str:
        return " ".join(map(str, self))


def progress_in_words(text: str | None, today: date) -> str:
    """Returns stored progress as "1 of 3 this week", or nothing if its period is over."""
    progress = QuotaProgress.read(text)
    if progress is None or progress.last < today:
        return ""
    has_begun = progress.first <= today
    if progress.unit == "week" and has_begun:
        return _("{done} of {wanted} this week", done=progress.done, wanted=progress.of)
    if progress.unit == "week":
        return _("{done} of {wanted} that week", done=progress.done, wanted=progress.of)
    if has_begun:
        return _("{done} of {wanted} this month", done=progress.done, wanted=progress.of)
    return _("{done} of {wanted} that month", done=progress.done, wanted=progress.of)
