"""The list to which an account's private chores move, for a sitter to do them."""

from datetime import datetime
from functools import partial

from recurring.accounts.members import members_of
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.i18n.messages import in_every_language
from recurring.todos.lists import TodoList, lists_of
from recurring.verbs.lists import editing


def list_for_private_chores(user: User, now: datetime) -> TodoList:
    """Returns the list that the account shares only with sitters, which is made if need be.

    Sharing a chore's own list would fix the zone of all in it, just as its owner travels.
    """
    lists = lists_of(user)
    names = {each.name.casefold(): each for each in lists}
    for number in range(1, len(lists) + 2):
        # The account may have had another language when the list was made.
        for name in in_every_language(partial(_name_of_list, number)):
            found = names.get(name.casefold())
            if found and _is_only_for_sitters(user, found):
                return found
        if _name_of_list(number).casefold() not in names:
            break
    return editing.add(user, _name_of_list(number), now)


def _name_of_list(number: int) -> str:
    return _("Sitter") if number == 1 else _("Sitter {number}", number=number)


def _is_only_for_sitters(user: User, todo_list: TodoList) -> bool:
    others = [each for each in members_of(todo_list.id) if each.user_id != user.id]
    return todo_list.user_id != user.id and all(each.sits_for_id for each in others)
