"""PUT, DELETE and MOVE of an entry. Each goes through the same verbs as any other change."""

from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa
from flask import Response, request

from recurring.accounts.credentials.tokens import Token
from recurring.accounts.ownership import find
from recurring.dav import finding
from recurring.dav.collections import Collection
from recurring.dav.content import Digests, digest
from recurring.dav.entries import Entry
from recurring.dav.occurrences import (
    counterpart,
    digests_of_named,
    is_erased,
    take_named,
    task_named_in,
)
from recurring.dav.protocol.xml import CALDAV, Refusal, href
from recurring.dav.putting import sent
from recurring.dav.putting.incoming import Incoming, read
from recurring.dav.putting.keeping import keep
from recurring.dav.putting.lost_lines import as_meant
from recurring.dav.putting.merging import changed_fields, fields_for, is_worth_a_copy, would_take
from recurring.dav.putting.sent import RuleInSight, Sent
from recurring.dav.putting.trimming import sent_file
from recurring.dav.putting.versions import note_made, with_its_base
from recurring.dav.repeats.client_series import ClientSeries
from recurring.dav.repeats.offshoots import join_its_series
from recurring.invalid import Missing
from recurring.occurrences.keys import is_of_an_occurrence
from recurring.occurrences.uids import uid_ending
from recurring.storage import written_owners
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.caldav.synced import Hidden, Resource
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo, key_of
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
        is_current = False
        if not (is_late or (here and self._repeats_a_tick(here, incoming))):
            is_current = _check_conditions(here)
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
        is_current = _check_conditions(entry)
        todo = self._todo_of(entry)
        resource = _resource(entry.key, todo.id, None)
        last = sent.last_sent(self._token, resource.sent)
        if last and (series := self._series_in_sight(entry, last, is_current)):
            series.delete()
            sent.note(self._token, resource, replace(last, series=series.memory))
        was_open = todo.state == "open"
        if entry.todo_id is None:
            todos.close_each(self._user, [todo.id], "skipped", self._now)
        elif was_open:
            todos.delete(self._user, todo, self._now)
        self._unhide(todo.id)
        about = {"closed_at": _ended_at(todo), "token_id": self._token.id, "was_open": was_open}
        session.add(Hidden(user_id=self._user.id, todo_id=todo.id, **about))
        return Response(status=204)

    def move(self, to: Collection, name: str) -> Response:
        if (entry := self._here) is None:
            raise Missing
        is_current = _check_conditions(entry)
        if (there := finding.entry_at(to, name, self._now)) and there.key != entry.key:
            raise Refusal(412, "Another to-do has that file name, and is not overwritten.")
        todo = self._todo_of(entry)
        resource = _resource(entry.key, todo.id, None)
        fields = TodoFields(list_id=to.list_id)
        last = sent.last_sent(self._token, resource.sent)
        if last and (series := self._series_in_sight(entry, last, is_current)):
            series.change_task(None, fields, has_new_place=False)
        todos.edit(self._user, todo, self._now, **fields)
        resource.name = name
        sent.note_move(self._token, resource, entry.uid, to.list_id)
        return Response(status=204 if there else 201)

    def _incoming(self) -> Incoming:
        return with_its_base(self._token, read(sent_file(), self._collection))

    def _add(self, incoming: Incoming) -> None:
        if series := join_its_series(self._token, self._collection, incoming, self._now):
            self._add_offshoot(series, incoming)
            return
        everything = set(Digests._fields)
        fields = fields_for(self._user, incoming, everything, None)
        fields["list_id"] = self._collection.list_id
        todo = todos.add(self._user, self._now, **fields)
        resource = _resource(key_of(todo.id, None), todo.id, None)
        keep(self._user, resource, incoming, everything)
        if incoming.base or finding.our_key(incoming.uid):
            # What has that UID may come back, so this has its own, and is found by the old too.
            _resource(finding.key_of_copy(self._user, incoming.uid), todo.id, None)
        else:
            resource.uid, resource.name = incoming.uid, self._name
            note_made(self._token, incoming, self._now)
        # The rule of one that it made, and has not read back, has its task already.
        if incoming.rule and not incoming.was_never_read_back:
            series = ClientSeries.start(self._user, todo, incoming, self._now)
        self._remember(resource, incoming, series)

    def _add_offshoot(self, series: ClientSeries, incoming: Incoming) -> None:
        """The file is not served, since its occurrence has a UID already. It may be sent again."""
        key = finding.key_of_copy(self._user, incoming.uid)
        self._remember(_resource(key, series.first.id, None), incoming, series)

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

    def _repeats_a_tick(self, entry: Entry, incoming: Incoming) -> bool:
        """Whether its offshoot may have come first, and so made its ETag stale by the same tick."""
        if not (incoming.state == entry.content.state == "done"):
            return False
        by_token = session.scalar(sa.select(Resource.sent).where(Resource.key == entry.key))
        last = sent.last_sent(self._token, by_token or {})
        return bool(last and last.rule and not incoming.rule and not incoming.has_our_line)

    def _keep_late_change(self, incoming: Incoming, key: str) -> None:
        """Its task passed over it, or was paused, deleted or given other days."""
        task = task_named_in(self._user, key)
        if task and (todo := take_named(self._user, task, key, self._now)):
            self._change(finding.entry_of(self._user, todo), incoming, is_current=False)
        elif is_worth_a_copy(incoming) or is_erased(key):
            self._add(incoming)

    def _change(self, entry: Entry, incoming: Incoming, is_current: bool) -> None:
        resource = _resource(entry.key, entry.todo_id, entry.task_id)
        # Where this client's last write of this file is noted.
        file = self._offshoot(entry, incoming) or resource
        last = sent.last_sent(self._token, file.sent)
        series = self._series_of(entry, last)
        has_read = file is resource and last and (is_current or incoming.base != last.base)
        if series and has_read and _is_of_the_first(entry, incoming):
            series.stand_at(None)
        if last and series and series.has_moved_on:
            seen = last.version
        else:
            seen = self._version_seen(entry, file, incoming, is_current)

        incoming = as_meant(incoming, seen, entry)
        changed = changed_fields(entry, incoming, seen)
        if entry.todo_id and not self._is_back(
            find(Todo, self._user, entry.todo_id, deleted_too=True), changed
        ):
            return
        fields = fields_for(self._user, incoming, changed, entry)
        # To write to where it was, before it was moved here, is not to move it back.
        if "list_id" in changed and entry.content.list_id != self._collection.list_id:
            fields["list_id"] = self._collection.list_id
            file.name = self._name

        if series:
            sight = RuleInSight.of(self._token, incoming.uid, last, is_current, self._now)
            series.apply(incoming, fields, "place" in changed, sight)
        elif fields or incoming.rule or "place" in changed:
            todo = self._todo_of(entry)
            todos.edit(self._user, todo, self._now, **fields)
            if incoming.rule and not (last and last.rule == incoming.rule):
                series = ClientSeries.start(self._user, todo, incoming, self._now)
            resource.todo_id = todo.id
            resource.task_id = None
        if file is resource:
            keep(self._user, resource, incoming, changed)
            if not incoming.rule and incoming.state == "open":
                # From here on it is one to-do to this client too.
                series = None
        self._remember(file, incoming, series)

    def _version_seen(
        self, entry: Entry, file: Resource, incoming: Incoming, is_current: bool
    ) -> Digests:
        """Returns the version of the file that the client began its change from."""
        if is_current:
            return entry.served.digests
        own = sent.sent_since(self._token, file, incoming.base)
        return own or incoming.base_digests or entry.served.digests

    def _offshoot(self, entry: Entry, incoming: Incoming) -> Resource | None:
        if entry.uid == incoming.uid:
            return None
        key = finding.key_of_copy(self._user, incoming.uid)
        found = session.scalar(sa.select(Resource).where(Resource.key == key))
        return found if found and found.sent else None

    def _series_of(self, entry: Entry, last: Sent | None) -> ClientSeries | None:
        if not (entry.todo_id and last and last.series):
            return None
        first = find(Todo, self._user, entry.todo_id, deleted_too=True)
        return ClientSeries.resume(self._user, first, last, self._now)

    def _series_in_sight(self, entry: Entry, last: Sent, is_current: bool) -> ClientSeries | None:
        """Returns the file's series, if the client shows the file as an open repeat."""
        sight = RuleInSight.of(self._token, entry.uid, last, is_current, self._now)
        if sight.is_shown and last.version.state == digest("open"):
            return self._series_of(entry, last)
        return None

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
        memory = series.memory if series else None
        sent.note_put(self._token, resource, incoming, memory, self._now)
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


def _is_of_the_first(entry: Entry, incoming: Incoming) -> bool:
    """Whether a repeat's file stands at its first occurrence, as it does when we serve it."""
    return not incoming.rule or incoming.digests.due == entry.served.digests.due


def _ended_at(todo: Todo) -> datetime | None:
    return todo.deleted_at or todo.closed_at


def _resource(key: str, todo_id: int | None, task_id: int | None) -> Resource:
    """Counts a write, so that the entry's ETag and the ctag change even if nothing else does."""
    resource = session.scalar(sa.select(Resource).where(Resource.key == key))
    if resource is None:
        session.add(resource := Resource(key=key, kept="", puts=0, sent={}))
    resource.todo_id, resource.task_id, resource.puts = todo_id, task_id, resource.puts + 1
    # A resource has no owner of its own.
    subject = session.get_one(Todo, todo_id) if todo_id else session.get_one(Task, task_id)
    written_owners.note([subject.user_id])
    return resource


def _check_conditions(here: Entry | None) -> bool:
    """Gives whether the client has shown that it knows the entry as it is."""
    etag = here.served.etag.strip('"') if here else None
    if "If-Match" in request.headers and not (etag and request.if_match.contains_weak(etag)):
        raise Refusal(412, "It has changed since that ETag was given. Get it again.")
    if etag and request.if_none_match.contains_weak(etag):
        raise Refusal(412, "There is a file of that name already.")
    return "If-Match" in request.headers and not request.if_match.star_tag
