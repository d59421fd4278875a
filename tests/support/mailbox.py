"""A real SMTP server on loopback, whose mail a test can read."""

import re
import ssl
from email import message_from_bytes, policy
from urllib.parse import urlsplit

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.listening import send_messages
from tests.support.servers import free_port

SITE = "http://todo.example.com"
LOGIN = "post:p%40ss@"


class Mailbox:
    """With a certificate it insists on STARTTLS and a login, or with `smtps` on TLS throughout."""

    def __init__(self, certificate=None, smtps=False):
        self.envelopes, self.logins, self.answer = [], [], "250 OK"
        self.port, options = free_port(), {}
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            starttls = {"tls_context": context, "require_starttls": True, "auth_required": True}
            options = {"ssl_context": context, "auth_require_tls": False} if smtps else starttls
            options["authenticator"] = self._check_login
        self._server = Controller(self, "127.0.0.1", self.port, server_hostname="mail", **options)
        self._server.start()
        scheme, login = "smtps" if smtps else "smtp", LOGIN if certificate else ""
        self.settings = {
            "RECURRING_SMTP_URL": f"{scheme}://{login}localhost:{self.port}",
            "RECURRING_MAIL_FROM": "Recurring <todo@example.com>",
            "RECURRING_BASE_URL": SITE,
        }

    @property
    def mails(self):
        return [message_from_bytes(each.content, policy=policy.SMTP) for each in self.envelopes]

    @property
    def subjects(self):
        return [mail["Subject"] for mail in self.mails]

    def body(self, kind="plain"):
        """Of the last mail."""
        return self.mails[-1].get_body([kind]).get_content().replace("\r\n", "\n")

    def path(self, word):
        """Of the link in the last mail that has that word."""
        [url] = re.findall(rf"http\S*/{word}\S*", self.body())
        return urlsplit(url).path

    def confirm(self, account):
        """Gives the account a mail channel that is ready, and forgets the mail that that took."""
        account.post("/channels", type="email")
        send_messages(account.site)
        account.site.app.test_client().post(self.path("confirm"))
        self.envelopes.clear()

    def close(self):
        self._server.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.answer

    async def handle_DATA(self, server, session, envelope):
        self.envelopes.append(envelope)
        return "250 OK"

    def _check_login(self, server, session, envelope, mechanism, given):
        self.logins.append(given.login)
        return AuthResult(success=tuple(given) == (b"post", b"p@ss"), handled=False)
