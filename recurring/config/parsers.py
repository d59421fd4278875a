"""Turns the text of one setting into its value.

Each parser raises ValueError with words that follow the setting's name.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import getaddresses
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from urllib.parse import unquote, urlsplit

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

Network = IPv4Network | IPv6Network


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    security: str
    """`tls`, `starttls`, or `loopback` for a local server, which needs no encryption."""
    user: str
    password: str = field(repr=False)
    sender: str = ""


def path(value: str) -> Path:
    return Path(value).expanduser().absolute()


def folder(value: str) -> Path:
    found = path(value)
    if not found.is_dir():
        raise ValueError(f"{value} is not a folder.")
    return found


def number(low: int, high: int) -> Callable[[str], int]:
    """Returns a parser of the whole numbers from `low` to `high`."""

    def parse(value: str) -> int:
        if not (value.isdecimal() and low <= int(value) <= high):
            raise ValueError(f"must be a whole number from {low} to {high}, not {value!r}.")
        return int(value)

    return parse


def signup(value: str) -> str:
    if value not in ("invite", "open"):
        raise ValueError(f"must be invite or open, not {value!r}.")
    return value


def yes_or_no(value: str) -> bool:
    if value.lower() not in ("yes", "no"):
        raise ValueError(f"must be yes or no, not {value!r}.")
    return value.lower() == "yes"


def secret_key(value: str) -> str:
    if len(value) < 16:
        raise ValueError("must be at least 16 characters. Make one with `openssl rand -hex 32`.")
    return value


def networks(value: str) -> tuple[Network, ...]:
    blocks = [block.strip() for block in value.split(",")]
    return tuple(ip_network(block) for block in blocks if block)


# The errors of the URL parsers below do not repeat the value, which may contain a password.
def parse_database_url(value: str) -> URL:
    """Returns the URL with our PostgreSQL driver, or with an absolute path to the SQLite file."""
    with suppress(ArgumentError, ValueError):
        url = make_url(value)
        if url.get_backend_name() in ("postgres", "postgresql"):
            return url.set(drivername="postgresql+psycopg")
        if url.drivername == "sqlite" and url.database and url.database != ":memory:":
            return url.set(database=str(path(url.database)))
    raise ValueError("must look like postgresql://user:password@host/name or sqlite:///file.")


def redis_url(value: str) -> str:
    with suppress(ValueError):
        url = urlsplit(value)
        if url.scheme in ("redis", "rediss") and url.hostname and url.port != 0:
            return value
    raise ValueError("must look like redis://host:6379 or rediss://host:6379.")


def mail_server(value: str) -> MailServer:
    try:
        return _parse_smtp_url(value)
    except ValueError:
        raise ValueError(
            "must look like smtps://user:password@host or smtp://user:password@host:587, "
            "in ASCII, with any / ? # or @ in the login written as a %-escape."
        ) from None


def _parse_smtp_url(value: str) -> MailServer:
    """Parses an SMTP URL. The message of any ValueError raised must not be shown to the user."""
    url = urlsplit(value)
    host = url.hostname
    if url.scheme not in ("smtp", "smtps") or not host or url.port == 0:
        raise ValueError
    if url.path.strip("/") or url.query or url.fragment:
        raise ValueError
    # Encoding raises a ValueError for a name that could never be looked up.
    host.encode("idna")

    user = unquote(url.username or "")
    password = unquote(url.password or "")
    if password and not user:
        raise ValueError
    # smtplib can send a login only in ASCII.
    if not (user + password).isascii():
        raise ValueError

    if url.scheme == "smtps":
        return MailServer(host, url.port or 465, "tls", user, password)
    if is_loopback(host):
        return MailServer(host, url.port or 25, "loopback", user, password)
    return MailServer(host, url.port or 587, "starttls", user, password)


def is_loopback(host: str) -> bool:
    if host == "localhost":
        return True
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return False


def sender(value: str) -> str:
    found = [address for _, address in getaddresses([value])]
    is_one = len(found) == 1 and re.fullmatch(r"[!-?A-~]+@[\w.-]+", found[0], re.ASCII)
    if not (is_one and value.isprintable()):
        raise ValueError("must look like todo@example.com or Recurring <todo@example.com>.")
    return value


def base_url(value: str) -> str:
    if not _is_plain_web_address(value) or urlsplit(value).path.strip("/"):
        raise ValueError("must look like https://todo.example.com, with no path.")
    url = urlsplit(value)
    return f"{url.scheme}://{url.netloc}"


def issuer(value: str) -> str:
    """Returns the issuer as it was given: its tokens must name it exactly, with any last slash."""
    if "/.well-known/" in value:
        raise ValueError("must be the issuer itself. Leave out /.well-known/ and what follows.")
    if not _is_plain_web_address(value):
        raise ValueError("must look like https://auth.example.com, with no login and no query.")
    url = urlsplit(value)
    if url.scheme == "http" and not is_loopback(url.hostname or ""):
        raise ValueError("must start with https://, unless the provider is on this machine.")
    return value


def _is_plain_web_address(value: str) -> bool:
    try:
        url = urlsplit(value)
        # Encoding raises a ValueError for a name that could never be looked up.
        has_host = bool((url.hostname or "").encode("idna")) and url.port != 0
    except ValueError:
        return False
    has_extras = "@" in url.netloc or re.search(r"[\s?#]", value)
    return url.scheme in ("http", "https") and has_host and not has_extras


def header_name(value: str) -> str:
    # Servers drop a header with an underscore, since WSGI cannot tell that from a hyphen.
    if not re.fullmatch(r"[A-Za-z0-9]+(-[A-Za-z0-9]+)*", value):
        raise ValueError(
            f"must be a header's name, such as Remote-Email, with no underscore, not {value!r}."
        )
    return value


def proxy_networks(value: str) -> tuple[Network, ...]:
    blocks = networks(value)
    for block in blocks:
        if block.prefixlen == 0:
            raise ValueError(
                f"{block} would let anyone sign in as anyone. Give the proxy's own address."
            )
    return blocks


def script_url(value: str) -> str:
    url = urlsplit(value)
    absolute = url.scheme in ("http", "https") and url.hostname
    local = value.startswith("/") and not url.netloc
    if not (absolute or local) or set(value) & set(" ;,'"):
        raise ValueError("must be an http or https URL, or a path that starts with /.")
    return value
