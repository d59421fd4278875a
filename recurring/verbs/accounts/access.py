"""Ending access: revoking a token, and setting a password."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.channel import Channel
from recurring.accounts.credentials.feeds import Feed
from recurring.accounts.credentials.links import LINK_LASTS, Invitation, ResetLink
from recurring.accounts.credentials.list_invitations import ListInvitation
from recurring.accounts.credentials.logins import Login, end_logins
from recurring.accounts.credentials.passwords import hash_password
from recurring.accounts.credentials.tokens import Token
from recurring.accounts.ownership import lock, owned_by, visible
from recurring.accounts.user import User
from recurring.notices.channels import hold_for_review
from recurring.storage.db import count, locked, session
from recurring.verbs.accounts import channels


class Made(NamedTuple):
    """What a token made that gives access by itself, and so ends with it."""

    channels: Sequence[Channel]
    has_feed: bool
    invitations: int


def made_by(token: Token, now: datetime) -> Made:
    its_channels = visible(Channel, token.user).where(Channel.token_id == token.id)
    is_open = ListInvitation.created_at > now - LINK_LASTS
    return Made(
        session.scalars(its_channels.order_by(Channel.id)).all(),
        count(Feed, Feed.token_id == token.id) > 0,
        count(ListInvitation, ListInvitation.token_id == token.id, is_open),
    )


def revoke_token(user: User, token: Token, now: datetime) -> Made:
    """Ends a token and what it made, and returns that."""
    lock(user, token)
    made = made_by(token, now)
    channels.remove_all(user, now, Channel.token_id == token.id)
    for model in (Feed, ListInvitation):
        session.execute(sa.delete(model).where(model.token_id == token.id))
    session.delete(token)
    return made


def reset_password(user: User, password: str, now: datetime, keep: Login | None = None) -> None:
    """Sets a password, and ends all that the old one could have made but the login to `keep`."""
    _set_password(user, password)
    end_access(user, keep)
    # Mail can only go to the account's own address, so it is no stranger's.
    doubtful = [each for each in channels_of(user) if each.type != "email"]
    if keep:
        doubtful = [each for each in doubtful if each.login_id != keep.id]
    hold_for_review(user, doubtful, now)


def change_password(user: User, password: str, now: datetime, keep: Login) -> None:
    """Sets a password, and signs out the other browsers. Tokens and what they made stay."""
    _set_password(user, password)
    _sign_out_others(user, keep)
    # A browser that is signed out must not go on showing titles, with buttons that work.
    signed_out = [each for each in channels_of(user) if each.login_id not in (None, keep.id)]
    hold_for_review(user, signed_out, now)


def end_access(user: User, keep: Login | None = None) -> None:
    """Ends an account's logins, tokens, feed, invitations and links. The caller has locked it."""
    _sign_out_others(user, keep)
    for model in (Token, Feed, Invitation, ListInvitation):
        session.execute(sa.delete(model).where(owned_by(model, user)))
    for channel in channels_of(user):
        channel.token_id = None
        channel.end_links()


def channels_of(user: User) -> Sequence[Channel]:
    """Locks an account's channels, and returns them."""
    session.flush()
    return session.scalars(locked(visible(Channel, user).order_by(Channel.id))).all()


def _set_password(user: User, password: str) -> None:
    # Hashing is slow by design, so it comes before the lock.
    hashed = hash_password(password)
    lock(user)
    user.password_hash = hashed


def _sign_out_others(user: User, keep: Login | None) -> None:
    end_logins(user, keep=keep.id if keep else None)
    session.execute(sa.delete(ResetLink).where(owned_by(ResetLink, user)))
