"""Erases a token that is revoked or has expired, with all that it made."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.accounts.channel import Channel
from recurring.accounts.credentials.feeds import Feed
from recurring.accounts.credentials.list_invitations import ListInvitation
from recurring.accounts.credentials.list_links import ListLink
from recurring.accounts.credentials.tokens import Token
from recurring.accounts.ownership import lock
from recurring.invalid import Missing
from recurring.notices.channels import remove_channels
from recurring.storage.db import session

# Settings lists an expired token this long, so that its owner can see why a script has stopped.
_STAYS_LISTED = timedelta(days=30)
_MADE = (Feed, ListInvitation, ListLink)


def erase_token(token: Token, now: datetime) -> None:
    """Deletes a token, and its channels, feed, invitations and links. Lock its account first."""
    _erase_what_it_made(token, now)
    session.delete(token)


def erase_expired_tokens(now: datetime) -> None:
    """Tidies away what has stopped working already. It commits each, to hold one lock at a time."""
    is_old = Token.expires_at <= now - _STAYS_LISTED
    has_made = [sa.exists().where(model.token_id == Token.id) for model in (Channel, *_MADE)]
    query = sa.select(Token).where(Token.expires_at <= now, sa.or_(is_old, *has_made))
    for token in session.scalars(query).all():
        try:
            lock(token.user, token)
        except Missing:
            # It has just been revoked.
            session.rollback()
            continue
        _erase_what_it_made(token, now)
        if token.has_expired(now - _STAYS_LISTED):
            session.delete(token)
        session.commit()


def _erase_what_it_made(token: Token, now: datetime) -> None:
    remove_channels(token.user, now, Channel.token_id == token.id)
    for model in _MADE:
        session.execute(sa.delete(model).where(model.token_id == token.id))
