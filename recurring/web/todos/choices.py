"""The choices in the menus of a to-do's editor, as labels by id. "" stands for none."""

from collections import Counter
from collections.abc import Sequence

from recurring.accounts.members import Member
from recurring.i18n import _
from recurring.todos.lists import TodoList, writable_lists_of
from recurring.todos.todo import Todo
from recurring.web.templating.lookups import name_of
from recurring.web.visitor import me

Choices = dict[int | str, str]


def menus_for(todo: Todo, members: Sequence[Member]) -> dict[str, Choices]:
    """Returns the choices of each menu that the to-do has, by the menu's name."""
    menus = {"list_id": _lists(todo, writable_lists_of(me()))}
    if members:
        menus["assignee_id"] = {"": _("Anyone")} | _names(members, todo.assignee_id)
    if members and todo.state == "done":
        menus["done_by_id"] = _doers(todo, members)
    return menus


def _names(members: Sequence[Member], chosen_id: int | None) -> Choices:
    """Returns the members' names, and that of the one who is chosen even if they have left."""
    names: Choices = {each.id: each.name for each in members}
    if chosen_id and chosen_id not in names:
        names[chosen_id] = name_of(chosen_id)
    return names


def _doers(todo: Todo, members: Sequence[Member]) -> Choices:
    names = _names(members, todo.done_by_id)
    choices = {id: _("Done by {name}", name=name) for id, name in names.items()}
    choices[""] = _("Done by someone else")
    return choices


def _lists(todo: Todo, lists: Sequence[TodoList]) -> Choices:
    choices: Choices = {"": _("No list") if todo.list_id else _("Add to a list")}
    times_named = Counter(each.name for each in lists)
    for each in lists:
        # The to-do's own list reads as a fact about it, so it is marked only if it has a namesake.
        needs_mark = each.id != todo.list_id or times_named[each.name] > 1
        if each.user_id != me().id and needs_mark:
            choices[each.id] = _("{list} (shared)", list=each.name)
        else:
            choices[each.id] = each.name
    return choices
