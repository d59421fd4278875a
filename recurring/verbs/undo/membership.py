"""Undo's work on who is in a list, and when they are here."""

from collections.abc import Iterable
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.members import MEMBER_LIMIT, Member, distinct_name, members_of
from recurring.accounts.ownership import visible_to
from recurring.accounts.sitters import end_links_with_the_stay
from recurring.accounts.user import Household, User
from recurring.changes.reversal import Reversal
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.todos.lists import LIST_LIMIT, TodoList, lists_of
from recurring.verbs.calendars import copy_member_vacations
from recurring.verbs.lists.members import owns
from recurring.verbs.lists.parting import end_membership

# The columns that say when a member is here. Those of one group are put back together.
_DAYS = (("here", "sits_for_id"), ("away_from", "away_until"), ("work_goes_on",))


class MembershipUndo:
    """Reverses a change's removals of members, the sitters that it added, and members' days."""

    def __init__(self, user: User, reversal: Reversal, now: datetime) -> None:
        self._user = user
        self._reversal = reversal
        self._now = now
        self._members = self._those_in_reach(reversal.edits(Member, "added", "changed"))

    def _those_in_reach(self, ids: Iterable[int]) -> list[Member]:
        ids = list(ids)
        if not ids:
            return []
        query = sa.select(Member).join(TodoList, TodoList.id == Member.list_id)
        query = query.where(among(Member.id, ids), Member.household_id.is_not(None))
        query = query.where(visible_to(TodoList, self._user.id))
        return list(session.scalars(query.order_by(Member.id)))

    @property
    def moves_days(self) -> bool:
        """Whether the change altered the days on which a member is here."""
        return any(self._reversal.before(each, names) for each in self._members for names in _DAYS)

    def put_back(self) -> list[str]:
        """Brings back members and their days. Returns a sentence for what it could not."""
        left = []
        for member in self._members:
            if member.left_at and self._reversal.before(member, ["left_at"]):
                left += self._bring_back(member)
            for names in _DAYS:
                left += self._put_back_days(member, names)
        session.flush()
        return list(dict.fromkeys(left))

    def finish(self) -> None:
        """Removes the sitters that the change added, and renews the lists' calendars."""
        for member in self._members:
            if self._reversal.added(member) and member.sits_for_id and not member.left_at:
                end_membership(member, self._now)
        for id in sorted({each.household_id or 0 for each in self._members}):
            household = session.get_one(Household, id)
            copy_member_vacations(household, self._now, is_undone=self.moves_days)

    def _bring_back(self, member: Member) -> list[str]:
        """Makes someone a member again. Raises Invalid if they cannot be, so nothing is undone."""
        others = members_of(member.list_id)
        # An account's own sitter goes with its vacation, whoever owns the list by now.
        is_own_sitter = any(
            each.id == member.sits_for_id and each.user_id == self._user.id for each in others
        )
        if not (owns(self._user, others) or is_own_sitter):
            raise Invalid("undo", _("Only the list’s owner can bring someone back."))
        if len(others) >= MEMBER_LIMIT:
            raise Invalid("undo", _("The list has no room for {name} now.", name=member.name))
        if member.former_user_id:
            _require_able_to_return(member, others)
        member.name = distinct_name(member.name, others)
        member.user_id = member.former_user_id
        member.former_user_id = None
        member.left_at = None
        if member.sits_for_id:
            return [_("{name}’s link has ended. Get a new one under Vacations.", name=member.name)]
        return []

    def _put_back_days(self, member: Member, names: tuple[str, ...]) -> list[str]:
        before = self._reversal.before(member, names)
        if not before:
            return []
        if self._reversal.is_overtaken(member, names):
            return [_("When {name} is here has been changed since.", name=member.name)]
        for name, value in before.items():
            setattr(member, name, value)
        if member.sits_for_id:
            end_links_with_the_stay(member)
        return []


def _require_able_to_return(member: Member, others: list[Member]) -> None:
    if any(each.user_id == member.former_user_id for each in others):
        raise Invalid("undo", _("{name} has joined the list again since.", name=member.name))
    account = session.get(User, member.former_user_id)
    # The reason is the account's own business.
    if account is None or account.disabled or len(lists_of(account)) >= LIST_LIMIT:
        raise Invalid("undo", _("{name} needs a new invitation.", name=member.name))
