"""Checks what the site works with: its database, clock, Redis, mail server and provider."""

from contextlib import suppress

from sqlalchemy.exc import DBAPIError

from recurring import clock
from recurring.checks.accounts import locked_out
from recurring.checks.finding import PATIENCE, Findings, failed, off, ok, reason
from recurring.config import settings
from recurring.config.sqlite import missing_sqlite_file
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.jobs.queue import is_stalled
from recurring.outages import read_clock_state
from recurring.reminders.message import Message
from recurring.reminders.transports import mail as smtp
from recurring.reminders.transports.attempt import Result
from recurring.storage.db import session
from recurring.storage.schema_version import OWN, WrongVersion
from recurring.storage.writable import EXPLANATIONS, why_unwritable


def database() -> Findings:
    if file := missing_sqlite_file(settings().database_url):
        said = _(
            "There is none at {file}. Run `recurring migrate` to make one, or correct "
            "RECURRING_DATA_DIR or DATABASE_URL.",
            file=file,
        )
        yield failed(said)
        return
    try:
        # The first use of a connection checks the database's version.
        session.connection()
        cause = why_unwritable()
    except WrongVersion as error:
        yield failed(str(error))
    except DBAPIError as error:
        said = _("It cannot be used: {reason}. Check DATABASE_URL.", reason=reason(error))
        yield failed(said)
    else:
        if cause:
            yield failed(_("{why} Nothing can be saved for now.", why=_(EXPLANATIONS[cause])))
        else:
            yield ok(_("It can be written, and is at migration {number}.", number=OWN))
        yield from _scheduler()


def _scheduler() -> Findings:
    now = clock.now()
    if not read_clock_state().is_healthy(now):
        yield failed(_("The scheduler is down. Start `recurring serve` or `recurring worker`."))
    elif is_stalled(now):
        yield failed(_("Runs have waited two minutes with none going. Restart the worker."))
    else:
        yield ok(_("The scheduler is running on it."))


def accounts() -> Findings:
    # `database` reports a database that cannot be read.
    if not missing_sqlite_file(settings().database_url):
        with suppress(WrongVersion, DBAPIError):
            yield from locked_out()


def redis() -> Findings:
    if settings().redis_url is None:
        yield off(_("REDIS_URL is not set. Only `recurring worker` needs it."))
        return
    from redis import RedisError

    from recurring.drivers.dyno.queues import connect

    try:
        with connect(socket_timeout=PATIENCE) as connection:
            connection.ping()
    except (RedisError, OSError) as error:
        said = _(
            "It cannot be used: {reason}. Check REDIS_URL, and for a self-signed certificate "
            "RECURRING_REDIS_VERIFY.",
            reason=reason(error),
        )
        yield failed(said)
    else:
        yield ok(_("It answers."))


def mail(send_to: str | None) -> Findings:
    """Logs in to the mail server. It sends a message only if it is given an address."""
    server = settings().mail
    if server is None:
        said = _("RECURRING_SMTP_URL is not set.")
        yield failed(said) if send_to else off(said)
        return
    if send_to is None:
        result = smtp.try_login(server)
        works = _("{host} let this site in. Nothing was sent.", host=server.host)
    else:
        body = _("This site can send mail.")
        message = Message(0, "test", clock.now(), _("A test"), body, settings().base_url or "")
        try:
            result = smtp.prepare_for(send_to, message)()
        except Invalid as error:
            yield failed(error.message)
            return
        works = _("{host} took a message for {email}.", host=server.host, email=send_to)
    if result == Result():
        yield ok(works)
        return
    said = _(
        "{host}, port {port}: {reason}. Check RECURRING_SMTP_URL and RECURRING_MAIL_FROM.",
        host=server.host,
        port=server.port,
        reason=str(result.detail or _("It took too long to answer")).rstrip("."),
    )
    yield failed(said)


def provider() -> Findings:
    configured = settings().oidc
    if configured is None:
        yield off(_("RECURRING_OIDC_ISSUER is not set."))
        return
    from recurring.accounts.provider.trial import try_provider

    works = _("{name} answers, and refused nothing about this site’s client.", name=configured.name)
    yield from [failed(each) for each in try_provider()] or [ok(works)]
