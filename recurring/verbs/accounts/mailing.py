"""Password resets and invitations: the two emails that can go to an unconfirmed address."""

from contextlib import suppress
from datetime import datetime, timedelta

from recurring.accounts.credentials.links import Invitation, make_link
from recurring.accounts.ownership import lock, owned_by
from recurring.accounts.user import User
from recurring.accounts.users import clean_email, with_email
from recurring.config import settings
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.reminders.delivery import Delivery, new_delivery, post
from recurring.reminders.transports import mail
from recurring.storage.db import count

_MOST_RESETS = 3


def ask_for_reset(email: str, now: datetime) -> None:
    """Mails a password reset link, if the account has a password and is within its hourly limit.

    Never raises, since an error would tell a stranger that the account exists.
    """
    user = with_email(email)
    if user is None or user.disabled or not user.email_trusted or not user.has_password:
        return
    lock(user)
    lately = (Delivery.type == "reset", Delivery.created_at > now - timedelta(hours=1))
    with suppress(Invalid):
        mail.mail_address(user.email)
        if count(Delivery, owned_by(Delivery, user), *lately) < _MOST_RESETS:
            post([new_delivery("reset", user.id, None, now, expires_at=now + timedelta(days=1))])


def invite(admin: User, email: str, now: datetime) -> str:
    """Mails an invitation to this site, and returns the cleaned address."""
    if settings().mail is None:
        raise Invalid("email", _(mail.OFF))
    email = clean_email(email)
    mail.mail_address(email)
    if with_email(email):
        raise Invalid("email", _("There is already an account for {email}.", email=email))
    [delivery_id] = post([new_delivery("invitation", admin.id, None, now)])
    # Its secret is thrown away. The sender makes another, so that none waits in the outbox.
    make_link(Invitation, admin, now, meant_for=email, delivery_id=delivery_id)
    return email
