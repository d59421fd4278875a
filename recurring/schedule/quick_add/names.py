"""Whose turn it is, as typed: "@Mia then @Leo" in a line, or "Mia, Leo" in a field."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_BETWEEN = re.compile(r"(?:\s*,)?\s*(?:(?:and then|then|and|&)\s+)?", re.IGNORECASE)
_BY_WEEK = re.compile(
    r",?\s+(?:a week each|week by week|by the week|a week at a time)\b", re.IGNORECASE
)
_QUOTES = ("“{}”", '"{}"')


class Named(NamedTuple):
    ids: list[int]
    stretches: list[tuple[int, int]]
    by_week: bool = False


def named_in(text: str, members: Mapping[str, int]) -> Named:
    """Each @name. The words that join two of them are no part of the title either."""
    found = Named([], [])
    for start in (each.start() for each in re.finditer(r"(?<![^\s,])@", text)):
        if not (named := _name_at(text, start + 1, members)):
            continue
        if found.stretches and _BETWEEN.fullmatch(text, found.stretches[-1][1], start):
            start = found.stretches.pop()[0]
        found.ids.append(named[0])
        found.stretches.append((start, named[1]))
    if found.ids and (weekly := _BY_WEEK.match(text, found.stretches[-1][1])):
        return Named(found.ids, [*found.stretches, weekly.span()], True)
    return found


def all_named(text: str, members: Mapping[str, int]) -> tuple[list[int], str]:
    """The names that the text begins with, and the rest of it.

    A comma parts two names wherever it can. Quotes hold one together.
    """
    quoted = {form.format(name): id for name, id in members.items() for form in _QUOTES}
    simple = {name: id for name, id in members.items() if "," not in name}
    ids, rest = _leading(text, quoted | simple)
    return _leading(text, quoted | dict(members)) if rest else (ids, rest)


def as_listed(ids: Sequence[int], members: Mapping[str, int]) -> str:
    """What `all_named` reads as just these."""
    names = {id: name for name, id in members.items()}
    plain = ", ".join(names[id] for id in ids)
    is_clear = all_named(plain, members) == (list(ids), "")
    return plain if is_clear else ", ".join(_QUOTES[0].format(names[id]) for id in ids)


def _leading(text: str, members: Mapping[str, int]) -> tuple[list[int], str]:
    ids, at = list[int](), 0
    while named := _name_at(text, at + text.startswith("@", at), members):
        ids.append(named[0])
        joint = _BETWEEN.match(text, named[1])
        at = joint.end() if joint else named[1]
    return ids, text[at:]


def _name_at(text: str, start: int, members: Mapping[str, int]) -> tuple[int, int] | None:
    for name in sorted(members, key=len, reverse=True):
        if end := end_of_name(text, start, name):
            return members[name], end
    return None


def end_of_name(text: str, start: int, name: str) -> int | None:
    """Where `name` ends, if it stands at `start`. Its spaces may be hyphens, or left out."""
    spelled = "[ _-]?".join(map(re.escape, name.split()))
    found = re.compile(rf"{spelled}(?![^\s,.!])", re.IGNORECASE).match(text, start)
    return found.end() if found else None
