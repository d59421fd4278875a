"""Accounts and households, which are rows of one table, and whether an account is active."""

import uuid
from datetime import datetime, time, timedelta
from operator import attrgetter
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, validates

from recurring import clock
from recurring.accounts.calendar import Calendar, days_off_to_keep
from recurring.storage.model import FRESH_IDS, Base, Id

INACTIVE_AFTER = timedelta(days=7)
# An account that gets reminders, or is read by an app, can be in use with no visit to the site.
TOLD_INACTIVE_AFTER = timedelta(days=30)
_NAMES_REMEMBERED = 20
_calendar_columns = attrgetter(*Calendar._fields)


class Owner(Base):
    """An account or a household.

    Its tasks and to-dos follow its calendar, and writers lock this row before changing them.
    """

    __tablename__ = "users"
    __table_args__ = (FRESH_IDS,)
    __mapper_args__ = {"polymorphic_on": "kind"}  # noqa: RUF012
    recorded = (
        "zone",
        "zone_fixed",
        "holidays",
        "date_format",
        "week_starts",
        "clock",
        "language",
        "summary_at",
        "vacations",
        "left_at",
        "returned_at",
        "absences",
    )
    owner_columns = ("id",)
    bookkeeping = frozenset(("last_seen_at", "synced_at"))

    id: Mapped[Id]
    kind: Mapped[str] = mapped_column(server_default="account")
    email: Mapped[str] = mapped_column(unique=True)
    # False until it is confirmed here, for an address that a provider gave unverified, or that was
    # typed on a site whose proxy did not name it. No reset goes to it, and no header opens it.
    email_trusted: Mapped[bool] = mapped_column(default=True, server_default=sa.true())
    # Empty if the account has no password.
    password_hash: Mapped[str]
    # The random id under which devices keep the account's passkeys. It is set with the first.
    passkey_handle: Mapped[str | None]
    chosen_name: Mapped[str | None]
    # One per line, oldest first. Kept because a ticked item stores the name used at the time.
    former_names: Mapped[str | None]
    admin: Mapped[bool] = mapped_column(default=False)
    disabled: Mapped[bool] = mapped_column(default=False)
    zone: Mapped[str]
    zone_fixed: Mapped[bool] = mapped_column(default=False)
    # Set while the notice that a browser changed the zone still offers Undo.
    previous_zone: Mapped[str | None]
    date_format: Mapped[str] = mapped_column(default="iso")
    week_starts: Mapped[str] = mapped_column(default="monday", server_default="monday")
    clock: Mapped[int] = mapped_column(default=24, server_default="24")
    language: Mapped[str] = mapped_column(default="en", server_default="en")
    # A country or region whose public holidays are not workdays.
    holidays: Mapped[str | None]
    known_days_off: Mapped[str | None]
    # `Calendar` describes these two, and `known_days_off`.
    vacations: Mapped[str | None]
    absences: Mapped[str | None]
    summary_at: Mapped[time | None] = mapped_column(server_default="08:00:00.000000")
    # This is derived from the account's channels, so that a tick need not query them.
    has_channel: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    was_offered_channel: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    # Set once the person has taken, declined or chosen formats, so that no browser's are offered.
    was_offered_formats: Mapped[bool] = mapped_column(default=False, server_default=sa.false())

    created_at: Mapped[datetime]
    last_seen_at: Mapped[datetime]
    # When a CalDAV client last read the account. This does not count as a visit.
    synced_at: Mapped[datetime | None]
    # When the last absence, or a vacation that was cut short, began and ended.
    left_at: Mapped[datetime | None]
    returned_at: Mapped[datetime | None]
    # When the note about what was caught up was last dismissed.
    welcomed_at: Mapped[datetime | None]
    # Days on which the person is not joining others' vacations, written as `vacations` is.
    staying_home: Mapped[str | None]

    @classmethod
    def owner_id(cls) -> Mapped[int]:
        return cls.id

    @validates("holidays")
    def _store_days_off(self, _name: str, region: str | None) -> str | None:
        """Stores the region's days off whenever the region changes."""
        if region == self.holidays:
            return region
        if region:
            self.known_days_off = days_off_to_keep(region, clock.now())
        else:
            self.known_days_off = None
        return region

    @property
    def calendar(self) -> Calendar:
        return Calendar._make(_calendar_columns(self))


class User(Owner):
    """An account."""

    __mapper_args__ = {"polymorphic_identity": "account"}  # noqa: RUF012

    @property
    def name(self) -> str:
        return self.chosen_name or self.email.partition("@")[0]

    @property
    def has_password(self) -> bool:
        return bool(self.password_hash)

    def take_name(self, name: str) -> None:
        """Changes the account's name, and remembers the old one."""
        former = [each for each in self._former_names() if each != self.name]
        self.former_names = "\n".join([*former, self.name][-_NAMES_REMEMBERED:])
        self.chosen_name = name

    def has_had_name(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, [self.name, *self._former_names()])

    def _former_names(self) -> list[str]:
        return (self.former_names or "").splitlines()

    def is_inactive(self, now: datetime) -> bool:
        return self.presence(now).is_inactive

    def presence(self, now: datetime) -> "Presence":
        return Presence.of(self.last_seen_at, self.has_channel, self.synced_at, self.calendar, now)


class Household(Owner):
    """The owner of a shared list and of all that is in it. Nobody signs in as one.

    Because no member owns the list's tasks, their times do not change when a member travels, and
    they stay when a member leaves.
    """

    __mapper_args__ = {"polymorphic_identity": "household"}  # noqa: RUF012

    @classmethod
    def like(cls, owner: Owner, now: datetime) -> "Household":
        """Returns a new household with a copy of the owner's calendar."""
        # The table requires an email and a password. With no @, this email cannot match an
        # account's.
        unusable = {"email": uuid.uuid4().hex, "password_hash": ""}
        return cls(**owner.calendar._asdict(), **unusable, created_at=now, last_seen_at=now)


class Presence(NamedTuple):
    """Whether anyone is still using an owner's lists."""

    is_inactive: bool
    is_told: bool
    """Whether the owner has a channel or a recently synced app.

    If so, only chores are suspended during inactivity.
    """

    @classmethod
    def of(
        cls,
        seen_at: datetime,
        has_channel: bool,
        synced_at: datetime | None,
        calendar: Calendar,
        now: datetime,
    ) -> "Presence":
        is_synced = synced_at is not None and now - synced_at <= INACTIVE_AFTER
        is_told = has_channel or is_synced
        patience = TOLD_INACTIVE_AFTER if is_told else INACTIVE_AFTER
        is_inactive = now > active_until(seen_at, patience, calendar)
        return cls(is_inactive, is_told)


def active_until(seen_at: datetime, patience: timedelta, calendar: Calendar) -> datetime:
    """Returns when an account last seen at `seen_at` becomes inactive.

    That is after `patience` has passed, not counting time on vacation.
    """
    until = seen_at + patience
    for start, end in calendar.times_away():
        if start <= until and end > seen_at:
            until += end - max(start, seen_at)
    return until


# The columns that `Presence.of` takes first.
PRESENCE = (Owner.last_seen_at, Owner.has_channel, Owner.synced_at)
