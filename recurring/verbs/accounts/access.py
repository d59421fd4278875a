"""Ending access: revoking a token, and setting or removing a password."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.channel import Channel
from recurring.accounts.credentials.authenticators import Authenticator
from recurring.accounts.credentials.feeds import Feed
from recurring.accounts.credentials.identities import Identity
from recurring.accounts.credentials.links import LINK_LASTS, Invitation, ResetLink, SignInLink
from recurring.accounts.credentials.list_invitations import ListInvitation
from recurring.accounts.credentials.list_links import ListLink
from recurring.accounts.credentials.logins import Login, end_logins
from recurring.accounts.credentials.passkeys import Passkey
from recurring.accounts.credentials.passwords import hash_password
from recurring.accounts.credentials.tokens import Token
from recurring.accounts.credentials.ways_in import require_another
from recurring.accounts.ownership import lock, owned_by, visible
from recurring.accounts.user import User
from recurring.engine.ended_tokens import erase_token
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.notices.channels import hold_for_review
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.verbs.accounts import second_step
from recurring.verbs.accounts.ways_in import announce
from recurring.wording import Phrase


class Made(NamedTuple):
    """The things that a token created which give access on their own, and are revoked with it."""

    channels: Sequence[Channel]
    has_feed: bool
    invitations: int
    links: int


def made_by(user: User, tokens: Sequence[Token], now: datetime) -> list[Made]:
    """Returns what each of an account's tokens created."""
    if not tokens:
        return []
    ids = [token.id for token in tokens]
    theirs = visible(Channel, user).where(among(Channel.token_id, ids))
    all_channels = session.scalars(theirs.order_by(Channel.id)).all()
    feeds = sa.select(Feed.token_id).where(among(Feed.token_id, ids))
    with_a_feed = set(session.scalars(feeds))
    is_open = ListInvitation.created_at > now - LINK_LASTS
    key = sa.func.coalesce(ListInvitation.part_of, ListInvitation.secret_hash)
    inviters = sa.select(ListInvitation.token_id).where(among(ListInvitation.token_id, ids))
    each_once = inviters.where(is_open).group_by(ListInvitation.token_id, key)
    invitations = Counter(session.scalars(each_once))
    linkers = sa.select(ListLink.token_id).where(owned_by(ListLink, user))
    links = Counter(session.scalars(linkers))
    found = []
    for id in ids:
        its_channels = [each for each in all_channels if each.token_id == id]
        found.append(Made(its_channels, id in with_a_feed, invitations[id], links[id]))
    return found


def revoke_token(user: User, token: Token, now: datetime) -> Made:
    """Deletes a token and the channels, feed, invitations and links it created. Returns those."""
    lock(user, token)
    [made] = made_by(user, [token], now)
    erase_token(token, now)
    return made


def reset_password(user: User, password: str, now: datetime, keep: Login | None = None) -> bool:
    """Sets a password, and revokes everything that someone with the old password could have made.

    The login `keep` stays signed in. Channels that a stranger could have added are put on hold for
    the person to review. Passkeys and links to a provider go too, and it returns whether there were
    any. The second step stays, since a reset must not get round it.
    """
    _set_password(user, password)
    end_access(user, keep)
    lost_ways = False
    for model in (Passkey, Identity):
        removing = sa.delete(model).where(owned_by(model, user)).returning(model.id)
        lost_ways |= bool(session.scalars(removing).all())
    # Email channels are safe, because they can only send to the account's own address.
    doubtful = [each for each in channels_of(user) if each.type != "email"]
    if keep:
        doubtful = [each for each in doubtful if each.login_id != keep.id]
    hold_for_review(user, doubtful, now)
    announce(user, Phrase("way.reset_and_removed" if lost_ways else "way.reset"), now)
    return lost_ways


def change_password(user: User, password: str, now: datetime, keep: Login) -> None:
    """Sets a password, and signs out the other browsers. Keeps tokens and what they created."""
    _set_password(user, password)
    _sign_out_others(user, keep)
    # Hold the push channels of the signed-out browsers. Otherwise they would still get
    # notifications with to-do titles and working buttons.
    signed_out = [each for each in channels_of(user) if each.login_id not in (None, keep.id)]
    hold_for_review(user, signed_out, now)
    announce(user, Phrase("way.password_changed"), now)


def add_password(user: User, password: str, now: datetime) -> None:
    """Gives a password to an account that has none."""
    hashed = hash_password(password)
    lock(user)
    if user.has_password:
        raise Invalid("current_password", _("Your account has a password now. Enter it here."))
    user.password_hash = hashed
    announce(user, Phrase("way.password_added"), now)


def remove_password(user: User, now: datetime) -> None:
    """Removes the password and its second step. Raises Invalid if it is the last way in."""
    require_another(user, "password")
    if not user.has_password:
        return
    user.password_hash = ""
    _end_reset_links(user)
    announce(user, Phrase("way.password_removed"), now)
    second_step.turn_off(user, now)


def end_access(user: User, keep: Login | None = None) -> None:
    """Revokes an account's logins, tokens, feed, invitations and links. Lock the account first."""
    _sign_out_others(user, keep)
    for model in (Token, Feed, Invitation, ListInvitation, ListLink, SignInLink):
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
    # Whoever was guessing at codes has lost the password, so the owner need not wait.
    forgiving = sa.update(Authenticator).where(owned_by(Authenticator, user))
    session.execute(forgiving.values(wrong_codes=0))


def _sign_out_others(user: User, keep: Login | None) -> None:
    end_logins(user, keep=keep.id if keep else None)
    _end_reset_links(user)


def _end_reset_links(user: User) -> None:
    session.execute(sa.delete(ResetLink).where(owned_by(ResetLink, user)))
