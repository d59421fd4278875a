"""Reads the signed session cookie, even one that seems to have been signed in the future.

Flask refuses those, which would sign people out whenever the clock is put back, or one machine's
is behind another's.
"""

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature

from recurring import clock


class SignedCookie(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        signer = self.get_signing_serializer(app)
        assert signer is not None, "the application has a secret key"
        value = request.cookies.get(self.get_cookie_name(app), "")
        try:
            contents, signed_at = signer.loads(value, return_timestamp=True)
        except BadSignature:
            return self.session_class()
        if clock.now() - signed_at > app.permanent_session_lifetime:
            return self.session_class()
        return self.session_class(contents)
