"""Linking an account to who it is at the provider, and unlinking it."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.credentials.identities import Identity
from recurring.accounts.credentials.ways_in import require_another, ways_in
from recurring.accounts.ownership import lock
from recurring.accounts.provider import Vouched, name_of, provider
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.storage.locks import advisory_lock
from recurring.verbs.accounts.ways_in import announce
from recurring.wording import Phrase


def account_of(person: Vouched) -> User | None:
    """Returns the account that is linked to this person. Their email plays no part."""
    is_theirs = (Identity.issuer == person.issuer, Identity.subject == person.subject)
    identity = session.scalar(sa.select(Identity).where(*is_theirs))
    return identity.user if identity else None


def locked_account_of(person: Vouched) -> User | None:
    """Locks and returns the linked account, so that no reset unlinks it during the request."""
    user = account_of(person)
    if user is None:
        return None
    lock(user)
    return user if account_of(person) is user else None


def link(user: User, person: Vouched, now: datetime) -> None:
    """Lets this person sign in to the account, in place of any other from the same provider."""
    lock(user)
    advisory_lock("identities")
    linked_to = account_of(person)
    if linked_to is user:
        return
    if linked_to:
        said = _("That {name} account is linked to another account here.", name=provider().name)
        raise Invalid("way", said)
    for earlier in ways_in(user).identities:
        session.delete(earlier)
    session.add(Identity(user=user, issuer=person.issuer, subject=person.subject, created_at=now))
    trust_if_verified(user, person)
    announce(user, Phrase("way.provider_linked", name=provider().name), now)


def link_new_account(user: User, person: Vouched, now: datetime) -> None:
    """Links an account that was just made with the email that the provider gave."""
    user.email_trusted = False
    link(user, person, now)


def trust_if_verified(user: User, person: Vouched) -> None:
    if person.is_verified and person.email == user.email and not user.email_trusted:
        lock(user)
        user.email_trusted = True


def unlink(user: User, identity: Identity, now: datetime) -> None:
    """Raises Invalid if this is the account's last way in."""
    lock(user, identity)
    require_another(user, identity)
    session.delete(identity)
    announce(user, Phrase("way.provider_unlinked", name=name_of(identity.issuer)), now)
