"""Each owner's revision: a number that rises with every commit that writes any of their rows.

If the revisions that a user can see have not changed, only the passing of time can change what the
user is shown. Read a revision before reading the rows that it covers. Otherwise stale rows could be
labelled with a newer revision.
"""

from collections.abc import Collection
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Mapped, Session, mapped_column

from recurring.accounts.members import Member
from recurring.accounts.user import Owner, User
from recurring.storage import written_owners
from recurring.storage.db import on_sqlite, session
from recurring.storage.expressions import one_of
from recurring.storage.many_ids import among_parameter, ids_parameter
from recurring.storage.model import Base
from recurring.storage.session_state import state_of


class Revision(Base):
    """An owner that has no row here is at revision 0."""

    __tablename__ = "revisions"

    # The owner's id. It is not a foreign key, because erasing an owner would then lock this row out
    # of the order that `_raise` relies on.
    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    number: Mapped[int]


def revisions_query(user_id: sa.ColumnElement[int]) -> sa.Select[int, int]:
    """Returns a query for the id and revision of an account, and of each of its households."""
    households = sa.select(Member.household_id).where(Member.user_id == user_id)
    owners_seen = sa.union_all(sa.select(user_id), households).scalar_subquery()
    return (
        sa.select(Owner.id, sa.func.coalesce(Revision.number, 0))
        .outerjoin(Revision, Revision.id == Owner.id)
        .where(one_of(Owner.id, owners_seen))
        .order_by(Owner.id)
    )


_SEEN = revisions_query(sa.cast(sa.bindparam("user"), sa.BigInteger))


def revisions_seen_by(user: User) -> dict[int, int]:
    """Returns the revision of the account, and of each household that it is in, by owner."""
    return dict(session.execute(_SEEN, {"user": user.id}).all())


def jump_to(number: int) -> None:
    """Sets every owner's revision to `number`, which must exceed any revision lost in a restore."""
    session.execute(sa.delete(Revision))
    owners = sa.select(Owner.id, sa.literal(number, sa.BigInteger))
    session.execute(sa.insert(Revision).from_select(["id", "number"], owners))


def forget_erased_owners() -> None:
    has_an_owner = sa.exists().where(Owner.id == Revision.id)
    session.execute(sa.delete(Revision).where(~has_an_owner))


def _raise(owner_ids: Collection[int]) -> None:
    statement = _raising(on_sqlite())
    session.connection().execute(statement, {"owners": ids_parameter(owner_ids)})


# Every commit of a write runs this statement. Building it costs more than running it.
@cache
def _raising(is_sqlite: bool) -> sa.Executable:
    # These are the last locks that a transaction takes, and every transaction takes them in order
    # of id, so they cannot deadlock.
    users = Owner.__table__
    first_revisions = sa.select(users.c.id, sa.literal_column("1", sa.BigInteger))
    is_written = among_parameter(users.c.id, "owners")
    first_revisions = first_revisions.where(is_written).order_by(users.c.id)
    insert = sqlite.insert if is_sqlite else postgresql.insert
    statement = insert(Revision).from_select(["id", "number"], first_revisions)
    one_more = {"number": Revision.number + 1}
    return statement.on_conflict_do_update(index_elements=["id"], set_=one_more)


def _raise_written(committing: Session) -> None:
    if committing.in_nested_transaction():
        return
    committing.flush()
    if owner_ids := written_owners.take():
        _raise(owner_ids)


@sa.event.listens_for(session, "after_begin")
def _listen_last(begun: Session, *_: Any) -> None:
    # `_raise_written` must run after the other `before_commit` listeners, because they write rows.
    # Those are registered on the class, and a listener on a session instance always runs after
    # them, whatever the order of imports.
    state = state_of(begun)
    if not state.raises_revisions:
        state.raises_revisions = True
        sa.event.listen(begun, "before_commit", _raise_written)
