"""The backup that Tasks.org writes. Its times are in milliseconds, and it names no zone."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any

from recurring.i18n import N_, _
from recurring.schedule import wall_of
from recurring.todos.reminding import due_at
from recurring.transfer.dates import as_wall, day_of
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.apps.entries import NOT_AN_OBJECT, Entry
from recurring.transfer.formats.apps.reminders import Reminder, keep_reminders
from recurring.transfer.formats.apps.repeats import parts_of, set_repeat
from recurring.transfer.formats.ical.alarms import ON_THE_MINUTE
from recurring.transfer.items import Item, Source, require_within_limit

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# The plausible timestamps. They start in 1973, so that a value in seconds is rejected and not read
# as January 1970.
_MILLISECONDS = range(10**11, 10**13)
_HIGH = 0
_NO_PRIORITY = 3
_FROM_COMPLETION = 1
_CANCELLED = 2
_AT_A_TIME, _FROM_START, _FROM_DUE = range(3)
_NOT_KEPT = {
    "geofences": N_("Places are not kept."),
    "attachments": remarks.ATTACHMENTS,
}


def is_tasks_org(backup: Any) -> bool:
    match backup:
        case {"data": {"tasks": [{"task": {}}, *_]}}:
            return "version" in backup
        case {"data": {"caldavAccounts": _}}:
            return True
    return False


def read_tasks_org(backup: dict[str, Any], source: Source) -> None:
    """Adds an item to `source` for each task that is not deleted or cancelled."""
    data = Entry(_("The backup"), backup).part("data")
    entries = data.parts("tasks")
    require_within_limit(len(entries))
    lists = {each.text("uuid"): each.text("name") for each in data.parts("caldavCalendars")}
    lists |= {each.text("remoteId"): each.text("title") for each in data.parts("googleTaskLists")}
    titles = {}
    children = []
    for number, entry in enumerate(entries, 1):
        entry.where = _("To-do {number}", number=number)
        task = entry.part("task")
        if not task.values:
            raise entry.wrong("task", NOT_AN_OBJECT)
        if task.number("deletionDate") or task.number("status") == _CANCELLED:
            source.remarks[_("Deleted and canceled to-dos are left out.")] += 1
            continue
        item = source.add(_item(entry, task, source))
        # A task that was moved leaves a deleted link in its old list.
        for link in entry.parts("caldavTasks") + entry.parts("google"):
            if not link.number("deleted"):
                list_id = link.text("calendar") or link.text("listId") or "-"
                item.list_name = lists.get(list_id, "")
                titles[link.text("remoteId")] = item.title
                children.append((item, link.text("remoteParent")))
    for item, parent in children:
        if parent and parent in titles:
            remarks.note_parent(item, titles[parent], source)


def _item(entry: Entry, task: Entry, source: Source) -> Item:
    item = Item(entry.where, task.text("title").strip() or "Untitled", [task.text("notes")])
    remote_id = task.text("remoteId")
    # An id of "0" stands for none.
    if remote_id.lstrip("0"):
        item.id = f"tasks.org {remote_id}"
    item.take_tags([each.text("name") for each in entry.parts("tags")], source)
    item.notes += [each.text("message") for each in entry.parts("comments")]
    source.remarks.update(_(said) for name, said in _NOT_KEPT.items() if entry.values.get(name))
    if task.number("estimatedSeconds") or task.number("elapsedSeconds"):
        source.remarks[_("Timers are not kept.")] += 1
    priority = task.number("priority", _NO_PRIORITY)
    item.flagged = priority == _HIGH
    if priority not in (_HIGH, _NO_PRIORITY):
        source.remarks[_(remarks.PRIORITIES)] += 1
    item.created_at = _instant(task, "creationDate")
    item.closed_at = _instant(task, "completionDate")
    if item.closed_at:
        item.state = "done"
    item.due = _local(task, "dueDate", source)
    hidden = _local(task, "hideUntil", source)
    if hidden:
        item.shows_on = day_of(hidden)
    keep_reminders(item, _reminders(entry, item.due, hidden), source)
    if written := task.text("recurrence").strip():
        parts = parts_of(written)
        # Older backups say “from completion” inside the rule, and give the end outside it.
        after_done = parts.pop("FROM", "") == "COMPLETION"
        if until := _local(task, "repeatUntil", source):
            parts.setdefault("UNTIL", f"{until:%Y%m%d}")
        after_done |= task.number("repeatFrom") == _FROM_COMPLETION
        set_repeat(item, written, parts, item.due or hidden, source, after_done=after_done)
    return item


def _reminders(
    entry: Entry, due: date | datetime | None, start: date | datetime | None
) -> Iterator[Reminder]:
    """Yields the reminder that each of the task's alarms means."""
    counted_from = {_FROM_START: start, _FROM_DUE: due}
    for alarm in entry.parts("alarms"):
        kind = alarm.number("type")
        every = _span(alarm, "interval")
        if not alarm.number("repeat"):
            every = timedelta()
        if kind == _AT_A_TIME:
            yield Reminder(_instant(alarm, "time"), every)
            continue
        if kind not in counted_from:
            yield Reminder(None)
            continue
        anchor = counted_from[kind]
        if anchor is None:
            # Tasks.org adds default alarms to every task. They do nothing if the date is not set.
            continue
        if not isinstance(anchor, datetime):
            # The all-day reminder hour is an app setting, so use our own default hour.
            anchor = due_at(anchor, None)
        offset = anchor - as_wall(due or anchor.date())
        yield Reminder(offset + _span(alarm, "time") + ON_THE_MINUTE, every)


def _span(alarm: Entry, name: str) -> timedelta:
    if abs(milliseconds := alarm.number(name)) >= _MILLISECONDS.stop:
        raise alarm.wrong(
            name, N_("{where}: its “{name}” must be a length of time in milliseconds.")
        )
    return timedelta(milliseconds=milliseconds)


def _instant(task: Entry, name: str) -> datetime | None:
    milliseconds = task.number(name)
    if not milliseconds:
        return None
    if milliseconds not in _MILLISECONDS:
        raise task.wrong(
            name, N_("{where}: its “{name}” must be a time in milliseconds since 1970.")
        )
    return _EPOCH + timedelta(milliseconds=milliseconds)


def _local(task: Entry, name: str, source: Source) -> date | datetime | None:
    """Returns the named value as a date or a local time."""
    instant = _instant(task, name)
    if instant is None:
        return None
    wall = wall_of(instant, source.place.zone)
    # Tasks.org marks a time of day by storing it one second past its minute.
    if task.number(name) % 60_000:
        return wall.replace(second=0, microsecond=0)
    return wall.date()
