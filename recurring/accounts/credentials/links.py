"""Links that an admin or the operator hands to someone. Each works once."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.accounts.credentials.credential import Credential, hash_secret, new_secret
from recurring.accounts.user import User
from recurring.invalid import Missing, clean_line
from recurring.storage.db import session
from recurring.storage.model import FRESH_IDS

LINK_LASTS = timedelta(days=7)
# It gets round every other check, so it is not left lying for as long.
SIGN_IN_LINK_LASTS = timedelta(days=1)
NOTE_LIMIT = 100


class Invitation(Credential):
    """A link that lets someone make an account. It belongs to the admin who made it."""

    __tablename__ = "invitations"

    # The address that it is mailed to, or a note of who it is for. Only admins see it, and it is
    # stored nowhere else, so that it goes when the invitation does.
    meant_for: Mapped[str | None]
    # The mail that carries it. This is no foreign key, since the outbox is in a package above.
    delivery_id: Mapped[int | None]

    @property
    def expires_at(self) -> datetime:
        return self.created_at + LINK_LASTS

    @property
    def key(self) -> str:
        """Identifies it in a form. Its id cannot, since SQLite reuses the ids of deleted rows."""
        # A mailed invitation's hash changes at each attempt to send it.
        if self.delivery_id:
            return f"mail-{self.delivery_id}"
        return self.secret_hash


class ResetLink(Credential):
    """A link that sets a password. It belongs to the account whose password that is."""

    __tablename__ = "reset_links"


class SignInLink(Credential):
    """A link from the operator that signs in by itself, for someone who is locked out."""

    __tablename__ = "sign_in_links"
    __table_args__ = (FRESH_IDS,)


Link = TypeVar("Link", Invitation, ResetLink, SignInLink)


def make_link(kind: type[Link], user: User, now: datetime, **columns: object) -> str:
    """Stores a new link and returns its secret."""
    secret = new_secret()
    session.add(kind(user=user, secret_hash=hash_secret(secret), created_at=now, **columns))
    return secret


def make_sign_in_link(user: User, now: datetime) -> str:
    """Stores a sign-in link in place of any that the account had, and returns its secret."""
    session.execute(sa.delete(SignInLink).where(SignInLink.user_id == user.id))
    return make_link(SignInLink, user, now)


def clean_note(note: str | None) -> str | None:
    """Returns a note of who an invitation is for as it is stored, or None for a blank."""
    if not note or note.isspace():
        return None
    return clean_line("meant_for", note, NOTE_LIMIT)


def renew_mailed_invitation(delivery_id: int, now: datetime) -> tuple[str, str] | None:
    """Gives a mail's invitation a new secret, and returns the address and that secret.

    Returns None if the invitation has been used or withdrawn since the mail was queued.
    """
    secret = new_secret()
    renewing = sa.update(Invitation).where(Invitation.delivery_id == delivery_id)
    renewing = renewing.values(secret_hash=hash_secret(secret), created_at=now)
    address = session.scalar(renewing.returning(Invitation.meant_for))
    if address is None:
        return None
    return address, secret


def forget_old_links(now: datetime) -> None:
    for kind in (Invitation, ResetLink, SignInLink):
        session.execute(sa.delete(kind).where(kind.created_at <= now - _life_of(kind)))


def link_for(kind: type[Link], secret: str, now: datetime) -> Link:
    """Returns the link that has this secret. Raises Missing if it no longer works."""
    query = sa.select(kind).where(
        kind.secret_hash == hash_secret(secret), kind.created_at > now - _life_of(kind)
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


def _life_of(kind: type[Credential]) -> timedelta:
    return SIGN_IN_LINK_LASTS if kind is SignInLink else LINK_LASTS
