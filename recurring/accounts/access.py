"""The one rule of access, for members, tokens and links.

A request acts for an account, under the `Grant` of its credential. What it may do in a list is the
lesser of the grant's access and the account's own as a member. `ownership.visible_to` hides what
the grant does not reach, and `judging.py` refuses every write that needs more than it has.
"""

from datetime import datetime
from typing import NamedTuple, Protocol

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.accounts.user import Household, User
from recurring.i18n import _
from recurring.invalid import Forbidden
from recurring.storage.db import session
from recurring.storage.session_state import state_of

ACCESSES = ("read", "tick", "write")
"""From least to most."""


class BeyondAccess(Forbidden):
    """The request would write something that its access does not allow."""


class Grant(NamedTuple):
    """What a request's credential allows. `Grant(user.id)` is all that the account may do."""

    user_id: int
    access: str = "write"
    list_ids: frozenset[int] | None = None
    """The lists that it reaches. None is all of them, and the Inbox."""
    member_id: int | None = None
    """It reaches only the to-dos of this member of its list, and the tasks that they are in."""
    task_id: int | None = None
    """It reaches only this task of its list, and the task's to-dos."""
    full: bool = True
    """Whether it is also for the account's settings, secrets, invitations and automations."""
    presser: str | None = None
    """Tells what it did from what others did, as in "link 4". None is the account itself."""
    name: str | None = None
    """What the activity calls it, if it is not the account's person. A link has one."""
    signer: str | None = None
    """The name of the member who is using a link, for what they enter in a checklist."""

    @property
    def is_limited(self) -> bool:
        """Says whether it may do less with lists than the account may."""
        return self.access != "write" or self.list_ids is not None


class InAList(Protocol):
    """A list, a task, a to-do or any row with their owner's id."""

    @property
    def user_id(self) -> int: ...


class TickOnly(NamedTuple):
    """The shared lists in which an account has `tick`."""

    household_ids: frozenset[int] = frozenset()
    list_ids: frozenset[int] = frozenset()


def grant_of(user: User) -> Grant:
    """Returns the request's grant, or else all that the account may do."""
    grant: Grant | None = state_of(session).grant
    return grant or Grant(user.id)


def is_for_some_lists() -> bool:
    """Says whether the request reaches only some of its account's lists, and not the Inbox."""
    grant = state_of(session).grant
    return grant is not None and grant.list_ids is not None


def only_reads() -> bool:
    grant = state_of(session).grant
    return grant is not None and grant.access == "read"


def hides_automations() -> bool:
    """Says whether the request may learn of no automation, not even as a task's leader."""
    grant = state_of(session).grant
    return grant is not None and not grant.full


def reaches(list_id: int | None, task_id: int) -> bool:
    """Says whether the grant reaches a task that was read without `visible_to`."""
    grant = state_of(session).grant
    if grant is None or grant.list_ids is None:
        return True
    return list_id in grant.list_ids and grant.task_id in (None, task_id) and not grant.member_id


def access_to(user: User, place: InAList | int | None) -> str:
    """Returns the request's access to a row that it can see, or to a list by id (None: the Inbox).

    It takes one query in a transaction at most.
    """
    grant = grant_of(user)
    if place is None or isinstance(place, int):
        if grant.list_ids is not None and place not in grant.list_ids:
            return "read"
        only_ticks = place is not None and place in tick_only(user.id).list_ids
    else:
        only_ticks = place.user_id != user.id and place.user_id in tick_only(user.id).household_ids
    if only_ticks and grant.access == "write":
        return "tick"
    return grant.access


def may(user: User, needed: str, place: InAList | int | None) -> bool:
    """Says whether the request has this access or more. `todos/ticking.py` has the finer points."""
    return ACCESSES.index(access_to(user, place)) >= ACCESSES.index(needed)


def require(user: User, needed: str, place: InAList | int | None) -> None:
    """Raises Forbidden unless the request has this access or more."""
    if may(user, needed, place):
        return
    grant = grant_of(user)
    if grant.access == "write" and access_to(user, place) == "read":
        raise out_of_its_lists()
    raise beyond(access_to(user, place))


def beyond(access: str) -> BeyondAccess:
    """Returns the refusal of something that needs more than this access."""
    if access == "read":
        return BeyondAccess(_("Your access here is only to read, so nothing was changed."))
    return BeyondAccess(_("Your access here is only to check things off, so nothing was changed."))


def out_of_its_lists() -> BeyondAccess:
    return BeyondAccess(
        _("This token is for certain lists, and changes nothing outside them. Name one of them.")
    )


def presser_for(user: User) -> str:
    """Returns the key that is stored with a tick or a change, to know later whose it was."""
    return grant_of(user).presser or account_presser(user.id)


def account_presser(user_id: int) -> str:
    return f"account {user_id}"


def is_a_link(presser: str | None) -> bool:
    return (presser or "").startswith("link ")


def is_own(user: User, presser: str | None) -> bool:
    """Says whether the request's own credential stored this key. An account owns its tokens'."""
    return f"{presser} ".startswith(f"{presser_for(user)} ")


def is_same_day(calendar: Calendar, then: datetime | None, now: datetime) -> bool:
    """Says whether the day of `then` had not ended by `now`."""
    return then is not None and calendar.today(now) <= calendar.today(then)


_TICK_ONLY = sa.select(Member.household_id, Member.list_id).where(
    Member.user_id == sa.bindparam("user"),
    Member.access == "tick",
    Member.household_id.is_not(None),
)


def tick_only(user_id: int) -> TickOnly:
    """Returns where the account has `tick`. It is read again once the account has been locked."""
    uncommitted = state_of(session).uncommitted
    if user_id not in uncommitted.tick_only:
        locked = uncommitted.owners_locked
        is_locked = any(isinstance(each, User) and each.id == user_id for each in locked)
        if is_locked and not any(isinstance(each, Household) for each in locked):
            return TickOnly()
        rows = session.connection().execute(_TICK_ONLY, {"user": user_id}).all()
        household_ids = frozenset(row.household_id for row in rows)
        list_ids = frozenset(row.list_id for row in rows)
        uncommitted.tick_only[user_id] = TickOnly(household_ids, list_ids)
    found: TickOnly = uncommitted.tick_only[user_id]
    return found
