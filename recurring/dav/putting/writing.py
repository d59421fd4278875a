"""Handles PUT: finds the entry that a file refers to, and saves the fields the client changed."""

from dataclasses import replace
from datetime import datetime

from flask import Response

from recurring.accounts.credentials.tokens import Token
from recurring.dav import finding
from recurring.dav.collections import Collection
from recurring.dav.content import Digests
from recurring.dav.entries import Entry
from recurring.dav.protocol.snapshots import note_not_stored
from recurring.dav.protocol.xml import CALDAV, Refusal, href
from recurring.dav.putting.adding import add
from recurring.dav.putting.conditions import check_conditions
from recurring.dav.putting.ignoring import may_edit, may_move
from recurring.dav.putting.incoming import Incoming, read
from recurring.dav.putting.last_write import LastWrite, last_write, note_put, written_since
from recurring.dav.putting.lost_lines import as_meant
from recurring.dav.putting.merging import CLOSING, changed_fields, fields_for
from recurring.dav.putting.removing import own_delete, undo_own_delete
from recurring.dav.putting.resources import (
    find_resource,
    resource_to_write,
    save_kept_lines,
    save_name,
)
from recurring.dav.putting.starts import with_its_start
from recurring.dav.putting.trimming import request_file
from recurring.dav.putting.versions import with_its_base
from recurring.dav.repeats import second_files
from recurring.dav.repeats.client_series import ClientSeries
from recurring.dav.repeats.client_view import ClientView
from recurring.forecast.shown import Shown, is_task_erased
from recurring.invalid import Missing
from recurring.occurrences.keys import is_of_an_occurrence
from recurring.schedule import zone_named
from recurring.todos.caldav.synced import Resource
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.verbs import late

_TYPED_OR_MOVED = {"title", "description", "list_id"}
_CHANGED_BY_APPS_UNASKED = {"kept", "alarms"}


class Writing:
    """One PUT to a file name in a calendar. The caller has locked the account."""

    def __init__(self, token: Token, collection: Collection, name: str, now: datetime) -> None:
        self._token = token
        self._user = token.user
        self._collection = collection
        self._name = name
        self._now = now

    def put(self) -> Response:
        """Saves the file. Sends no ETag, because the stored version differs from the upload."""
        incoming = self._incoming()
        here = finding.entry_at(self._collection, self._name, self._now)
        entry = here or finding.entry_with_uid(self._collection, incoming.uid, self._now)

        is_current = False
        if self._can_conflict(here, entry, incoming):
            is_current = check_conditions(here)
        if here and here.uid != incoming.uid:
            path = href(self._collection.href_of(here.name))
            raise Refusal(409, "That file holds another to-do.", f"{CALDAV}no-uid-conflict", path)

        if not is_current:
            entry = self._unread_copy(incoming) or entry
        entry = entry or finding.entry_standing_in(self._user, incoming.uid, self._now)
        if entry:
            self._change(entry, incoming, is_current)
        elif _is_worth_adding(incoming):
            add(self._token, self._collection, self._name, incoming, self._now)
        return Response(status=204 if here else 201)

    def put_to_a_deleted_list(self) -> Response:
        """Handles a PUT to a deleted list's calendar, for a to-do that is now in another list.

        The edit is saved, and the to-do stays in its current list.
        """
        incoming = self._incoming()
        entry = finding.entry_with_uid(self._collection, incoming.uid, self._now)
        base = incoming.base_digests
        if entry is None or base is None or base.list_id == entry.served.digests.list_id:
            raise Missing
        check_conditions(entry)
        unmoved = incoming.digests._replace(list_id=base.list_id)
        self._change(entry, replace(incoming, digests=unmoved), is_current=False)
        return Response(status=204)

    def _incoming(self) -> Incoming:
        return with_its_base(self._token, read(request_file(), self._collection))

    def _can_conflict(self, here: Entry | None, entry: Entry | None, incoming: Incoming) -> bool:
        """Says whether to check preconditions.

        They are checked only if a stale ETag could mean that someone else changed this to-do.
        """
        if entry is None:
            # An occurrence can leave the forecast with nobody having changed it.
            key = finding.our_key(incoming.uid)
            return not (key and is_of_an_occurrence(key))
        if here and here.content.state == "done" and second_files.is_completed_copy(incoming):
            # The ETag may be stale only because this client's second file arrived first and
            # recorded the same completion. See `second_files`.
            last = last_write(self._token, find_resource(here.key))
            return incoming.has_base_line or not (last and last.rule)
        return True

    def _unread_copy(self, incoming: Incoming) -> Entry | None:
        """Returns the copy created by the client's last write, if the client has not fetched since.

        Editing a to-do that the account can no longer access creates a copy (see
        `_is_worth_adding`). Further edits go to that copy, even if the original has become
        accessible again.
        """
        copy = finding.entry_with_alias(self._user, incoming.uid)
        if copy and written_since(self._token, find_resource(copy.key), incoming.base):
            return copy
        return None

    def _change(self, entry: Entry, incoming: Incoming, is_current: bool) -> None:
        """Merges the client's file into an existing entry."""
        shown = finding.shown_by(self._user, entry)
        resource = resource_to_write(entry.key, entry.todo_id, entry.task_id)
        second_file = self._second_file(entry, incoming)
        file = second_file or resource
        last = last_write(self._token, file)

        series = None
        if last and last.series and isinstance(shown, Todo):
            series = ClientSeries.resume(self._user, shown, last, self._now)
            has_read_since = is_current or incoming.base != last.base
            if has_read_since and not second_file and _is_as_we_serve_it(entry, incoming):
                series.cursor.move_to(None)

        if last and series and series.cursor.moved_to:
            base = last.version
        else:
            base = self._base(entry, file, incoming, is_current)
        incoming = with_its_start(as_meant(incoming, base, entry), base, entry)
        changed = changed_fields(entry, incoming, base)
        awaits_delete = self._settle_move(entry, shown, changed)
        if "list_id" not in changed:
            incoming = incoming.in_zone(zone_named(entry.zone))
        if not may_edit(self._user, shown):
            self._only_tick(shown, fields_for(self._user, incoming, changed & CLOSING, entry))
            note_put(self._token, file, incoming, None, self._now, awaits_delete)
            return

        if isinstance(shown, Todo):
            if undo_own_delete(self._token, shown, self._now):
                changed.add("state")
            if shown.deleted_at:
                return
        fields = fields_for(self._user, incoming, changed, entry)
        if "list_id" in changed:
            fields["list_id"] = self._collection.list_id
            save_name(file, self._name)

        if series and last:
            view = ClientView.of(self._token, incoming.uid, last, is_current, self._now)
            series.apply(incoming, fields, "place" in changed, view)
        elif fields or incoming.rule or "place" in changed:
            series = self._change_todo(shown, resource, incoming, fields, last)

        if not second_file:
            save_kept_lines(self._user, resource, incoming, changed)
            if incoming.state == "open" and not incoming.rule:
                # The client now also sees the file as a single to-do, so forget the series.
                series = None
        memory = series.memory if series else None
        note_put(self._token, file, incoming, memory, self._now, awaits_delete)

    def _settle_move(self, entry: Entry, shown: Shown, changed: set[str]) -> bool:
        """Leaves "list_id" in `changed` only if the to-do is to move to this calendar.

        Returns True if a move is ignored, and the DELETE of its old file is still to come.
        """
        # If it was moved in Recurring, a PUT to the old calendar must not move it back.
        if "list_id" not in changed or entry.content.list_id == self._collection.list_id:
            changed.discard("list_id")
            return False
        if may_move(self._user, shown, self._collection):
            return False
        changed.discard("list_id")
        note_not_stored(self._collection, self._name)
        return not (isinstance(shown, Todo) and own_delete(self._token, shown))

    def _only_tick(self, shown: Shown, fields: TodoFields) -> None:
        """Saves what a file says of being done, for a client that may change nothing else."""
        closing = TodoFields()
        if "state" in fields:
            closing["state"] = fields["state"]
        if "closed_at" in fields:
            closing["closed_at"] = fields["closed_at"]
        if isinstance(shown, Todo):
            has_news = bool(closing) and not shown.deleted_at
        else:
            has_news = closing.get("state") == "done"
        if has_news:
            late.act(self._user, shown, closing, self._now, can_ask=False)

    def _change_todo(
        self,
        shown: Shown,
        resource: Resource,
        incoming: Incoming,
        fields: TodoFields,
        last: LastWrite | None,
    ) -> ClientSeries | None:
        """Saves changes to a to-do with no series. Returns a new series if an RRULE was added."""
        todo = late.act(self._user, shown, fields, self._now, can_ask=False)
        if todo is None:
            return None
        resource.todo_id = todo.id
        resource.task_id = None
        is_new_rule = incoming.rule and not (last and last.rule == incoming.rule)
        if is_new_rule:
            return ClientSeries.start(self._user, todo, incoming, self._now)
        return None

    def _base(self, entry: Entry, file: Resource, incoming: Incoming, is_current: bool) -> Digests:
        """Returns the version of the file that the client began its change from."""
        if is_current:
            return entry.served.digests
        own = written_since(self._token, file, incoming.base)
        return own or incoming.base_digests or entry.served.digests

    def _second_file(self, entry: Entry, incoming: Incoming) -> Resource | None:
        """Returns the file's alias, if the file is one that `second_files` joined to a series."""
        if entry.uid == incoming.uid:
            return None
        alias = find_resource(finding.alias_key(self._user, incoming.uid))
        return alias if alias and alias.sent else None


def _is_worth_adding(incoming: Incoming) -> bool:
    """Says whether a file that matches no entry should become a new to-do.

    A file with no base is new, and is always added. A file with a base is an edit of a to-do that
    the account can no longer access. It is saved as a copy only if the user changed its text or
    list, because a copy made for a mere completion would be a duplicate. If its task has been
    erased, nothing can be duplicated, so any deliberate change is enough.
    """
    base = incoming.base_digests
    if base is None:
        return True
    changed = base.differing(incoming.digests)
    key = finding.our_key(incoming.uid)
    if key and is_task_erased(key):
        return bool(changed - _CHANGED_BY_APPS_UNASKED)
    return bool(changed & _TYPED_OR_MOVED)


def _is_as_we_serve_it(entry: Entry, incoming: Incoming) -> bool:
    """Says whether a recurring file shows its first occurrence, as the version we serve does."""
    return not incoming.rule or incoming.digests.due == entry.served.digests.due
