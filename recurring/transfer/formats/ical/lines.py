"""Writing iCalendar's content lines. The library's objects cost twenty times as much."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime
from functools import lru_cache

BEGINNING = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Recurring//EN\r\n"
END = "END:VCALENDAR\r\n"

_WIDTH = 75
_ESCAPED = {"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n"}
# iCalendar has no way to write control characters.
_SPECIAL = re.compile(r"[\\;,\x00-\x08\x0a-\x1f\x7f]")


def text_line(name: str, text: str) -> str:
    """Nothing, if there is no text."""
    if not text:
        return ""
    return folded(f"{name}:{_escaped(text)}")


def list_line(name: str, texts: Sequence[str]) -> str:
    """Returns a property with several values, or nothing if there are none."""
    if not texts:
        return ""
    return folded(f"{name}:{','.join(map(_escaped, texts))}")


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ESCAPED.get(found[0], " "), text)


def status_line(state: str) -> str:
    """iCalendar has only CANCELLED for both skipped and missed."""
    status = {"open": "NEEDS-ACTION", "done": "COMPLETED"}.get(state, "CANCELLED")
    return f"STATUS:{status}\r\n"


def unescaped(text: str) -> str:
    return re.sub(r"\\([\\;,nN])", lambda found: "\n" if found[1] in "nN" else found[1], text)


@lru_cache(maxsize=4096)
def time_line(name: str, when: date | datetime) -> str:
    """An instant is written in UTC, and a time with no zone floats."""
    if not isinstance(when, datetime):
        return f"{name};VALUE=DATE:{when.isoformat().replace('-', '')}\r\n"
    written = (when.astimezone(UTC) if when.tzinfo else when).isoformat()[:19]
    return f"{name}:{written.replace('-', '').replace(':', '')}{'Z' if when.tzinfo else ''}\r\n"


def folded(line: str) -> str:
    if len(line) <= _WIDTH and line.isascii():
        return f"{line}\r\n"
    data, pieces, start = line.encode(), list[bytes](), 0
    while start < len(data):
        end = start + _WIDTH - bool(pieces)
        # Never within a character.
        while end < len(data) and data[end] & 0xC0 == 0x80:
            end -= 1
        pieces.append(data[start:end])
        start = end
    return b"\r\n ".join(pieces).decode() + "\r\n"
