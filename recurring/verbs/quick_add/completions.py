"""What the box offers as a line is typed: lists, people, tags, and a list's usual items.

Each offer has the `text` to insert, which quick add reads back as exactly that thing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NotRequired, TypedDict

import sqlalchemy as sa

from recurring.accounts.access import may
from recurring.accounts.members import Member, members_by_list
from recurring.accounts.ownership import calendar_of, owner_of, visible_to
from recurring.accounts.user import Household, Owner, User
from recurring.i18n import Reader, reader
from recurring.schedule import ScheduleError, start_of
from recurring.schedule.languages.small_words import ways_to_type
from recurring.schedule.place import Place
from recurring.schedule.quick_add import vocabulary
from recurring.schedule.quick_add.any_language import read_line
from recurring.schedule.quick_add.line import tag_as_typed
from recurring.schedule.quick_add.names import names_as_typed
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.closed import start_of_latest
from recurring.todos.list_names import distinct_names
from recurring.todos.lists import TodoList, colour_of, lists_of
from recurring.todos.tags import tags_in
from recurring.todos.todo import Todo
from recurring.todos.usual import Past, Usual, done_lately, usual_in
from recurring.verbs.lists.members import owns
from recurring.verbs.quick_add.pasted import PastedLine, lines_in
from recurring.verbs.quick_add.reading import member_ids_by_name

_MOST_TAGS = 500
# A tag is still offered this long after the last to-do that had it was done.
_TAGS_LAST = timedelta(days=90)
# That is cut short in a list so busy that more than this many have been done since.
_MOST_DONE_READ = 2000
_MOST_ITEMS = 200
# Something longer is hardly typed twice, and each item is parsed.
_LONGEST_ITEM = 80

_IdsByName = tuple[tuple[str, int], ...]


class Offer(TypedDict):
    name: str
    text: str
    detail: NotRequired[str]


class ListOffer(Offer):
    id: int
    colour: str
    people: list[Offer]


class Completions(TypedDict):
    lists: list[ListOffer]
    tags: list[Offer]
    items: list[Offer]


def completions(user: User, in_view: TodoList | None, now: datetime) -> Completions:
    """Returns the offers for the box on a list's page or, with no list `in_view`, on Today."""
    lists = lists_of(user)
    members = members_by_list([each.id for each in lists])
    past: Past = []
    items = []
    if in_view:
        past = past_of(user, in_view, members[in_view.id])
        usual = usual_in(user, in_view.id, past, now)[:_MOST_ITEMS]
        member_ids = member_ids_by_name(user, members[in_view.id])
        items = _items(usual, in_view, lists, member_ids, now)
    return {
        "lists": _lists(user, lists, members),
        "tags": _tags(user, in_view, past, now),
        "items": items,
    }


def _lists(user: User, lists: list[TodoList], members: dict[int, list[Member]]) -> list[ListOffer]:
    names = distinct_names(user, lists)
    typed = names_as_typed(names.values())
    return [
        {
            "id": each.id,
            "name": names[each.id],
            "text": f"#{typed[names[each.id]]}",
            "colour": colour_of(each.id, each.colour),
            "people": _people(members[each.id]),
        }
        for each in lists
        if may(user, "write", each)
    ]


def _people(members: list[Member]) -> list[Offer]:
    typed = names_as_typed([each.name for each in members if each.household_id])
    everyone = ways_to_type(vocabulary.everyone)[0]
    if len(typed) > 1 and everyone not in map(str.casefold, typed):
        typed[everyone] = everyone
    return [{"name": name, "text": f"@{text}"} for name, text in typed.items()]


def past_of(user: User, todo_list: TodoList, members: list[Member]) -> Past:
    """Returns what was done in a list, as far back as the account is offered it."""
    return done_lately(user, todo_list, past_starts_at(user, todo_list, members))


def past_starts_at(user: User, todo_list: TodoList, members: list[Member]) -> datetime | None:
    """Returns when a list was shared, or None for its owner, who is offered what came before."""
    owner = owner_of(todo_list)
    if isinstance(owner, Household) and not owns(user, members):
        return owner.created_at
    return None


def _tags(user: User, in_view: TodoList | None, past: Past, now: datetime) -> list[Offer]:
    """Returns the tags in use, the commonest first. Those of the list in view lead."""
    here = Counter(tags for _, tags, _ in past)
    elsewhere = Counter[str]()
    for stored, list_id, count in _tags_in_use(user, now):
        if in_view and list_id == in_view.id:
            here[stored] += count
        else:
            elsewhere[stored] += count

    offers: dict[str, Offer] = {}
    for stored, _count in here.most_common() + elsewhere.most_common():
        for tag in tags_in(stored):
            text = tag_as_typed(tag)
            if text:
                offers.setdefault(tag.lower(), {"name": tag, "text": text})
    return list(offers.values())[:_MOST_TAGS]


def _tags_in_use(user: User, now: datetime) -> Iterator[tuple[str, int | None, int]]:
    """Yields stored tags with a list and a count: of tasks, and of open and lately done to-dos."""
    # A shared list's owner was made when it was shared, so this leaves out its private past.
    is_since_shared = sa.exists().where(
        Owner.id == Todo.user_id, Owner.created_at <= Todo.closed_at
    )
    since = start_of_latest(user, "done", _MOST_DONE_READ, now - _TAGS_LAST)
    is_recent = (Todo.state == "done") & (Todo.closed_at >= since) & is_since_shared
    for model, is_wanted in ((Task, sa.true()), (Todo, Todo.is_open()), (Todo, is_recent)):
        query = (
            sa.select(model.tags, model.list_id, sa.func.count())
            .where(visible_to(model, user.id), model.not_deleted(), is_wanted, model.tags != "")
            .group_by(model.tags, model.list_id)
        )
        yield from session.execute(query)


def _items(
    usual: Sequence[Usual],
    in_view: TodoList,
    lists: list[TodoList],
    member_ids: dict[str, int],
    now: datetime,
) -> list[Offer]:
    """Returns the usual items as lines, but for any that would be read as something else."""
    place = calendar_of(in_view).place()
    morning = start_of(place.day_of(now), place)
    list_ids = tuple((each.name, each.id) for each in lists)
    members = tuple(member_ids.items())
    offers: list[Offer] = []
    for each in usual:
        offer = _item(each.title, each.tags, place, morning, list_ids, members, reader())
        if offer:
            offers.append(offer)
    return offers


# Parsing is most of the cost of the offers, which are asked for again after each thing added.
@lru_cache(maxsize=20 * _MOST_ITEMS)
def _item(
    title: str,
    tags: str,
    place: Place,
    now: datetime,
    lists: _IdsByName,
    members: _IdsByName,
    _reader: Reader,
) -> Offer | None:
    """Returns one item's offer. The reader is in the key, since "Morgen" is a day only to some."""
    marks = " ".join(filter(None, map(tag_as_typed, tags_in(tags))))
    text = f"{title} {marks}".strip()
    if len(title) > _LONGEST_ITEM or lines_in(text) != [PastedLine(1, text)]:
        return None
    try:
        line = read_line(text, place, now, dict(lists), dict(members))
    except ScheduleError:
        return None
    if line.title != title:
        return None
    return {"name": title, "text": text, "detail": marks}
