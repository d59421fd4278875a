"""Sets a to-do's owner, which follows its list, and its assignee, who must be in that list."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from recurring.accounts.access import grant_of, presser_for
from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member, members_by_list, require_among
from recurring.accounts.ownership import owner_with_id, visible
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.todos.fields import TodoFields
from recurring.todos.lists import TodoList, owner_for
from recurring.todos.todo import Todo

_WHO_CLOSED = ("closed_by", "presser", "done_by_id")


class Placing:
    """Works out to-dos' owners and assignees for one verb, with no query for each to-do or list."""

    def __init__(self, user: User) -> None:
        self._user = user
        self._members: dict[int, list[Member]] = {}
        self.calendar_of = cache(lambda owner_id: owner_with_id(owner_id).calendar)

    def calendar_for(self, list_id: int | None) -> Calendar:
        """Returns the calendar for what is put in this list (None is the Inbox)."""
        return self.calendar_of(self._owner_for(list_id))

    def members_of(self, list_id: int | None) -> list[Member]:
        """Returns a list's present members, longest-standing first."""
        if not list_id:
            return []
        if list_id not in self._members:
            # Most verbs bear on one list. One that comes to a second reads all the rest.
            ids = [list_id, *self._owner_ids] if self._members else [list_id]
            found = members_by_list(ids)
            self._members |= {id: found[id] for id in ids}
        return self._members[list_id]

    def _owner_for(self, list_id: int | None) -> int:
        if list_id is None:
            return self._user.id
        # For a list that the user cannot see, `owner_for` raises the error.
        return self._owner_ids.get(list_id) or owner_for(self._user, list_id)

    @cached_property
    def _owner_ids(self) -> dict[int, int]:
        """The id of the owner of each list that the user can see."""
        lists = visible(TodoList, self._user).with_only_columns(TodoList.id, TodoList.user_id)
        return dict(session.execute(lists).all())

    def moved_to(self, todo: Todo, list_id: int | None) -> dict[str, Any]:
        """Returns the columns that change when a to-do is put in this list."""
        if list_id == todo.list_id:
            return {}
        owner_id = self._owner_for(list_id)
        if owner_id != self._user.id and todo.notice_about:
            raise Invalid("list_id", _("A notice is private, and cannot be put in a shared list."))
        return {"list_id": list_id, "user_id": owner_id, "assignee_id": None}

    def unassigned_if_gone(self, todo: Todo, values: dict[str, Any]) -> dict[str, Any]:
        """Clears the assignee if `values` leave the to-do open and them outside its list."""
        assignee_id = values.get("assignee_id", todo.assignee_id)
        if not assignee_id or values.get("state", todo.state) != "open":
            return {}
        members = self.members_of(values.get("list_id", todo.list_id))
        if any(each.id == assignee_id for each in members):
            return {}
        return {"assignee_id": None}

    def credit(self, todo: Todo, values: dict[str, Any], given: TodoFields) -> dict[str, Any]:
        """Returns who closed a to-do and whom it counts for, if `values` or `given` change that."""
        state = values.get("state", todo.state)
        list_id = values.get("list_id", todo.list_id)
        done_by_id = given.get("done_by_id", todo.done_by_id)
        # An app may send back the value that it read, which names nobody anew.
        is_named = done_by_id is not None and done_by_id != todo.done_by_id
        if is_named:
            self._require_doer(state, list_id, done_by_id)
        if state == "open":
            return {} if todo.state == "open" else dict.fromkeys(_WHO_CLOSED)
        if state != todo.state:
            closing = self._closing(list_id, values.get("assignee_id", todo.assignee_id))
            # A link sends back nothing that it read, so its None says that no member did it.
            is_nobody = given.get("done_by_id", 0) is None and grant_of(self._user).name
            if is_nobody or given.get("done_by_id") in self._member_ids(list_id):
                closing["done_by_id"] = done_by_id
            return closing
        if list_id != todo.list_id:
            self._require_free_to_move(todo, values)
            doer = {"done_by_id": done_by_id if is_named else None}
            return doer | unnamed_if_a_stranger(todo, values, self.members_of(list_id))
        return {} if done_by_id == todo.done_by_id else {"done_by_id": done_by_id}

    def _require_free_to_move(self, todo: Todo, values: dict[str, Any]) -> None:
        """Raises Invalid if taking a to-do out of its list would take a member's points with it."""
        if todo.has_earned and values.get("points", todo.points):
            message = _(
                "“{title}” has earned someone points in its list, so it stays there. To move it, "
                "reopen it or remove its points.",
                title=todo.title,
            )
            raise Invalid("list_id", message)

    def _require_doer(self, state: str, list_id: int | None, member_id: int | None) -> None:
        if state == "open":
            raise Invalid("done_by_id", _("This to-do is not done yet, so nobody has done it."))
        if member_id not in self._member_ids(list_id):
            message = _("{id} is not the id of a member of this list.", id=member_id)
            raise Invalid("done_by_id", message)

    def _member_ids(self, list_id: int | None) -> list[int]:
        return [each.id for each in self.members_of(list_id)]

    def _closing(self, list_id: int | None, assignee_id: int | None) -> dict[str, Any]:
        """Returns who is pressing the button, and whom that counts for unless someone is named."""
        members = self.members_of(list_id)
        link_name = grant_of(self._user).name
        closed_by = link_name or self._user.name
        done_by_id = None
        for member in members:
            if member.user_id == self._user.id and not link_name:
                closed_by = member.name
                done_by_id = member.id
        # A member with no login cannot tick to-dos, so credit them when someone else ticks theirs.
        # A link is nobody, so what it ticks counts for any assignee.
        if any(each.id == assignee_id and (link_name or not each.has_account) for each in members):
            done_by_id = assignee_id
        presser = presser_for(self._user)
        return {"closed_by": closed_by, "presser": presser, "done_by_id": done_by_id}

    def given_to(self, todo: Todo, list_id: int | None, member_id: int | None) -> dict[str, Any]:
        """Returns the change that assigns a to-do to a member of this list, or to nobody."""
        if member_id == todo.assignee_id:
            return {}
        if member_id:
            require_among("assignee_id", self.members_of(list_id), [member_id])
        return {"assignee_id": member_id}


def unnamed_if_a_stranger(
    todo: Todo, values: dict[str, Any], members: Sequence[Member]
) -> dict[str, Any]:
    """Clears who closed a to-do in another list, unless one of its new `members` has that name.

    Any list can have readers who never reached the other: members, tokens and links. The Inbox
    has only the account that moved it there.
    """
    list_id = values.get("list_id", todo.list_id)
    name = values.get("closed_by", todo.closed_by)
    if not (list_id and name) or any(each.name == name for each in members):
        return {}
    # With None, one that a person marked as missed would read as lapsed.
    return {"closed_by": "" if values.get("state", todo.state) == "missed" else None}
