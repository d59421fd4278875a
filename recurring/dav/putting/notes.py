"""Appends remarks to a to-do's notes about parts of a client's file that could not be stored."""

from collections.abc import Sequence
from datetime import datetime

from recurring.accounts.user import User
from recurring.dav.content import Content
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.trimming import OVERRIDES
from recurring.i18n import N_, _, ngettext
from recurring.invalid import NOTES_LIMIT, TITLE_LIMIT
from recurring.todos.todo import Todo
from recurring.verbs import todos

_LONGEST_REMARK = NOTES_LIMIT // 4
_IN_WORDS = {
    "ATTACH": N_("an attachment"),
    "IMAGE": N_("a picture"),
    "COMMENT": N_("a comment"),
    "X-ALT-DESC": N_("the notes’ formatting"),
    OVERRIDES: N_("changes to some of its repeats"),
}


def remarks_on(incoming: Incoming, changed: set[str], content: Content | None) -> list[str]:
    """Returns the remarks that a file calls for. `content` is None for a new to-do."""
    remarks = []
    if "title" in changed and len(incoming.title) > TITLE_LIMIT:
        remarks.append(incoming.title)
    # Add no remark if the to-do already has a due date. The unreadable DUE may be our own, as we
    # can serve years later than the parser accepts.
    if "due" in changed and incoming.unreadable_due and not (content and content.due_date):
        remarks.append(_("Due: {due}", due=incoming.unreadable_due))
    if omitted := incoming.omitted + incoming.kept.omitted:
        remarks.append(remark_on_omitted(omitted))
    return remarks


def remark_on_omitted(names: Sequence[str]) -> str:
    parts = list(dict.fromkeys(map(_in_words, names)))
    return _("Not kept, for lack of room: {parts}.", parts=", ".join(parts[:10]))


def _in_words(name: str) -> str:
    if name in _IN_WORDS:
        return _(_IN_WORDS[name])
    return name[:60]


def with_remarks(notes: str, remarks: Sequence[str]) -> str:
    """Appends each remark that is not already in `notes`, truncating to fit `NOTES_LIMIT`."""
    new = [each for each in remarks if each not in notes]
    whole = _joined(notes, *new)
    if len(whole) <= NOTES_LIMIT:
        return whole
    cut = ngettext(
        "Not kept: the rest of this text, since notes can be {count} character.",
        "Not kept: the rest of this text, since notes can be {count} characters.",
        NOTES_LIMIT,
    )
    ending = _joined(*(each[:_LONGEST_REMARK] for each in new), cut)
    return _joined(notes[: NOTES_LIMIT - len(ending) - 2], ending)


def add_remark(user: User, todo: Todo, remark: str, now: datetime) -> None:
    if remark not in todo.notes:
        todos.edit(user, todo, now, notes=with_remarks(todo.notes, [remark]))


def _joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))
