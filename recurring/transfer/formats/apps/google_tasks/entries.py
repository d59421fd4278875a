"""Making an item of one of Google's tasks."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, tzinfo

from recurring.i18n import N_, _
from recurring.schedule import wall_of
from recurring.transfer.dates import READABLE_YEARS, as_iso, day_of
from recurring.transfer.formats.apps.entries import Entry
from recurring.transfer.items import Item, Source
from recurring.transfer.our_words import our_text


def item_of(task: Entry, list_name: str, zone: tzinfo, source: Source) -> Item:
    """Returns the task as a to-do. `zone` is the one in which a whole day begins at midnight."""
    item = Item(task.where, task.text("title").strip() or "Untitled", [task.text("notes")])
    item.list_name = list_name
    if task.text("id"):
        item.id = f"google {task.text('id')}"
    for link in task.parts("links"):
        item.notes.append(our_text(N_("Link: {text}"), text=link.text("link")))
    item.flagged = task.flag("starred")
    if task.text("status") == "completed":
        item.state = "done"
    item.created_at = task.instant("created")
    item.closed_at = task.instant("completed")
    _read_due(item, task, zone, source)
    return item


def _read_due(item: Item, task: Entry, zone: tzinfo, source: Source) -> None:
    due = day_in(task, "due")
    scheduled = _scheduled(task, zone, source)
    item.due = scheduled or due
    if due and scheduled and day_of(scheduled) != due:
        item.due = due
        item.notes.append(
            our_text(N_("Scheduled: {text}"), text=as_iso(scheduled).replace("T", " "))
        )


def _scheduled(task: Entry, zone: tzinfo, source: Source) -> date | datetime | None:
    """Returns the day or the local time for which the task is now scheduled."""
    times = task.parts("scheduled_time")
    current = [each for each in times if each.flag("current")] or times[-1:]
    start = current[0].instant("start") if current else None
    if start is None:
        return None
    # A task with no time is stored as its day's midnight.
    if wall_of(start, zone).time() == time():
        return wall_of(start, zone).date()
    if not task.text("task_recurrence_id"):
        remark = _("Google does not say which time zone its times are in, so yours is used.")
        source.remarks[remark] = 1
    return wall_of(start, source.place.zone).replace(second=0, microsecond=0)


def _utc_day(text: str) -> date | None:
    """Returns the day in UTC, if a tool has rewritten its midnight with another offset."""
    found = datetime.fromisoformat(text)
    if found.tzinfo and found.astimezone(UTC).time() == time():
        return found.astimezone(UTC).date()
    return None


def day_in(entry: Entry, name: str) -> date | None:
    """Returns a date that is written as midnight in UTC. It is the same day in every zone."""
    text = entry.text(name)
    if not text:
        return None
    with suppress(ValueError):
        day = date.fromisoformat(text[:10])
        if day.year in READABLE_YEARS:
            return _utc_day(text) or day
    raise entry.wrong(name, N_("{where}: its “{name}” must be a date like 2026-03-09T00:00:00Z."))
