"""Sitters: members with no login who are here only for one account's vacation, or a part of it.

A sitter's pattern names the days of their stay, so the plan needs no rule for them, and their cover
means nothing at any other time.
"""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.accounts.calendar import Calendar, DaysAway
from recurring.accounts.credentials.list_links import ListLink
from recurring.accounts.members import Member
from recurring.accounts.user import Household, User
from recurring.accounts.whereabouts import is_absent
from recurring.schedule import stored
from recurring.storage.db import session


class Stay(NamedTuple):
    """One sitter's days. They are a member of each list in which they cover."""

    name: str
    days: DaysAway
    members: list[Member]

    @property
    def id(self) -> int:
        return self.members[0].id


def pattern_of_stay(days: DaysAway) -> str:
    return f"every day starting {days.first} until {days.last}"


def days_of_stay(pattern: str) -> DaysAway | None:
    """Returns a pattern's first and last days, or None if it lacks either."""
    bounds = stored(pattern).bounds
    if bounds.start is None or bounds.until is None:
        return None
    return DaysAway(bounds.start.date(), bounds.last_day)


def stay_of(sitter: Member) -> DaysAway:
    assert sitter.sits_for_id and sitter.here
    days = days_of_stay(sitter.here)
    assert days
    return days


def without_absent_sitters(
    members: Sequence[Member], calendar: Calendar, day: date
) -> list[Member]:
    """Returns the members, without any sitter whose stay does not include this day."""
    return [
        each for each in members if not (each.sits_for_id and is_absent(calendar, each.id, day))
    ]


def sitters_of(user: User) -> Sequence[Member]:
    """Returns the account's sitters, of any vacation. One in two lists is two members."""
    host = aliased(Member)
    query = sa.select(Member).join(host, host.id == Member.sits_for_id)
    query = query.where(host.user_id == user.id, Member.list_id == host.list_id)
    query = query.where(Member.left_at.is_(None), Member.household_id.is_not(None))
    return session.scalars(query.order_by(Member.id)).all()


def stays_during(user: User, days: DaysAway, today: date) -> list[Stay]:
    """Returns the stays of the account's sitters that overlap these days and are not over."""
    return [each for each in coming_stays(user, today) if each.days.overlaps(days)]


def coming_stays(user: User, today: date) -> list[Stay]:
    """Returns the stays of the account's sitters that are not over, soonest first."""
    stays: dict[tuple[DaysAway, str], Stay] = {}
    for sitter in sitters_of(user):
        days = stay_of(sitter)
        if days.last >= today:
            key = (days, sitter.name.casefold())
            stays.setdefault(key, Stay(sitter.name, days, [])).members.append(sitter)
    return [stays[key] for key in sorted(stays)]


def moved_along(stay: DaysAway, old: DaysAway, new: DaysAway) -> DaysAway | None:
    """Returns a stay once its vacation has gone from `old` to `new`, or None if no day is left.

    It moves with a vacation that is moved whole. Otherwise it follows only an end that it shares
    with the vacation, so that it never grows into another sitter's days.
    """
    is_moved_whole = new.length == old.length or not new.overlaps(old)
    shift = new.first - old.first if is_moved_whole else timedelta()
    first = new.first if stay.first == old.first else max(stay.first + shift, new.first)
    last = new.last if stay.last == old.last else min(stay.last + shift, new.last)
    return DaysAway(first, last) if first <= last else None


def end_links_with_the_stay(sitter: Member) -> None:
    """Makes the last day of the sitter's stay that of their links."""
    for link in session.scalars(sa.select(ListLink).where(is_link_of(sitter))):
        link.until = stay_of(sitter).last


def end_links_now(sitter: Member, now: datetime) -> None:
    """Ends the sitter's links for good. Ticks that they have made offline can still arrive."""
    today = session.get_one(Household, sitter.household_id).calendar.today(now)
    for link in session.scalars(sa.select(ListLink).where(is_link_of(sitter))).all():
        link.ended_at = now
        link.until = min(link.until or today, today)
    session.flush()


def is_link_of(sitter: Member) -> sa.ColumnElement[bool]:
    """Returns the condition that a link is for the sitter's present stay."""
    is_theirs = (ListLink.list_id == sitter.list_id) & (ListLink.member_id == sitter.id)
    return is_theirs & ListLink.ended_at.is_(None)
