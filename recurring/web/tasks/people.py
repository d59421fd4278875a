"""Fills and reads the task form's controls for who does it.

The `who` chips say who takes part, and the `turns` menus give their order, in which a name can
come twice. They send names, as the menu for its cover does, so that a person stays chosen when the
list is changed.
"""

from collections import defaultdict
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.members import Member, members_of
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.tasks.turns import TURNS_LIMIT
from recurring.todos.lists import TodoList, clean_list_id
from recurring.web.htmx.form_values import Form
from recurring.web.visitor import me

# Longer than any member's name, so cutting one to this never makes it match.
_LONGEST = 300


class Choice(NamedTuple):
    """The chip for one name."""

    name: str
    list_ids: list[int]
    """The lists that have a member of this name."""
    is_shown: bool
    turns: list[int]
    """This person's places in the order, from 1."""


def fill(form: Form, task: Task) -> None:
    """Sets the controls to a task's turns and cover."""
    names = {each.id: each.name for each in members_of(task.list_id)}
    order = [names[id] for id in task.turn_ids]
    form.setlist("turns", order)
    form.setlist("who", list(dict.fromkeys(order)))
    form["cover_id"] = names.get(task.cover_id or 0, "")


def names_in_order(form: Form) -> list[str]:
    """Returns a name for each turn. Someone who has no place in the order yet comes last."""
    # One more than is allowed, so that too many are still refused.
    chosen = dict.fromkeys(name[:_LONGEST] for name in form.getlist("who")[: TURNS_LIMIT + 1])
    order = [name for name in form.getlist("turns") if name in chosen][: TURNS_LIMIT + 1]
    return order + [name for name in chosen if name not in order]


def turns_in(form: Form) -> list[int]:
    """Returns the member id for each turn. The list must be visible to the user."""
    names = names_in_order(form)
    if not names:
        return []
    members = members_of(clean_list_id(me(), form.get("list_id", type=int)))
    if not members:
        raise Invalid("turns", _("Choose a shared list, or assign it to nobody."))
    ids = {each.name: each.id for each in members}
    for name in names:
        if name not in ids:
            raise Invalid("turns", _("“{name}” is not in this list.", name=name[:60]))
    return [ids[name] for name in names]


def wants_one_each(form: Form) -> bool:
    return form.get("sharing") == "each" and len(set(names_in_order(form))) > 1


def cover_in(form: Form) -> int | None:
    """Returns the id of the member who is to cover. The menu is hidden for a private list."""
    name = form.get("cover_id")
    if not name:
        return None
    members = members_of(clean_list_id(me(), form.get("list_id", type=int)))
    if not any(each.household_id for each in members):
        return None
    for member in members:
        if member.name == name:
            return member.id
    raise Invalid("cover_id", _("“{name}” is not in this list.", name=name[:60]))


def choices(form: Form, lists: list[TodoList]) -> list[Choice]:
    """Returns a chip for each name in these lists, and for any other that is chosen."""
    query = sa.select(Member.name, Member.list_id).where(
        Member.list_id.in_([each.id for each in lists]), Member.left_at.is_(None)
    )
    list_ids = defaultdict[str, list[int]](list)
    for name, list_id in session.execute(query.order_by(Member.id)):
        list_ids[name].append(list_id)

    chosen = names_in_order(form)
    chosen_list = form.get("list_id", type=int)
    is_shared = any(each.id == chosen_list and each.user_id != me().id for each in lists)
    found = []
    for name in dict.fromkeys([*list_ids, *chosen]):
        # With no scripts the chips cannot follow the list, so all are there until one is chosen.
        is_shown = not is_shared or name in chosen or chosen_list in list_ids[name]
        turns = [number for number, each in enumerate(chosen, 1) if each == name]
        found.append(Choice(name, list_ids[name], is_shown, turns))
    return found
