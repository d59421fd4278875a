"""The ways in which an account can sign in, and the rule that it keeps one."""

from typing import Literal, NamedTuple

import sqlalchemy as sa

from recurring.accounts.credentials.identities import Identity
from recurring.accounts.credentials.passkeys import Passkey, passkeys_of
from recurring.accounts.credentials.proxy import proxy_vouches_for
from recurring.accounts.credentials.relying_party import relying_party_id
from recurring.accounts.ownership import lock, visible
from recurring.accounts.user import User
from recurring.config import settings
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session


class WaysIn(NamedTuple):
    """An account's ways in. One that the site's settings have turned off is left out."""

    password: bool
    identities: list[Identity]
    passkeys: list[Passkey]
    proxy: bool

    @property
    def are_none(self) -> bool:
        return not any(self)


def ways_in(user: User) -> WaysIn:
    identities: list[Identity] = []
    if provider := settings().oidc:
        at_the_provider = visible(Identity, user).where(Identity.issuer == provider.issuer)
        identities = list(session.scalars(at_the_provider.order_by(Identity.id)))
    return WaysIn(
        password=can_use_password(user),
        identities=identities,
        passkeys=[each for each in passkeys_of(user) if each.works],
        # Only a request can show that the proxy knows this email.
        proxy=proxy_vouches_for(user),
    )


def emails_with_no_way_in() -> list[str]:
    """Returns the enabled accounts for which `ways_in` would find nothing but perhaps the proxy."""
    ways = [User.id.in_(sa.select(Passkey.user_id).where(Passkey.rp_id == relying_party_id()))]
    if provider := settings().oidc:
        linked = sa.select(Identity.user_id).where(Identity.issuer == provider.issuer)
        ways.append(User.id.in_(linked))
    query = sa.select(User.email).where(~User.disabled, ~sa.or_(*ways)).order_by(User.email)
    if settings().passwords:
        query = query.where(User.password_hash == "")
    return list(session.scalars(query))


def can_use_password(user: User) -> bool:
    return settings().passwords and user.has_password


def require_another(user: User, besides: Identity | Passkey | Literal["password"]) -> None:
    """Locks the account, and raises Invalid unless it would have a way in without this one."""
    # The lock keeps two requests from each removing one of the last two.
    lock(user)
    ways = ways_in(user)
    has_password = ways.password and besides != "password"
    others = [each for each in (*ways.identities, *ways.passkeys) if each is not besides]
    if not (has_password or others or ways.proxy):
        raise Invalid("way", _("This is your only way to sign in. Add another one first."))
