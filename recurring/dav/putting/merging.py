"""Works out which fields a client changed.

Fields that the client sent back unchanged are not saved, so they cannot overwrite newer edits.
"""

from recurring.accounts.user import User
from recurring.dav.categories import tags_among
from recurring.dav.content import Content, Digests, digest
from recurring.dav.entries import Entry
from recurring.dav.putting.checklists import items_ever_in
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.notes import remarks_on, with_remarks
from recurring.i18n import _
from recurring.invalid import TITLE_LIMIT
from recurring.todos.fields import TodoFields

CLOSING = {"state", "closed_at"}


def changed_fields(entry: Entry, incoming: Incoming, base: Digests) -> set[str]:
    """Returns the names of the `Digests` fields that the client changed relative to `base`."""
    changed = base.differing(incoming.digests)
    # A base served by 0.2.0 has one digest for all kept lines. The stored lines show which changed.
    if not base.tags and "kept" in changed:
        changed |= base.with_kept(entry.client_data.kept).differing(incoming.digests)
    if incoming.state != "done" or not incoming.closed_at:
        return changed
    closed_at = entry.content.closed_at
    if closed_at is None:
        # The to-do is open here. A new COMPLETED time means that the user completed it again, even
        # if the client's base was already done.
        if "closed_at" in changed:
            changed.add("state")
        return changed

    # Some apps know only done and open, so any edit sends a skipped to-do back as done. Apps that
    # rebuild the file also give it a new COMPLETED time. Neither is a real change of state.
    has_our_time = closed_at.replace(microsecond=0) == incoming.closed_at
    is_rewritten = not incoming.has_base_line and base.state != digest("open")
    edits = changed - CLOSING
    if edits and (has_our_time or is_rewritten):
        return edits
    return changed


def fields_for(
    user: User, incoming: Incoming, changed: set[str], entry: Entry | None
) -> TodoFields:
    """Returns the `changed` fields as the verbs take them. `entry` is None for a new to-do."""
    content = entry.content if entry else None
    fields = TodoFields()
    if "title" in changed:
        fields["title"] = _title(incoming)

    notes = content.notes if content else incoming.description
    remarks = remarks_on(incoming, changed, content)
    if "description" in changed:
        checklist = items_ever_in(user, entry) if entry else ()
        fields["notes"] = with_remarks(incoming.notes(checklist), remarks)
    elif any(each not in notes for each in remarks):
        fields["notes"] = with_remarks(notes, remarks)

    if "due" in changed and incoming.start and not incoming.due:
        fields["shows_on"] = incoming.start
    elif "due" in changed and not incoming.unreadable_due:
        fields["due"] = incoming.due.isoformat() if incoming.due else None
    if "flagged" in changed:
        fields["flagged"] = incoming.flagged
    if "tags" in changed:
        fields["tags"] = tags_among(incoming.kept.lines)
    if "alarms" in changed and incoming.due:
        fields |= _reminders(incoming, is_new=entry is None)
    return fields | _closing(incoming, changed, content)


def _title(incoming: Incoming) -> str:
    title = incoming.title[:TITLE_LIMIT]
    if any(each.isprintable() for each in title.replace(" ", "")):
        return title
    return _("Untitled")


def _reminders(incoming: Incoming, is_new: bool) -> TodoFields:
    before, nag_every = incoming.alarms[:2]
    # A new to-do with no alarm gets the default reminder. Removing an existing to-do's last alarm
    # turns reminders off.
    if is_new and not before and not nag_every:
        return {"remind_before": None, "nag_every": None}
    return {"remind_before": before, "nag_every": nag_every}


def _closing(incoming: Incoming, changed: set[str], content: Content | None) -> TodoFields:
    """Returns the changes to `state` and `closed_at`."""
    fields = TodoFields()
    if "state" in changed:
        fields["state"] = incoming.state
    if _has_time_it_was_missed(incoming, content):
        return fields
    is_redated = "closed_at" in changed and content is not None and content.state == "done"
    if incoming.state == "done" and incoming.closed_at and ("state" in changed or is_redated):
        fields["closed_at"] = incoming.closed_at
    return fields


def _has_time_it_was_missed(incoming: Incoming, content: Content | None) -> bool:
    """Says whether COMPLETED is still what a missed to-do is served with, and so dates no tick."""
    if content is None or content.state != "missed" or content.closed_at is None:
        return False
    return content.closed_at.replace(microsecond=0) == incoming.closed_at
