"""Finding to-dos and tasks that have every +tag and word of a search, in any case or accents.

A word is found inside longer ones. Tasks and open to-dos are few, and are read one by one. Closed
to-dos are found through `search_index.py`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from recurring.accounts.access import is_for_some_lists
from recurring.accounts.ownership import visible, visible_to
from recurring.accounts.user import User
from recurring.i18n.alphabet import folded
from recurring.invalid import clean_text
from recurring.schedule.quick_add.line import QUOTED_TAG
from recurring.storage.db import on_sqlite, session
from recurring.storage.expressions import folded_in_sql, one_of, unindexed
from recurring.storage.many_ids import among
from recurring.storage.paging import PAGE_SIZE
from recurring.todos.checklist.searching import searched_text
from recurring.todos.search_index import MAY_BE_PHRASED, SearchText, may_have
from recurring.todos.tags import LONGEST_TAG, has_tag
from recurring.todos.todo import NOT_INDEXED, Todo

Condition = sa.ColumnElement[bool]

_MOST_WORDS = 10
# Sorting by the plain id could tempt a planner to walk through every account's to-dos in order.
_ID_WITHOUT_INDEX = unindexed(Todo.id)


def found_by(text: str, model: Any) -> Condition:
    """Returns the SQL condition that a task matches a search. It has no phrases, and no index."""
    return _Search(text).matches(model.tags, lambda word: _in_any_column(word, model))


def newest_found(text: str, user: User, page: int, *which: Condition) -> sa.Select[Todo]:
    """Returns a query for the matching to-dos, open ones first and then the newest.

    It may leave out those that are not needed for this page, or to tell that another follows.
    """
    open_first = sa.case((Todo.state == "open", 0), else_=1)
    todos = visible(Todo, user).order_by(open_first, Todo.id.desc())
    search = _Search(text)
    if search.is_empty:
        return todos.where(*which)
    return todos.where(_Wanted(search, user, which, page * PAGE_SIZE + 1).among_all())


def oldest_found(
    text: str, user: User, after: int, *which: Condition, only_open: bool
) -> sa.Select[Todo]:
    """Returns a query for the matching to-dos, with enough for the page of ids that follow `after`.

    With `only_open`, closed ones are not searched.
    """
    search = _Search(text)
    if search.is_empty and only_open:
        # Asked directly, PostgreSQL would go through the whole history in order of id.
        open_ids = sa.select(Todo.id).where(visible_to(Todo, user.id), Todo.is_open(), *which)
        return sa.select(Todo).where(one_of(Todo.id, open_ids.correlate(None).scalar_subquery()))
    if search.is_empty:
        return visible(Todo, user).where(*which)
    wanted = _Wanted(search, user, which, PAGE_SIZE + 1, after)
    return visible(Todo, user).where(wanted.among_open() if only_open else wanted.among_all())


class _Search:
    """The tags and words of a search. Raises Invalid for a text that cannot be searched for."""

    def __init__(self, text: str) -> None:
        text = clean_text("q", text, 200)
        self._quoted_tags = QUOTED_TAG.findall(text)
        self.words = QUOTED_TAG.sub(" ", text).split()[:_MOST_WORDS]
        self.is_empty = not (self._quoted_tags or self.words)

    def matches(self, tags: Any, mentions: Callable[[str], Condition]) -> Condition:
        """Returns the condition on a row with these `tags`, whose text `mentions` looks in."""
        conditions = [has_tag(tags, tag) for tag in self._quoted_tags]
        for place, word in enumerate(self.words):
            ways = [has_tag(tags, tag) for tag in _tags_that_start(self.words[place:])]
            if not _is_surely_a_tag(word):
                ways.append(mentions(word))
            conditions.append(sa.or_(sa.false(), *ways))
        return sa.and_(sa.true(), *conditions)


@dataclass(frozen=True)
class _Wanted:
    """The first few to-dos that match, from each place where they can be.

    Taking only a few from each keeps a word that is in most of the history as quick as a rare one.
    """

    search: _Search
    user: User
    which: Sequence[Condition]
    count: int
    after: int | None = None
    """The oldest that follow this id are wanted or, with None, the newest."""

    def among_open(self) -> Condition:
        return _is_among(self._read_one_by_one(Todo.is_open()))

    def among_all(self) -> Condition:
        read = map(self._read_one_by_one, (Todo.is_open(), NOT_INDEXED))
        return _is_among(*read, self._from_the_index())

    def _read_one_by_one(self, place: Condition) -> sa.Select[int]:
        theirs = (visible_to(Todo, self.user.id), place)
        phrased = {}
        if not all(map(_is_surely_a_tag, self.search.words)):
            phrased = _phrased_todos(*theirs)
        is_match = self.search.matches(Todo.tags, lambda word: _in_todo(word, phrased))
        # Wrapped, so that the planner does not start from a filter, such as a list's whole history.
        filters = [sa.Grouping(each).is_(True) for each in self.which]
        return self._first(_ID_WITHOUT_INDEX, *theirs, *filters, is_match)

    def _from_the_index(self) -> sa.Select[int]:
        # A word with a + may match a tag that is spelt a little differently.
        plain_words = [word for word in self.search.words if not word.startswith("+")]
        texts = sa.select(SearchText.id).where(
            visible_to(SearchText, self.user.id),
            may_have(plain_words, self.user),
            self.search.matches(SearchText.tags, _in_indexed_text),
        )
        # Given the plain id, SQLite leaves each text as soon as its to-dos are past the first few.
        id = Todo.id if on_sqlite() else _ID_WITHOUT_INDEX
        conditions = [one_of(Todo.search_text_id, texts.scalar_subquery()), *self.which]
        if is_for_some_lists():
            # An owner's texts are those of all its lists, whose to-dos would use up the few.
            conditions.append(sa.Grouping(visible_to(Todo, self.user.id)).is_(True))
        return self._first(id, *conditions)

    def _first(self, id: Any, *conditions: Condition) -> sa.Select[int]:
        query = sa.select(Todo.id).where(*conditions).limit(self.count)
        if self.after is None:
            query = query.order_by(id.desc())
        else:
            query = query.where(id > self.after).order_by(id)
        return sa.select(query.subquery())


def _is_among(*ids: sa.Select[int]) -> Condition:
    return one_of(Todo.id, sa.union_all(*ids).scalar_subquery())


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


def _in_indexed_text(word: str) -> Condition:
    # The text is folded already.
    return _has_folded(SearchText.words, word)


def _has_folded(text: sa.SQLColumnExpression[str], word: str) -> Condition:
    escaped = word.replace("/", "//").replace("%", "/%").replace("_", "/_")
    return text.like(folded_in_sql(f"%{escaped}%"), escape="/")


def _in_any_column(word: str, model: Any) -> Condition:
    return _has_word(word, model.title, model.notes, searched_text(model.checklist), model.tags)


def _in_todo(word: str, phrased: dict[int, str]) -> Condition:
    if not phrased:
        return _in_any_column(word, Todo)
    ids = [id for id, shown in phrased.items() if folded(word) in shown]
    in_plain_text = ~MAY_BE_PHRASED & _has_word(word, Todo.title, Todo.notes)
    in_the_rest = _has_word(word, searched_text(Todo.checklist), Todo.tags)
    return among(Todo.id, ids) | in_plain_text | in_the_rest


def _has_word(word: str, *columns: Any) -> Condition:
    return sa.or_(*(_has_folded(folded_in_sql(each), word) for each in columns))


def _phrased_todos(*which: Condition) -> dict[int, str]:
    """Returns the displayed text, folded and by id, of to-dos that may contain phrases.

    Phrases (in notices, for example) are stored as codes, so SQL cannot search their words.
    """
    found = session.execute(
        sa.select(Todo.id, Todo.title, Todo.notes).where(*which, MAY_BE_PHRASED)
    )
    return {id: folded(f"{title}\n{notes}") for id, title, notes in found}
