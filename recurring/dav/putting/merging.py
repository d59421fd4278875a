"""Which fields a client has changed. One that it only sent back must not undo anyone's change."""

from recurring.accounts.user import User
from recurring.dav.content import Content, Digests, digest
from recurring.dav.entries import Entry
from recurring.dav.putting.checklists import items_ever_in
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.lost_lines import as_meant
from recurring.dav.putting.notes import remarks_on, with_remarks
from recurring.invalid import TITLE_LIMIT
from recurring.todos.fields import TodoFields

_CLOSING = {"state", "closed_at"}


def changed_fields(entry: Entry, incoming: Incoming, seen: Digests) -> set[str]:
    """`seen` is the version that the client began from."""
    changed = seen.differing(incoming.digests)
    if incoming.state != "done" or not incoming.closed_at:
        return changed
    closed_at = entry.content.closed_at
    if closed_at is None:
        # A new time of completion is a new tick, even from one that last knew it as done.
        return changed | {"state"} if "closed_at" in changed else changed
    # Some apps know only done and open, and send a skipped one back as done with any edit.
    # One that writes each file afresh gives it a new time as well.
    has_our_time = closed_at.replace(microsecond=0) == incoming.closed_at
    is_rewritten = not incoming.has_our_line and seen.state != digest("open")
    if (has_our_time or is_rewritten) and changed - _CLOSING:
        return changed - _CLOSING
    return changed


def would_take(incoming: Incoming, seen: Digests | None) -> bool:
    """Whether it would make a to-do of an occurrence, as dismissing an alarm would not."""
    if not seen or incoming.rule:
        return True
    return bool(seen.differing(as_meant(incoming, seen, None).digests) - {"kept"})


def is_worth_a_copy(incoming: Incoming) -> bool:
    """For one that has gone. Typing and a move are, and so is anything that cannot be told."""
    base = incoming.base_digests
    return not base or bool(base.differing(incoming.digests) & {"title", "description", "list_id"})


def fields_for(
    user: User, incoming: Incoming, changed: set[str], entry: Entry | None
) -> TodoFields:
    """`entry` is how it stands here, unless it is new."""
    fields = TodoFields()
    content = entry.content if entry else None
    if "title" in changed:
        title = incoming.title[:TITLE_LIMIT]
        is_blank = not any(each.isprintable() for each in title.replace(" ", ""))
        fields["title"] = "Untitled" if is_blank else title

    notes = content.notes if content else ""
    remarks = remarks_on(incoming, changed, content)
    if "description" in changed:
        typed = incoming.notes(items_ever_in(user, entry) if entry else ())
        fields["notes"] = with_remarks(typed, remarks)
    elif any(each not in notes for each in remarks):
        fields["notes"] = with_remarks(notes, remarks)

    if "due" in changed and not incoming.unreadable_due:
        fields["due"] = incoming.due.isoformat() if incoming.due else None
    if "flagged" in changed:
        fields["flagged"] = incoming.flagged
    if "alarms" in changed and incoming.due:
        before, fields["nag_every"], _ = incoming.alarms
        # To take its last alarm away is to ask for none. A new one with none has the usual.
        fields["remind_before"] = before if before or content or fields["nag_every"] else None
    return fields | _closing(incoming, changed, content)


def _closing(incoming: Incoming, changed: set[str], content: Content | None) -> TodoFields:
    fields = TodoFields()
    was_done = content is not None and content.state == "done"
    if "state" in changed:
        fields["state"] = incoming.state
    # If it was done here meanwhile, the first tick is the one that counts.
    is_closing = "state" in changed and not was_done
    is_redating = "state" not in changed and "closed_at" in changed and was_done
    if incoming.state == "done" and incoming.closed_at and (is_closing or is_redating):
        fields["closed_at"] = incoming.closed_at
    return fields
