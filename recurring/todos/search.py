"""Finding to-dos and tasks by their words."""

from typing import Any

import sqlalchemy as sa

from recurring.invalid import clean_text
from recurring.todos.checklist.searching import searched_text


def found_by(text: str, model: Any) -> sa.ColumnElement[bool]:
    """Every word is somewhere in the title, notes or checklist, in any case."""
    columns = (model.title, model.notes, searched_text(model.checklist))
    words = clean_text("q", text, 200, "A search").split()[:10]
    found = (sa.or_(*(each.icontains(word, autoescape=True) for each in columns)) for word in words)
    return sa.and_(sa.true(), *found)
