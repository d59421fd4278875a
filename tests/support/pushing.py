"""A browser's half of Web Push, with the receiver as its push service."""

import base64
import json
import os

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encoded(value):
    return base64.urlsafe_b64encode(value).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


class Subscription:
    def __init__(self, receiver, how="ok"):
        self._receiver, self._path = receiver, f"/{how}/{os.urandom(8).hex()}"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.endpoint = receiver.url + self._path
        self.keys = {"p256dh": encoded(point), "auth": encoded(self._auth)}

    @property
    def as_json(self):
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": self.keys}

    @property
    def calls(self):
        return [call for call in self._receiver.calls if call.path == self._path]

    @property
    def payload(self):
        """The last one, decrypted."""
        body = self.calls[-1].body
        return http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth).decode()

    @property
    def notification(self):
        return json.loads(self.payload)["notification"]
