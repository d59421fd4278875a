"""The manual order: one for all of an account's open to-dos, whatever page shows them."""

import math
from collections.abc import Sequence

import sqlalchemy as sa

from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.todos import store
from recurring.todos.todo import PLACE, Todo


def place_beside(user: User, todo: Todo, other: Todo, after: bool) -> float:
    rest = sa.select(PLACE).where(visible_to(Todo, user.id), Todo.is_open(), Todo.id != todo.id)
    if after:
        beyond = session.scalar(rest.where(other.place < PLACE).order_by(PLACE).limit(1))
    else:
        beyond = session.scalar(rest.where(other.place > PLACE).order_by(PLACE.desc()).limit(1))
    if beyond is None:
        # Short of the next whole number, which is where the next new to-do may go.
        beyond = math.floor(other.place) + 1 if after else other.place - 2
    # The large ids that follow a restore leave a float fewer digits for fractions.
    least_gap = max(1e-4, 16 * math.ulp(other.place))
    if abs(beyond - other.place) > least_gap:
        return float(beyond + other.place) / 2
    theirs = (visible_to(Todo, user.id), Todo.is_open() | (Todo.id == other.id))
    arrange(session.scalars(sa.select(Todo.id).where(*theirs).order_by(PLACE, Todo.id)).all())
    return place_beside(user, todo, other, after)


def arrange(ids: Sequence[int]) -> None:
    """Puts to-dos in this order, on the whole numbers that are their ids."""
    store.change_each([{"id": id, "position": n} for id, n in zip(ids, sorted(ids), strict=True)])
