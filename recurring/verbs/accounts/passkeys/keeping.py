"""Adding, renaming and removing an account's passkeys."""

from datetime import datetime
from typing import Any

from recurring.accounts.credentials.credential import new_secret
from recurring.accounts.credentials.passkeys import Passkey, passkeys_of
from recurring.accounts.credentials.ways_in import require_another
from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Invalid, clean_line
from recurring.storage.db import count, session
from recurring.verbs.accounts.passkeys import exchanges
from recurring.verbs.accounts.passkeys.challenges import Ceremony
from recurring.verbs.accounts.ways_in import announce
from recurring.wording import Phrase

MOST_PASSKEYS = 20
NAME_LIMIT = 100


def begin_adding(user: User, name: str, ceremony: Ceremony, now: datetime) -> dict[str, Any]:
    """Returns the options with which the browser is to make a passkey.

    It refuses all that it can now, since a device keeps a passkey that the site then turns down.
    """
    _clean_name(name)
    lock(user)
    _require_room(user)
    if not user.passkey_handle:
        user.passkey_handle = new_secret()
    existing = [each for each in passkeys_of(user) if each.works]
    return exchanges.creation_options(user, user.passkey_handle, existing, ceremony, now)


def add_passkey(user: User, name: str, sent: str, ceremony: Ceremony, now: datetime) -> Passkey:
    """Stores the passkey that the browser made for `begin_adding`."""
    name = _clean_name(name)
    lock(user)
    _require_room(user)
    key = exchanges.checked_key(sent, ceremony, now)
    if count(Passkey, Passkey.credential_id == key.credential_id):
        raise Invalid("passkey", _("That passkey has already been added."))
    passkey = Passkey(
        user=user, name=name, rp_id=ceremony.party.id, created_at=now, **key._asdict()
    )
    session.add(passkey)
    announce(user, Phrase("way.passkey_added", name=name), now)
    return passkey


def rename_passkey(user: User, passkey: Passkey, name: str) -> None:
    lock(user, passkey)
    passkey.name = _clean_name(name)


def remove_passkey(user: User, passkey: Passkey, now: datetime) -> None:
    """Deletes a passkey. Raises Invalid if it is the account's last way in."""
    lock(user, passkey)
    if passkey.works:
        require_another(user, besides=passkey)
    session.delete(passkey)
    announce(user, Phrase("way.passkey_removed", name=passkey.name), now)


def _clean_name(name: str) -> str:
    return clean_line("name", name, NAME_LIMIT)


def _require_room(user: User) -> None:
    if count(Passkey, Passkey.user_id == user.id) >= MOST_PASSKEYS:
        said = _("An account can have {limit} passkeys. Remove one first.", limit=MOST_PASSKEYS)
        raise Invalid("passkey", said)
