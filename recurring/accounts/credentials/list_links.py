"""Links that open one list with no login: a wall, one member's day, or one task's sticker.

A link that is revoked is erased at once. One whose time is over is kept a little longer, only for
ticks that were waiting on a device. The record of changes does not follow links, so no Undo brings
one back.
"""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.access import Grant
from recurring.accounts.calendar import Calendar
from recurring.accounts.credentials.credential import Credential, hash_secret
from recurring.accounts.credentials.tokens import MadeByToken
from recurring.accounts.members import Member
from recurring.accounts.user import Owner
from recurring.storage.db import session
from recurring.storage.model import FRESH_IDS, partial_index
from recurring.storage.writable import if_writable

LINK_ACCESSES = ("read", "tick")
_USE_PRECISION = timedelta(minutes=10)
# By then a link's last day is over in every zone, and its last ticks have had time to arrive.
_ERASED_AFTER = timedelta(days=2)

# The model of a list is in a package above this one, so its table is named here.
_LISTS = sa.table("lists", sa.column("id"), sa.column("user_id"), sa.column("deleted_at"))


class ListLink(Credential, MadeByToken):
    """A link to a list. It belongs to the account that made it, and acts under that account."""

    __tablename__ = "list_links"
    __table_args__ = (
        sa.Index(None, "list_id"),
        sa.Index(None, "user_id"),
        partial_index("ix_list_links_task", "task_id", where="task_id IS NOT NULL"),
        FRESH_IDS,
    )
    bookkeeping = frozenset(("last_used_at",))

    list_id: Mapped[int] = mapped_column(sa.ForeignKey("lists.id", ondelete="CASCADE"))
    name: Mapped[str]
    access: Mapped[str]
    # The last day on which it works, by the list's calendar.
    until: Mapped[date | None]
    # When it ended, if its sitter's stay was cut short or replaced by another.
    ended_at: Mapped[datetime | None]
    # At most one of these two is set. It narrows the link to that member's to-dos, or that task's.
    member_id: Mapped[int | None] = mapped_column(sa.ForeignKey(Member.id, ondelete="CASCADE"))
    task_id: Mapped[int | None] = mapped_column(sa.ForeignKey("tasks.id", ondelete="CASCADE"))
    last_used_at: Mapped[datetime | None]

    @property
    def can_tick(self) -> bool:
        return self.access == "tick"

    @property
    def grant(self) -> Grant:
        return Grant(
            self.user_id,
            self.access,
            frozenset([self.list_id]),
            member_id=self.member_id,
            task_id=self.task_id,
            full=False,
            presser=f"link {self.id}",
            name=self.name,
        )

    def path(self, secret: str) -> str:
        """Returns the address to hand out. Only the answer to its maker has the secret."""
        return f"/wall/{self.id}/{secret}"


def _is_makers_list() -> sa.Exists:
    """Returns the condition that a link's maker is still entitled to it."""
    is_its_maker = (Member.list_id == ListLink.list_id, Member.user_id == ListLink.user_id)
    return sa.exists().where(*is_its_maker, Member.access == "write")


# Every request through a link runs this query. Building it costs more than running it.
_LINK = (
    sa.select(ListLink, Owner.zone)
    .join(_LISTS, _LISTS.c.id == ListLink.list_id)
    .join(Owner, Owner.id == _LISTS.c.user_id)
    .where(ListLink.secret_hash == sa.bindparam("hash"))
    .where(_LISTS.c.deleted_at.is_(None), _is_makers_list())
)


def list_link_for(secret: str, now: datetime, acted_at: datetime | None = None) -> ListLink | None:
    """Returns the link that has this secret, unless it has ended.

    An action that waited on a device is in time if its `acted_at` was, until the link is erased.
    """
    found = session.execute(_LINK, {"hash": hash_secret(secret)}).first()
    if found is None:
        return None
    link, zone = found
    if link.ended_at and (acted_at is None or acted_at >= link.ended_at):
        return None
    day = max(Calendar(zone).today(min(acted_at or now, now)), _oldest_day_kept(now))
    if link.user.disabled or (link.until and link.until < day):
        return None
    return None if link.has_expired_token(now) else link


def links_to(list_id: int, today: date) -> Sequence[ListLink]:
    """Returns the links to a list that still work on its `today`, oldest first."""
    is_current = ListLink.until.is_(None) | (ListLink.until >= today)
    is_current &= ListLink.ended_at.is_(None)
    query = sa.select(ListLink).where(ListLink.list_id == list_id, is_current)
    return session.scalars(query.order_by(ListLink.id)).all()


@if_writable()
def note_link_use(link: ListLink, now: datetime) -> None:
    """Records that the link was used, and commits. It writes once in ten minutes at most."""
    if link.last_used_at and abs(now - link.last_used_at) < _USE_PRECISION:
        return
    # As a plain statement, this raises no revision, and does nothing to a link that has just ended.
    using = sa.update(ListLink).where(ListLink.id == link.id).values(last_used_at=now)
    session.connection().execute(using)
    session.commit()


def end_links(*which: sa.ColumnElement[bool]) -> None:
    session.execute(sa.delete(ListLink).where(*which))


def forget_expired_links(now: datetime) -> None:
    end_links(ListLink.until < _oldest_day_kept(now))


def _oldest_day_kept(now: datetime) -> date:
    return (now - _ERASED_AFTER).date()


@sa.event.listens_for(Member, "after_update")
def _end_with_a_membership(_mapper: object, connection: sa.Connection, member: Member) -> None:
    """Ends the links that depended on a member as they were, whichever code changed the member."""
    is_ended: sa.ColumnElement[bool] = ~_is_makers_list()
    if member.left_at:
        is_ended |= (ListLink.member_id == member.id) & ListLink.ended_at.is_(None)
    connection.execute(sa.delete(ListLink).where(ListLink.list_id == member.list_id, is_ended))
