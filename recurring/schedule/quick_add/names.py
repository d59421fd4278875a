"""Whom a line is for: "@Mia then @Leo" take turns, and "@Mia and @Leo" get one each."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

_BETWEEN = re.compile(r"(?:\s*,)?\s*(?:(?:and then|then|and|&)\s+)?", re.IGNORECASE)
_BY_WEEK = re.compile(
    r",?\s+(?:a week each|week by week|by the week|a week at a time)\b", re.IGNORECASE
)
IN_TURNS = re.compile(
    r",?\s+(?:(?:to )?tak(?:e|es|ing) (?:it in )?turns|in turns?)\b", re.IGNORECASE
)
_THEN = re.compile(r"\bthen\b", re.IGNORECASE)
EVERYONE = 0
"""The id that stands for all of a list's members, in the mapping of names and in what is found."""
# Phones type curly quotes, and which ones depends on their language.
QUOTES = '"“”„«»'
_QUOTED_FORMS = ("“{}”", '"{}"')


class Named(NamedTuple):
    """The members whom a line names, in order."""

    ids: list[int]
    stretches: list[tuple[int, int]]
    """Where the names stand in the line, with the words that join them."""
    by_week: bool = False
    take_turns: bool = False


def named_in(text: str, members: Mapping[str, int]) -> Named:
    """Returns the members whom the text names with @. `members` gives each one's id by name."""
    ids = []
    says_then = False
    stretches: list[tuple[int, int]] = []
    for mark in re.finditer(r"(?<![^\s,])@", text):
        named = _name_at(text, mark.end(), members)
        if named is None:
            continue
        member_id, end = named
        start = mark.start()
        # The words that join two names are no part of the title, so one stretch covers both.
        if stretches and _BETWEEN.fullmatch(text, stretches[-1][1], start):
            says_then = says_then or bool(_THEN.search(text, stretches[-1][1], start))
            start, _ = stretches.pop()
        ids.append(member_id)
        stretches.append((start, end))
    if not ids:
        return Named(ids, stretches)
    in_turns = None
    if len(ids) > 1 or EVERYONE in ids:
        in_turns = IN_TURNS.search(text)
    weekly = _BY_WEEK.match(text, stretches[-1][1])
    if in_turns:
        weekly = weekly or _BY_WEEK.match(text, in_turns.end())
    stretches += sorted(each.span() for each in (in_turns, weekly) if each)
    # A name that comes twice can only mean a second turn.
    has_repeats = 1 < len(set(ids)) < len(ids)
    take_turns = bool(says_then or in_turns or weekly or has_repeats)
    return Named(ids, stretches, by_week=bool(weekly), take_turns=take_turns)


def _name_at(text: str, start: int, members: Mapping[str, int]) -> tuple[int, int] | None:
    """Returns the id and the end of the longest name that stands at `start`, if any does."""
    for name in sorted(members, key=lambda name: (-len(name), members[name] == EVERYONE)):
        end = end_of_name(text, start, name)
        if end:
            return members[name], end
    return None


def end_of_name(text: str, start: int, name: str) -> int | None:
    """Returns where `name` ends, if it stands at `start`.

    Its spaces may be hyphens or left out, unless it is in quotes.
    """
    words = [re.escape(word) for word in name.split()]
    loose = "[ _-]?".join(words)
    quoted = f"[{QUOTES}]{' '.join(words)}[{QUOTES}]"
    found = re.compile(rf"(?:{loose}|{quoted})(?![^\s,.!])", re.IGNORECASE).match(text, start)
    return found.end() if found else None


def names_as_typed(names: Collection[str]) -> dict[str, str]:
    """Returns how to type each name after a # or an @, so that it is not read as another.

    "Home" gets quotes beside "Home office", since the line may go on with "office chair".
    """
    beginnings = Counter(each for name in names for each in _beginnings_of(name))
    typed = {}
    for name in names:
        spaced = " ".join(name.split())
        is_unclear = beginnings[_squashed(name)] > 1
        typed[name] = f'"{spaced}"' if is_unclear else spaced
    return typed


def _beginnings_of(name: str) -> set[str]:
    """Returns the name's first word, its first two words, and so on."""
    words = name.split()
    return {_squashed("".join(words[:count])) for count in range(1, len(words) + 1)}


def _squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())
