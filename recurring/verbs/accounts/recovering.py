"""Getting back into an account by a link: a password reset, or the operator's sign-in link."""

from datetime import datetime

from recurring.accounts.credentials.links import ResetLink, SignInLink, use_up
from recurring.accounts.credentials.ways_in import can_use_password
from recurring.accounts.ownership import lock
from recurring.invalid import Missing
from recurring.verbs.accounts import second_step
from recurring.verbs.accounts.access import reset_password
from recurring.verbs.accounts.ways_in import announce
from recurring.wording import Phrase


def use_reset_link(link: ResetLink, password: str, code: str, now: datetime) -> bool:
    """Sets a new password. Returns whether that removed any passkey or link to a provider.

    The code comes first, so that someone who has only the mailbox can change nothing.
    """
    second_step.pass_second_step(link.user, code, now)
    if not can_use_password(link.user):
        raise Missing
    use_up(link)
    return reset_password(link.user, password, now)


def use_sign_in_link(
    link: SignInLink, password: str, ends_second_step: bool, now: datetime
) -> bool:
    """Uses up the link, and resets the password if one is given. Returns as `use_reset_link`."""
    lock(link.user)
    use_up(link)
    announce(link.user, Phrase("way.link_used"), now)
    if ends_second_step:
        second_step.turn_off(link.user, now)
    if not password:
        return False
    return reset_password(link.user, password, now)
