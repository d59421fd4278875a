"""Making, listing and revoking the links that open a list with no login."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from typing import NamedTuple

from recurring.accounts.access import require
from recurring.accounts.credentials.credential import hash_secret, new_secret
from recurring.accounts.credentials.list_links import LINK_ACCESSES, ListLink, end_links, links_to
from recurring.accounts.members import members_of, require_among
from recurring.accounts.ownership import calendar_of, find_each, lock
from recurring.accounts.user import User
from recurring.i18n import _, ngettext
from recurring.invalid import YEARS, Invalid, Missing, clean_choice, clean_line
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList

LINK_LIMIT = 200
NAME_LIMIT = 60


class NewLink(NamedTuple):
    link: ListLink
    path: str
    """Its address on this site. It holds the secret, which is not stored."""


def links_of(user: User, todo_list: TodoList, now: datetime) -> Sequence[ListLink]:
    """Returns the list's links that still work, whoever made them, oldest first."""
    require(user, "write", todo_list)
    return links_to(todo_list.id, calendar_of(todo_list).today(now))


def make_link(
    user: User,
    todo_list: TodoList,
    now: datetime,
    *,
    access: str,
    name: str | None = None,
    until: date | None = None,
    member_id: int | None = None,
    task_id: int | None = None,
) -> NewLink:
    """Makes a link to a list, or to only one member's to-dos or one task in it.

    `until` is the last day on which it works. With no `name`, it is named for what it shows.
    """
    _begin(user, todo_list, now, adding=1)
    clean_choice("access", access, LINK_ACCESSES)
    _check_until(todo_list, until, now)
    if member_id and task_id:
        raise Invalid(
            "task_id", _("A link can be for one person or one repeating to-do, not both.")
        )
    usual_name = _("Wall")
    if member_id:
        members = members_of(todo_list.id)
        require_among("member_id", members, [member_id])
        [member] = [each for each in members if each.id == member_id]
        usual_name = _("{name}’s page", name=member.name)
    if task_id:
        _check_tasks(user, todo_list, [task_id])
        usual_name = _("Sticker")
    link = ListLink(
        name=clean_line("name", name, NAME_LIMIT) if name and name.strip() else usual_name,
        access=access,
        until=until,
        member_id=member_id,
        task_id=task_id,
    )
    [made] = _save(user, todo_list, [link], now)
    return made


def make_stickers(
    user: User, todo_list: TodoList, task_ids: Collection[int], now: datetime
) -> list[NewLink]:
    """Makes a link that can tick for each of these tasks."""
    ids = list(dict.fromkeys(task_ids))
    _begin(user, todo_list, now, adding=len(ids))
    if not ids:
        raise Invalid("task_id", _("Choose at least one repeating to-do."))
    _check_tasks(user, todo_list, ids)
    links = [ListLink(name=_("Sticker"), access="tick", task_id=id) for id in ids]
    return _save(user, todo_list, links, now)


def revoke(user: User, todo_list: TodoList, id: int, now: datetime) -> ListLink:
    """Ends a link for good, whoever made it. Returns it as it was."""
    lock(user, todo_list)
    for link in links_of(user, todo_list, now):
        if link.id == id:
            end_links(ListLink.id == id)
            return link
    raise Missing


def _begin(user: User, todo_list: TodoList, now: datetime, adding: int) -> None:
    lock(user, todo_list)
    if len(links_of(user, todo_list, now)) + adding > LINK_LIMIT:
        raise Invalid(
            "list",
            ngettext(
                "A list can have {count} link at most. Revoke one that is not in use.",
                "A list can have {count} links at most. Revoke those that are not in use.",
                LINK_LIMIT,
            ),
        )


def _check_until(todo_list: TodoList, until: date | None, now: datetime) -> None:
    if until is None:
        return
    if until < calendar_of(todo_list).today(now) or until.year not in YEARS:
        raise Invalid("until", _("Its last day must be today or later, and before 2200."))


def _check_tasks(user: User, todo_list: TodoList, ids: Sequence[int]) -> None:
    """Raises Invalid unless each id is that of a task which adds to-dos to the list."""
    found = find_each(Task, user, ids)
    for id in ids:
        task = found.get(id)
        if task is None or task.list_id != todo_list.id or task.automation:
            raise Invalid(
                "task_id", _("{id} is not the id of a repeating to-do in this list.", id=id)
            )


def _save(user: User, todo_list: TodoList, links: list[ListLink], now: datetime) -> list[NewLink]:
    secrets = [new_secret() for _link in links]
    for link, secret in zip(links, secrets, strict=True):
        link.user = user
        link.list_id = todo_list.id
        link.secret_hash = hash_secret(secret)
        link.created_at = now
    session.add_all(links)
    session.flush()
    return [NewLink(link, link.path(secret)) for link, secret in zip(links, secrets, strict=True)]
