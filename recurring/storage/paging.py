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
    """Returns one page of the query's rows. Pages are numbered from 1."""
    offset = (number - 1) * size
    # One row more than fits shows whether there is a next page.
    rows = list(session.scalars(query.offset(offset).limit(size + 1)))
    return Page(rows[:size], number, has_more=len(rows) > size)


def in_pieces(ids: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """Returns consecutive slices of `ids`, each of `size` at most."""
    return (ids[start : start + size] for start in range(0, len(ids), size))
