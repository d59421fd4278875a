"""The input (`Job`) and the result (`Outcome`) of running an automation's request or script."""

import codecs
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from recurring.accounts.date_formats import Formats
from recurring.tasks.action import Action
from recurring.tasks.placeholders import fill
from recurring.wording import Phrase

OUTPUT_LIMIT = 64_000


class Outcome(NamedTuple):
    reason: str | None
    """Why the run failed, or None for success."""
    result: str
    """A `Phrase` or system error message. Shown to admins and logged, so it must have no secret."""
    output: str = ""


@dataclass(frozen=True)
class Job:
    """Everything needed to carry out one run of an automation."""

    run_id: int
    run_created_at: datetime
    task_id: int
    title: str
    action: Action = field(repr=False)
    signing_secret: str = field(repr=False)
    occurrence: datetime
    """In the automation's own zone."""
    formats: Formats
    cut_off: Callable[[], Outcome | None]
    """Returns an Outcome if the run must be aborted, or None to continue."""
    text_for: datetime | None = None
    """For a follower, the local time of its leader's occurrence, which fills placeholders."""
    began: float = field(default_factory=time.monotonic)

    def fill(self, text: str) -> str:
        wall = self.text_for or self.occurrence.replace(tzinfo=None)
        return fill(text, wall, self.formats)

    @property
    def seconds_left(self) -> float:
        return float(self.began + self.action["timeout"] - time.monotonic())

    def must_end(self) -> Outcome | None:
        """Returns the Outcome if the run has timed out or must be aborted, or else None."""
        if self.seconds_left <= 0:
            return Outcome("timeout", Phrase("run.timeout", seconds=self.action["timeout"]))
        return self.cut_off()


class Output:
    """Collects a script's output. If too long, keeps the start and the end, where errors appear."""

    _HALF = OUTPUT_LIMIT // 2 - 50

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._start = b""
        self._end = b""
        self._text_size = 0
        self.size = 0

    def add(self, raw: bytes, is_last: bool = False) -> None:
        self.size += len(raw)
        # Decode first, because bytes that are not text grow when they are replaced.
        chunk = _storable(self._decoder.decode(raw, is_last))
        room = self._HALF - len(self._start)
        self._start += chunk[:room]
        self._end = (self._end + chunk[room:])[self._HALF - OUTPUT_LIMIT :]
        self._text_size += len(chunk)

    def text(self) -> str:
        self.add(b"", is_last=True)
        end = self._end
        if self._text_size > OUTPUT_LIMIT:
            # This leaves room to say what is left out.
            end = end[-self._HALF :]
        cut = self._text_size - len(self._start) - len(end)
        gap = f"\n[{cut:,} bytes left out]\n".encode() if cut else b""
        return (self._start + gap + end).decode(errors="ignore")


def within_limit(text: str, suffix: str = "") -> str:
    """Truncates the text so that it fits in OUTPUT_LIMIT bytes with `suffix` appended."""
    return _storable(text)[: OUTPUT_LIMIT - len(suffix)].decode(errors="ignore") + suffix


def _storable(text: str) -> bytes:
    """Encodes text with NUL replaced, since PostgreSQL cannot store it."""
    return text.replace("\0", "\ufffd").encode(errors="replace")
