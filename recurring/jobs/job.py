"""What an action is given, and what it gives back."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from recurring.tasks.action import Action
from recurring.tasks.placeholders import fill
from recurring.wording import Phrase

OUTPUT_LIMIT = 64_000


class Outcome(NamedTuple):
    reason: str | None
    """None for success."""
    result: str
    """A phrase, or the system's words. Admins and the server's log get it, so it has no secret."""
    output: str = ""


@dataclass(frozen=True)
class Job:
    run_id: int
    task_id: int
    title: str
    action: Action = field(repr=False)
    signing_secret: str = field(repr=False)
    occurrence: datetime
    """In the automation's own zone."""
    date_format: str
    cut_off: Callable[[], Outcome | None]
    """Returns why the run must be given up, if it must."""
    began: float = field(default_factory=time.monotonic)

    def fill(self, text: str) -> str:
        return fill(text, self.occurrence.replace(tzinfo=None), self.date_format)

    @property
    def seconds_left(self) -> float:
        return float(self.began + self.action["timeout"] - time.monotonic())

    def must_end(self) -> Outcome | None:
        """Returns the outcome of a run that is out of time or cut off, or else None."""
        if self.seconds_left <= 0:
            return Outcome("timeout", Phrase("run.timeout", seconds=self.action["timeout"]))
        return self.cut_off()


class Output:
    """Keeps the start and the end of what it is given, since errors come last."""

    _HALF = OUTPUT_LIMIT // 2 - 50

    def __init__(self) -> None:
        self._start = b""
        self._end = b""
        self.size = 0

    def add(self, chunk: bytes) -> None:
        room = self._HALF - len(self._start)
        self._start += chunk[:room]
        self._end = (self._end + chunk[room:])[-self._HALF :]
        self.size += len(chunk)

    def text(self) -> str:
        cut = self.size - len(self._start) - len(self._end)
        gap = f"\n[{cut:,} bytes left out]\n".encode() if cut else b""
        return within_limit((self._start + gap + self._end).decode(errors="replace"))


def within_limit(text: str, then: str = "") -> str:
    """Returns as much of the text as a run can store, followed by `then`."""
    # PostgreSQL cannot store NUL, and a replacement mark is longer than the byte it stands for.
    encoded = text.replace("\0", "\ufffd").encode(errors="replace")
    return encoded[: OUTPUT_LIMIT - len(then)].decode(errors="ignore") + then
