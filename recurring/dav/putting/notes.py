"""Appends remarks to a to-do's notes about parts of a client's file that could not be stored."""

from collections.abc import Sequence
from datetime import datetime

from recurring.accounts.user import User
from recurring.dav.content import Content
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.trimming import OVERRIDES
from recurring.invalid import NOTES_LIMIT, TITLE_LIMIT
from recurring.todos.todo import Todo
from recurring.verbs import todos

_CUT = f"Not kept: the rest of this text, since notes can be {NOTES_LIMIT:,} characters."
_LONGEST_REMARK = NOTES_LIMIT // 4
_IN_WORDS = {
    "ATTACH": "an attachment",
    "IMAGE": "a picture",
    "COMMENT": "a comment",
    "X-ALT-DESC": "the notes’ formatting",
    OVERRIDES: "changes to some of its repeats",
}


def remarks_on(incoming: Incoming, changed: set[str], content: Content | None) -> list[str]:
    """Returns the remarks that a file calls for. `content` is None for a new to-do."""
    remarks = []
    if "title" in changed and len(incoming.title) > TITLE_LIMIT:
        remarks.append(incoming.title)
    # Add no remark if the to-do already has a due date. The unreadable DUE may be our own, as we
    # can serve years later than the parser accepts.
    if "due" in changed and incoming.unreadable_due and not (content and content.due_date):
        remarks.append(f"Due: {incoming.unreadable_due}")
    if omitted := incoming.omitted + incoming.kept.omitted:
        remarks.append(remark_on_omitted(omitted))
    return remarks


def remark_on_omitted(names: Sequence[str]) -> str:
    parts = list(dict.fromkeys(_IN_WORDS.get(name, name[:60]) for name in names))
    return f"Not kept, for lack of room: {', '.join(parts[:10])}."


def with_remarks(notes: str, remarks: Sequence[str]) -> str:
    """Appends each remark that is not already in `notes`, truncating to fit `NOTES_LIMIT`."""
    new = [each for each in remarks if each not in notes]
    whole = _joined(notes, *new)
    if len(whole) <= NOTES_LIMIT:
        return whole
    ending = _joined(*(each[:_LONGEST_REMARK] for each in new), _CUT)
    return _joined(notes[: NOTES_LIMIT - len(ending) - 2], ending)


def add_remark(user: User, todo: Todo, remark: str, now: datetime) -> None:
    if remark not in todo.notes:
        todos.edit(user, todo, now, notes=with_remarks(todo.notes, [remark]))


def _joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))
