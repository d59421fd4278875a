"""How far a quota's period has got, as its to-do shows it."""

from datetime import date
from typing import NamedTuple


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
    which = "this" if progress.first <= today else "that"
    return f"{progress.done} of {progress.of} {which} {progress.unit}"
