"""The checks that contact nothing, and so are quick enough for a page that polls."""

import difflib
import re
import tempfile
from ipaddress import ip_network

from flask import has_request_context, request

from recurring.accounts.credentials.proxy import proxy_email
from recurring.accounts.credentials.relying_party import relying_party
from recurring.accounts.provider import redirect_address
from recurring.checks.finding import Findings, failed, off, ok, reason, warning
from recurring.config import settings
from recurring.config.sqlite import sqlite_file
from recurring.i18n import _, ngettext
from recurring.invalid import Invalid
from recurring.tasks.action import script_names

_OURS = "RECURRING_"
# Kubernetes sets these by itself, for a service that is called recurring.
_FROM_KUBERNETES = re.compile(r"RECURRING_(\w+_)?(SERVICE_(HOST|PORT)\w*|PORT_\d+_\w+)")
# A cloud's metadata service, which hands out the machine's credentials, is in this block.
_LINK_LOCAL = ip_network("169.254.0.0/16")


def names() -> Findings:
    others = settings().other_variables
    has_a_service = "RECURRING_SERVICE_HOST" in others
    problems = []
    for name in others:
        if _FROM_KUBERNETES.fullmatch(name) or (has_a_service and name.endswith("_PORT")):
            continue
        if meant := _meant_by(name):
            said = _("{name} is not a setting. Rename it to {meant}.", name=name, meant=meant)
            problems.append(failed(said))
        elif name.startswith(_OURS):
            problems.append(warning(_("{name} is not a setting, and does nothing.", name=name)))
    yield from problems or [ok(_("No variable looks like a misspelt setting."))]


def _meant_by(name: str) -> str | None:
    """Returns the setting that a variable was probably meant for, if it was meant for us."""
    first, _underscore, rest = name.upper().partition("_")
    if not (first.startswith("R") and difflib.get_close_matches(first, ["RECURRING"], cutoff=0.85)):
        return None
    # The prefix is left out of the comparison, since it makes any two names look alike.
    by_ending = {each.removeprefix(_OURS): each for each in settings().variables}
    close = difflib.get_close_matches(rest, by_ending, n=1, cutoff=0.75)
    return by_ending[close[0]] if close else None


def folders() -> Findings:
    database = sqlite_file(settings().database_url)
    if database is None:
        yield off(_("With PostgreSQL nothing is kept in a folder, and backups are left to you."))
        return
    needed = {
        database.parent: "RECURRING_DATA_DIR",
        settings().backup_dir: "RECURRING_BACKUP_DIR",
    }
    for folder, name in needed.items():
        try:
            # One that is missing is made when it is needed, inside the nearest that exists.
            nearest = next(each for each in (folder, *folder.parents) if each.exists())
            with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
                file.write(b"x")
        except OSError as error:
            said = _(
                "{folder} cannot be written: {reason}. Put that right, or change {name}.",
                folder=folder,
                reason=reason(error),
                name=name,
            )
            yield failed(said)
        else:
            yield ok(_("{folder} can be written.", folder=folder))


def scripts() -> Findings:
    folder = settings().scripts_dir
    if folder is None:
        yield off(_("RECURRING_SCRIPTS_DIR is not set."))
        return
    try:
        runnable = script_names()
        files = [each.name for each in folder.iterdir() if each.is_file()]
    except OSError as error:
        said = _(
            "{folder} cannot be read: {reason}. Put that right, or change RECURRING_SCRIPTS_DIR.",
            folder=folder,
            reason=reason(error),
        )
        yield failed(said)
        return
    said = ngettext(
        "{folder} has {count} script.",
        "{folder} has {count} scripts.",
        len(runnable),
        folder=folder,
    )
    yield ok(said)
    if others := sorted(name for name in files if name not in runnable and name[0] != "."):
        yield warning(
            _(
                "Use `chmod +x` on any of these that is a script: {names}",
                names=", ".join(others[:10]),
            )
        )


def networks() -> Findings:
    allowed = settings().allowed_networks
    if not allowed:
        yield off(_("RECURRING_ALLOWED_NETWORKS is not set, so only public addresses are called."))
        return
    yield ok(_("Automations and channels may call {blocks}.", blocks=", ".join(map(str, allowed))))
    for block in allowed:
        if block.version == 4 and block.overlaps(_LINK_LOCAL):
            said = _(
                "{block} lets any account call a cloud’s metadata service. Narrow it in "
                "RECURRING_ALLOWED_NETWORKS.",
                block=block,
            )
            yield warning(said)


def passkeys() -> Findings:
    try:
        party = relying_party("")
    except Invalid as error:
        yield off(error.message)
    else:
        said = _(
            "They work at {url}, and only for as long as its host name stays.", url=party.origin
        )
        yield ok(said)


def redirect() -> Findings:
    if settings().oidc:
        yield ok(_("Register exactly this with the provider: {url}", url=redirect_address()))


def this_visit() -> Findings:
    """Checks that the proxy's header came with this request, which no other check can show."""
    header = settings().auth_header
    if header is None or not has_request_context():
        return
    if proxy_email():
        yield ok(_("The proxy named you in its {header} header.", header=header))
        return
    original = request.environ["werkzeug.proxy_fix.orig"]
    if header in request.headers:
        said = untrusted_peer(original["REMOTE_ADDR"])
    else:
        said = _(
            "It had no {header} header. If it came through the proxy, have that send one, or "
            "correct RECURRING_AUTH_HEADER.",
            header=header,
        )
    yield warning(said)


def untrusted_peer(peer: str) -> str:
    """Returns the advice for a request whose header came from outside RECURRING_AUTH_PROXIES."""
    return _(
        "Requests arrive from {peer}, whose header is not believed. If that is your proxy, add "
        "it to RECURRING_AUTH_PROXIES.",
        peer=peer or _("a Unix socket"),
    )
