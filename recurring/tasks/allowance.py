"""The limit on an account's number of tasks, and which account a task counts against."""

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.user import Household, Owner
from recurring.i18n import ngettext
from recurring.invalid import Invalid
from recurring.storage.db import count, session
from recurring.tasks.task import Task

TASK_LIMIT = 2000


def answers_for(owner: Owner) -> int:
    """Returns the id of the account whose limits apply: for a shared list, the list's owner."""
    if not isinstance(owner, Household):
        return owner.id
    its_owner = sa.select(Member.user_id).where(Member.household_id == owner.id, Member.owner)
    return session.scalar(its_owner) or owner.id


def owners_under(account_id: int) -> list[int]:
    """Returns the ids of the account and of the households of the shared lists that it owns."""
    shared = sa.select(Member.household_id).where(Member.user_id == account_id, Member.owner)
    return [account_id, *filter(None, session.scalars(shared))]


def task_count(owner: Owner) -> int:
    """Returns how many tasks count towards the same limit as this owner's."""
    return count(Task, Task.user_id.in_(owners_under(answers_for(owner))), Task.not_deleted())


def require_room(tasks: int) -> None:
    """Raises if an account that has this many tasks cannot have one more."""
    if tasks >= TASK_LIMIT:
        raise Invalid(
            "title",
            ngettext(
                "An account can have {count} schedule at most. Delete one to make room.",
                "An account can have {count} schedules at most. Delete one to make room.",
                TASK_LIMIT,
            ),
        )
