"""Undo. A change stores the steps that reverse it, and they go through the ordinary verbs."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from flask import Blueprint
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import Owned, find, hold
from recurring.db import FRESH_IDS, session
from recurring.invalid import Invalid, Missing
from recurring.web.replies import done
from recurring.web.visitor import me

KEPT = 20

routes = Blueprint("undo", __name__)

Step = tuple[str, dict[str, Any]]
_reversals: dict[str, Callable[..., None]] = {}


class Undo(Owned):
    __tablename__ = "undos"
    __table_args__ = (sa.Index(None, "user_id"), FRESH_IDS)

    steps: Mapped[list[Step]] = mapped_column(sa.JSON)


def reversal(function: Callable[..., None]) -> Callable[..., Step]:
    """Calling the decorated function gives a step that calls it later."""
    name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
    _reversals[name] = function
    return lambda **arguments: (name, arguments)


def undoable(message: str, *steps: Step, to: str = "") -> ResponseReturnValue:
    undo = Undo(user_id=me().id, steps=list(steps))
    session.add(undo)
    session.flush()
    mine = Undo.user_id == me().id
    newest = sa.select(Undo.id).where(mine).order_by(Undo.id.desc()).limit(KEPT)
    session.execute(sa.delete(Undo).where(mine, Undo.id.not_in(newest)))
    return done(message, to, undo.id)


@routes.post("/undo/<int:id>")
def undo(id: int) -> ResponseReturnValue:
    hold(me())
    found = find(Undo, me(), id)
    try:
        for name, arguments in found.steps:
            if name not in _reversals:
                raise Missing
            _reversals[name](**arguments)
    except Invalid as error:
        session.rollback()
        return done(f"That cannot be undone. {error.message}")
    session.delete(found)
    return done("Undone.")
