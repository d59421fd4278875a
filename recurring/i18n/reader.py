"""The reader: the person for whom words, dates and times are being written."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Reader(NamedTuple):
    """How one person reads. Whatever caches words must have this in its key."""

    language: str = "en"
    clock: int = 24
    is_month_first: bool = False
    week_start: int = 0
    """The weekday with which calendars are drawn first. Monday is 0."""
    has_english_numbers: bool = False
    """Whether 1,250 is over a thousand, though the language has a decimal comma: in Mexico, say."""

    @property
    def number_locale(self) -> str:
        return "en" if self.has_english_numbers else self.locale

    @property
    def locale(self) -> str:
        """Returns the name of the Babel locale whose patterns the reader's dates follow."""
        if self.language != "en":
            return self.language
        if self.is_month_first:
            return "en_US"
        return "en_GB"


# Commands, logs and the tick have no reader of their own.
_DEFAULT = Reader()
_reader = ContextVar("reader", default=_DEFAULT)


def reader() -> Reader:
    return _reader.get()


def set_reader(person: Reader) -> None:
    """Changes the reader until the enclosing `reading_as` ends. Every request runs inside one."""
    _reader.set(person)


@contextmanager
def reading_as(person: Reader) -> Iterator[None]:
    token = _reader.set(person)
    try:
        yield
    finally:
        _reader.reset(token)
