"""Which kinds of sign-in each account has set up, for admins and the operator."""

from collections.abc import Sequence

import sqlalchemy as sa

from recurring.accounts.credentials.authenticators import Authenticator
from recurring.accounts.credentials.identities import Identity
from recurring.accounts.credentials.passkeys import Passkey
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.storage.many_ids import among

_MODELS = {"authenticator": Authenticator, "passkey": Passkey, "provider": Identity}


def kinds_of(users: Sequence[User]) -> dict[int, list[str]]:
    """Returns each account's kinds by its id, whether or not the site's settings now allow them."""
    kinds = {user.id: ["password"] if user.has_password else [] for user in users}
    for kind, model in _MODELS.items():
        having = sa.select(model.user_id).where(among(model.user_id, kinds)).distinct()
        for user_id in session.scalars(having):
            kinds[user_id].append(kind)
    return kinds
