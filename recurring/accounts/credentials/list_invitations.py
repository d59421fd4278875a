"""Links that let someone join a list. Each works once, for a week."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.credentials.credential import Credential, hash_secret
from recurring.accounts.credentials.links import LINK_LASTS
from recurring.accounts.credentials.tokens import MadeByToken
from recurring.i18n import _
from recurring.invalid import Invalid, clean_text
from recurring.storage.db import session
from recurring.storage.model import FRESH_IDS

# The model of a list is in a package above this one, so its table is named here.
_LISTS = sa.table("lists", sa.column("id"), sa.column("name"), sa.column("deleted_at"))


class ListInvitation(Credential, MadeByToken):
    """A link to join a list. It belongs to the list's owner, and ends if ownership changes."""

    __tablename__ = "list_invitations"
    __table_args__ = (sa.Index(None, "list_id"), sa.Index(None, "invitee_id"), FRESH_IDS)

    list_id: Mapped[int] = mapped_column(sa.ForeignKey("lists.id", ondelete="CASCADE"))
    # A note of who it is for, which only the list's owner sees.
    meant_for: Mapped[str | None]
    # The account that is asked on its own Today page. None for a link, which anyone can use.
    invitee_id: Mapped[int | None]

    @property
    def expires_at(self) -> datetime:
        return self.created_at + LINK_LASTS


def invitations_to(list_id: int, now: datetime) -> Sequence[ListInvitation]:
    """Returns the list's invitations that still work, oldest first."""
    query = _usable(now).where(ListInvitation.list_id == list_id).order_by(ListInvitation.id)
    return session.scalars(query).all()


def invitations_addressed_to(user_id: int, now: datetime) -> list[tuple[ListInvitation, str]]:
    """Returns the invitations that await this account's answer, each with its list's name."""
    name = sa.select(_LISTS.c.name).where(_LISTS.c.id == ListInvitation.list_id).scalar_subquery()
    query = _usable(now).add_columns(name).where(ListInvitation.invitee_id == user_id)
    return [(each, name) for each, name in session.execute(query.order_by(ListInvitation.id))]


def invitation_for(code: str, now: datetime) -> ListInvitation:
    """Returns the invitation that has this code. Raises Invalid if it no longer works."""
    secret = clean_text("code", code.strip(), 200)
    found = session.scalar(_usable(now).where(ListInvitation.secret_hash == hash_secret(secret)))
    if found is None or found.user.disabled:
        raise Invalid(
            "code",
            _(
                "This invitation has been used or withdrawn, or is over 7 days old. Ask for "
                "a new one."
            ),
        )
    return found


def withdraw_all(*which: sa.ColumnElement[bool]) -> None:
    session.execute(sa.delete(ListInvitation).where(*which))


def forget_old_invitations(now: datetime) -> None:
    withdraw_all(ListInvitation.created_at <= now - LINK_LASTS)


def _usable(now: datetime) -> sa.Select[ListInvitation]:
    """Returns a query for the invitations that have not expired, to lists that still exist."""
    # Deleting a list does not withdraw its invitations, so that they work again after an Undo.
    is_live = sa.exists().where(
        _LISTS.c.id == ListInvitation.list_id, _LISTS.c.deleted_at.is_(None)
    )
    is_fresh = ListInvitation.created_at > now - LINK_LASTS
    has_its_token = ListInvitation.has_no_expired_token(now)
    return sa.select(ListInvitation).where(is_fresh, is_live, has_its_token)
