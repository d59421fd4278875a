"""Stores an uploaded file between its preview and its import.

It is kept in the database because the two requests may reach different web processes.
"""

import gzip
import io
import shutil
from datetime import datetime, timedelta
from typing import IO

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.accounts.ownership import Owned
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.storage.model import FRESH_IDS


class Upload(Owned):
    __tablename__ = "uploads"
    __table_args__ = (sa.Index(None, "user_id"), FRESH_IDS)

    name: Mapped[str]
    # The file is gzipped, since a database driver makes several copies of a value in memory.
    content: Mapped[bytes]
    created_at: Mapped[datetime]

    def take_content(self) -> bytes:
        """Returns the file's bytes, and drops this object's copy so that an import can free it."""
        content = self.content
        session.expire(self, ["content"])
        try:
            return gzip.decompress(content)
        except gzip.BadGzipFile:
            raise Invalid(
                "file", _("That preview is from before an upgrade. Choose the file again.")
            ) from None

    def forget(self) -> None:
        """Deletes the upload. It is no error if a second click has already done so."""
        session.execute(sa.delete(Upload).where(Upload.id == self.id))


def keep_upload(user: User, name: str, file: IO[bytes], now: datetime) -> Upload:
    """Stores the file, in place of any earlier upload of the account."""
    packed = io.BytesIO()
    with gzip.open(packed, "wb", compresslevel=1) as packing:
        shutil.copyfileobj(file, packing)
    content = packed.getvalue()
    session.execute(sa.delete(Upload).where(Upload.user_id == user.id))
    upload = Upload(user_id=user.id, name=name, content=content, created_at=now)
    session.add(upload)
    session.flush()
    return upload


def forget_old_uploads(now: datetime) -> None:
    session.execute(sa.delete(Upload).where(Upload.created_at < now - timedelta(days=1)))
