"""Every setting, read from the environment and checked at start."""

import os
import secrets
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import platformdirs
from flask import current_app, request
from sqlalchemy import URL

from recurring.config import parsers
from recurring.config.parsers import MailServer as MailServer
from recurring.config.parsers import Network as Network
from recurring.config.parsers import parse_database_url as parse_database_url

HTMX_CDN = "https://cdn.jsdelivr.net/npm/htmx.org@4.0.2/dist/htmx.min.js"
HTMX_INTEGRITY = "sha384-6NzMyCdh08UZ4b4M17SJJKQLdDijx4z2IqqKLKD0Q/PzCFQLpFuk3konY0WgqbTy"

T = TypeVar("T")


class SettingError(Exception):
    """A setting is missing or wrong. The message names it, and is shown to the operator."""


@dataclass(frozen=True)
class Provider:
    """The operator's OpenID Connect provider, and this site's client there."""

    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    name: str
    """What the button calls it."""
    signup: bool
    """Whether anyone whom it lets in gets an account."""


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
    oidc: Provider | None
    passwords: bool
    auth_header: str | None
    """The header in which a proxy gives the email of whoever it has signed in."""
    auth_proxies: tuple[Network, ...]
    """The peers from which that header is believed."""
    variables: tuple[str, ...]
    """The name of every setting, whether or not it is set."""
    other_variables: tuple[str, ...] = field(repr=False)
    """The names of the environment's other variables, among which may be a misspelt setting."""

    @property
    def is_https(self) -> bool:
        """Returns whether the site's base URL uses HTTPS."""
        return self.base_url is not None and self.base_url.startswith("https:")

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


class _Environment:
    """Reads settings from the environment's variables, and keeps the names that were asked for."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._environ = environ
        self.names: list[str] = []

    def read(self, name: str, parse: Callable[[str], T], default: T) -> T:
        self.names.append(name)
        value = self._environ.get(name, "").strip()
        if not value:
            return default
        try:
            return parse(value)
        except ValueError as error:
            raise SettingError(f"{name}: {error}") from None


def load_settings(environ: Mapping[str, str] = os.environ, may_write: bool = True) -> Settings:
    """Returns the settings in `environ`, or raises SettingError for the first bad one.

    Makes the data folder and a secret key, if the settings leave those to their defaults. Without
    `may_write`, a key that is still to be made is stood in for by a random one.
    """
    environment = _Environment(environ)
    read = environment.read
    data_dir = read("RECURRING_DATA_DIR", parsers.path, platformdirs.user_data_path("recurring"))
    database_url = read("DATABASE_URL", parse_database_url, None)
    secret_key = read("SECRET_KEY", parsers.secret_key, None)
    if database_url and database_url.get_backend_name() == "postgresql" and not secret_key:
        raise SettingError(
            "SECRET_KEY: must be set when the database is PostgreSQL, so that all processes "
            "share it. Make one with `openssl rand -hex 32`."
        )
    base_url = read("RECURRING_BASE_URL", parsers.base_url, None)
    mail = _read_mail(environment, base_url)
    oidc = _read_provider(environment, base_url)
    auth_header = read("RECURRING_AUTH_HEADER", parsers.header_name, None)
    auth_proxies: tuple[Network, ...] = read("RECURRING_AUTH_PROXIES", parsers.proxy_networks, ())
    _require_all_or_none(RECURRING_AUTH_HEADER=auth_header, RECURRING_AUTH_PROXIES=auth_proxies)
    passwords = read("RECURRING_PASSWORDS", parsers.yes_or_no, True)
    if not (passwords or oidc or auth_header):
        raise SettingError(
            "RECURRING_PASSWORDS: with no, nobody could sign in. "
            "Set RECURRING_OIDC_ISSUER or RECURRING_AUTH_HEADER too."
        )
    return Settings(
        mail=mail,
        oidc=oidc,
        passwords=passwords,
        auth_header=auth_header,
        auth_proxies=auth_proxies,
        redis_url=read("REDIS_URL", parsers.redis_url, None),
        redis_verify=read("RECURRING_REDIS_VERIFY", parsers.yes_or_no, True),
        port=read("PORT", parsers.number(1, 65535), 8000),
        base_url=base_url,
        proxy_hops=read("RECURRING_PROXY_HOPS", parsers.number(0, 10), None),
        signup=read("RECURRING_SIGNUP", parsers.signup, "invite"),
        concurrency=read("RECURRING_CONCURRENCY", parsers.number(1, 64), 4),
        web_processes=read("WEB_CONCURRENCY", parsers.number(1, 1024), 1),
        allowed_networks=read("RECURRING_ALLOWED_NETWORKS", parsers.networks, ()),
        scripts_dir=read("RECURRING_SCRIPTS_DIR", parsers.folder, None),
        backup_dir=read("RECURRING_BACKUP_DIR", parsers.path, data_dir / "backups"),
        htmx_url=read("RECURRING_HTMX_URL", parsers.script_url, HTMX_CDN),
        variables=tuple(environment.names),
        other_variables=tuple(sorted(environ.keys() - environment.names)),
        # These two defaults write to disk. They come last, so a bad setting leaves nothing there.
        database_url=database_url or _default_database_url(data_dir, may_write),
        secret_key=secret_key or _stored_secret_key(data_dir, may_write),
    )


def _require_all_or_none(**values: object) -> None:
    """Raises SettingError if some of these settings are set, and others are not."""
    given = [name for name, value in values.items() if value]
    missing = [name for name, value in values.items() if not value]
    if given and missing:
        raise SettingError(f"{missing[0]}: must be set when {given[0]} is.")


def _read_mail(environment: _Environment, base_url: str | None) -> MailServer | None:
    server = environment.read("RECURRING_SMTP_URL", parsers.mail_server, None)
    sender = environment.read("RECURRING_MAIL_FROM", parsers.sender, "")
    _require_all_or_none(RECURRING_SMTP_URL=server, RECURRING_MAIL_FROM=sender)
    if not server:
        return None
    if not base_url:
        raise SettingError("RECURRING_BASE_URL: must be set for mail, which links to the site.")
    return replace(server, sender=sender)


def _read_provider(environment: _Environment, base_url: str | None) -> Provider | None:
    issuer = environment.read("RECURRING_OIDC_ISSUER", parsers.issuer, "")
    client_id = environment.read("RECURRING_OIDC_CLIENT_ID", str, "")
    client_secret = environment.read("RECURRING_OIDC_CLIENT_SECRET", str, "")
    name = environment.read("RECURRING_OIDC_NAME", str, urlsplit(issuer).hostname or "")
    signup = environment.read("RECURRING_OIDC_SIGNUP", parsers.yes_or_no, False)
    _require_all_or_none(
        RECURRING_OIDC_ISSUER=issuer,
        RECURRING_OIDC_CLIENT_ID=client_id,
        RECURRING_OIDC_CLIENT_SECRET=client_secret,
    )
    if not issuer:
        return None
    if not base_url:
        raise SettingError(
            "RECURRING_BASE_URL: must be set for OpenID Connect, whose provider returns to it."
        )
    return Provider(issuer, client_id, client_secret, name, signup)


def _make_data_dir(data_dir: Path) -> None:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SettingError(f"RECURRING_DATA_DIR: {data_dir}: {error.strerror}.") from None


def _default_database_url(data_dir: Path, may_write: bool) -> URL:
    if may_write:
        _make_data_dir(data_dir)
    return URL.create("sqlite", database=str(data_dir / "recurring.db"))


def _stored_secret_key(data_dir: Path, may_write: bool) -> str:
    """Returns the key in the data folder, which the first start makes."""
    file = data_dir / "secret_key"
    if not file.exists():
        if not may_write:
            return secrets.token_hex(32)
        _make_data_dir(data_dir)
        # The file is written whole and then linked into place. Only one link can succeed, so
        # processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            draft.write(secrets.token_hex(32))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, file)
    try:
        return parsers.secret_key(file.read_text().strip())
    except ValueError:
        raise SettingError(
            f"{file} is empty or damaged. Delete it to get a new key, which signs everyone out."
        ) from None
