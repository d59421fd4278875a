"""What a task does, and the checks on an automation's settings."""

import base64
import os
import re
import secrets
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from recurring.accounts.user import User
from recurring.config import settings
from recurring.i18n import _, ngettext
from recurring.invalid import Invalid, clean_choice, clean_line, clean_text
from recurring.net.addresses import origin_of, refuse_private
from recurring.tasks.attempts import MOST_RETRIES
from recurring.wording import Phrase

Action = dict[str, Any]
"""An action's `type` and that type's settings. A header with the value None still needs one."""

TODO: Action = {"type": "todo"}
METHODS = ("POST", "GET", "PUT", "PATCH", "DELETE", "HEAD")
SETTINGS = {
    "todo": (),
    "http": ("url", "method", "headers", "body", "timeout", "retries"),
    "script": ("name", "timeout", "retries"),
    "monitor": ("grace",),
}
LONGEST_TIMEOUT = {"http": 600, "script": 24 * 60 * 60}
USUAL_GRACE = 3600
LONGEST_GRACE = 366 * 24 * 60 * 60
HEADER_LIMIT = 20
_OUR_HEADERS = {
    *("host", "content-length", "transfer-encoding", "connection", "accept-encoding"),
    *("idempotency-key", "webhook-id", "webhook-timestamp", "webhook-signature"),
}


def clean_action(user: User, given: Mapping[str, Any], current: Action) -> Action:
    """Returns the checked action. Settings that are not given stay as they are in `current`."""
    kind = clean_choice("action.type", given.get("type", current["type"]), SETTINGS)
    extra = sorted(given.keys() - {"type", *SETTINGS[kind]})
    if extra:
        raise Invalid(
            f"action.{extra[0]}",
            _("An action of type {type} has no {field}.", type=kind, field=extra[0]),
        )
    if kind == "todo":
        return TODO
    saved = current if kind == current["type"] else {}
    wanted = {**saved, **given}
    if kind == "monitor":
        grace = wanted.get("grace", USUAL_GRACE)
        if not 1 <= grace <= LONGEST_GRACE:
            raise Invalid("action.grace", _("The ping may be from a second to a year late."))
        return {**saved, "type": kind, "grace": grace}
    timeout = wanted.get("timeout", 60)
    longest = LONGEST_TIMEOUT[kind]
    if not 1 <= timeout <= longest:
        raise Invalid(
            "action.timeout",
            ngettext(
                "The time limit must be from 1 to {count} second.",
                "The time limit must be from 1 to {count} seconds.",
                longest,
            ),
        )
    retries = wanted.get("retries", 0)
    if not 0 <= retries <= MOST_RETRIES:
        raise Invalid(
            "action.retries",
            _("The number of retries must be from 0 to {most}.", most=MOST_RETRIES),
        )
    limits = {"timeout": timeout, "retries": retries}
    if kind == "http":
        return {"type": kind, **_clean_request(given, saved), **limits}
    return {"type": kind, **_clean_script(user, wanted, saved), **limits}


def in_full(action: Action) -> Action:
    """Returns the action with `retries`, which one that an earlier release stored lacks."""
    if "retries" in SETTINGS[action["type"]]:
        return action | {"retries": action.get("retries", 0)}
    return action


def target_of(action: Action) -> Phrase:
    """Describes an action for admins and the log. Omits the URL's path, which can be a secret."""
    if action["type"] == "http":
        host = urlsplit(action["url"]).hostname
        return Phrase("target.request", method=action["method"], host=host)
    if action["type"] == "script":
        return Phrase("target.script", name=action["name"])
    return Phrase(f"target.{action['type']}")


def require_reachable(action: Action, was: Action) -> None:
    """Raises Invalid if the action's URL differs from that in `was` and is a private address."""
    url = action.get("url")
    if url and url != was.get("url"):
        refuse_private("action.url", url)


def without_secrets(action: Action) -> Action:
    """Returns the action with header values blanked, and unset headers in `missing_headers`."""
    action = in_full(action)
    if "headers" not in action:
        # A monitor imported from a crontab keeps its `line`, which can contain a password.
        return {name: value for name, value in action.items() if name != "line"}
    missing = [name for name, value in action["headers"].items() if value is None]
    return action | {"headers": dict.fromkeys(action["headers"]), "missing_headers": missing}


def without_address(action: Action) -> Action:
    """Returns the action with only its URL's host, since a path and a body can hold secrets."""
    if "url" not in action:
        return action
    rest = {name: value for name, value in action.items() if name not in ("url", "body")}
    return rest | {"host": urlsplit(action["url"]).hostname}


def recordable(before: Action | None, after: Action) -> list[Action | None]:
    """Returns [before, after] for the record of changes, with header values removed.

    The names of headers whose values changed are listed in `changed_headers`.
    """
    if not before:
        return [before, without_secrets(after)]
    old_headers = before.get("headers", {})
    new_headers = after.get("headers", {})
    changed = sorted(name for name in old_headers if old_headers[name] != new_headers.get(name))
    recorded = without_secrets(after)
    if changed:
        recorded = recorded | {"changed_headers": changed}
    return [without_secrets(before), recorded]


def script_names() -> list[str]:
    """Returns the names of the executable files in the scripts folder, except hidden ones."""
    folder = settings().scripts_dir
    if not folder or not folder.is_dir():
        return []
    runnable = (file for file in folder.iterdir() if file.is_file() and os.access(file, os.X_OK))
    return sorted(file.name for file in runnable if not file.name.startswith("."))


def new_signing_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def new_ping_secret() -> str:
    return secrets.token_hex(16)


def _clean_script(user: User, wanted: Action, saved: Action) -> Action:
    name = wanted.get("name", "")
    if name != saved.get("name"):
        if not user.admin:
            raise Invalid("action.name", _("Only admins can schedule scripts."))
        if not settings().scripts_dir:
            raise Invalid("action.name", _("Scripts are off: RECURRING_SCRIPTS_DIR is not set."))
        if name not in script_names():
            raise Invalid(
                "action.name", _("The scripts folder has no executable file of that name.")
            )
    return {"name": name}


def _clean_request(given: Mapping[str, Any], saved: Action) -> Action:
    wanted = {**saved, **given}
    url = clean_line("action.url", wanted.get("url", ""), 2000)
    origin = origin_of("action.url", url)
    # Reuse saved header values only for the same origin, so that a secret is never sent to a server
    # that its author did not choose.
    saved_values = {}
    if saved and origin == origin_of("action.url", saved["url"]):
        saved_values = {name.lower(): value for name, value in saved["headers"].items()}
    headers = given.get("headers", dict.fromkeys(saved.get("headers", ())))
    return {
        "url": url,
        "method": clean_choice("action.method", wanted.get("method", "POST").upper(), METHODS),
        "headers": _clean_headers(headers, saved_values),
        "body": clean_text("action.body", wanted.get("body") or ""),
    }


def _clean_headers(
    given: Mapping[str, str | None], saved: Mapping[str, str | None]
) -> dict[str, str | None]:
    """Validates the headers. A header given with the value None keeps its `saved` value."""

    def refuse(message: str) -> Invalid:
        return Invalid("action.headers", message)

    if len(given) > HEADER_LIMIT:
        raise refuse(
            ngettext(
                "A request can have {count} header at most.",
                "A request can have {count} headers at most.",
                HEADER_LIMIT,
            )
        )
    if len({name.lower() for name in given}) < len(given):
        raise refuse(_("A header is given twice."))
    for name, value in given.items():
        if not re.fullmatch(r"[A-Za-z0-9!#$%&'*+.^_`|~-]{1,100}", name):
            raise refuse(_("A header’s name can have letters, digits and hyphens, and no spaces."))
        if name.lower() in _OUR_HEADERS:
            raise refuse(_("Recurring sets {name} itself.", name=name))
        if value is not None and not re.fullmatch(r"[ -~\t]{0,4000}", value):
            raise refuse(
                _(
                    "The value of {name} must be one line of ASCII, up to 4,000 characters.",
                    name=name,
                )
            )
    return {
        name: saved.get(name.lower()) if value is None else value.strip()
        for name, value in given.items()
    }
