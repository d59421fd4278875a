"""Runs the checks, with a limit on the time that they take together."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from flask import Flask

from recurring.checks import local
from recurring.checks.accounts import locked_out
from recurring.checks.finding import Finding, Findings, failed, reason
from recurring.i18n import N_, Reader, _, reader, reading_as

TIME_LIMIT = 15
"""In seconds. A platform's router gives up on the admin's page after 30."""

Checks = dict[str, Callable[[], Findings]]

_LOCAL: Checks = {
    N_("Variables"): local.names,
    N_("Folders"): local.folders,
    N_("Scripts"): local.scripts,
    N_("Private networks"): local.networks,
    N_("Passkeys"): local.passkeys,
    N_("Redirect address"): local.redirect,
    N_("This visit"): local.this_visit,
}


class Line(NamedTuple):
    topic: str
    level: str
    text: str


def check_locally() -> list[Line]:
    """Returns what a request can find out with no connection but its own to the database."""
    return _in_turn({N_("Accounts"): locked_out} | _LOCAL)


def _in_turn(checks: Checks) -> list[Line]:
    return [Line(_(topic), *each) for topic, check in checks.items() for each in check()]


def check_everything(app: Flask, mail_to: str | None = None) -> list[Line]:
    """Runs every check, trying the connections side by side. Call it outside any transaction."""
    deadline = time.monotonic() + TIME_LIMIT
    trials = {topic: _Trial(app, check, reader()) for topic, check in connections(mail_to).items()}
    lines = []
    for topic, trial in trials.items():
        lines += [Line(_(topic), *each) for each in trial.findings_by(deadline)]
    return lines + _in_turn(_LOCAL)


def connections(mail_to: str | None) -> Checks:
    # These load `requests`, which the site's daily pages do without.
    from recurring.checks import address, services

    return {
        N_("Database"): services.database,
        N_("Accounts"): services.accounts,
        N_("Redis"): services.redis,
        N_("Mail"): partial(services.mail, mail_to),
        N_("Base URL"): address.base_url,
        N_("htmx"): address.htmx,
        N_("Proxy’s header"): address.proxy_header,
        N_("Single sign-on"): services.provider,
    }


class _Trial:
    """Runs one check on a thread, so that the caller can stop waiting for it.

    A socket's timeout would not be enough: it limits neither a DNS lookup nor a slow answer.
    """

    def __init__(self, app: Flask, check: Callable[[], Findings], for_whom: Reader) -> None:
        self._found: list[Finding] = []
        self._thread = threading.Thread(target=self._run, args=(app, check, for_whom), daemon=True)
        self._thread.start()

    def findings_by(self, deadline: float) -> list[Finding]:
        """Waits until the deadline at most, and returns what has been found."""
        self._thread.join(max(deadline - time.monotonic(), 0))
        if not self._thread.is_alive():
            return self._found
        said = _("It did not answer in time. Check its address, and any firewall on the way.")
        return [*self._found, failed(said)]

    def _run(self, app: Flask, check: Callable[[], Findings], for_whom: Reader) -> None:
        with app.app_context(), reading_as(for_whom):
            try:
                for each in check():
                    self._found.append(each)
            # A setting can make a library raise nearly anything, and the other checks must go on.
            except Exception as error:
                said = _("It could not be tried: {reason}.", reason=reason(error))
                self._found.append(failed(said))
