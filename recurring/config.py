"""Every setting, read from the environment and checked at start."""

import os
import re
import secrets
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from email.utils import getaddresses
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

import platformdirs
from flask import current_app, request
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

HTMX_CDN = "https://cdn.jsdelivr.net/npm/htmx.org@4.0.2/dist/htmx.min.js"
HTMX_INTEGRITY = "sha384-6NzMyCdh08UZ4b4M17SJJKQLdDijx4z2IqqKLKD0Q/PzCFQLpFuk3konY0WgqbTy"

T = TypeVar("T")
Network = IPv4Network | IPv6Network


class SettingError(Exception):
    """A setting is missing or wrong. The message names it, and is shown to the operator."""


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    security: str
    """`tls`, `starttls`, or `loopback` for a local server, which needs no encryption."""
    user: str
    password: str = field(repr=False)
    sender: str = ""


@dataclass(frozen=True)
class Settings:
    """The operator's settings, parsed and checked."""

    database_url: URL
    redis_url: str | None = field(repr=False)
    redis_verify: bool
    secret_key: str = field(repr=False)
    port: int
    base_url: str | None
    proxy_hops: int | None
    """How many proxies to trust. None means one proxy if the peer is this machine, else none."""
    signup: str
    concurrency: int
    web_processes: int
    allowed_networks: tuple[Network, ...]
    scripts_dir: Path | None
    backup_dir: Path
    htmx_url: str
    mail: MailServer | None

    @property
    def redis_options(self) -> dict[str, Any]:
        """Returns the extra arguments that a connection to Redis needs."""
        uses_tls = self.redis_url is not None and self.redis_url.startswith("rediss:")
        if uses_tls and not self.redis_verify:
            return {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
        return {}


def settings() -> Settings:
    """Returns the settings of the running application."""
    found: Settings = current_app.config["SETTINGS"]
    return found


def full_url(path: str) -> str:
    """Returns the absolute URL of a path on this site.

    Use it only in the answer to a signed-in request. With no base URL set, it trusts the Host
    header, which the sender chooses.
    """
    base = settings().base_url or request.host_url.rstrip("/")
    return base + path


def load_settings(environ: Mapping[str, str] = os.environ) -> Settings:
    """Returns the settings in `environ`, or raises SettingError for the first bad one.

    Makes the data folder and a secret key, if the settings leave those to their defaults.
    """

    def read(name: str, parse: Callable[[str], T], default: T) -> T:
        value = environ.get(name, "").strip()
        if not value:
            return default
        try:
            return parse(value)
        except ValueError as error:
            raise SettingError(f"{name}: {error}") from None

    data_dir = read("RECURRING_DATA_DIR", _path, platformdirs.user_data_path("recurring"))
    database_url = read("DATABASE_URL", parse_database_url, None)
    secret_key = read("SECRET_KEY", _secret_key, None)
    if database_url and database_url.get_backend_name() == "postgresql" and not secret_key:
        raise SettingError(
            "SECRET_KEY: must be set when the database is PostgreSQL, so that all processes "
            "share it. Make one with `openssl rand -hex 32`."
        )
    base_url = read("RECURRING_BASE_URL", _base_url, None)
    mail = read("RECURRING_SMTP_URL", _mail_server, None)
    sender = read("RECURRING_MAIL_FROM", _sender, "")
    if mail and not sender:
        raise SettingError("RECURRING_MAIL_FROM: must be set when RECURRING_SMTP_URL is.")
    if sender and not mail:
        raise SettingError("RECURRING_SMTP_URL: must be set when RECURRING_MAIL_FROM is.")
    if mail and not base_url:
        raise SettingError("RECURRING_BASE_URL: must be set for mail, which links to the site.")
    if mail:
        mail = replace(mail, sender=sender)
    return Settings(
        mail=mail,
        redis_url=read("REDIS_URL", _redis_url, None),
        redis_verify=read("RECURRING_REDIS_VERIFY", _yes_or_no, True),
        port=read("PORT", _number(1, 65535), 8000),
        base_url=base_url,
        proxy_hops=read("RECURRING_PROXY_HOPS", _number(0, 10), None),
        signup=read("RECURRING_SIGNUP", _signup, "invite"),
        concurrency=read("RECURRING_CONCURRENCY", _number(1, 64), 4),
        web_processes=read("WEB_CONCURRENCY", _number(1, 1024), 1),
        allowed_networks=read("RECURRING_ALLOWED_NETWORKS", _networks, ()),
        scripts_dir=read("RECURRING_SCRIPTS_DIR", _folder, None),
        backup_dir=read("RECURRING_BACKUP_DIR", _path, data_dir / "backups"),
        htmx_url=read("RECURRING_HTMX_URL", _script_url, HTMX_CDN),
        # These two defaults write to disk. They come last, so a bad setting leaves nothing there.
        database_url=database_url or _default_database_url(data_dir),
        secret_key=secret_key or _stored_secret_key(data_dir),
    )


def _path(value: str) -> Path:
    return Path(value).expanduser().absolute()


def _folder(value: str) -> Path:
    path = _path(value)
    if not path.is_dir():
        raise ValueError(f"{value} is not a folder.")
    return path


def _number(low: int, high: int) -> Callable[[str], int]:
    """Returns a parser of the whole numbers from `low` to `high`."""

    def parse(value: str) -> int:
        if not (value.isdecimal() and low <= int(value) <= high):
            raise ValueError(f"must be a whole number from {low} to {high}, not {value!r}.")
        return int(value)

    return parse


def _signup(value: str) -> str:
    if value not in ("invite", "open"):
        raise ValueError(f"must be invite or open, not {value!r}.")
    return value


def _yes_or_no(value: str) -> bool:
    if value.lower() not in ("yes", "no"):
        raise ValueError(f"must be yes or no, not {value!r}.")
    return value.lower() == "yes"


def _secret_key(value: str) -> str:
    if len(value) < 16:
        raise ValueError("must be at least 16 characters. Make one with `openssl rand -hex 32`.")
    return value


def _networks(value: str) -> tuple[Network, ...]:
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
            return url.set(database=str(_path(url.database)))
    raise ValueError("must look like postgresql://user:password@host/name or sqlite:///file.")


def _redis_url(value: str) -> str:
    with suppress(ValueError):
        url = urlsplit(value)
        if url.scheme in ("redis", "rediss") and url.hostname and url.port != 0:
            return value
    raise ValueError("must look like redis://host:6379 or rediss://host:6379.")


def _mail_server(value: str) -> MailServer:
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
    if _is_loopback(host):
        return MailServer(host, url.port or 25, "loopback", user, password)
    return MailServer(host, url.port or 587, "starttls", user, password)


def _is_loopback(host: str) -> bool:
    if host == "localhost":
        return True
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return False


def _sender(value: str) -> str:
    found = [address for _, address in getaddresses([value])]
    is_one = len(found) == 1 and re.fullmatch(r"[!-?A-~]+@[\w.-]+", found[0], re.ASCII)
    if not (is_one and value.isprintable()):
        raise ValueError("must look like todo@example.com or Recurring <todo@example.com>.")
    return value


def _base_url(value: str) -> str:
    url = urlsplit(value)
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/") or url.query:
        raise ValueError("must look like https://todo.example.com, with no path.")
    return f"{url.scheme}://{url.netloc}"


def _script_url(value: str) -> str:
    url = urlsplit(value)
    absolute = url.scheme in ("http", "https") and url.hostname
    local = value.startswith("/") and not url.netloc
    if not (absolute or local) or set(value) & set(" ;,'"):
        raise ValueError("must be an http or https URL, or a path that starts with /.")
    return value


def _make_data_dir(data_dir: Path) -> None:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SettingError(f"RECURRING_DATA_DIR: {data_dir}: {error.strerror}.") from None


def _default_database_url(data_dir: Path) -> URL:
    _make_data_dir(data_dir)
    return URL.create("sqlite", database=str(data_dir / "recurring.db"))


def _stored_secret_key(data_dir: Path) -> str:
    """Returns the key in the data folder, which the first start makes."""
    _make_data_dir(data_dir)
    file = data_dir / "secret_key"
    if not file.exists():
        # The file is written whole and then linked into place. Only one link can succeed, so
        # processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            draft.write(secrets.token_hex(32))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, file)
    try:
        return _secret_key(file.read_text().strip())
    except ValueError:
        raise SettingError(
            f"{file} is empty or damaged. Delete it to get a new key, which signs everyone out."
        ) from None
