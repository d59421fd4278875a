"""What the box offers as a line is typed: lists, people, tags, and a list's usual items.

Each offer has the `text` to insert, which quick add reads back as exactly that thing.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NotRequired, TypedDict

import sqlalchemy as sa

from recurring.accounts.members import Member, members_by_list
from recurring.accounts.ownership import calendar_of, owner_of, visible_to
from recurring.accounts.user import Household, User
from recurring.schedule import ScheduleError
from recurring.schedule.quick_add.line import read_line, tag_as_typed
from recurring.schedule.quick_add.names import names_as_typed
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.list_names import distinct_names
from recurring.todos.lists import TodoList, colour_of, lists_of
from recurring.todos.tags import tags_in
from recurring.todos.todo import Todo
from recurring.todos.usual import Past, done_lately, usual_in
from recurring.verbs.lists.members import owns
from recurring.verbs.quick_add.pasted import PastedLine, lines_in
from recurring.verbs.quick_add.reading import member_ids_by_name

_MOST_TAGS = 500
_MOST_ITEMS = 200
# Something longer is hardly typed twice, and each item is parsed.
_LONGEST_ITEM = 80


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
    past = []
    items = []
    if in_view:
        past = _past_of(user, in_view, members[in_view.id])
        usual = usual_in(user, in_view.id, past, now)[:_MOST_ITEMS]
        member_ids = member_ids_by_name(user, members[in_view.id])
        items = _items(usual, in_view, lists, member_ids, now)
    return {
        "lists": _lists(user, lists, members),
        "tags": _tags(user, in_view, past),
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
    ]


def _people(members: list[Member]) -> list[Offer]:
    typed = names_as_typed([each.name for each in members if each.household_id])
    return [{"name": name, "text": f"@{text}"} for name, text in typed.items()]


def _past_of(user: User, todo_list: TodoList, members: list[Member]) -> list[Past]:
    """Returns what was done in a list. Only its owner is offered what came before it was shared."""
    owner = owner_of(todo_list)
    if isinstance(owner, Household) and not owns(user, members):
        return done_lately(user, owner, todo_list.id, since=owner.created_at)
    return done_lately(user, owner, todo_list.id)


def _tags(user: User, in_view: TodoList | None, past: Sequence[Past]) -> list[Offer]:
    """Returns the tags in use, the commonest first. Those of the list in view lead."""
    here = Counter(each.tags for each in past)
    elsewhere = Counter(each.tags for each in done_lately(user, user))
    for model, is_live in ((Todo, Todo.is_open()), (Task, Task.not_deleted())):
        query = (
            sa.select(model.tags, model.list_id, sa.func.count())
            .where(visible_to(model, user.id), is_live, model.tags != "")
            .group_by(model.tags, model.list_id)
        )
        for stored, list_id, count in session.execute(query):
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


def _items(
    usual: Sequence[Past],
    in_view: TodoList,
    lists: list[TodoList],
    member_ids: dict[str, int],
    now: datetime,
) -> list[Offer]:
    """Returns the usual items as lines, but for any that would be read as something else."""
    place = calendar_of(in_view).place()
    list_ids = {each.name: each.id for each in lists}
    offers: list[Offer] = []
    for each in usual:
        marks = " ".join(filter(None, map(tag_as_typed, tags_in(each.tags))))
        text = f"{each.title} {marks}".strip()
        if len(each.title) > _LONGEST_ITEM or lines_in(text) != [PastedLine(1, text)]:
            continue
        try:
            line = read_line(text, place, now, list_ids, member_ids)
        except ScheduleError:
            continue
        if line.title == each.title:
            offers.append({"name": each.title, "text": text, "detail": marks})
    return offers
