"""API tokens."""

from collections.abc import Collection
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column
from werkzeug.datastructures import Authorization

from recurring import clock
from recurring.accounts.access import ACCESSES, Grant, account_presser
from recurring.accounts.credentials.credential import Credential, hash_secret, new_secret
from recurring.accounts.judging import already_judged
from recurring.accounts.ownership import Owned, lock
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Invalid, clean_choice, clean_line
from recurring.storage.db import session
from recurring.storage.model import FRESH_IDS
from recurring.storage.writable import if_writable

MOST_DAYS = 3650


class Token(Credential):
    __tablename__ = "tokens"
    __table_args__ = (sa.Index(None, "user_id"), FRESH_IDS)
    bookkeeping = frozenset(("readings_checked_at",))

    name: Mapped[str]
    last_used_at: Mapped[datetime | None]
    # When the files that CalDAV gave it were last checked against its calendars.
    readings_checked_at: Mapped[datetime | None]
    # A full token can do all that the API offers. Any other reaches only lists.
    full: Mapped[bool] = mapped_column(server_default=sa.true())
    access: Mapped[str] = mapped_column(default="write", server_default="write")
    # The ids of the lists that it reaches, with spaces between. None is all, and the Inbox.
    lists: Mapped[str | None]
    expires_at: Mapped[datetime | None]
    # Settings lists it among the connected apps, and not with the API tokens.
    for_app: Mapped[bool] = mapped_column(default=False, server_default=sa.false())

    @property
    def list_ids(self) -> frozenset[int] | None:
        return None if self.lists is None else frozenset(map(int, self.lists.split()))

    @property
    def grant(self) -> Grant:
        grant = Grant(self.user_id, self.access, self.list_ids, full=self.full)
        if not grant.is_limited:
            return grant
        return grant._replace(presser=self._presser)

    @property
    def assistants_grant(self) -> Grant:
        """What an assistant may do with it. That is never full, and only its own can be undone."""
        return self.grant._replace(full=False, presser=f"{self._presser} assistant")

    @property
    def _presser(self) -> str:
        return f"{account_presser(self.user_id)} token {self.id}"

    def has_expired(self, now: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= now


class MadeByToken(Owned):
    """A row that grants access by itself, such as a feed.

    It ends when the token that made it is revoked, or expires.
    """

    __abstract__ = True

    token_id: Mapped[int | None]

    @classmethod
    def has_no_expired_token(cls, now: datetime) -> sa.ColumnElement[bool]:
        return ~sa.exists().where(Token.id == cls.token_id, Token.expires_at <= now)

    def has_expired_token(self, now: datetime) -> bool:
        token = session.get(Token, self.token_id) if self.token_id else None
        return token is not None and token.has_expired(now)

    def tie_to(self, token: Token | None) -> None:
        """Records which token made this, if any did. The caller has locked the account."""
        if token is None:
            self.token_id = None
            return
        # This raises Missing if the token was revoked while the request waited for the account.
        lock(token)
        self.token_id = token.id


def make_token(
    user: User,
    name: str,
    now: datetime,
    full: bool = True,
    *,
    access: str | None = None,
    list_ids: Collection[int] | None = None,
    days: int | None = None,
) -> str:
    """Stores a new token, and returns its secret.

    One that is given an `access` or `list_ids` is not full. It reaches those lists only while its
    account does. It expires after `days`. With `full` false, it is an app's password.
    """
    if list_ids is not None and not list_ids:
        raise Invalid("list_ids", _("Choose at least one list."))
    if days is not None and not 1 <= days <= MOST_DAYS:
        raise Invalid("days", _("A token can last from 1 to {most} days.", most=MOST_DAYS))
    secret = f"rec_{new_secret()}"
    token = Token(
        name=clean_line("name", name, 100),
        for_app=not full,
        full=full and access is None and list_ids is None,
        access="write" if access is None else clean_choice("access", access, ACCESSES),
        lists=None if list_ids is None else " ".join(map(str, sorted(set(list_ids)))),
        expires_at=None if days is None else now + timedelta(days=days),
        secret_hash=hash_secret(secret),
        created_at=now,
        user=user,
    )
    session.add(token)
    return secret


@if_writable()
@already_judged()
def note_use(token: Token, now: datetime) -> None:
    """Records that the token was used, and commits. It writes at most once a day."""
    if token.last_used_at is None or token.last_used_at.date() != now.date():
        token.last_used_at = now
        session.commit()


# Every request of the API runs this query. Building it costs more than running it.
_TOKEN = sa.select(Token).where(Token.secret_hash == sa.bindparam("hash"))


def bearer_secret(header: Authorization | None) -> str | None:
    """Returns the secret in an `Authorization: Bearer` header, or None for any other."""
    return header.token if header and header.type == "bearer" else None


def token_for(secret: str) -> Token | None:
    """Returns the token that has this secret, unless it has expired or its account is disabled."""
    token = session.scalar(_TOKEN, {"hash": hash_secret(secret)})
    if token is None or token.user.disabled or token.has_expired(clock.now()):
        return None
    return token
