"""The to-dos that Done lists."""

import sqlalchemy as sa

from recurring.accounts.ownership import owners_seen_by, visible
from recurring.accounts.user import Owner, User
from recurring.storage.db import session
from recurring.storage.expressions import one_of
from recurring.storage.paging import PAGE_SIZE, Page
from recurring.todos.scope import USER
from recurring.todos.todo import Todo
from recurring.todos.views import Row, page_of_rows

_OWNERS_NTH = (
    sa.select(Todo.closed_at)
    .where(Todo.user_id == Owner.id, Todo.state == sa.bindparam("state"), Todo.not_deleted())
    # PostgreSQL reads an index in order only if the order has each column that is tested for null.
    .order_by(Todo.deleted_at.desc(), Todo.closed_at.desc())
    .offset(sa.bindparam("rows"))
    .limit(1)
)
_LATEST_NTH = sa.select(sa.func.max(_OWNERS_NTH.scalar_subquery())).where(
    one_of(Owner.id, owners_seen_by(USER))
)


def closed_rows(user: User, state: str, number: int) -> Page[Row]:
    """Returns a page of the to-dos in a state other than open, the last to be closed first."""
    todos = visible(Todo, user).where(Todo.state == state)
    # The index is in order only within an owner. Once any one of them has enough to fill the pages
    # so far, nothing older can be on this one, and so the rest of the history need not be sorted.
    values = {"user": user.id, "state": state, "rows": number * PAGE_SIZE}
    earliest = session.connection().scalar(_LATEST_NTH, values)
    if earliest:
        todos = todos.where(Todo.closed_at >= earliest)
    return page_of_rows(todos.order_by(Todo.closed_at.desc(), Todo.id.desc()), number)
