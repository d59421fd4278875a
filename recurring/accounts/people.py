"""The people whom an account sees in its lists, each with a badge of their own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.accounts.members import Member
from recurring.storage.db import session

# As many as the style sheet has.
HUES = 10

_MINE = aliased(Member)
_MEMBERS = (
    sa.select(Member.id, Member.name, Member.user_id)
    .join(_MINE, _MINE.list_id == Member.list_id)
    .where(_MINE.user_id == sa.bindparam("user"))
    # Shared lists come first, so that all who share the same ones see the same colours.
    .order_by(Member.household_id.is_(None), Member.id)
)


class Person(NamedTuple):
    """Someone who is a member of one list or of several."""

    id: int
    """The id of one of their memberships, which stands for all."""
    name: str
    user_id: int | None
    letters: str
    hue: int


def people_seen_by(user_id: int) -> Mapping[int, Person]:
    """Returns the person behind each member of the account's lists, by member id."""
    members = session.connection().execute(_MEMBERS, {"user": user_id})
    return _people(tuple(map(tuple, members)))


def stranger(member_id: int, name: str) -> Person:
    """Returns a member who is in none of the reader's lists."""
    return Person(member_id, name, None, _initials(name), member_id % HUES)


@lru_cache(maxsize=256)
def _people(members: tuple[tuple[int, str, int | None], ...]) -> Mapping[int, Person]:
    # A child has no account, so the same name in two lists is taken for the same child.
    memberships = defaultdict(list)
    for member in members:
        _, name, user_id = member
        memberships[user_id or name.casefold()].append(member)
    all_letters = _distinct_letters([each[0][1] for each in memberships.values()])
    found = {}
    for place, each in enumerate(memberships.values()):
        id, name, user_id = each[0]
        person = Person(id, name, user_id, all_letters[place], place % HUES)
        for member_id, _, _ in each:
            found[member_id] = person
    return MappingProxyType(found)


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
