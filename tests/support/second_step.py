"""An authenticator app on someone's phone."""

import re
from datetime import timedelta

import pyotp

from recurring import clock
from tests.support.site import PASSWORD

PAGE = "/settings/signing-in/authenticator"


def key_in(answer):
    return re.search(r'name="key" type="text" value="(\w+)"', answer.text)[1]


def recovery_codes_in(answer):
    return re.findall(r"\b\w{4}-\w{4}-\w{4}-\w{4}(?=\n|</textarea>)", answer.text)


class App:
    """Sets itself up in Settings, in a browser of its own."""

    def __init__(self, account):
        self.account, self.site = account, account.site
        self.site.stop_the_clock()
        self.visitor = self.site.visitor(account)
        self.key = key_in(self.visitor.get(PAGE))
        self.recovery_codes = recovery_codes_in(self.visitor.post(PAGE, code=self.code()))
        assert len(self.recovery_codes) == 10

    def code(self, steps=0):
        return pyotp.TOTP(self.key).at(clock.now(), counter_offset=steps)

    def next_code(self):
        self.site.at(clock.now() + timedelta(seconds=30))
        return self.code()

    def wrong_code(self):
        right = {self.code(steps) for steps in (-1, 0, 1)}
        return next(digit * 6 for digit in "0123" if digit * 6 not in right)

    def give_password(self, password=PASSWORD, **more):
        """Returns a new browser that is being asked for its code."""
        visitor = self.site.visitor()
        answer = visitor.post("/login", email=self.account.email, password=password, **more)
        assert answer.request.path == "/login/code"
        return visitor

    def lets_in(self, code, password=PASSWORD):
        return self.give_password(password).post("/login/code", code=code).request.path == "/"


def give_passkey_and_provider(account, mark="first"):
    """Stores one of each, for a test that only needs them to be there."""
    values = {"id": account.id, "mark": f"{mark} {account.id}", "at": "2026-03-02 12:00:00.000000"}
    account.site.sql(
        "INSERT INTO identities (user_id, issuer, subject, created_at)"
        " VALUES (:id, 'https://id.example.com', :mark, :at)",
        **values,
    )
    account.site.sql(
        "INSERT INTO passkeys (user_id, rp_id, credential_id, public_key, sign_count, transports,"
        " name, created_at) VALUES (:id, 'localhost', :mark, 'AA', 0, '', 'Phone', :at)",
        **values,
    )


def turn_passwords_off(site):
    """The provider is never asked."""
    site.configure(
        RECURRING_PASSWORDS="no",
        RECURRING_BASE_URL="http://localhost",
        RECURRING_OIDC_ISSUER="https://id.example.com",
        RECURRING_OIDC_CLIENT_ID="recurring",
        RECURRING_OIDC_CLIENT_SECRET="the-clients-secret",
    )


def moved(site, visitor):
    """The same browser, after the site was started with other settings."""
    same = site.visitor()
    token = visitor.csrf_token()
    same.client.set_cookie("recurring", visitor.client.get_cookie("recurring").value)
    same.csrf_token = lambda: token
    return same
