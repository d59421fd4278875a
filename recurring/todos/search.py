"""Finding to-dos and tasks by their words."""

from typing import Any

import sqlalchemy as sa

from recurring.invalid import clean_text
from recurring.schedule.quick_add.line import tags_named_in
from recurring.todos.checklist.searching import searched_text
from recurring.todos.tags import has_tag


def found_by(text: str, model: Any) -> sa.ColumnElement[bool]:
    """Returns whether an item has every +tag of a search, and every other word, in any case."""
    text = clean_text("q", text, 200, "A search")
    stretches, tags = tags_named_in(text)
    for start, end in reversed(stretches):
        text = text[:start] + text[end:]

    conditions = [has_tag(model.tags, tag) for tag in tags]
    columns = (model.title, model.notes, searched_text(model.checklist), model.tags)
    for word in text.split()[:10]:
        conditions.append(sa.or_(*(each.icontains(word, autoescape=True) for each in columns)))
    return sa.and_(sa.true(), *conditions)
