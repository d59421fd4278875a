"""Reading Takeout's lists, each with its tasks and its recurrences."""

from collections import defaultdict
from typing import Any

from recurring.i18n import _
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.apps.entries import Entry
from recurring.transfer.formats.apps.google_tasks.entries import item_of
from recurring.transfer.formats.apps.google_tasks.recurrences import read_recurrence
from recurring.transfer.formats.archive import Archive
from recurring.transfer.items import Source

_KIND = "tasks#taskLists"


def is_google_tasks(value: Any) -> bool:
    return isinstance(value, dict) and value.get("kind") == _KIND


def tasks_file_in(archive: Archive) -> str | None:
    """Returns the name of a Takeout's file of tasks, which is in the account's language."""
    for name in archive.names:
        if not name.endswith(".json"):
            continue
        if name.endswith("/Tasks.json") or _KIND.encode() in archive.read_start(name, 200):
            return name
    return None


def read_google_tasks(takeout: dict[str, Any], source: Source) -> None:
    """Adds an item to `source` for each task and each recurrence of each list."""
    for task_list in Entry(_("The export"), takeout).parts("items"):
        _read_list(task_list, source)


def _read_list(task_list: Entry, source: Source) -> None:
    name = task_list.text("title")
    tasks = task_list.parts("items")
    recurrences = {each.text("id"): each for each in task_list.parts("recurrences")}
    titles = {task.text("id"): task.text("title") for task in tasks}
    occurrences = defaultdict[str, list[Entry]](list)
    for number, task in enumerate(tasks, 1):
        task.where = _("To-do {number} of “{list}”", number=number, list=name[:60])
        recurrence_id = task.text("task_recurrence_id")
        if recurrence_id and recurrence_id in recurrences:
            occurrences[recurrence_id].append(task)
            continue
        # Google keeps the empty row that appears whenever Enter is pressed.
        if task.flag("deleted") or not (task.text("title") + task.text("notes")).strip():
            source.remarks[_("Deleted and empty to-dos are left out.")] += 1
            continue
        item = source.add(item_of(task, name, source.place.zone, source))
        if task.text("parent") and (parent := titles.get(task.text("parent"))):
            remarks.note_parent(item, parent, source)
        if recurrence_id:
            remark = _(
                "“{title}” repeats in Google Tasks, but the file does not say how.",
                title=item.title[:60],
            )
            source.remarks[remark] = 1
    for number, (id, recurrence) in enumerate(recurrences.items(), 1):
        recurrence.where = _("Repeating to-do {number} of “{list}”", number=number, list=name[:60])
        read_recurrence(recurrence, occurrences[id], name, source)
