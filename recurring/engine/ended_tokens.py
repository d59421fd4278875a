"""Erases a token that is revoked or has expired, with all that it made."""

from datetime import datetime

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


def erase_token(token: Token, now: datetime) -> None:
    """Deletes a token, and its channels, feed, invitations and links. Lock its account first."""
    remove_channels(token.user, now, Channel.token_id == token.id)
    for model in (Feed, ListInvitation, ListLink):
        session.execute(sa.delete(model).where(model.token_id == token.id))
    session.delete(token)


def erase_expired_tokens(now: datetime) -> None:
    """Tidies away what has stopped working already. It commits each, to hold one lock at a time."""
    for token in session.scalars(sa.select(Token).where(Token.expires_at <= now)).all():
        try:
            lock(token.user, token)
        except Missing:
            # It has just been revoked.
            session.rollback()
            continue
        erase_token(token, now)
        session.commit()
