"""Resolves a typed #name to a list.

Names can be ambiguous, because a user can join a shared list with the same name as one of their
own.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from recurring.accounts.members import Member, distinct_from, members_by_list
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.i18n.messages import quoted
from recurring.invalid import Invalid, WhichOne, id_meant
from recurring.schedule.quick_add.line import list_in
from recurring.schedule.quick_add.names import end_of_name
from recurring.todos.lists import TodoList, lists_of


class NamedList(NamedTuple):
    id: int
    name: str
    """What the text calls it: its name, or the label that tells it from its namesakes."""


class ListNames:
    """The names of an account's lists, which are read once, when a text first needs them."""

    def __init__(self, user: User) -> None:
        self._user = user

    def named_in(self, text: str, preferred: Sequence[int | None]) -> NamedList | None:
        """Returns the list that the text's first #name refers to, or None if it names no list.

        If several lists match, picks the first that is in `preferred`, or raises WhichOne if none
        is. A guess could put something private in a shared list.
        """
        if "#" not in text:
            return None
        names = self._names
        stretches = list_in(text, {each.name: each.id for each in names})[0]
        if not stretches:
            return None
        [(start, end)] = stretches
        name = text[start + 1 : end]
        fitting = [each for each in names if each.name.casefold() == name.casefold()]
        if not fitting:
            fitting = [each for each in names if end_of_name(text, start + 1, each.name) == end]
        by_id = {each.id: each for each in fitting}
        id = id_meant(by_id, preferred)
        if id is not None:
            return by_id[id]
        question = _("More than one list is called “{name}”. Which do you mean?", name=name)
        namesakes = [each for each in self._lists if each.id in by_id]
        raise WhichOne("text", question, "list", _labels(self._user, namesakes))

    def shared(self, list_id: int) -> TodoList | None:
        """Returns the account's list with this id, if it is a shared one."""
        shared = (each for each in self._lists if each.user_id != self._user.id)
        return next((each for each in shared if each.id == list_id), None)

    @cached_property
    def _lists(self) -> list[TodoList]:
        return lists_of(self._user)

    @cached_property
    def _names(self) -> set[NamedList]:
        labels = distinct_names(self._user, self._lists)
        names = {NamedList(each.id, each.name) for each in self._lists}
        return names | {NamedList(id, label) for id, label in labels.items()}


def list_called(user: User, name: str) -> TodoList:
    """Returns the one list with this name or label. Raises Invalid with the choices if none."""
    lists = lists_of(user)
    names = distinct_names(user, lists)
    for each in lists:
        if names[each.id].casefold() == name.strip().casefold():
            return each
    if not lists:
        raise Invalid("list", _("This account has no lists."))
    choices = ", ".join(quoted(each) for each in names.values())
    raise Invalid(
        "list", _("“{name}” names no one list. Choose from: {choices}.", name=name, choices=choices)
    )


def label_of(user: User, todo_list: TodoList) -> str:
    """Returns the list's name, with whether it is private or who shares it."""
    return _labels(user, [todo_list])[todo_list.id]


def _label(user: User, todo_list: TodoList, members: Sequence[Member]) -> str:
    if todo_list.user_id == user.id:
        return _("{list} (private)", list=todo_list.name)
    owner = next(each for each in members if each.owner)
    if owner.user_id == user.id:
        return _("{list} (shared by you)", list=todo_list.name)
    return _("{list} (shared by {name})", list=todo_list.name, name=owner.name)


def distinct_names(user: User, lists: Collection[TodoList]) -> dict[int, str]:
    """Returns each list's name by its id, or its label where another list has that name too."""
    namesakes = defaultdict[str, list[TodoList]](list)
    for each in lists:
        namesakes[each.name.casefold()].append(each)
    alike = [each for group in namesakes.values() if len(group) > 1 for each in group]
    return {each.id: each.name for each in lists} | _labels(user, alike)


def _labels(user: User, lists: Collection[TodoList]) -> dict[int, str]:
    shared_ids = [each.id for each in lists if each.user_id != user.id]
    members = members_by_list(shared_ids) if shared_ids else {}
    labels = dict[int, str]()
    for each in sorted(lists, key=lambda each: each.id):
        label = _label(user, each, members.get(each.id, ()))
        labels[each.id] = distinct_from(label, labels.values())
    return labels
