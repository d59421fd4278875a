"""Writing iCalendar content lines directly. The icalendar library is twenty times slower."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime
from functools import lru_cache

BEGINNING = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Recurring//EN\r\n"
END = "END:VCALENDAR\r\n"

_WIDTH = 75
# A break must not fall between the bytes of one character. Each later piece begins with a space,
# which counts towards its width.
_FIRST_PIECE = re.compile(rb".{1,75}(?![\x80-\xbf])", re.DOTALL)
_LATER_PIECE = re.compile(rb".{1,74}(?![\x80-\xbf])", re.DOTALL)
_FOLD = re.compile(r"\r\n[ \t]")
_ESCAPED = {"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n"}
_UNESCAPED = {"n": "\n", "N": "\n"}
# iCalendar has no way to write control characters.
_SPECIAL = re.compile(r"[\\;,\x00-\x08\x0a-\x1f\x7f]")


def text_line(name: str, text: str) -> str:
    """Returns a property with a text value, or nothing if the text is empty."""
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
    """Returns the STATUS line of a state. Skipped and missed are both CANCELLED."""
    status = {"open": "NEEDS-ACTION", "done": "COMPLETED"}.get(state, "CANCELLED")
    return f"STATUS:{status}\r\n"


def unescaped(text: str) -> str:
    """Returns a text value with iCalendar's backslash escapes undone."""
    return re.sub(r"\\([\\;,nN])", lambda found: _UNESCAPED.get(found[1], found[1]), text)


@lru_cache(maxsize=4096)
def time_line(name: str, when: date | datetime) -> str:
    """Returns a date or time property. Aware times are written in UTC, naive ones as floating."""
    if not isinstance(when, datetime):
        return f"{name};VALUE=DATE:{when.isoformat().replace('-', '')}\r\n"
    suffix = ""
    if when.tzinfo:
        when = when.astimezone(UTC)
        suffix = "Z"
    digits = when.isoformat()[:19].replace("-", "").replace(":", "")
    return f"{name}:{digits}{suffix}\r\n"


def folded(line: str) -> str:
    """Returns the line with its ending, broken into pieces of 75 bytes at most."""
    if len(line) <= _WIDTH and line.isascii():
        return f"{line}\r\n"
    data = line.encode()
    first = _FIRST_PIECE.findall(data[: _WIDTH + 1])[0]
    pieces = [first, *_LATER_PIECE.findall(data, len(first))]
    return b"\r\n ".join(pieces).decode() + "\r\n"


def unfolded(lines: str) -> str:
    """Returns the lines with the pieces of each joined again."""
    return _FOLD.sub("", lines)
