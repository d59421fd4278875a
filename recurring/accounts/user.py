from datetime import date, datetime, timedelta
from functools import lru_cache

from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.vacation import Vacation
from recurring.db import FRESH_IDS, Base, Id
from recurring.schedule import Place, start_of, zone_named

INACTIVE_AFTER = timedelta(days=7)


class User(Base):
    __tablename__ = "users"
    __table_args__ = (FRESH_IDS,)

    id: Mapped[Id]
    email: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str]
    admin: Mapped[bool] = mapped_column(default=False)
    disabled: Mapped[bool] = mapped_column(default=False)
    zone: Mapped[str]
    zone_fixed: Mapped[bool] = mapped_column(default=False)
    # Set while the notice that a browser changed the zone still offers Undo.
    previous_zone: Mapped[str | None]
    date_format: Mapped[str] = mapped_column(default="iso")
    # A country or region whose public holidays are not workdays.
    holidays: Mapped[str | None]
    # The first and last local days of a vacation, past or planned.
    away_from: Mapped[date | None]
    away_until: Mapped[date | None]
    created_at: Mapped[datetime]
    last_seen_at: Mapped[datetime]
    # When the last absence ended.
    returned_at: Mapped[datetime | None]
    # When the note about what was caught up was last dismissed.
    welcomed_at: Mapped[datetime | None]

    def place(self, pinned_zone: str | None = None) -> Place:
        return _place(pinned_zone or self.zone, self.holidays, self.date_format)

    def today(self, now: datetime) -> date:
        return now.astimezone(zone_named(self.zone)).date()

    def is_inactive(self, now: datetime) -> bool:
        return now - self.last_seen_at > INACTIVE_AFTER

    def vacation(self) -> Vacation | None:
        if self.away_from is None or self.away_until is None:
            return None
        after = self.away_until + timedelta(days=1)
        return Vacation(start_of(self.away_from, self.place()), start_of(after, self.place()))


@lru_cache(maxsize=4096)
def _place(zone: str, holidays: str | None, date_format: str) -> Place:
    return Place(zone_named(zone), holidays, None if date_format == "iso" else date_format[:3])
