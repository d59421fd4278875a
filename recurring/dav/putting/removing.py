"""DELETE and MOVE of an entry. The caller has locked the account."""

from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa
from flask import Response, request

from recurring.accounts.credentials.tokens import Token
from recurring.dav.collections import Collection
from recurring.dav.content import digest
from recurring.dav.entries import Entry
from recurring.dav.finding import entry_at, shown_by
from recurring.dav.protocol.xml import Refusal
from recurring.dav.putting.conditions import check_conditions
from recurring.dav.putting.ignoring import force_refetch, may_move
from recurring.dav.putting.last_write import (
    MOVE_TAKES,
    LastWrite,
    last_write,
    note_move,
    save_last_write,
)
from recurring.dav.putting.resources import find_resource, resource_to_write, save_name
from recurring.dav.repeats.client_series import ClientSeries
from recurring.dav.repeats.client_view import ClientView
from recurring.invalid import Missing
from recurring.notices.stopped import must_stay
from recurring.storage.db import session
from recurring.todos.caldav.synced import Hidden
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.verbs import late, todos


def delete(token: Token, collection: Collection, entry: Entry | None, now: datetime) -> Response:
    """Handles DELETE: deletes an open to-do, skips an occurrence, or hides a closed to-do.

    Closed to-dos are only hidden so that an app's "clear completed" does not erase history.
    """
    if entry is None:
        if "If-Match" not in request.headers:
            raise Missing
        # The client moved the to-do by a PUT to another calendar, and is now deleting the old file.
        # Report success, because vdirsyncer fails on a 404 or a 412.
        return Response(status=204)
    if _ends_an_ignored_move(token, entry, now):
        return Response(status=204)
    is_current = check_conditions(entry)
    user = token.user
    todo = _todo_of(token, entry, now)
    if must_stay(todo):
        # A refusal would stop a phone's sync, so the file comes back with its next one instead.
        force_refetch(collection, entry.name, now)
        return Response(status=204)
    resource = resource_to_write(entry.key, todo.id)

    last = last_write(token, resource)
    if last and _shows_a_repeat(token, entry, last, is_current, now):
        series = ClientSeries.resume(user, todo, last, now)
        series.delete()
        save_last_write(token, resource, replace(last, series=series.memory))

    was_open = todo.state == "open"
    if entry.todo_id is None:
        todos.close_each(user, [todo.id], "skipped", now)
    elif was_open:
        todos.delete(user, todo, now)
    _unhide(token, todo)
    hidden = Hidden(
        user_id=user.id,
        todo_id=todo.id,
        closed_at=_ended_at(todo),
        token_id=token.id,
        was_open=was_open,
    )
    session.add(hidden)
    return Response(status=204)


def move(token: Token, entry: Entry | None, to: Collection, name: str, now: datetime) -> Response:
    if entry is None:
        raise Missing
    is_current = check_conditions(entry)
    there = entry_at(to, name, now)
    if there and there.key != entry.key:
        raise Refusal(412, "Another to-do has that file name, and is not overwritten.")
    if not may_move(token.user, shown_by(token.user, entry), to):
        resource_to_write(entry.key, entry.todo_id, entry.task_id)
        return Response(status=204 if force_refetch(to, name, now) else 201)
    todo = _todo_of(token, entry, now)
    resource = resource_to_write(entry.key, todo.id)

    fields = TodoFields(list_id=to.list_id)
    last = last_write(token, resource)
    if last and _shows_a_repeat(token, entry, last, is_current, now):
        ClientSeries.resume(token.user, todo, last, now).change_task(None, fields)
    todos.edit(token.user, todo, now, **fields)
    save_name(resource, name)
    note_move(token, resource, entry.uid, to.list_id)
    return Response(status=204 if there else 201)


def own_delete(token: Token, todo: Todo) -> Hidden | None:
    """Returns the record of this client's DELETE of the to-do, if that still stands."""
    own = sa.select(Hidden).where(Hidden.todo_id == todo.id, Hidden.token_id == token.id)
    hidden = session.scalar(own.where(Hidden.user_id == token.user_id))
    return hidden if hidden and hidden.closed_at == _ended_at(todo) else None


def undo_own_delete(token: Token, todo: Todo, now: datetime) -> bool:
    """Restores a to-do that this same client deleted: some clients move a file by DELETE and PUT.

    A to-do deleted elsewhere stays deleted. Otherwise a phone that was offline would restore it.

    Returns True if the DELETE had skipped the to-do. The caller must then set its state from the
    file.
    """
    hidden = own_delete(token, todo)
    if hidden is None:
        return False
    _unhide(token, todo)
    if not hidden.was_open:
        return False
    if todo.deleted_at:
        todos.restore(token.user, todo, now)
        return False
    return todo.state == "skipped"


def _ends_an_ignored_move(token: Token, entry: Entry, now: datetime) -> bool:
    """Says whether a DELETE is the second half of a move whose PUT was ignored, and if so ends it.

    The to-do is then still in this calendar, and to delete it would lose it.
    """
    last = last_write(token, find_resource(entry.key))
    if not (last and last.awaits_delete and last.at > (now - MOVE_TAKES).timestamp()):
        return False
    resource = resource_to_write(entry.key, entry.todo_id, entry.task_id)
    save_last_write(token, resource, replace(last, awaits_delete=False))
    return True


def _todo_of(token: Token, entry: Entry, now: datetime) -> Todo:
    """Returns the entry's to-do, creating it first if the entry is a forecast occurrence."""
    todo = late.act(token.user, shown_by(token.user, entry), {}, now)
    if todo is None:
        raise Missing
    return todo


def _shows_a_repeat(
    token: Token, entry: Entry, last: LastWrite, is_current: bool, now: datetime
) -> bool:
    """Says whether the client shows the file as open and recurring, so is acting on the series."""
    if not last.series or last.version.state != digest("open"):
        return False
    return ClientView.of(token, entry.uid, last, is_current, now).showed_the_rule


def _unhide(token: Token, todo: Todo) -> None:
    its = (Hidden.user_id == token.user_id, Hidden.todo_id == todo.id)
    session.execute(sa.delete(Hidden).where(*its))


def _ended_at(todo: Todo) -> datetime | None:
    return todo.deleted_at or todo.closed_at
