"""Finding to-dos and tasks by their words."""

from typing import Any

import sqlalchemy as sa

from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.invalid import clean_text
from recurring.schedule.quick_add.line import tags_named_in
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.todos.checklist.searching import searched_text
from recurring.todos.tags import has_tag
from recurring.todos.todo import Todo
from recurring.wording import MARK

_MAY_BE_PHRASED = Todo.notice_about.is_not(None) | Todo.title.startswith(MARK)


def found_by(text: str, model: Any, user: User) -> sa.ColumnElement[bool]:
    """Returns the SQL condition that an item has every +tag and word of a search, ignoring case."""
    text = clean_text("q", text, 200, "A search")
    stretches, tags = tags_named_in(text)
    for start, end in reversed(stretches):
        text = text[:start] + text[end:]

    conditions = [has_tag(model.tags, tag) for tag in tags]
    words = text.split()[:10]
    phrased = _phrased_todos(user) if words and model is Todo else {}
    for word in words:
        in_text = _has_word(word, model.title, model.notes)
        if phrased:
            ids = [id for id, shown in phrased.items() if word.lower() in shown]
            in_text = bulk.among(Todo.id, ids) | (~_MAY_BE_PHRASED & in_text)
        conditions.append(in_text | _has_word(word, searched_text(model.checklist), model.tags))
    return sa.and_(sa.true(), *conditions)


def _has_word(word: str, *columns: Any) -> sa.ColumnElement[bool]:
    return sa.or_(*(each.icontains(word, autoescape=True) for each in columns))


def _phrased_todos(user: User) -> dict[int, str]:
    """Returns the displayed text, in lower case and by id, of to-dos that may contain phrases.

    Phrases (in notices, for example) are stored as codes, so SQL cannot search their words.
    """
    theirs = (visible_to(Todo, user.id), Todo.not_deleted(), _MAY_BE_PHRASED)
    found = session.execute(sa.select(Todo.id, Todo.title, Todo.notes).where(*theirs))
    return {id: f"{title}\n{notes}".lower() for id, title, notes in found}
