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

from recurring import i18n
from recurring.accounts.channel import Channel
from recurring.accounts.user import User
from recurring.config import MailServer, settings
from recurring.i18n import N_, _
from recurring.invalid import Invalid
from recurring.net.addresses import ascii_host
from recurring.reminders.links import link
from recurring.reminders.message import Message
from recurring.reminders.transports.attempt import PATIENCE, Attempt, Result, for_a_header
from recurring.storage.db import session
from recurring.wording import Phrase

OFF = N_("Mail is off: the operator has not set RECURRING_SMTP_URL.")
# Raw headers are not refolded, which would break the link in List-Unsubscribe.
_POLICY = SMTP.clone(refold_source="none")
# Not Flask's environment, which expects a request and is set up differently in a worker.
_TEMPLATES = Environment(
    loader=PackageLoader("recurring", "templates/mail"),
    autoescape=select_autoescape(),
    trim_blocks=True,
    lstrip_blocks=True,
)
# A mail's messages hold no HTML, so they are escaped like any other text.
_TEMPLATES.globals.update(
    _=i18n._, ngettext=i18n.ngettext, pgettext=i18n.pgettext, reader=i18n.reader
)


def mail_address(email: str) -> Address:
    """Returns an address for a header, or raises Invalid if mail cannot be sent to it."""
    name, _at, host = email.rpartition("@")
    try:
        address = Address(addr_spec=f"{name}@{ascii_host(host)}")
    # The address parser raises many different types of exception.
    except Exception:
        address = None
    if address is None or address.username != name or not name.isascii():
        raise Invalid("email", _("Mail cannot be sent to an address like {email}.", email=email))
    return address


def prepare(channel: Channel, message: Message) -> Attempt:
    unsubscribe = link("unsubscribe", channel, message.made_at)
    return prepare_for(session.get_one(User, channel.user_id).email, message, unsubscribe)


def prepare_for(email: str, message: Message, unsubscribe: str | None = None) -> Attempt:
    """Returns an attempt to mail any address, even with no channel (invitations and resets)."""
    server = settings().mail
    if server is None:
        return partial(Result, "error", Phrase("mail.off"))
    host = ascii_host(urlsplit(settings().base_url or "").hostname or "")
    mail = EmailMessage(_POLICY)
    mail["From"] = server.sender
    mail["To"] = mail_address(email)
    mail["Subject"] = for_a_header(message.title[:200])
    mail["Date"] = format_datetime(message.made_at)
    mail["Message-ID"] = f"<{message.id}.{message.made_at:%Y%m%d%H%M%S}@{host}>"
    mail["Auto-Submitted"] = "auto-generated"
    if unsubscribe:
        # Set it raw: line folding would turn the URL into RFC 2047 encoded words, which mail
        # clients do not follow.
        mail.set_raw("List-Unsubscribe", f"<{unsubscribe}>")
        mail["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    values = {"message": message, "unsubscribe": unsubscribe}
    text = _TEMPLATES.get_template("message.txt").render(values)
    html = _TEMPLATES.get_template("message.html").render(values)
    mail.set_content(text, cte="quoted-printable")
    mail.add_alternative(html, subtype="html", cte="quoted-printable")
    return partial(_send, server, mail)


def try_login(server: MailServer) -> Result:
    """Connects and logs in as a delivery would, and sends nothing."""
    return _send(server, None)


def _send(server: MailServer, mail: EmailMessage | None) -> Result:
    smtp: smtplib.SMTP | None = None

    def hang_up() -> None:
        with suppress(OSError, AttributeError):
            smtp.sock.shutdown(socket.SHUT_RDWR)  # type: ignore[union-attr]

    # smtplib's timeout applies to each step, so a server that responds very slowly could outlast
    # the sender's lease. This timer limits the whole exchange.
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


def _hand_over(smtp: smtplib.SMTP, server: MailServer, mail: EmailMessage | None) -> None:
    if server.security == "starttls":
        # Without an explicit context, smtplib does not verify the certificate.
        smtp.starttls(context=ssl.create_default_context())
    elif server.security == "loopback" and smtp.ehlo() and smtp.has_extn("starttls"):
        # A relay on this machine may insist on TLS, and rarely has a certificate for its name.
        smtp.starttls()
    if server.user:
        smtp.login(server.user, server.password)
    if mail is None:
        smtp.ehlo_or_helo_if_needed()
    else:
        smtp.send_message(mail)
    # The mail is already accepted, so ignore errors from QUIT.
    with suppress(OSError):
        smtp.quit()


def _failure(error: OSError) -> Result:
    """Converts an SMTP error to a Result, without the server's text, which may quote an address."""
    match error:
        case smtplib.SMTPAuthenticationError():
            return Result("error", Phrase("mail.login_refused"), may_pass=error.smtp_code < 500)
        case smtplib.SMTPNotSupportedError():
            return Result("error", Phrase("mail.unsupported"))
        case ssl.SSLCertVerificationError():
            return Result("error", Phrase("mail.bad_certificate", error=error.verify_message))
        case smtplib.SMTPRecipientsRefused():
            status = next(iter(error.recipients.values()))[0]
            return _refusal(status)
        case smtplib.SMTPResponseException():
            return _refusal(error.smtp_code)
    if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
        return Result("timeout", may_pass=True)
    cause = error.strerror or Phrase("http.connection_failed")
    return Result("error", Phrase("mail.error", error=cause), may_pass=True)


def _refusal(status: int) -> Result:
    detail = Phrase("mail.status", status=status)
    if status >= 500:
        return Result("refused", detail)
    return Result("error", detail, may_pass=True)
