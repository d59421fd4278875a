"""The manual order: one for all of an account's open to-dos, whatever page shows them."""

import math
from collections.abc import Sequence

import sqlalchemy as sa

from recurring.accounts.judging import already_judged
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.todos import store
from recurring.todos.todo import PLACE, Todo


def place_beside(user: User, todo: Todo, other: Todo, after: bool) -> float:
    """Returns a position for `todo` just before or `after` the other, making room if need be."""
    rest = sa.select(PLACE).where(visible_to(Todo, user.id), Todo.is_open(), Todo.id != todo.id)
    if after:
        neighbour = session.scalar(rest.where(other.place < PLACE).order_by(PLACE).limit(1))
        if neighbour is None:
            # Stay below the next whole number: a new to-do's place is its id, which may be that
            # number.
            neighbour = math.floor(other.place) + 1
    else:
        neighbour = session.scalar(rest.where(other.place > PLACE).order_by(PLACE.desc()).limit(1))
        if neighbour is None:
            neighbour = other.place - 2
    # The large ids that follow a restore leave a float fewer digits for fractions.
    least_gap = max(1e-4, 16 * math.ulp(other.place))
    if abs(neighbour - other.place) > least_gap:
        return float(neighbour + other.place) / 2

    # The gap is too small to halve, so renumber all the open to-dos and try again.
    theirs = (visible_to(Todo, user.id), Todo.is_open() | (Todo.id == other.id))
    in_order = sa.select(Todo.id).where(*theirs).order_by(PLACE, Todo.id)
    # Their order stays as it is, so this may include lists that the person can only tick.
    with already_judged():
        arrange(session.scalars(in_order).all())
    return place_beside(user, todo, other, after)


def arrange(ids: Sequence[int]) -> None:
    """Puts to-dos in this order, using their own ids, sorted, as the new positions."""
    pairs = zip(ids, sorted(ids), strict=True)
    store.change_each([{"id": id, "position": position} for id, position in pairs])
