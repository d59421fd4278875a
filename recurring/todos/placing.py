"""Whose a to-do is: its owner follows its list, and its assignee is a member of that list."""

from typing import Any

import sqlalchemy as sa

from recurring.accounts.members import Member, members_of, require_members
from recurring.accounts.user import User
from recurring.db import session
from recurring.invalid import Invalid
from recurring.todos.lists import owner_for
from recurring.todos.todo import Todo

IS_NOTICE = Todo.notice | (Todo.task_id.is_not(None) & Todo.filled_for.is_(None))
"""Or was one. These stay private."""


def moved_to(user: User, todo: Todo, list_id: int | None) -> dict[str, Any]:
    if list_id == todo.list_id:
        return {}
    owner_id = owner_for(user, list_id)
    is_notice = sa.select(IS_NOTICE).where(Todo.id == todo.id)
    if owner_id != user.id and todo.id and session.scalar(is_notice):
        raise Invalid("list_id", "A notice is private, and cannot be put in a shared list.")
    return {"list_id": list_id, "user_id": owner_id, "assignee_id": None}


def given_to(todo: Todo, list_id: int | None, member_id: int | None) -> dict[str, Any]:
    if member_id == todo.assignee_id:
        return {}
    require_members("assignee_id", list_id, [member_id] if member_id else [])
    return {"assignee_id": member_id}


def kept_by_a_member(todo: Todo, values: dict[str, Any]) -> dict[str, Any]:
    """One that `values` leave open is anyone's, if whoever had it is not in its list."""
    assignee_id = values.get("assignee_id", todo.assignee_id)
    if not assignee_id or values.get("state", todo.state) != "open":
        return {}
    members = members_of(values.get("list_id", todo.list_id))
    return {} if any(each.id == assignee_id for each in members) else {"assignee_id": None}


def credit(user: User, todo: Todo, values: dict[str, Any]) -> dict[str, Any]:
    """Who closed it, when `values` do. What is ticked for someone with no login counts for them."""
    state = values.get("state", todo.state)
    if state == todo.state and (todo.id or state == "open"):
        return {}
    if state == "open":
        return {"closed_by": None, "credited_id": None}
    members = members_of(values.get("list_id", todo.list_id))
    assignee_id = values.get("assignee_id", todo.assignee_id)
    closer: Member | None = next((each for each in members if each.user_id == user.id), None)
    child = next((n for n in members if n.id == assignee_id and not n.has_account), None)
    credited = child or closer
    return {
        "closed_by": closer.name if closer else user.name,
        "credited_id": credited and credited.id,
    }
