"""What the check is told of a reading."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

GAP = "¦"
"""Stands in a title where words were taken out of it."""


def with_gaps(line: str, taken: Sequence[tuple[int, int]]) -> str:
    """Returns a line with a `GAP` in place of each of some parts, which are in order."""
    for start, end in reversed(taken):
        line = f"{line[:start]} {GAP} {line[end:]}"
    return " ".join(line.split())


@dataclass(frozen=True)
class Result:
    """A line, and what it was read as, in plain values."""

    line: str
    taken: Sequence[tuple[int, int]]
    """The start and end of each part of the line that was read as its schedule, in order."""
    description: str
    """The schedule in English on the 24-hour clock, whoever reads it. The check looks in this."""
    shown: str
    """The description as the reader is shown it."""
    times: Sequence[datetime]
    """The first few occurrences, in local time."""
    now: datetime
    """The local time at which it was read."""
    repeats: bool
    ends: bool

    @cached_property
    def title(self) -> str:
        """Returns the words that were not taken, with a `GAP` for each part that was."""
        return with_gaps(self.line, self.taken)

    @cached_property
    def phrase(self) -> str:
        """Returns the words that were taken, in lower case."""
        parts = [self.line[start:end] for start, end in self.taken]
        return " ".join(" ".join(parts).lower().split())
