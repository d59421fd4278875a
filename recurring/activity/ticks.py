"""Who ticked each item of a checklist."""

from datetime import datetime
from typing import NamedTuple

from recurring.accounts.user import User
from recurring.changes.record import edits_of
from recurring.storage.db import session
from recurring.todos.checklist import Identity, ticks_in
from recurring.todos.todo import Todo


class Tick(NamedTuple):
    by: str
    at: datetime


def ticks_of(user: User, todo: Todo) -> dict[Identity, Tick]:
    """Of those that are ticked now, as far as the person may know."""
    wanted, found = {n for n, done in ticks_in(todo.checklist).items() if done}, {}
    for edit in session.scalars(edits_of(user, todo)) if wanted else ():
        before, after = (ticks_in(each or "") for each in edit.fields.get("checklist", ("", "")))
        for item in [each for each in wanted if after.get(each) and not before.get(each)]:
            found[item] = Tick(edit.by_name, edit.at)
            wanted.remove(item)
    return found
