"""Makes requests idempotent: stores each answer for a day, and replays it to a repeated request.

A request's `identity` is the bytes that tell it apart from other requests. An answer can hold a new
token or a login, so it is encrypted with a key derived from the identity, which is not stored.
"""

import base64
import hmac
import json
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.user import User
from recurring.config import settings
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.model import Base

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

KEPT_FOR = timedelta(days=1)


class Answer(Base):
    __tablename__ = "answers"
    needs_no_access = True
    # No page shows stored answers, so storing one does not raise the owner's revision.
    owner_columns = ()

    key: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int | None] = mapped_column(
        sa.ForeignKey(User.id, ondelete="CASCADE"), index=True
    )
    created_at: Mapped[datetime] = mapped_column(index=True)
    sealed: Mapped[str]


def first_answer(identity: bytes, now: datetime) -> dict[str, Any] | None:
    """Returns the answer that was stored for this request in the last day, if there is one."""
    is_fresh = Answer.created_at > now - KEPT_FOR
    sealed = session.scalar(sa.select(Answer.sealed).where(Answer.key == _key(identity), is_fresh))
    if not sealed:
        return None
    answer: dict[str, Any] = json.loads(_cipher(identity).decrypt(sealed))
    return answer


def keep_answer(
    identity: bytes, answer: dict[str, Any], user_id: int | None, now: datetime
) -> bool:
    """Stores a request's answer.

    Returns False if a duplicate of the request stored its answer first. The caller must then roll
    back.
    """
    stale = (Answer.key == _key(identity), Answer.created_at <= now - KEPT_FOR)
    session.execute(sa.delete(Answer).where(*stale))
    row = {
        "key": _key(identity),
        # The request may have been the one that deleted the account.
        "user_id": session.scalar(sa.select(User.id).where(User.id == user_id)),
        "created_at": now,
        "sealed": _cipher(identity).encrypt(json.dumps(answer).encode()).decode(),
    }
    return bool(bulk.insert_new(Answer, [row], Answer.key))


def forget_old_answers(now: datetime) -> None:
    session.execute(sa.delete(Answer).where(Answer.created_at <= now - KEPT_FOR))


def _derived(purpose: bytes, identity: bytes) -> bytes:
    """Returns a secret that only this site, given this request, can work out."""
    return hmac.digest(settings().secret_key.encode(), purpose + identity, "sha256")


def _key(identity: bytes) -> str:
    return _derived(b"answer key", identity).hex()


def _cipher(identity: bytes) -> "Fernet":
    # Imported here, because it is slow to load and a tick only erases old answers.
    from cryptography.fernet import Fernet

    return Fernet(base64.urlsafe_b64encode(_derived(b"answer cipher", identity)))
