"""Writing an import's lists, with their households and members."""

from datetime import datetime
from typing import Any, NamedTuple

from recurring.accounts.members import Member
from recurring.accounts.user import Household, User
from recurring.changes import recording
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.todos.lists import TodoList
from recurring.transfer.importing.new_lists import NewLists
from recurring.transfer.importing.saving.inserting import insert
from recurring.verbs.calendars import copy_member_vacations


class RealIds(NamedTuple):
    """Maps from provisional (negative) ids to database ids."""

    households: dict[int, int]
    lists: dict[int, int]
    members: dict[int, int]


def owners_in(lists: NewLists) -> dict[int | None, int]:
    """Returns the provisional id of each new list's household, and the chosen list's owner."""
    shared = (each.id for each in lists.made if each.calendar)
    found: dict[int | None, int] = {id: -number for number, id in enumerate(shared, 1)}
    if lists.chosen and lists.chosen.owner_id:
        found[lists.chosen.id] = lists.chosen.owner_id
    return found


def save_lists(user: User, lists: NewLists, now: datetime) -> RealIds:
    """Inserts the new lists, with their households and members, and returns their ids."""
    households: dict[int, Household] = {}
    for each in lists.made:
        if own := each.calendar:
            made = Household.like(user, now)
            households[each.id] = made
            made.zone = own.zone
            made.holidays = own.holidays
            made.date_format = own.date_format
            made.week_starts = own.week_starts
            made.clock = own.clock
            made.language = own.language
    with recording.suspended():
        session.add_all(households.values())
    owners = {id: each.id for id, each in households.items()}
    rows: list[dict[str, Any]] = [
        {
            "user_id": owners.get(each.id, user.id),
            "name": each.name,
            "colour": each.colour,
            "points_name": each.points_name,
        }
        for each in lists.made
    ]
    ids = insert(TodoList, rows)
    recording.added(TodoList, ids)
    list_ids = _numbered(ids)
    rows = [
        {
            "list_id": list_ids[each.list_id],
            "household_id": owners.get(each.list_id),
            "user_id": user.id if each.owner else None,
            "name": each.name,
            "owner": each.owner,
            "left_at": each.left_at,
            "colour": each.colour,
            "emoji": each.emoji,
            "access": "write" if each.owner else each.access,
            "here": each.here,
            "away_from": each.away_from,
            "away_until": each.away_until,
            "work_goes_on": each.work_goes_on,
        }
        for each in lists.members
    ]
    ids = insert(Member, rows)
    recording.added(Member, [id for id, row in zip(ids, rows, strict=True) if not row["owner"]])
    member_ids = _numbered(ids)
    sitters = [
        {"id": id, "sits_for_id": member_ids[each.sits_for_id]}
        for id, each in zip(ids, lists.members, strict=True)
        if each.sits_for_id
    ]
    bulk.update(Member, sitters)
    return RealIds(_numbered(list(owners.values())), list_ids, member_ids)


def follow_who_is_here(user: User, lists: NewLists, real: RealIds, now: datetime) -> None:
    """Gives the new households their members' days away. Their tasks must have been saved.

    The draft knew only of the account's vacations, so tasks with other days off wake anew.
    """
    has_own_days = any(each.here or each.away_until for each in lists.members)
    if not (user.vacations or has_own_days):
        return
    for id in real.households.values():
        household = session.get_one(Household, id)
        # As if it had always been so: nothing is caught up under the calendar that it replaces.
        copy_member_vacations(household, now, is_undone=True)


def _numbered(ids: list[int]) -> dict[int, int]:
    """Maps the provisional ids -1, -2 and so on to `ids`, in order."""
    return {-number: id for number, id in enumerate(ids, 1)}
