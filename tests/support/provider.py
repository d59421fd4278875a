"""A stand-in OpenID provider, which is strict with its client and can be told to go wrong."""

import secrets
import threading
import time
from functools import cache
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from flask import Flask, redirect, request
from joserfc import jwt
from joserfc.jwk import ECKey
from werkzeug.serving import WSGIRequestHandler, make_server

SECRET = "the-clients-secret"
CY = {"sub": "7", "email": "cy@example.com", "email_verified": True, "given_name": "Cyrus"}


@cache
def key_named(kid, twin=0):
    """A `twin` is another key with the same id."""
    return ECKey.generate_key("P-256", {"kid": kid})


class _Quiet(WSGIRequestHandler):
    def log(self, *args):
        pass


class StandIn:
    def __init__(self):
        self.key = key_named("first")
        self.keys = [self.key.as_dict(private=False)]
        self.redirect_uri = "http://localhost/login/oidc/callback"
        self.sign = lambda claims: jwt.encode(
            {"alg": "ES256", "kid": self.key.kid}, claims, self.key
        )
        # Each of these is laid over what would be right. None takes a value out.
        self.described, self.in_token, self.in_userinfo = {}, {}, {}
        self.before_answering = lambda: None
        self.asked = {}
        self._codes, self._tokens = {}, {}
        app = Flask(__name__)
        app.before_request(lambda: self.before_answering())
        app.get("/.well-known/openid-configuration")(self._describe)
        app.get("/keys")(lambda: {"keys": self.keys})
        app.get("/authorize")(self._authorize)
        app.post("/token")(self._token)
        app.get("/userinfo")(self._userinfo)
        self._server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet)
        self.url = f"http://127.0.0.1:{self._server.port}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.01])
        self._thread.start()

    def close(self):
        self._server.shutdown()
        self._thread.join()

    def let_in(self, visitor, start="/login/oidc", **person):
        """Starts a sign-in as that person, and returns the address that the browser returns to."""
        location = visitor.client.get(start).location
        assert location.startswith(f"{self.url}/authorize?")
        self.asked = dict(parse_qsl(urlsplit(location).query))
        code = secrets.token_hex(8)
        self._codes[code] = (self.asked, CY | person)
        return "/login/oidc/callback?" + urlencode({"code": code, "state": self.asked["state"]})

    def sign_in(self, visitor, start="/login/oidc", **person):
        """Goes there and back, and returns the page on which that ends."""
        return visitor.get(self.let_in(visitor, start, **person))

    def _describe(self):
        right = {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/authorize",
            "token_endpoint": f"{self.url}/token",
            "userinfo_endpoint": f"{self.url}/userinfo",
            "jwks_uri": f"{self.url}/keys",
            "id_token_signing_alg_values_supported": ["ES256", "HS256", "none"],
        }
        return _without_none(right | self.described)

    def _authorize(self):
        if request.args["redirect_uri"] != self.redirect_uri:
            return "That is not the client's address.", 400
        return redirect(f"{self.redirect_uri}?error=login_required")

    def _token(self):
        client = request.authorization
        if (client.username, client.password) != ("recurring", SECRET):
            said = f"{client.password} is wrong for {request.form['code']}"
            return {"error": "invalid_client", "error_description": said}, 401
        asked, person = self._codes.pop(request.form["code"], ({}, None))
        proof = create_s256_code_challenge(request.form["code_verifier"])
        is_theirs = request.form["redirect_uri"] == self.redirect_uri
        if proof != asked.get("code_challenge") or not is_theirs:
            return {"error": "invalid_grant"}, 400
        now = int(time.time())
        claims = {"iss": self.url, "aud": "recurring", "sub": person["sub"], "iat": now}
        claims |= {"exp": now + 300, "auth_time": now, "nonce": asked["nonce"]}
        access = secrets.token_hex(8)
        self._tokens[access] = person
        id_token = self.sign(_without_none(claims | self.in_token))
        return {"access_token": access, "token_type": "Bearer", "id_token": id_token}

    def _userinfo(self):
        return _without_none(self._tokens[request.authorization.token] | self.in_userinfo)


def _without_none(values):
    return {name: value for name, value in values.items() if value is not None}


@pytest.fixture
def provider(site):
    stand_in = StandIn()
    site.configure(
        RECURRING_BASE_URL="http://localhost",
        RECURRING_OIDC_ISSUER=stand_in.url,
        RECURRING_OIDC_CLIENT_ID="recurring",
        RECURRING_OIDC_CLIENT_SECRET=SECRET,
        RECURRING_OIDC_NAME="Homelab",
    )
    yield stand_in
    stand_in.close()


def is_signed_in(visitor):
    return visitor.client.get("/tasks").status_code == 200
