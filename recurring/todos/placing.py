"""Whose a to-do is: its owner follows its list, and its assignee is a member of that list."""

from functools import cache, partial
from typing import Any

from recurring.accounts.members import members_of, require_members
from recurring.accounts.user import Owner, User
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.todos.lists import owner_for
from recurring.todos.todo import Todo


class Placing:
    """For one verb, which reads each list once however many to-dos it changes."""

    def __init__(self, user: User) -> None:
        self._user, self._members_of = user, cache(members_of)
        self._owner_for = cache(partial(owner_for, user))
        self.calendar_of = cache(lambda owner_id: session.get_one(Owner, owner_id).calendar)

    def moved_to(self, todo: Todo, list_id: int | None) -> dict[str, Any]:
        if list_id == todo.list_id:
            return {}
        owner_id = self._owner_for(list_id)
        if owner_id != self._user.id and todo.notice_about:
            raise Invalid("list_id", "A notice is private, and cannot be put in a shared list.")
        return {"list_id": list_id, "user_id": owner_id, "assignee_id": None}

    def kept_by_a_member(self, todo: Todo, values: dict[str, Any]) -> dict[str, Any]:
        """One that `values` leave open is anyone's, if whoever had it is not in its list."""
        assignee_id = values.get("assignee_id", todo.assignee_id)
        if not assignee_id or values.get("state", todo.state) != "open":
            return {}
        members = self._members_of(values.get("list_id", todo.list_id))
        return {} if any(each.id == assignee_id for each in members) else {"assignee_id": None}

    def credit(self, todo: Todo, values: dict[str, Any]) -> dict[str, Any]:
        """Who closed it, when `values` do. A tick for someone with no login counts for them."""
        state = values.get("state", todo.state)
        if state == todo.state and (todo.id or state == "open"):
            return {}
        if state == "open":
            return {"closed_by": None, "credited_id": None}
        members = self._members_of(values.get("list_id", todo.list_id))
        assignee_id = values.get("assignee_id", todo.assignee_id)
        closer = next((each for each in members if each.user_id == self._user.id), None)
        child = next((n for n in members if n.id == assignee_id and not n.has_account), None)
        credited = child or closer
        return {
            "closed_by": closer.name if closer else self._user.name,
            "credited_id": credited and credited.id,
        }


def given_to(todo: Todo, list_id: int | None, member_id: int | None) -> dict[str, Any]:
    if member_id == todo.assignee_id:
        return {}
    require_members("assignee_id", list_id, [member_id] if member_id else [])
    return {"assignee_id": member_id}
