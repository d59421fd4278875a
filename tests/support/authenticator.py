"""A passkey authenticator in software, with the browser's part too."""

import hashlib
import json
import secrets

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from webauthn.helpers import bytes_to_base64url, encode_cbor

_PRESENT, _VERIFIED, _HAS_KEY = 0x01, 0x04, 0x40


class Authenticator:
    """Holds one passkey. Its counter stays 0, as a synced passkey's does, unless a test sets it."""

    def __init__(self, origin="http://localhost"):
        self.origin = origin
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.id = secrets.token_bytes(16)
        self.count = 0
        self.verifies = True
        self.rp_id = self.user_handle = None

    def create(self, options):
        self.rp_id, self.user_handle = options["rp"]["id"], options["user"]["id"]
        point = self.key.public_key().public_numbers()
        # COSE's labels for an ES256 key on P-256.
        key = {1: 2, 3: -7, -1: 1, -2: point.x.to_bytes(32), -3: point.y.to_bytes(32)}
        made = bytes(16) + len(self.id).to_bytes(2) + self.id + encode_cbor(key)
        attestation = {"fmt": "none", "attStmt": {}, "authData": self._data(_HAS_KEY) + made}
        return self._credential(
            clientDataJSON=bytes_to_base64url(self._client_data("create", options)),
            attestationObject=bytes_to_base64url(encode_cbor(attestation)),
            transports=["internal"],
        )

    def get(self, options):
        client_data, data = self._client_data("get", options), self._data()
        signed = data + hashlib.sha256(client_data).digest()
        return self._credential(
            clientDataJSON=bytes_to_base64url(client_data),
            authenticatorData=bytes_to_base64url(data),
            signature=bytes_to_base64url(self.key.sign(signed, ec.ECDSA(hashes.SHA256()))),
            userHandle=self.user_handle,
        )

    def _client_data(self, verb, options):
        said = {"type": f"webauthn.{verb}", "challenge": options["challenge"]}
        return json.dumps(said | {"origin": self.origin}).encode()

    def _data(self, flags=0):
        flags |= _PRESENT | _VERIFIED * self.verifies
        site = hashlib.sha256(self.rp_id.encode()).digest()
        return site + bytes([flags]) + self.count.to_bytes(4)

    def _credential(self, **response):
        id = bytes_to_base64url(self.id)
        return {"id": id, "rawId": id, "type": "public-key", "response": response}


def passkey_form(visitor, page):
    [form] = [each for each in visitor.forms(page) if "credential" in each.values]
    return form


def options_for(form, **changes):
    """What the page's script is told when it asks for the form's options."""
    data = form.values.to_dict() | changes
    return form.client.post(f"{form.action}/options", data=data, headers={"HX-Request": "true"})


def add_passkey(visitor, device=None, **changes):
    """Returns the authenticator, which holds the new passkey."""
    device = device or Authenticator()
    form = passkey_form(visitor, "/settings/passkeys/new")
    made = device.create(options_for(form).json)
    answer = form.send(credential=json.dumps(made), **changes)
    assert answer.request.path == "/settings/signing-in", answer.text
    return device


def use_passkey(visitor, device, page="/login", **changes):
    form = passkey_form(visitor, page)
    return form.send(credential=json.dumps(device.get(options_for(form).json)), **changes)
