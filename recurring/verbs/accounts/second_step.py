"""The code that follows a password: turning it on and off, and checking one."""

import logging
import math
from datetime import datetime, timedelta

from recurring.accounts.credentials.authenticators import (
    FREE_GUESSES,
    Authenticator,
    is_like_a_recovery_code,
    plain_code,
    step_of,
    unsealed,
)
from recurring.accounts.credentials.ways_in import can_use_password
from recurring.accounts.ownership import lock, visible
from recurring.accounts.user import User
from recurring.i18n import _, ngettext
from recurring.invalid import Invalid, clean_text
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.verbs.accounts.ways_in import announce
from recurring.wording import Phrase

log = logging.getLogger(__name__)


def turn_on(user: User, sealed_key: str, typed: str, now: datetime) -> list[str]:
    """Stores a key, given a first code that the app made from it. Returns the recovery codes."""
    if _locked_authenticator(user):
        raise Invalid("code", _("You already have an authenticator app. Turn it off first."))
    if not can_use_password(user):
        raise Invalid("code", _("A code follows a password, and your account has none."))
    key = unsealed(sealed_key)
    if key is None:
        raise Invalid("code", _("This page was out of date. Add the key above to your app."))
    step = step_of(_clean(typed), key, now)
    if step is None:
        raise _wrong_code()
    authenticator = Authenticator(
        user_id=user.id, sealed_key=sealed_key, last_step=step, created_at=now
    )
    codes = authenticator.make_recovery_codes()
    session.add(authenticator)
    announce(user, Phrase("way.authenticator_added"), now)
    return codes


def turn_off(user: User, now: datetime) -> None:
    if authenticator := _locked_authenticator(user):
        session.delete(authenticator)
        announce(user, Phrase("way.authenticator_removed"), now)


def renew_recovery_codes(user: User, now: datetime) -> list[str]:
    authenticator = _locked_authenticator(user)
    if authenticator is None:
        raise Invalid("way", _("You have no authenticator app, so you need no recovery codes."))
    announce(user, Phrase("way.recovery_renewed"), now)
    return authenticator.make_recovery_codes()


def pass_second_step(user: User, typed: str, now: datetime) -> int | None:
    """Uses up a code or a recovery code, or raises Invalid. An account with no app needs none.

    For a recovery code it returns how many are left.

    Call it only for someone who has given the password or holds a reset link, since wrong codes
    make the owner wait. Call it before any other write, since it commits the count of those.
    """
    authenticator = _locked_authenticator(user)
    if authenticator is None:
        return None
    code = _clean(typed)
    left = None
    if is_like_a_recovery_code(code):
        # These cannot be guessed, so no wait applies, and a guesser cannot keep the owner out.
        if not authenticator.use_recovery_code(code):
            raise Invalid("code", _("That recovery code is wrong, or has been used."))
        left = authenticator.recovery_codes_left
        announce(user, Phrase("way.recovery_used", count=left), now)
    else:
        _use_code(user, authenticator, code, now)
    authenticator.wrong_codes = 0
    return left


def _use_code(user: User, authenticator: Authenticator, code: str, now: datetime) -> None:
    if wait := authenticator.wait_left(now):
        raise Invalid("code", _asking_to_wait(wait))
    key = unsealed(authenticator.sealed_key)
    if key is None:
        log.warning("Account %s set up its authenticator under another SECRET_KEY.", user.id)
        said = _(
            "This site’s secret key has changed, so your app’s codes no longer work. Use a "
            "recovery code, and then set up the app again."
        )
        raise Invalid("code", said)
    step = step_of(code, key, now)
    if step is None:
        _count_wrong_code(user, authenticator, now)
        raise _wrong_code()
    if step <= authenticator.last_step:
        raise Invalid("code", _("That code has been used. Wait for your app to show the next."))
    authenticator.last_step = step


def _count_wrong_code(user: User, authenticator: Authenticator, now: datetime) -> None:
    authenticator.wrong_codes += 1
    authenticator.wrong_at = now
    if authenticator.wrong_codes == FREE_GUESSES:
        announce(user, Phrase("way.wrong_codes"), now)
    # The refusal that follows rolls back whatever is not committed.
    session.commit()


def _locked_authenticator(user: User) -> Authenticator | None:
    """Locks the account, so that of two requests with one code the second sees it used."""
    lock(user)
    return session.scalar(locked(visible(Authenticator, user)))


def _clean(typed: str) -> str:
    code = plain_code(clean_text("code", typed, 100))
    if not code:
        raise Invalid("code", _("Enter the code that your authenticator app shows."))
    return code


def _wrong_code() -> Invalid:
    return Invalid("code", _("That code is wrong. If the next is too, check your phone’s clock."))


def _asking_to_wait(wait: timedelta) -> str:
    minutes = math.ceil(wait / timedelta(minutes=1))
    if minutes <= 90:
        return ngettext(
            "Too many wrong codes. Try again in {count} minute, or use a recovery code.",
            "Too many wrong codes. Try again in {count} minutes, or use a recovery code.",
            minutes,
        )
    return ngettext(
        "Too many wrong codes. Try again in {count} hour, or use a recovery code.",
        "Too many wrong codes. Try again in {count} hours, or use a recovery code.",
        math.ceil(minutes / 60),
    )
