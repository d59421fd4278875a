"""Reading the chores, with the circle's members and projects if the file has those too.

Donetick has no export. Its API gives a list, or an object with the list under "res", and a file can
hold several answers, one after another.
"""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from recurring.i18n import N_, _
from recurring.todos.points.amounts import MOST_POINTS
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.apps.donetick.repeats import ONCE, read_dates
from recurring.transfer.formats.apps.entries import Entry
from recurring.transfer.formats.apps.reminders import Reminder, keep_reminders
from recurring.transfer.formats.apps.rich_text import notes_and_checklist
from recurring.transfer.items import Item, Source

_HIGHEST = 1
_MINUTES = {"m": 1, "h": 60, "d": 24 * 60}
_LONGEST_REMINDER = 10**6
_NOT_KEPT = {
    "requireApproval": N_("A chore that needed approval is done as soon as it is checked off."),
    "completionWindow": N_("A limit on how early a chore can be done is not kept."),
    "deadlineOffset": N_("A deadline after the due date is not kept."),
    "isPrivate": N_("A private chore is seen by whoever you invite to its list."),
}


def is_donetick(values: list[Any]) -> bool:
    return any("frequencyType" in each and "name" in each for each in _objects(values))


def _objects(values: list[Any]) -> Iterator[dict[str, Any]]:
    for answer in values:
        if isinstance(answer, dict):
            answer = answer.get("res", answer)
        listed = answer if isinstance(answer, list) else [answer]
        yield from (each for each in listed if isinstance(each, dict))


def read_donetick(values: list[Any], source: Source) -> None:
    """Adds an item to `source` for each chore."""
    by_id: dict[object, Entry] = {}
    names = {}
    projects = {}
    for found in _objects(values):
        entry = Entry(_("A member or a project"), found)
        if "frequencyType" in found:
            # A chore can be in the list, and then again by itself with its subtasks.
            chore = Entry(_("Chore {number}", number=len(by_id) + 1), {})
            id = Entry(chore.where, found).number("id") or chore.where
            by_id.setdefault(id, chore).values.update(found)
        elif "userId" in found:
            names[entry.number("userId")] = entry.text("displayName") or entry.text("username")
        elif "isDefault" in found:
            projects[entry.number("id")] = entry.text("name")
        else:
            raise entry.wrong(
                "frequencyType", N_("{where}: it has no “{name}”, which a chore must have.")
            )

    chores = by_id.values()
    people = {id for chore in chores for id in (*_assignees(chore), chore.number("createdBy"))}
    source.remarks[_("Donetick’s history of who did what is not in the file.")] = 1
    for chore in chores:
        item = source.add(_item(chore, source))
        _read_project(item, chore, projects, source)
        # In a circle of one, everything is the importer's own.
        if len(people - {0}) > 1:
            item.who = tuple(_name_of(id, names, source) for id in _turns(chore, source))
    if not any("subTasks" in chore.values for chore in chores):
        remark = _(
            "Donetick’s list of chores has no subtasks. They come with each chore by itself."
        )
        source.remarks[remark] = 1


def _item(chore: Entry, source: Source) -> Item:
    item = Item(chore.where, chore.text("name").strip() or "Untitled")
    notes, boxes = notes_and_checklist(chore.text("description"))
    item.notes = [notes]
    item.checklist = [*_subtasks(chore, source), *boxes]
    labels = [each.text("name") for each in chore.parts("labelsV2")]
    item.take_tags(labels or chore.text("labels").split(","), source)
    item.points = min(max(chore.number("points"), 0), MOST_POINTS) or None
    item.flagged = chore.number("priority") == _HIGHEST
    if chore.number("priority") > _HIGHEST:
        source.remarks[_(remarks.PRIORITIES)] += 1
    source.remarks.update(_(said) for name, said in _NOT_KEPT.items() if chore.values.get(name))
    item.created_at = chore.instant("createdAt")
    if chore.number("id") and item.created_at:
        # Ids are unique only within one server, so add the creation time.
        item.id = f"donetick {chore.number('id')} {item.created_at.timestamp()}"

    read_dates(item, chore, source)
    if chore.values.get("isActive") is False:
        source.remarks[_("An archived chore arrives paused if it repeats, and otherwise done.")] = 1
        if item.schedule:
            item.paused = True
        else:
            item.state = "done"
            item.closed_at = chore.instant("updatedAt")
    if chore.flag("notification"):
        keep_reminders(item, _reminders(chore.embedded("notificationMetadata")), source)
    return item


def _subtasks(chore: Entry, source: Source) -> list[tuple[str, bool]]:
    subtasks = sorted(chore.parts("subTasks"), key=lambda each: each.number("orderId"))
    if any(each.number("parentId") for each in subtasks):
        source.remarks[_("Subtasks inside subtasks join the same checklist.")] = 1
    named = (each for each in subtasks if each.text("name").strip())
    return [(each.text("name"), bool(each.text("completedAt"))) for each in named]


def _read_project(item: Item, chore: Entry, projects: dict[int, str], source: Source) -> None:
    project_id = chore.number("projectId")
    item.list_name = chore.part("project").text("name") or projects.get(project_id, "")
    if project_id and not item.list_name:
        item.list_name = f"Project {project_id}"
        source.remarks[_("The file has no names for projects, so their lists are numbered.")] = 1


def _assignees(chore: Entry) -> list[int]:
    """Returns the ids of the chore's people in their order, starting with whose turn it is."""
    ids = [each.number("userId") for each in chore.parts("assignees")]
    current = chore.number("assignedTo")
    if current in ids:
        return ids[ids.index(current) :] + ids[: ids.index(current)]
    return [id for id in (current, *ids) if id]


def _turns(chore: Entry, source: Source) -> list[int]:
    strategy = chore.text("assignStrategy")
    if strategy == "no_assignee":
        return []
    if strategy == "keep_last_assigned" or chore.text("frequencyType") in ONCE:
        return [id for id in [chore.number("assignedTo")] if id]
    ids = _assignees(chore)
    if strategy != "round_robin" and len(ids) > 1:
        source.remarks[_("People who were picked by chance or by count take turns in order.")] += 1
    return ids


def _name_of(id: int, names: dict[int, str], source: Source) -> str:
    if names.get(id):
        return names[id]
    remark = _(
        "The chores give people only as numbers. For names, add the circle’s members to the file."
    )
    source.remarks[remark] = 1
    return f"Person {id}"


def _reminders(settings: Entry) -> Iterator[Reminder]:
    """Yields each reminder as an offset from the due time. Before it, the value is negative."""
    for template in settings.parts("templates"):
        minutes = template.number("value") * _MINUTES.get(template.text("unit"), 0)
        if template.text("unit") in _MINUTES and abs(minutes) < _LONGEST_REMINDER:
            yield Reminder(timedelta(minutes=minutes))
        else:
            yield Reminder(None)
