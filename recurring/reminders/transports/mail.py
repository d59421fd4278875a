"""Mail, in text and HTML, through the operator's SMTP server."""

import smtplib
import socket
import ssl
import threading
from contextlib import suppress
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime
from functools import partial
from urllib.parse import urlsplit

from jinja2 import Environment, PackageLoader, select_autoescape

from recurring.accounts.channel import Channel
from recurring.accounts.user import User
from recurring.config import MailServer, settings
from recurring.invalid import Invalid
from recurring.net.addresses import ascii_host
from recurring.reminders.links import link
from recurring.reminders.message import Message
from recurring.reminders.transports.attempt import PATIENCE, Attempt, Result, for_a_header
from recurring.storage.db import session

OFF = "Mail is off: the operator has not set RECURRING_SMTP_URL."
# Raw headers are not refolded, which would break the link in List-Unsubscribe.
_POLICY = SMTP.clone(refold_source="none")
# Not Flask's environment, which expects a request and is set up differently in a worker.
_TEMPLATES = Environment(
    loader=PackageLoader("recurring", "templates/mail"),
    autoescape=select_autoescape(),
    trim_blocks=True,
    lstrip_blocks=True,
)


def mail_address(email: str) -> Address:
    name, _, host = email.rpartition("@")
    try:
        address = Address(addr_spec=f"{name}@{ascii_host(host)}")
    # The parser has many ways to say no.
    except Exception:
        address = None
    if address is None or address.username != name or not name.isascii():
        raise Invalid("email", f"Mail cannot be sent to an address like {email}.")
    return address


def prepare(channel: Channel, message: Message) -> Attempt:
    unsubscribe = link("unsubscribe", channel, message.made_at)
    return prepare_for(session.get_one(User, channel.user_id).email, message, unsubscribe)


def prepare_for(email: str, message: Message, unsubscribe: str | None = None) -> Attempt:
    if (server := settings().mail) is None:
        return partial(Result, "error", "mail is off")
    mail, site = EmailMessage(_POLICY), urlsplit(settings().base_url or "")
    mail["From"], mail["To"] = server.sender, mail_address(email)
    mail["Subject"] = for_a_header(message.title[:200])
    mail["Date"] = format_datetime(message.made_at)
    mail["Message-ID"] = (
        f"<{message.id}.{message.made_at:%Y%m%d%H%M%S}@{ascii_host(site.hostname or '')}>"
    )
    mail["Auto-Submitted"] = "auto-generated"
    if unsubscribe:
        # Folding would turn it into encoded words, which no mail program follows.
        mail.set_raw("List-Unsubscribe", f"<{unsubscribe}>")
        mail["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    text, html = (
        _TEMPLATES.get_template(name).render(message=message, unsubscribe=unsubscribe)
        for name in ("message.txt", "message.html")
    )
    mail.set_content(text, cte="quoted-printable")
    mail.add_alternative(html, subtype="html", cte="quoted-printable")
    return partial(_send, server, mail)


def _send(server: MailServer, mail: EmailMessage) -> Result:
    smtp: smtplib.SMTP | None = None

    def hang_up() -> None:
        with suppress(OSError, AttributeError):
            smtp.sock.shutdown(socket.SHUT_RDWR)  # type: ignore[union-attr]

    # smtplib times each step, and a server that drips could outlast the sender's lease.
    timer = threading.Timer(2 * PATIENCE, hang_up)
    timer.start()
    try:
        smtp = _client(server)
        _hand_over(smtp, server, mail)
    except OSError as error:
        return _failure(error)
    finally:
        timer.cancel()
        if smtp:
            smtp.close()
    return Result()


def _client(server: MailServer) -> smtplib.SMTP:
    if server.security == "tls":
        context = ssl.create_default_context()
        return smtplib.SMTP_SSL(server.host, server.port, timeout=PATIENCE, context=context)
    return smtplib.SMTP(server.host, server.port, timeout=PATIENCE)


def _hand_over(smtp: smtplib.SMTP, server: MailServer, mail: EmailMessage) -> None:
    if server.security == "starttls":
        # With no context, it would check no certificate.
        smtp.starttls(context=ssl.create_default_context())
    elif server.security == "loopback" and smtp.ehlo() and smtp.has_extn("starttls"):
        # A relay on this machine may insist on TLS, and rarely has a certificate for its name.
        smtp.starttls()
    if server.user:
        smtp.login(server.user, server.password)
    smtp.send_message(mail)
    # It has been accepted, whatever becomes of the goodbye.
    with suppress(OSError):
        smtp.quit()


def _failure(error: OSError) -> Result:
    """It gives no server's words, which could quote an address."""
    match error:
        case smtplib.SMTPAuthenticationError():
            return Result(
                "error",
                "the mail server refused the login in RECURRING_SMTP_URL",
                error.smtp_code < 500,
            )
        case smtplib.SMTPNotSupportedError():
            return Result("error", "the mail server offers no STARTTLS, or no login")
        case ssl.SSLCertVerificationError():
            return Result("error", f"the mail server has a bad certificate: {error.verify_message}")
        case smtplib.SMTPRecipientsRefused():
            code = next(iter(error.recipients.values()))[0]
        case smtplib.SMTPResponseException():
            code = error.smtp_code
        case _ if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
            return Result("timeout", None, True)
        case _:
            return Result(
                "error", f"mail server: {error.strerror or 'the connection failed'}", True
            )
    return Result("refused" if code >= 500 else "error", f"SMTP {code}", code < 500)
