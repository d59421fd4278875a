"""Long lists, a page at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import sqlalchemy as sa

from recurring.storage.db import session

PAGE_SIZE = 100

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    number: int
    has_more: bool


def page_of(query: sa.Select[T], number: int = 1, size: int = PAGE_SIZE) -> Page[T]:
    found = list(session.scalars(query.offset((number - 1) * size).limit(size + 1)))
    return Page(found[:size], number, len(found) > size)


def in_pieces(ids: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (ids[start : start + size] for start in range(0, len(ids), size))
