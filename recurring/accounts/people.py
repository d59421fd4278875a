"""The people whom an account sees in its lists, each with a badge of their own."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.accounts.looks import MEMBER_COLOURS
from recurring.accounts.members import Member
from recurring.storage.db import session

HUES = len(MEMBER_COLOURS)

_MINE = aliased(Member)
# A deleted list keeps its members for Undo, but all except its owner are out of its household.
_ARE_TOGETHER = (Member.id == _MINE.id) | (Member.household_id == _MINE.household_id)
_MEMBERS = (
    sa.select(Member.id, Member.name, Member.user_id, Member.colour, Member.emoji)
    .join(_MINE, _MINE.list_id == Member.list_id)
    .where(_MINE.user_id == sa.bindparam("user"), _ARE_TOGETHER)
    # Shared lists come first, so that all who share the same ones see the same colours.
    .order_by(Member.household_id.is_(None), Member.id)
    .execution_options(prepare=True)
)


@dataclass(frozen=True, order=True)
class Person:
    """Someone who is a member of one list or of several."""

    id: int
    """The id of one of their memberships, which stands for all."""
    name: str
    user_id: int | None
    # Their badge can differ from one list to another, and they are still the same person.
    letters: str = field(compare=False)
    hue: int = field(compare=False)
    emoji: str | None = field(default=None, compare=False)
    """It is shown in place of the `letters`."""

    @property
    def badge(self) -> tuple[str, int, str | None]:
        return self.letters, self.hue, self.emoji


class _Membership(NamedTuple):
    id: int
    name: str
    user_id: int | None
    colour: str | None
    emoji: str | None


def people_seen_by(user_id: int) -> Mapping[int, Person]:
    """Returns the person behind each member of the account's lists, by member id."""
    members = session.connection().execute(_MEMBERS, {"user": user_id})
    return _people(tuple(map(_Membership._make, members)))


def stranger(member_id: int, name: str) -> Person:
    """Returns a member who is in none of the reader's lists."""
    return Person(member_id, name, None, _initials(name), member_id % HUES)


@lru_cache(maxsize=256)
def _people(members: tuple[_Membership, ...]) -> Mapping[int, Person]:
    # A child has no account, so the same name in two lists is taken for the same child.
    memberships = defaultdict(list)
    for member in members:
        memberships[member.user_id or member.name.casefold()].append(member)
    people = list(memberships.values())
    all_letters = _distinct_letters([each[0].name for each in people])
    hues = _hues([_first_chosen(each.colour for each in theirs) for theirs in people])
    found = {}
    for theirs, letters, hue in zip(people, all_letters, hues, strict=True):
        first = theirs[0]
        emoji = _first_chosen(each.emoji for each in theirs)
        for member in theirs:
            # What was chosen in a list holds there, and in the lists where nothing was.
            found[member.id] = Person(
                first.id,
                first.name,
                first.user_id,
                letters=_initials(member.name) if _is_nickname(member, first) else letters,
                hue=MEMBER_COLOURS.index(member.colour) if member.colour else hue,
                emoji=member.emoji or emoji,
            )
    return MappingProxyType(found)


def _is_nickname(member: _Membership, first: _Membership) -> bool:
    """Says whether a person's name in one list differs from their first by more than a number."""
    return member.name.casefold().split()[:1] != first.name.casefold().split()[:1]


def _first_chosen(choices: Iterable[str | None]) -> str | None:
    return next(filter(None, choices), None)


def _hues(chosen: Sequence[str | None]) -> list[int]:
    """Returns each person's hue: the chosen colour, or else that of their place, if it is free."""
    hues = [
        MEMBER_COLOURS.index(colour) if colour else place % HUES
        for place, colour in enumerate(chosen)
    ]
    for place, colour in enumerate(chosen):
        is_anothers_choice = not colour and MEMBER_COLOURS[hues[place]] in chosen
        free = [hue for hue in range(HUES) if hue not in hues]
        if is_anothers_choice and free:
            hues[place] = free[0]
    return hues


def _distinct_letters(names: Sequence[str]) -> list[str]:
    """Returns a few letters for each name, which differ from those of every other."""
    letters = [_initials(name) for name in names]
    for shorten in (_first_three, _first_and_last):
        for place in _shared_places(letters):
            letters[place] = shorten(names[place])
    for number, place in enumerate(_shared_places(letters), 1):
        letters[place] = f"{letters[place][0]}·{number}"
    return letters


def _shared_places(letters: Sequence[str]) -> list[int]:
    folded = [each.casefold() for each in letters]
    return [place for place, each in enumerate(folded) if folded.count(each) > 1]


def _initials(name: str) -> str:
    first, *rest = name.split() or ["?"]
    if rest:
        return first[0].upper() + rest[-1][0].upper()
    return first[:2].capitalize()


def _first_three(name: str) -> str:
    return name[:3].strip().capitalize()


def _first_and_last(name: str) -> str:
    return (name[0] + name[-1]).capitalize()
