"""Which fields a client has changed. One that it only sent back must not undo anyone's change."""

from recurring.accounts.user import User
from recurring.dav.checklists import items_ever_in
from recurring.dav.content import Content, Digests
from recurring.dav.entries import Entry
from recurring.dav.incoming import Incoming
from recurring.invalid import TITLE_LIMIT
from recurring.todos.fields import TodoFields


def changed_fields(
    entry: Entry, incoming: Incoming, sent_since: Digests | None, is_current: bool
) -> set[str]:
    """`is_current` if its If-Match showed that it had seen the entry as it is now."""
    seen = (not is_current and (sent_since or incoming.base_digests)) or entry.served.digests
    changed = differing(seen, incoming.digests)
    if incoming.state != "done" or not incoming.closed_at:
        return changed
    closed_at, closing = entry.content.closed_at, {"state", "closed_at"}
    is_ours = closed_at and closed_at.replace(microsecond=0) == incoming.closed_at
    if is_ours and changed - closing:
        # Some know only done and open, and send a skipped one back as done with any edit.
        return changed - closing
    # A new time of completion is a new tick, even from one that last knew it as done.
    return changed | {"state"} if "closed_at" in changed and not closed_at else changed


def would_take(incoming: Incoming, seen: Digests | None) -> bool:
    """Whether it would make a to-do of an occurrence, as dismissing an alarm would not."""
    return not seen or bool(incoming.rule or differing(seen, incoming.digests) - {"kept"})


def is_worth_a_copy(incoming: Incoming) -> bool:
    """For one that has gone. Typing and a move are, and so is anything that cannot be told."""
    base = incoming.base_digests
    return not base or bool(differing(base, incoming.digests) & {"title", "description", "list_id"})


def differing(one: Digests, other: Digests) -> set[str]:
    return {name for name in Digests._fields if getattr(one, name) != getattr(other, name)}


def fields_for(
    user: User, incoming: Incoming, changed: set[str], entry: Entry | None
) -> TodoFields:
    """`entry` is how it stands here, unless it is new."""
    fields, due, content = TodoFields(), incoming.due, entry.content if entry else None
    if "title" in changed:
        is_blank = not any(each.isprintable() for each in incoming.title.replace(" ", ""))
        fields["title"] = "Untitled" if is_blank else incoming.title[:TITLE_LIMIT]
    if "description" in changed:
        fields["notes"] = incoming.notes(items_ever_in(user, entry) if entry else ())
    if with_no_room := _with_no_room(incoming, changed, content):
        notes = fields.get("notes", content.notes if content else "")
        fields["notes"] = "\n\n".join(filter(None, (notes, *with_no_room)))
    if "due" in changed and not incoming.unreadable_due:
        fields["due"] = due.isoformat() if due else None
    if "flagged" in changed:
        fields["flagged"] = incoming.flagged
    if "alarms" in changed and due:
        before, fields["nag_every"], _ = incoming.alarms
        # To take its last alarm away is to ask for none. A new one with none has the usual.
        fields["remind_before"] = before if before or content or fields["nag_every"] else None
    was_done = content is not None and content.state == "done"
    if "state" in changed:
        fields["state"] = incoming.state
    # If it was done here meanwhile, the first tick is the one that counts.
    is_closing = "state" in changed and not was_done
    is_redating = "state" not in changed and "closed_at" in changed and was_done
    if incoming.state == "done" and incoming.closed_at and (is_closing or is_redating):
        fields["closed_at"] = incoming.closed_at
    return fields


def _with_no_room(incoming: Incoming, changed: set[str], content: Content | None) -> list[str]:
    """What does not fit its own field, and so goes in the notes."""
    found = [incoming.title] if "title" in changed and len(incoming.title) > TITLE_LIMIT else []
    # One that has a date keeps it, since ours can lie past the years that are read.
    if "due" in changed and incoming.unreadable_due and not (content and content.due_date):
        found.append(f"Due: {incoming.unreadable_due}")
    return [each for each in found if each not in incoming.description]
