"""Finding to-dos and tasks by their words."""

from typing import Any

import sqlalchemy as sa

from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.invalid import clean_text
from recurring.schedule.quick_add.line import QUOTED_TAG
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.todos.checklist.searching import searched_text
from recurring.todos.tags import LONGEST_TAG, has_tag
from recurring.todos.todo import Todo
from recurring.wording import MARK

_MOST_WORDS = 10
_MAY_BE_PHRASED = Todo.notice_about.is_not(None) | Todo.title.startswith(MARK)


def found_by(text: str, model: Any, user: User) -> sa.ColumnElement[bool]:
    """Returns the SQL condition that an item has every +tag and word of a search, ignoring case."""
    text = clean_text("q", text, 200)
    conditions = [has_tag(model.tags, tag) for tag in QUOTED_TAG.findall(text)]
    words = QUOTED_TAG.sub(" ", text).split()[:_MOST_WORDS]
    needs_text = any(not _is_surely_a_tag(word) for word in words)
    phrased = _phrased_todos(user) if needs_text and model is Todo else {}
    for place, word in enumerate(words):
        ways = [has_tag(model.tags, tag) for tag in _tags_that_start(words[place:])]
        if not _is_surely_a_tag(word):
            ways.append(_mentions(word, model, phrased))
        conditions.append(sa.or_(sa.false(), *ways))
    return sa.and_(sa.true(), *conditions)


def _is_surely_a_tag(word: str) -> bool:
    """Returns whether it is like +dairy. One like +44 may be a tag, or part of a phone number."""
    return word.startswith("+") and word[1:2].isalpha()


def _tags_that_start(words: list[str]) -> list[str]:
    """Returns each tag that the words may begin with, since pages show +corner shop unquoted."""
    if not words[0].startswith("+"):
        return []
    tags = set()
    for count in range(1, len(words) + 1):
        tag = " ".join(words[:count]).removeprefix("+")
        tags |= {tag, tag.rstrip(",.;:!?")}
    return sorted(tag for tag in tags if 0 < len(tag) <= LONGEST_TAG)


def _mentions(word: str, model: Any, phrased: dict[int, str]) -> sa.ColumnElement[bool]:
    in_text = _has_word(word, model.title, model.notes)
    if phrased:
        ids = [id for id, shown in phrased.items() if word.lower() in shown]
        in_text = bulk.among(Todo.id, ids) | (~_MAY_BE_PHRASED & in_text)
    return in_text | _has_word(word, searched_text(model.checklist), model.tags)


def _has_word(word: str, *columns: Any) -> sa.ColumnElement[bool]:
    return sa.or_(*(each.icontains(word, autoescape=True) for each in columns))


def _phrased_todos(user: User) -> dict[int, str]:
    """Returns the displayed text, in lower case and by id, of to-dos that may contain phrases.

    Phrases (in notices, for example) are stored as codes, so SQL cannot search their words.
    """
    theirs = (visible_to(Todo, user.id), Todo.not_deleted(), _MAY_BE_PHRASED)
    found = session.execute(sa.select(Todo.id, Todo.title, Todo.notes).where(*theirs))
    return {id: f"{title}\n{notes}".lower() for id, title, notes in found}
