"""Finds what an assistant names: a task or a to-do by its id, and a list or a person by name."""

from collections.abc import Sequence

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.ownership import find
from recurring.api.blueprint import caller
from recurring.api.reach import calling_token
from recurring.i18n import _, messages
from recurring.invalid import Forbidden, Invalid, Missing
from recurring.mcp.protocol import quoted
from recurring.storage.db import count
from recurring.tasks.task import Task
from recurring.todos.list_names import list_called


def find_task(id: int, *, jobs_too: bool = False) -> Task:
    """Returns a task that adds to-dos or, with `jobs_too` and a full token, any task."""
    task = find(Task, caller(), id)
    if not task.automation:
        return task
    if not calling_token().full:
        raise Missing
    if not jobs_too:
        raise about_a_job()
    return task


def require_no_job(which: sa.ColumnElement[bool]) -> None:
    """Raises Forbidden if any of these tasks is a job. The caller has locked the account."""
    if count(Task, which, Task.automation.is_(True)):
        raise about_a_job()


def about_a_job() -> Forbidden:
    return Forbidden(
        _(
            "That belongs to an automation or a monitor, which an assistant cannot open, change "
            "or run. The person can, on its page in Recurring."
        )
    )


def list_id_of(name: str | None) -> int | None:
    """Returns the id of the list with this name. With no name, it returns None."""
    if not (name and name.strip()):
        return None
    return list_called(caller(), name).id


def member_called(field: str, name: str, members: Sequence[Member]) -> int:
    """Returns the id of the member with this name. Raises Invalid, with the choices, if none."""
    wanted = name.strip().removeprefix("@").casefold()
    for each in members:
        if each.name.casefold() == wanted:
            return each.id
    if not members:
        raise Invalid(field, _("It is in no list, so it has no people to name."))
    choices = ", ".join(messages.quoted(each.name) for each in members)
    message = _(
        "Nobody in its list is called “{name}”. Choose from: {choices}.",
        name=quoted(name),
        choices=choices,
    )
    raise Invalid(field, message)
