"""PUT, DELETE and MOVE of an entry. Each goes through the same verbs as any other change."""

from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa
from flask import Response, request

from recurring.accounts.ownership import find
from recurring.accounts.tokens import Token
from recurring.dav import finding, rules, sent
from recurring.dav.client_series import ClientSeries, is_same_rule
from recurring.dav.collections import Collection
from recurring.dav.content import Digests
from recurring.dav.entries import Entry
from recurring.dav.handing_out import note_made, with_its_base
from recurring.dav.incoming import Incoming, read
from recurring.dav.merging import changed_fields, fields_for, is_worth_a_copy, would_take
from recurring.dav.occurrences import (
    counterpart,
    digests_of_named,
    is_erased,
    take_named,
    task_named_in,
)
from recurring.dav.xml import CALDAV, Refusal, href
from recurring.db import session
from recurring.invalid import Missing
from recurring.tasks.task import Task
from recurring.todos.synced import Hidden, Resource
from recurring.todos.todo import Todo
from recurring.todos.uids import is_of_an_occurrence, key_of, uid_ending
from recurring.verbs import occurrences, todos


class Writing:
    """One request to change an entry. The caller has locked the account."""

    def __init__(self, token: Token, collection: Collection, name: str, now: datetime) -> None:
        self._token, self._user, self._now = token, token.user, now
        self._collection, self._name = collection, name
        self._here = finding.entry_at(collection, name, now)

    def put(self) -> Response:
        """It answers with no ETag, since what we keep is never quite what was sent."""
        here, incoming = self._here, self._incoming()
        key = finding.our_key(incoming.uid)
        entry = here or finding.entry_with_uid(self._collection, incoming.uid, self._now)
        # A change to an occurrence that has left the forecast conflicts with nobody's.
        is_late = not entry and key and self._is_change_of_an_occurrence(incoming, key)
        is_current = not is_late and _check_conditions(here)
        if here and here.uid != incoming.uid:
            path = href(self._collection.href_of(here.name))
            raise Refusal(409, "That file holds another to-do.", f"{CALDAV}no-uid-conflict", path)
        entry = (not is_current and self._copy_made_of(incoming)) or entry
        entry = entry or (counterpart(self._user, key, self._now) if key else None)
        if entry:
            self._change(entry, incoming, is_current)
        elif key and is_late:
            self._keep_late_change(incoming, key)
        elif not (key and is_of_an_occurrence(key)) and is_worth_a_copy(incoming):
            self._add(incoming)
        return Response(status=204 if here else 201)

    def put_from_a_lost_list(self) -> Response:
        """What was in a deleted list is in the Inbox, which stands in as the collection."""
        incoming = self._incoming()
        entry = finding.entry_with_uid(self._collection, incoming.uid, self._now)
        base = incoming.base_digests
        if not (entry and base and base.list_id != entry.served.digests.list_id):
            raise Missing
        _check_conditions(entry)
        unmoved = incoming.digests._replace(list_id=base.list_id)
        self._change(entry, replace(incoming, digests=unmoved), is_current=False)
        return Response(status=204)

    def delete(self) -> Response:
        """A closed to-do is only hidden, so that "clear completed" erases no history."""
        if (entry := self._here) is None:
            if "If-Match" not in request.headers:
                raise Missing
            # A move by PUT has already taken it away, and vdirsyncer fails at a 404 or a 412.
            return Response(status=204)
        _check_conditions(entry)
        todo = self._todo_of(entry)
        was_open = todo.state == "open"
        if entry.todo_id is None:
            todos.close_each(self._user, [todo.id], "skipped", self._now)
        elif was_open:
            todos.delete(self._user, todo, self._now)
        self._unhide(todo.id)
        about = {"closed_at": _ended_at(todo), "token_id": self._token.id, "was_open": was_open}
        session.add(Hidden(user_id=self._user.id, todo_id=todo.id, **about))
        _resource(entry.key, todo.id, None)
        return Response(status=204)

    def move(self, to: Collection, name: str) -> Response:
        if (entry := self._here) is None:
            raise Missing
        _check_conditions(entry)
        if (there := finding.entry_at(to, name, self._now)) and there.key != entry.key:
            raise Refusal(412, "Another to-do has that file name, and is not overwritten.")
        todo = self._todo_of(entry)
        todos.edit(self._user, todo, self._now, list_id=to.list_id)
        resource = _resource(entry.key, todo.id, None)
        resource.name = name
        sent.note_move(self._token, resource, entry.uid, to.list_id)
        return Response(status=204 if there else 201)

    def _incoming(self) -> Incoming:
        return with_its_base(self._token, read(request.get_data(), self._collection))

    def _add(self, incoming: Incoming) -> None:
        fields = fields_for(self._user, incoming, set(Digests._fields), None)
        fields["list_id"] = self._collection.list_id
        todo = todos.add(self._user, self._now, **fields)
        resource = _resource(key_of(todo.id, None), todo.id, None)
        resource.kept = incoming.kept
        if incoming.base or finding.our_key(incoming.uid):
            # What has that UID may come back, so this has its own, and is found by the old too.
            _resource(finding.key_of_copy(self._user, incoming.uid), todo.id, None)
        else:
            resource.uid, resource.name = incoming.uid, self._name
            note_made(self._token, incoming, self._now)
        # The rule of one that it made, and has not read back, has its task already.
        series = None if incoming.was_never_read_back else self._start_series(todo, incoming)
        self._remember(resource, incoming, series)

    def _copy_made_of(self, incoming: Incoming) -> Entry | None:
        """If the client has not read since, it means that, even once the original is back."""
        if (copy := finding.copy_of(self._user, incoming.uid)) is None:
            return None
        its = session.scalar(sa.select(Resource).where(Resource.key == copy.key))
        return copy if its and sent.sent_since(self._token, its, incoming.base) else None

    def _is_change_of_an_occurrence(self, incoming: Incoming, key: str) -> bool:
        return is_of_an_occurrence(key) and would_take(
            incoming, incoming.base_digests or digests_of_named(self._user, key, self._now)
        )

    def _keep_late_change(self, incoming: Incoming, key: str) -> None:
        """Its task passed over it, or was paused, deleted or given other days."""
        task = task_named_in(self._user, key)
        if task and (todo := take_named(self._user, task, key, self._now)):
            self._change(finding.entry_of(todo), incoming, is_current=False)
        elif is_worth_a_copy(incoming) or is_erased(key):
            self._add(incoming)

    def _change(self, entry: Entry, incoming: Incoming, is_current: bool) -> None:
        resource = _resource(entry.key, entry.todo_id, entry.task_id)
        last_sent = sent.last_sent(self._token, resource)
        since = sent.sent_since(self._token, resource, incoming.base)
        changed = changed_fields(entry, incoming, since, is_current)
        if entry.todo_id and not self._is_back(
            find(Todo, self._user, entry.todo_id, deleted_too=True), changed
        ):
            return
        fields, series = fields_for(self._user, incoming, changed, entry), None
        # To write to where it was, before it was moved here, is not to move it back.
        is_move = "list_id" in changed and entry.content.list_id != self._collection.list_id
        if is_move:
            fields["list_id"], resource.name = self._collection.list_id, self._name
        if fields or incoming.rule:
            todo = self._todo_of(entry)
            if last_sent and is_same_rule(incoming.rule, last_sent["rule"]):
                series = ClientSeries(self._user, todo, last_sent.get("series"), self._now)
                series.change(incoming, fields)
                series.follow_overrides(incoming)
            else:
                todos.edit(self._user, todo, self._now, **fields)
                series = self._start_series(todo, incoming)
            resource.todo_id, resource.task_id = todo.id, None
        if "kept" in changed:
            resource.kept = incoming.kept
        self._remember(resource, incoming, series)

    def _start_series(self, todo: Todo, incoming: Incoming) -> ClientSeries | None:
        if not incoming.rule:
            return None
        rules.follow(self._user, todo, incoming, self._now)
        series = ClientSeries(self._user, todo, None, self._now)
        series.follow_overrides(incoming)
        return series

    def _is_back(self, todo: Todo, changed: set[str]) -> bool:
        """Restores what this client itself deleted, since some move a to-do by DELETE and PUT.

        What was deleted elsewhere stays so, or a phone that was offline would bring it back.
        """
        its = (Hidden.user_id == self._user.id, Hidden.todo_id == todo.id)
        hidden = session.scalar(sa.select(Hidden).where(*its, Hidden.token_id == self._token.id))
        if hidden and hidden.closed_at == _ended_at(todo):
            self._unhide(todo.id)
            if todo.deleted_at and hidden.was_open:
                todos.restore(self._user, todo, self._now)
            elif hidden.was_open and todo.state == "skipped":
                changed.add("state")
        return todo.deleted_at is None

    def _remember(
        self, resource: Resource, incoming: Incoming, series: ClientSeries | None
    ) -> None:
        sent.note_put(self._token, resource, incoming, series.memory if series else None)
        if resource.name == f"{resource.key}{uid_ending()}.ics":
            resource.name = None

    def _todo_of(self, entry: Entry) -> Todo:
        if entry.todo_id:
            return find(Todo, self._user, entry.todo_id)
        assert entry.task_id and entry.at
        return occurrences.take(
            self._user, find(Task, self._user, entry.task_id), entry.at, self._now
        )

    def _unhide(self, todo_id: int) -> None:
        its = (Hidden.user_id == self._user.id, Hidden.todo_id == todo_id)
        session.execute(sa.delete(Hidden).where(*its))


def _ended_at(todo: Todo) -> datetime | None:
    return todo.deleted_at or todo.closed_at


def _resource(key: str, todo_id: int | None, task_id: int | None) -> Resource:
    """Counts a write, so that the entry's ETag and the ctag change even if nothing else does."""
    resource = session.scalar(sa.select(Resource).where(Resource.key == key))
    if resource is None:
        session.add(resource := Resource(key=key, kept="", puts=0, sent={}))
    resource.todo_id, resource.task_id, resource.puts = todo_id, task_id, resource.puts + 1
    return resource


def _check_conditions(here: Entry | None) -> bool:
    """Gives whether the client has shown that it knows the entry as it is."""
    etag = here.served.etag.strip('"') if here else None
    if "If-Match" in request.headers and not (etag and request.if_match.contains_weak(etag)):
        raise Refusal(412, "It has changed since that ETag was given. Get it again.")
    if etag and request.if_none_match.contains_weak(etag):
        raise Refusal(412, "There is a file of that name already.")
    return "If-Match" in request.headers and not request.if_match.star_tag
