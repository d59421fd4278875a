"""Writes an entry's `Resource`: the row for client data that maps to no field of a to-do."""

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.dav.putting.incoming import Incoming
from recurring.occurrences.uids import uid_ending
from recurring.storage import written_owners
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.caldav.kept_lines import place_in
from recurring.todos.caldav.synced import Resource, lines_of, save_lines
from recurring.todos.todo import Todo


def find_resource(key: str) -> Resource | None:
    return session.scalar(sa.select(Resource).where(Resource.key == key))


def resource_to_write(key: str, todo_id: int | None, task_id: int | None = None) -> Resource:
    """Gets or creates the resource with this key, and increments its count of writes.

    The count makes the ETag and the ctag change even if the write changes nothing else.
    """
    resource = find_resource(key)
    if resource is None:
        resource = Resource(key=key, kept="", puts=0, sent={})
        session.add(resource)
    resource.todo_id = todo_id
    resource.task_id = task_id
    resource.puts += 1
    # A resource has no owner column, so its revision would not rise by itself.
    subject = session.get_one(Todo, todo_id) if todo_id else session.get_one(Task, task_id)
    written_owners.note([subject.user_id], Resource)
    return resource


def save_name(resource: Resource, name: str) -> None:
    """Saves a client's file name, unless it is the one that we would give."""
    is_ours = name == f"{resource.key}{uid_ending()}.ics"
    resource.name = None if is_ours else name


def save_kept_lines(user: User, resource: Resource, incoming: Incoming, changed: set[str]) -> None:
    """Saves the file's kept lines and alarms, for the account that sent it."""
    lines = lines_of(resource)
    if "kept" in changed:
        lines = lines.with_lines(user.id, incoming.kept.lines)
    if "place" in changed:
        lines = lines.with_place(place_in(incoming.kept.lines))
    # Store alarms only if the client authored them, not if it just sent back our generated alarms.
    had_its_own = str(user.id) in lines.alarms
    has_its_own = "alarms" in changed or incoming.has_default_alarms or had_its_own
    if has_its_own and (incoming.kept.alarms or incoming.has_base_line):
        lines = lines.with_alarms(user.id, incoming.kept.alarms)
    save_lines(resource, lines)
