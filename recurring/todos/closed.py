"""Pages of closed to-dos, for Done and for the API."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.members import names_of
from recurring.accounts.ownership import owners_seen_by, visible, visible_to
from recurring.accounts.user import Owner, User
from recurring.storage.db import session
from recurring.storage.expressions import one_of
from recurring.storage.many_ids import among
from recurring.storage.narrowing import narrowable
from recurring.storage.paging import PAGE_SIZE, Page
from recurring.todos.scope import USER
from recurring.todos.todo import LONG_AGO, Todo
from recurring.todos.views import Row, page_of_rows

# Narrowed, or to-dos that the request cannot see would end its page early.
_IS_THE_OWNERS = narrowable(Todo.user_id, Owner.id)
_OWNERS_NTH = (
    sa.select(Todo.closed_at)
    .where(_IS_THE_OWNERS, Todo.state == sa.bindparam("state"), Todo.not_deleted())
    .where(Todo.closed_at >= sa.bindparam("since"))
    # PostgreSQL reads an index in order only if the order has each column that is tested for null.
    .order_by(Todo.deleted_at.desc(), Todo.closed_at.desc())
    .offset(sa.bindparam("rows"))
    .limit(1)
)
_LATEST_NTH = sa.select(sa.func.max(_OWNERS_NTH.scalar_subquery())).where(
    one_of(Owner.id, owners_seen_by(USER))
)

# A literal, so that the planner can see that the partial index applies.
_IS_CLOSED = (Todo.state != sa.literal_column("'open'")) & Todo.not_deleted()
_OWNERS_NTH_ID = (
    sa.select(Todo.id)
    .where(_IS_THE_OWNERS, Todo.id > sa.bindparam("after"), _IS_CLOSED)
    .order_by(Todo.id)
    .offset(PAGE_SIZE)
    .limit(1)
)


def start_of_latest(user: User, state: str, count: int, since: datetime = LONG_AGO) -> datetime:
    """Returns a time since which at least `count` of the account's to-dos were closed in a state.

    It is the latest time since which any one of its owners has closed more than that many.
    It looks no further back than `since`, and returns that if none has.
    """
    values = {"user": user.id, "state": state, "rows": count, "since": since}
    return session.connection().scalar(_LATEST_NTH, values) or since


def closed_rows(user: User, state: str, number: int) -> Page[Row]:
    """Returns a page of the to-dos in a state other than open, the last to be closed first."""
    # The index is in order only within an owner. Once any one of them has enough to fill the pages
    # so far, nothing older can be on this one, and so the rest of the history need not be sorted.
    earliest = start_of_latest(user, state, number * PAGE_SIZE)
    todos = visible(Todo, user).where(Todo.state == state)
    if earliest > LONG_AGO:
        todos = todos.where(Todo.closed_at >= earliest)
    return page_of_rows(todos.order_by(Todo.closed_at.desc(), Todo.id.desc()), number)


def next_by_id(user: User, states: Collection[str], after: int) -> sa.Select[Todo]:
    """Returns a query for the to-dos in these states that follow an id: a page, and one more.

    As in `closed_rows`, any owner with enough in one state says where they end at the latest.
    """
    closed_states = [state for state in states if state != "open"]
    nths = [_OWNERS_NTH_ID.where(Todo.state == state).scalar_subquery() for state in closed_states]
    ends = sa.select(*map(sa.func.min, nths)).where(one_of(Owner.id, owners_seen_by(user.id)))
    last = min(filter(None, session.execute(ends, {"after": after}).one()), default=2**62)
    in_reach = sa.select(Todo.id).where(visible_to(Todo, user.id), Todo.id.between(after + 1, last))
    # Given several states at once, SQLite would choose an index that is not in order of id.
    ids = [in_reach.where(_IS_CLOSED, Todo.state == state) for state in closed_states]
    if "open" in states:
        ids.append(in_reach.where(Todo.is_open()))
    first = sorted(session.scalars(sa.union_all(*ids)))[: PAGE_SIZE + 1]
    return sa.select(Todo).where(among(Todo.id, first), Todo.not_deleted())


def doer_of(todo: Todo) -> str | None:
    """Returns the name of the member for whom a to-do was done, or else of whoever closed it."""
    if todo.state == "done" and todo.done_by_id:
        return names_of([todo.done_by_id]).get(todo.done_by_id, todo.closed_by)
    return todo.closed_by
