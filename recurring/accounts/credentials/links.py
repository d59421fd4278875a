"""Links that an admin hands to someone. Each works once, for a week."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TypeVar

import sqlalchemy as sa

from recurring.accounts.credentials.credential import Credential, hash_secret, new_secret
from recurring.accounts.user import User
from recurring.invalid import Missing
from recurring.storage.db import session

LINK_LASTS = timedelta(days=7)


class Invitation(Credential):
    """A link that lets someone make an account. It belongs to the admin who made it."""

    __tablename__ = "invitations"


class ResetLink(Credential):
    """A link that sets a password. It belongs to the account whose password that is."""

    __tablename__ = "reset_links"


Link = TypeVar("Link", Invitation, ResetLink)


def make_link(kind: type[Link], user: User, now: datetime) -> str:
    """Stores a new link and returns its secret. Expired links of the same kind are deleted."""
    session.execute(sa.delete(kind).where(kind.created_at <= now - LINK_LASTS))
    secret = new_secret()
    session.add(kind(user=user, secret_hash=hash_secret(secret), created_at=now))
    return secret


def link_for(kind: type[Link], secret: str, now: datetime) -> Link:
    """Returns the link that has this secret. Raises Missing if it no longer works."""
    query = sa.select(kind).where(
        kind.secret_hash == hash_secret(secret), kind.created_at > now - LINK_LASTS
    )
    link = session.scalar(query)
    if link is None or link.user.disabled:
        raise Missing
    # An invitation lapses when its maker stops being an admin.
    if kind is Invitation and not link.user.admin:
        raise Missing
    return link


def open_invitations(now: datetime) -> Sequence[Invitation]:
    fresh = sa.select(Invitation).where(Invitation.created_at > now - LINK_LASTS)
    return session.scalars(fresh.order_by(Invitation.id)).all()


def use_up(link: Link) -> None:
    """Deletes the link. Raises Missing if another request has just used it."""
    kind = type(link)
    deleted_id = session.scalar(sa.delete(kind).where(kind.id == link.id).returning(kind.id))
    if deleted_id is None:
        raise Missing
