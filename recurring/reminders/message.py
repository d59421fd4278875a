"""One thing to tell, in the form that every type of channel starts from."""

from collections.abc import Sequence
from datetime import date, datetime, time
from typing import NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.schedule.words import day_in_words, zone_in_words


class Item(NamedTuple):
    """A to-do. An occurrence still to come has no id and no links."""

    id: int | None
    title: str
    due: str | None
    when: str
    """When it is due, in words."""
    done_url: str | None = None
    snooze_url: str | None = None


class Message(NamedTuple):
    id: int
    """The id of its delivery, which is the same at every attempt."""
    type: str
    made_at: datetime
    title: str
    body: str
    url: str
    items: Sequence[Item] = ()
    more: int = 0
    """The number of to-dos that there was no room for."""

    @property
    def answerable(self) -> Item | None:
        """The to-do that its buttons are for, if it is about only one."""
        if self.type in ("reminder", "assigned") and len(self.items) == 1:
            return self.items[0]
        return None


def due_in_words(
    day: date, hour: time | None, zone: str | None, reader: Calendar, now: datetime
) -> str:
    """Returns when a to-do is due. A shared one goes by the clock of its list's `zone`."""
    zone = zone or reader.zone
    name = day_in_words(day, Calendar(zone).today(now), reader.date_format)
    if hour is None:
        return name
    if zone == reader.zone:
        return f"{name} {hour:%H:%M}"
    return f"{name} {hour:%H:%M} {zone_in_words(zone)}"


def shortened(text: str, most_bytes: int) -> str:
    """Returns as much of the text as fits in that many bytes of UTF-8."""
    encoded = text.encode()
    if len(encoded) <= most_bytes:
        return text
    return encoded[: most_bytes - 3].decode(errors="ignore") + "…"
