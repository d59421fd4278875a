"""Adding a to-do that asks the user to check the series imported without a start date."""

import sqlalchemy as sa

from recurring.accounts.ownership import visible_to
from recurring.i18n import Reader, _, ngettext, reading_as
from recurring.invalid import NOTES_LIMIT
from recurring.storage.db import session
from recurring.todos.todo import Todo
from recurring.transfer.importing.draft import Draft
from recurring.wording import Phrase

_SHOWN = NOTES_LIMIT // 160


def list_unanswered(draft: Draft) -> None:
    """Adds a to-do listing the series that lack a start, unless an open to-do lists them."""
    questions = draft.report.questions
    if not questions:
        return
    title = Phrase("import.check_starts")
    earlier = sa.select(Todo.notes).where(
        visible_to(Todo, draft.user.id), Todo.is_open(), Todo.title == title
    )
    listed = {line for notes in session.scalars(earlier) for line in notes.splitlines()}
    lines = [" ".join(f"- {each.title[:80]} ({each.rule[:60]})".split()) for each in questions]
    unlisted = [line for line in lines if line not in listed]
    # An earlier to-do holds at most _SHOWN lines, so compare only that many.
    if listed.issuperset(lines[:_SHOWN]):
        return
    todo = draft.add_todo({"title": title, "notes": _notes(unlisted, draft.user.language)})
    # Cleaning turned the title into plain text, and it has to be stored as a phrase.
    todo.title = title


def _notes(lines: list[str], language: str) -> str:
    with reading_as(Reader(language)):
        why = _("The file did not say, so each counts from the day of the import.")
        notes = [f"{why}\n", *lines[:_SHOWN]]
        if len(lines) > _SHOWN:
            notes.append(ngettext("- and {count} more", "- and {count} more", len(lines) - _SHOWN))
    return "\n".join(notes)
