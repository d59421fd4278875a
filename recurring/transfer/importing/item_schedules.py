"""Reading the schedules of a file's items."""

from datetime import date
from functools import cache

from recurring.i18n import N_
from recurring.schedule import Schedule, ScheduleError, stored
from recurring.transfer.dates import due_of
from recurring.transfer.importing.draft import Draft
from recurring.transfer.importing.report import Unread
from recurring.transfer.importing.starts import schedule_in
from recurring.transfer.items import Item
from recurring.transfer.our_words import our_text


class ItemSchedules:
    """Decides which items repeat. Each distinct schedule is parsed only once."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._read = cache(self._read_schedule)

    def schedule_of(self, item: Item) -> Schedule | None:
        """Returns the item's schedule, or None if the item should become a plain to-do.

        A one-off schedule becomes the item's due date. An unusable schedule is copied to its notes.
        """
        if not (item.schedule or item.unreadable_because):
            return None
        if item.monitored and item.monitored.period:
            return item.monitored.period
        is_ours = item.is_our_export
        found: Schedule | str = item.unreadable_because
        if not found:
            found = self._read(item.schedule, item.zone, item.start, is_ours=is_ours)
        if isinstance(found, Schedule) and found.is_once and not is_ours:
            due = due_of(found, self._draft.calendar.place(item.zone))
            if item.due and item.due != due:
                item.notes.append(our_text(N_("Due: {text}"), text=item.due))
            item.due = due
            return None

        still_repeats = item.state == "open" or item.repeats_when_closed
        if isinstance(found, Schedule) and still_repeats:
            return found
        message = N_("Due: {text}") if item.schedule_is_due_cell else N_("Repeats: {text}")
        item.notes.append(our_text(message, text=item.schedule_as_written))
        if still_repeats:
            unread = Unread(item.where, item.title, item.schedule_as_written, str(found))
            self._draft.report.unread.append(unread)
        return None

    def _read_schedule(
        self, text: str, zone: str | None, start: date | None, *, is_ours: bool
    ) -> Schedule | str:
        """Returns the parsed schedule, or an error message if the text cannot be parsed."""
        try:
            place = self._draft.calendar.place(zone)
            # A schedule from our own export comes back as it was, even if it has ended.
            if is_ours and (schedule := _if_canonical(text)):
                return schedule
            return schedule_in(text, start, place, self._draft.now)
        except ScheduleError as error:
            return str(error)


def _if_canonical(text: str) -> Schedule | None:
    """Returns the schedule, if the text is exactly as Recurring stores one."""
    try:
        schedule = stored(text)
    except ScheduleError:
        return None
    # Our CSV and iCalendar files have no monitors.
    if schedule.text != text or schedule.counts_from_ping:
        return None
    return schedule
