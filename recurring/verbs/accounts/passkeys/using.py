"""Finding out from a passkey who is at the browser."""

from contextlib import suppress
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.credentials.passkeys import Passkey
from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.accounts.users import require_enabled
from recurring.i18n import _
from recurring.invalid import Invalid, Missing
from recurring.storage.db import session
from recurring.verbs.accounts.passkeys import exchanges
from recurring.verbs.accounts.passkeys.challenges import Ceremony


def use_passkey(sent: str, ceremony: Ceremony, now: datetime) -> User:
    """Returns the account whose passkey signed this response. Raises Invalid if none can be."""
    passkey = _locked_passkey(exchanges.credential_id_in(sent))
    passkey.sign_count = exchanges.checked_count(sent, passkey, ceremony, now)
    # This comes last, so that only the passkey's holder learns it.
    require_enabled(passkey.user, "passkey")
    passkey.last_used_at = now
    return passkey.user


def _locked_passkey(credential_id: str) -> Passkey:
    passkey = session.scalar(sa.select(Passkey).where(Passkey.credential_id == credential_id))
    if passkey:
        # It may be removed during the wait for its account.
        with suppress(Missing):
            lock(passkey.user, passkey)
            return passkey
    said = _("This site does not know that passkey. It may have been removed from your account.")
    raise Invalid("passkey", said)
