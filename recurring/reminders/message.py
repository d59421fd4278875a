"""A composed message, in the channel-independent form that every transport takes."""

from collections.abc import Sequence
from datetime import date, datetime, time
from typing import NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.i18n import _, pgettext
from recurring.i18n.dates import day_and_time, day_in_words
from recurring.i18n.places import zone_in_words


class Item(NamedTuple):
    """A to-do in a message. A future occurrence has no id and no links."""

    id: int | None
    title: str
    due: str | None
    when: str
    """When it is due, in words."""
    done_url: str | None = None
    snooze_url: str | None = None

    @property
    def line(self) -> str:
        """Returns the to-do as a line of a list."""
        if self.when:
            return _("{title} ({when})", title=self.title, when=self.when)
        return self.title

    @property
    def buttons(self) -> list["Button"]:
        buttons = []
        if self.done_url:
            buttons.append(Button("done", pgettext("button", "Done"), self.done_url))
        if self.snooze_url:
            buttons.append(Button("snooze", pgettext("button", "Snooze"), self.snooze_url))
        return buttons


class Button(NamedTuple):
    action: str
    label: str
    url: str | None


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
    is_all_clear: bool = False
    """Whether it is an alert whose jobs are all working again, which need wake nobody."""

    @property
    def is_urgent(self) -> bool:
        return self.type in ("reminder", "alert") and not self.is_all_clear

    @property
    def answerable(self) -> Item | None:
        """The to-do for the Done and Snooze buttons, or None if the message has no buttons."""
        if self.type in ("reminder", "assigned") and len(self.items) == 1:
            return self.items[0]
        return None


def due_in_words(
    day: date, hour: time | None, zone: str | None, reader: Calendar, now: datetime
) -> str:
    """Formats a due date and time. A shared to-do's are in its list's `zone`, not the reader's."""
    zone = zone or reader.zone
    today = Calendar(zone).today(now)
    if hour is None:
        return day_in_words(day, today)
    when = day_and_time(datetime.combine(day, hour), today)
    if zone == reader.zone:
        return when
    return _("{when} {zone}", when=when, zone=zone_in_words(zone))


def shortened(text: str, most_bytes: int) -> str:
    """Returns as much of the text as fits in that many bytes of UTF-8."""
    encoded = text.encode()
    if len(encoded) <= most_bytes:
        return text
    return encoded[: most_bytes - 3].decode(errors="ignore") + "…"
