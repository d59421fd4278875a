"""Makes requests for an authenticator, and checks its responses, with the `webauthn` library.

The library is slow to load, so each function imports it.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from recurring.accounts.credentials.passkeys import Passkey
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.verbs.accounts.passkeys.challenges import (
    CHALLENGE_LASTS,
    Ceremony,
    new_challenge,
    spend,
)

if TYPE_CHECKING:
    from webauthn.helpers.structs import PublicKeyCredentialDescriptor

log = logging.getLogger(__name__)

# Half of a challenge's life, so that one which is answered at the last moment still works.
_PROMPT_MS = int(CHALLENGE_LASTS.total_seconds() * 1000 / 2)
# The standard's limit.
_LONGEST_ID = 1023
_LONGEST_RESPONSE = 30_000


class NewKey(NamedTuple):
    """What an authenticator gives for the columns of a `Passkey`."""

    credential_id: str
    public_key: str
    sign_count: int
    transports: str


def creation_options(
    user: User, handle: str, existing: Sequence[Passkey], ceremony: Ceremony, now: datetime
) -> dict[str, Any]:
    """Returns the options for making a passkey, on a device with none of the `existing`."""
    from webauthn import generate_registration_options
    from webauthn.helpers import base64url_to_bytes, options_to_json_dict, structs

    options = generate_registration_options(
        rp_id=ceremony.party.id,
        rp_name="Recurring",
        user_id=base64url_to_bytes(handle),
        user_name=user.email,
        user_display_name=user.name,
        challenge=new_challenge(ceremony, now),
        timeout=_PROMPT_MS,
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED,
            user_verification=structs.UserVerificationRequirement.REQUIRED,
        ),
        exclude_credentials=[_descriptor(each) for each in existing],
    )
    return options_to_json_dict(options)


def request_options(among: Sequence[Passkey], ceremony: Ceremony, now: datetime) -> dict[str, Any]:
    """Returns the options for using one of these passkeys, or any if none is given."""
    from webauthn import generate_authentication_options
    from webauthn.helpers import options_to_json_dict, structs

    options = generate_authentication_options(
        rp_id=ceremony.party.id,
        challenge=new_challenge(ceremony, now),
        timeout=_PROMPT_MS,
        allow_credentials=[_descriptor(each) for each in among],
        user_verification=structs.UserVerificationRequirement.REQUIRED,
    )
    return options_to_json_dict(options)


def checked_key(sent: str, ceremony: Ceremony, now: datetime) -> NewKey:
    """Returns the key that an authenticator has made, and spends its challenge."""
    from webauthn import helpers, verify_registration_response

    with _reading(sent):
        credential = helpers.parse_registration_credential_json(sent)
        challenge = _challenge_in(credential.response.client_data_json, ceremony)
        made = verify_registration_response(
            credential=credential,
            expected_challenge=challenge,
            expected_rp_id=ceremony.party.id,
            expected_origin=ceremony.party.origin,
        )
        if len(made.credential_id) > _LONGEST_ID:
            raise ValueError("The credential's id is too long")
        # A key that cannot be loaded must not come to be someone's only way in.
        key = helpers.decode_credential_public_key(made.credential_public_key)
        helpers.decoded_public_key_to_cryptography(key)
    _require_verification(made.user_verified)
    spend(challenge, ceremony, now)
    transports = sorted({each.value for each in credential.response.transports or ()})
    return NewKey(
        credential_id=helpers.bytes_to_base64url(made.credential_id),
        public_key=helpers.bytes_to_base64url(made.credential_public_key),
        sign_count=made.sign_count,
        transports=" ".join(transports),
    )


def credential_id_in(sent: str) -> str:
    """Returns the id of the passkey that a response claims to be from."""
    from webauthn import helpers

    with _reading(sent):
        return helpers.bytes_to_base64url(helpers.parse_authentication_credential_json(sent).raw_id)


def checked_count(sent: str, passkey: Passkey, ceremony: Ceremony, now: datetime) -> int:
    """Checks that the passkey signed this response, and spends its challenge. Returns its count."""
    from webauthn import helpers, verify_authentication_response

    with _reading(sent):
        credential = helpers.parse_authentication_credential_json(sent)
        challenge = _challenge_in(credential.response.client_data_json, ceremony)
        handle = credential.response.user_handle
        if handle and helpers.bytes_to_base64url(handle) != passkey.user.passkey_handle:
            raise ValueError("The user handle is not that of the passkey's account")
        # The counter is checked below, once the signature is known to be good, to name that cause.
        signed = verify_authentication_response(
            credential=credential,
            expected_challenge=challenge,
            expected_rp_id=ceremony.party.id,
            expected_origin=ceremony.party.origin,
            credential_public_key=helpers.base64url_to_bytes(passkey.public_key),
            credential_current_sign_count=0,
        )
    _require_verification(signed.user_verified)
    spend(challenge, ceremony, now)
    # A passkey that is synced between devices keeps no count, and always says 0.
    if passkey.sign_count and signed.new_sign_count <= passkey.sign_count:
        said = _(
            "That passkey’s counter has gone back, so it may have been copied. "
            "Sign in another way, then remove it and add a new one."
        )
        raise Invalid("passkey", said)
    return signed.new_sign_count


@contextmanager
def _reading(sent: str) -> Iterator[None]:
    """Turns whatever the library raises for a response into a refusal."""
    try:
        if len(sent) > _LONGEST_RESPONSE:
            raise ValueError("The response is too long")
        yield
    except Invalid:
        raise
    # Junk also brings up the errors of the JSON, base64, CBOR and key parsers under the library.
    except Exception as error:
        log.warning("A passkey's response was refused: %.200r", error)
        said = _("That passkey’s response could not be verified. Try again.")
        raise Invalid("passkey", said) from None


def _challenge_in(client_data: bytes, ceremony: Ceremony) -> bytes:
    """Returns the challenge that a response answers, which `spend` must then check."""
    from webauthn.helpers import parse_client_data_json

    client = parse_client_data_json(client_data)
    if client.origin != ceremony.party.origin:
        log.warning("A passkey was used at %.200r, not %s", client.origin, ceremony.party.origin)
        said = _("Passkeys work only at {origin}.", origin=ceremony.party.origin)
        raise Invalid("passkey", said)
    return client.challenge


def _require_verification(was_verified: bool) -> None:
    """Stands in for the library's own check, whose error cannot be told from its others."""
    if not was_verified:
        said = _("That passkey did not check who you are. It needs a PIN, a fingerprint or a face.")
        raise Invalid("passkey", said)


def _descriptor(passkey: Passkey) -> "PublicKeyCredentialDescriptor":
    from webauthn.helpers import base64url_to_bytes, structs

    return structs.PublicKeyCredentialDescriptor(
        id=base64url_to_bytes(passkey.credential_id),
        transports=[structs.AuthenticatorTransport(each) for each in passkey.transports.split()],
    )
