"""Saves a PUT's file that matches no entry."""

from collections.abc import Sequence
from datetime import datetime

from recurring.accounts.access import may
from recurring.accounts.credentials.tokens import Token
from recurring.accounts.judging import for_the_whole_account
from recurring.dav import finding
from recurring.dav.collections import Collection, collections_of
from recurring.dav.content import Digests
from recurring.dav.protocol.snapshots import note_not_stored
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.last_write import note_put
from recurring.dav.putting.merging import fields_for
from recurring.dav.putting.notes import with_remarks
from recurring.dav.putting.resources import resource_to_write, save_kept_lines, save_name
from recurring.dav.putting.versions import note_made
from recurring.dav.repeats import second_files
from recurring.dav.repeats.client_series import ClientSeries
from recurring.i18n import _
from recurring.todos.todo import key_of
from recurring.verbs import todos


def add(token: Token, sent_to: Collection, name: str, incoming: Incoming, now: datetime) -> None:
    """Saves the file as a new to-do, or as part of an existing series."""
    user = token.user
    series = second_files.join_series(token, sent_to, incoming, now)
    if series:
        # Store only an alias, because the occurrence is already served under another UID.
        alias = resource_to_write(finding.alias_key(user, incoming.uid), series.cursor.first.id)
        note_put(token, alias, incoming, series.memory, now)
        return

    if may(user, "write", sent_to.list_id):
        _save(token, sent_to.list_id, name, incoming, now)
        return

    # The account may not add to this list. But some apps move a to-do by writing a copy and then
    # deleting the original, so dropping the file could lose one. It goes in the Inbox instead.
    note_not_stored(sent_to, name)
    can_delete = any(may(user, "write", each.list_id) for each in collections_of(user))
    if can_delete:
        why = _("Not added to “{name}”, where you can only check things off.", name=sent_to.name)
        in_own_zone = incoming.in_zone(user.calendar.place().zone)
        with for_the_whole_account():
            # Its name is left behind, since it may be that of the file that is being moved.
            _save(token, None, None, in_own_zone, now, [why])


def _save(
    token: Token,
    list_id: int | None,
    name: str | None,
    incoming: Incoming,
    now: datetime,
    remarks: Sequence[str] = (),
) -> None:
    user = token.user
    everything = set(Digests._fields)
    fields = fields_for(user, incoming, everything, None)
    fields["list_id"] = list_id
    fields["notes"] = with_remarks(fields["notes"], remarks)
    todo = todos.add(user, now, **fields)
    resource = resource_to_write(key_of(todo.id, None), todo.id)
    save_kept_lines(user, resource, incoming, everything)

    is_a_copy = incoming.base or finding.our_key(incoming.uid)
    if is_a_copy:
        # The original may become accessible again, so serve the copy under a new UID.
        resource_to_write(finding.alias_key(user, incoming.uid), todo.id)
    else:
        resource.uid = incoming.uid
        note_made(token, incoming, now)
        if name:
            save_name(resource, name)
    series = None
    # If this is a copy of a file that the client created, its rule already has a task.
    if incoming.rule and not incoming.was_never_read_back:
        series = ClientSeries.start(user, todo, incoming, now)
    note_put(token, resource, incoming, series.memory if series else None, now)
