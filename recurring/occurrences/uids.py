"""The site-specific suffix that turns an occurrence's key into a globally unique iCalendar UID."""

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.storage.db import session
from recurring.storage.model import Base, Id


class Installation(Base):
    """This site. The table has one row, which a migration makes."""

    __tablename__ = "installation"
    needs_no_access = True

    id: Mapped[Id]
    # Random, so that no two sites give out the same UID.
    name: Mapped[str]


_NAME = sa.select(Installation.name)


def uid_ending() -> str:
    """Returns what follows a key in the UIDs of CalDAV, the feed and the iCalendar export."""
    name = session.scalars(_NAME).one()
    return f".{name}"
