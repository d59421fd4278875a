"""The tools that change a task, and take a change back: `edit_task` and `undo`."""

from contextlib import suppress
from datetime import datetime
from typing import cast

from recurring.accounts.access import is_own, presser_for
from recurring.accounts.members import members_of
from recurring.accounts.ownership import find
from recurring.api.blueprint import caller
from recurring.changes.record import UNDO_LASTS, Change, latest_of_presser
from recurring.changes.reversal import Reversal
from recurring.i18n import _
from recurring.invalid import Invalid, Missing
from recurring.mcp.finding import find_task, list_id_of, member_called, require_no_job
from recurring.mcp.ids import clean_id
from recurring.mcp.protocol import Json
from recurring.mcp.results import Refused, finished, in_words
from recurring.mcp.rows import View, filled
from recurring.tasks.fields import TaskFields
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs import tasks
from recurring.verbs.acting import begin
from recurring.verbs.undo import changes
from recurring.verbs.undo.reach import tasks_it_bears_on
from recurring.wording import Phrase, several

_NOT_FIELDS = ("id", "list", "turns", "paused", "paused_until")
_MOST_LEFT = 10


def edit_task(given: Json, now: datetime) -> Json:
    user = caller()
    id = clean_id("id", given["id"])
    if id.kind == "todo" or id.at:
        message = _(
            "This changes every repeat, so it takes an id like task:5. "
            "To change the day of one to-do, use move."
        )
        raise Invalid("id", message)
    if len(given) == 1:
        raise Invalid("id", _("Give at least one thing to change."))
    until = given.get("paused_until")
    if until and given.get("paused") is False:
        raise Invalid("paused", _("It cannot be resumed and paused at once."))

    begin(user, now)
    task = find_task(id.number)
    said = []
    if fields := _fields_in(given, task):
        remarks = tasks.edit(user, task, now, **fields)
        said += [Phrase("change.saved_todo", title=task.title), *remarks]
    if until:
        tasks.pause(user, task, now, until)
        said.append(Phrase("change.paused_until", day=str(until)))
    elif given.get("paused"):
        tasks.pause(user, task, now)
        said.append(Phrase("change.paused"))
    elif "paused" in given and task.is_halted:
        tasks.resume(user, task, now)
        said.append(Phrase("change.resumed", title=task.title))
    return finished(several(*said), now) | {"task": View(user, now).whole_task(task)}


def undo(given: Json, now: datetime) -> Json:
    user = caller()
    begin(user, now)
    change = _own_change(given.get("change_id"), now)
    # A task that the change wrote may have been made an automation since.
    require_no_job(tasks_it_bears_on(user, Reversal(change, many=Todo)))
    was = in_words(change.said, now) if isinstance(change.said, Phrase) else None
    try:
        left = changes.undo(user, change, now)
    except changes.NothingUndone as error:
        raise Refused("undo", _("Nothing could be undone."), why=error.left[:_MOST_LEFT]) from None
    said = _("Not all of it could be undone.") if left else _("Undone.")
    return filled(said=said, change=was, kept=left[:_MOST_LEFT])


def _fields_in(given: Json, task: Task) -> TaskFields:
    """Returns the fields to save, with ids in place of names."""
    fields = {name: value for name, value in given.items() if name not in _NOT_FIELDS}
    if "list" in given:
        fields["list_id"] = list_id_of(given["list"])
    if "turns" in given:
        members = members_of(fields.get("list_id", task.list_id))
        fields["turns"] = [member_called("turns", name, members) for name in given["turns"]]
    return cast(TaskFields, fields)


def _own_change(id: int | None, now: datetime) -> Change:
    """Returns one of this assistant's changes, or its last.

    The last stays the last once it is undone, so that a repeated call undoes nothing more.
    """
    user = caller()
    change = None
    if id is None:
        change = latest_of_presser(user.id, presser_for(user), now - UNDO_LASTS)
    else:
        with suppress(Missing):
            change = find(Change, user, id)
    if change is None or not is_own(user, change.presser):
        message = _("There is no such change. An assistant can undo only its own, for a day.")
        raise Invalid("change_id", message)
    return change
