"""Links that let someone join one list or several. Each works once, for a week."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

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
    """A link to join a list. It belongs to the list's owner, and ends if ownership changes.

    An invitation to several lists has a row for each, so each list's part can end by itself.
    """

    __tablename__ = "list_invitations"
    __table_args__ = (
        sa.Index(None, "list_id"),
        sa.Index(None, "invitee_id"),
        sa.Index(None, "part_of"),
        FRESH_IDS,
    )

    list_id: Mapped[int] = mapped_column(sa.ForeignKey("lists.id", ondelete="CASCADE"))
    # Who it is for, which only the list's owner sees. If that is a member with no account,
    # whoever joins takes their place.
    meant_for: Mapped[str | None]
    # The account that is asked on its own Today page. None for a link, which anyone can use.
    invitee_id: Mapped[int | None]
    # What whoever joins may do.
    access: Mapped[str] = mapped_column(default="write", server_default="write")
    # For each list after the first, the first row's `secret_hash`. Its own secret is thrown away.
    part_of: Mapped[str | None]

    @property
    def key(self) -> str:
        """What all the rows of one invitation share."""
        return self.part_of or self.secret_hash

    @property
    def expires_at(self) -> datetime:
        return self.created_at + LINK_LASTS


class WholeInvitation(NamedTuple):
    """An invitation with those of its lists for which it still works."""

    first: ListInvitation
    """Its row for the first of them. The others differ only in their list."""
    lists: dict[int, str]
    """Their names, by id."""


def invitations_to(list_id: int, now: datetime) -> Sequence[ListInvitation]:
    """Returns the list's invitations that still work, oldest first."""
    query = _usable(now).where(ListInvitation.list_id == list_id).order_by(ListInvitation.id)
    return session.scalars(query).all()


def whole_invitations(
    parts: Collection[ListInvitation], now: datetime
) -> dict[str, WholeInvitation]:
    """Returns the invitations that these rows are parts of, by `key`."""
    if not parts:
        return {}
    found = _whole(has_key([part.key for part in parts]), now)
    return {each.first.key: each for each in found}


def invitations_addressed_to(user_id: int, now: datetime) -> list[WholeInvitation]:
    """Returns the invitations that await this account's answer."""
    return _whole(ListInvitation.invitee_id == user_id, now)


def invitation_for(code: str, now: datetime) -> WholeInvitation:
    """Returns the invitation that has this code. Raises Invalid if it no longer works."""
    secret = clean_text("code", code.strip(), 200)
    found = _whole(has_key([hash_secret(secret)]), now)
    if not found or found[0].first.user.disabled:
        raise Invalid(
            "code",
            _(
                "This invitation has been used or withdrawn, or is over 7 days old. Ask for "
                "a new one."
            ),
        )
    return found[0]


def has_key(keys: Collection[str]) -> sa.ColumnElement[bool]:
    return ListInvitation.secret_hash.in_(keys) | ListInvitation.part_of.in_(keys)


def withdraw_all(*which: sa.ColumnElement[bool]) -> None:
    session.execute(sa.delete(ListInvitation).where(*which))


def forget_old_invitations(now: datetime) -> None:
    withdraw_all(ListInvitation.created_at <= now - LINK_LASTS)


def _whole(which: sa.ColumnElement[bool], now: datetime) -> list[WholeInvitation]:
    name = sa.select(_LISTS.c.name).where(_LISTS.c.id == ListInvitation.list_id).scalar_subquery()
    query = _usable(now).add_columns(name).where(which).order_by(ListInvitation.id)
    found: dict[str, WholeInvitation] = {}
    for row, list_name in session.execute(query):
        found.setdefault(row.key, WholeInvitation(row, {})).lists[row.list_id] = list_name
    return list(found.values())


def _usable(now: datetime) -> sa.Select[ListInvitation]:
    """Returns a query for the invitations that have not expired, to lists that still exist."""
    # Deleting a list does not withdraw its invitations, so that they work again after an Undo.
    is_live = sa.exists().where(
        _LISTS.c.id == ListInvitation.list_id, _LISTS.c.deleted_at.is_(None)
    )
    is_fresh = ListInvitation.created_at > now - LINK_LASTS
    has_its_token = ListInvitation.has_no_expired_token(now)
    return sa.select(ListInvitation).where(is_fresh, is_live, has_its_token)
