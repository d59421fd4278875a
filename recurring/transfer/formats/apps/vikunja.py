"""The data.json of Vikunja's export: projects, each with its tasks."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from recurring.i18n import N_, _
from recurring.schedule import wall_of
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.apps.entries import NOT_A_LIST, Entry
from recurring.transfer.formats.apps.reminders import Reminder, keep_reminders
from recurring.transfer.formats.apps.repeats import set_repeat
from recurring.transfer.formats.apps.rich_text import notes_and_checklist
from recurring.transfer.items import Item, Source
from recurring.transfer.our_words import our_text

_MONTHLY = 1
_FROM_COMPLETION = 2
_HIGH = 3
_SECONDS = {"WEEKLY": 7 * 86400, "DAILY": 86400, "HOURLY": 3600, "MINUTELY": 60, "SECONDLY": 1}
# Older versions had namespaces of lists, and then nested projects.
_INSIDE = ("lists", "projects", "child_projects")
_NOT_KEPT = {
    "attachments": remarks.ATTACHMENTS,
    "percent_done": N_("Progress is not kept."),
}


def is_vikunja(values: list[Any]) -> bool:
    return any(
        isinstance(each, dict)
        and "title" in each
        and each.keys() & {"hex_color", "parent_project_id"}
        and each.keys() & {"tasks", *_INSIDE}
        for each in values
    )


def read_vikunja(values: list[Any], source: Source) -> None:
    """Adds an item to `source` for each task of each project."""
    projects = list(_projects(Entry(_("The export"), {"projects": values})))
    titles = {each.number("id"): each.text("title") for each in projects if "tasks" in each.values}
    for project in projects:
        parent_id = project.number("parent_project_id")
        parent_title = titles.get(parent_id) if parent_id else None
        name = " / ".join(filter(None, (parent_title, project.text("title"))))
        for number, task in enumerate(project.parts("tasks"), 1):
            task.where = _("To-do {number} of “{list}”", number=number, list=name[:60])
            item = source.add(_item(task, source))
            if name != "Inbox":
                item.list_name = name
            if project.flag("is_archived"):
                item.paused = bool(item.schedule)
                source.remarks[_("Archived projects arrive too, with their repeats paused.")] = 1


def _projects(top: Entry) -> Iterator[Entry]:
    """Yields `top` and every project inside it, level by level."""
    waiting = [top]
    for each in waiting:
        yield each
        waiting += [inner for name in _INSIDE for inner in each.parts(name)]


def _item(task: Entry, source: Source) -> Item:
    item = Item(task.where, task.text("title").strip() or "Untitled")
    notes, item.checklist = notes_and_checklist(task.text("description"))
    item.notes = [notes]
    item.take_tags([each.text("title") for each in task.parts("labels")], source)
    for comment in task.parts("comments"):
        said, steps = notes_and_checklist(comment.text("comment"))
        item.notes += [said, "\n".join(f"- {text}" for text, _done in steps)]
    related = task.part("related_tasks")
    for parent in related.parts("parenttask"):
        remarks.note_parent(item, parent.text("title"), source)
    if related.values.keys() - {"parenttask", "subtask"}:
        source.remarks[_("Links between to-dos are not kept.")] += 1
    source.remarks.update(_(said) for name, said in _NOT_KEPT.items() if task.values.get(name))
    item.flagged = task.number("priority") >= _HIGH or task.flag("is_favorite")
    if 0 < task.number("priority") < _HIGH:
        source.remarks[_("Priorities are not kept, except that High and above become a flag.")] += 1
    if task.flag("done"):
        item.state = "done"
    item.created_at = task.instant("created")
    item.closed_at = task.instant("done_at")
    if task.number("id") and item.created_at:
        # Ids are unique only within one Vikunja server, so add the creation time.
        item.id = f"vikunja {task.number('id')} {item.created_at.timestamp()}"
    _read_assignees(item, task, source)
    _read_dates(item, task, source)
    keep_reminders(item, _reminders(task), source)
    return item


def _read_assignees(item: Item, task: Entry, source: Source) -> None:
    """Assigns the item to its first assignee only. In Recurring, several would take turns."""
    names = (each.text("name").strip() or each.text("username") for each in task.parts("assignees"))
    everyone = tuple(filter(str.strip, names))
    item.who = everyone[:1]
    if len(everyone) > 1:
        item.notes.append(our_text(N_("Who: {text}"), text=", ".join(everyone)))
        source.remarks[_("A to-do with several assignees goes to the first.")] += 1


def _reminders(task: Entry) -> Iterator[Reminder]:
    """Yields each reminder as an instant, which Vikunja gives even for one relative to a date."""
    # Older versions of Vikunja list only the instants, under another name.
    instants = task.values.get("reminder_dates") or []
    if not isinstance(instants, list):
        raise task.wrong("reminder_dates", NOT_A_LIST)
    older = [Entry(task.where, {"reminder": instant}) for instant in instants]
    for reminder in task.parts("reminders") + older:
        yield Reminder(reminder.instant("reminder"))


def _read_dates(item: Item, task: Entry, source: Source) -> None:
    """Sets the item's due date and repeat. Its other dates go into its notes."""
    due = _local(task, "due_date", source)
    start = _local(task, "start_date", source)
    end = _local(task, "end_date", source)
    item.due = due or end or start
    for message, when in ((N_("Starts: {text}"), start), (N_("Ends: {text}"), end)):
        if when and when != item.due:
            item.notes.append(our_text(message, text=f"{when:%F %H:%M}"))
    mode = task.number("repeat_mode")
    seconds = task.number("repeat_after")
    if mode == _MONTHLY:
        set_repeat(item, "monthly", {"FREQ": "MONTHLY"}, item.due, source)
    elif seconds > 0:
        unit = next(unit for unit, length in _SECONDS.items() if seconds % length == 0)
        parts = {"FREQ": unit, "INTERVAL": str(seconds // _SECONDS[unit])}
        after_done = mode == _FROM_COMPLETION or task.flag("repeat_from_current_date")
        set_repeat(
            item, f"every {seconds:,} seconds", parts, item.due, source, after_done=after_done
        )


def _local(task: Entry, name: str, source: Source) -> datetime | None:
    """Returns the named value as a local time, to the minute."""
    instant = task.instant(name)
    if instant is None:
        return None
    return wall_of(instant, source.place.zone).replace(second=0, microsecond=0)
