"""What a delivery says. It is written as it is sent, from how things stand then."""

from collections.abc import Sequence
from datetime import date, datetime, time
from functools import partial

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.credentials.links import Invitation, ResetLink, make_link
from recurring.accounts.credentials.logins import is_signed_in
from recurring.accounts.members import Member
from recurring.accounts.user import User
from recurring.forecast.glance import glance
from recurring.forecast.upcoming import Coming, later_today
from recurring.reminders.links import link, site_of
from recurring.reminders.message import Item, Message, due_in_words
from recurring.reminders.moments import ESCALATION
from recurring.reminders.outbox import EMPTY, Claim
from recurring.reminders.subjects import Subject
from recurring.reminders.transports import TRANSPORTS, mail
from recurring.reminders.transports.attempt import Attempt
from recurring.schedule.words import plural
from recurring.storage.db import session
from recurring.todos.scope import Scope, listed
from recurring.todos.todo import due_text
from recurring.todos.views import Row, all_open_rows

MOST_ITEMS = 500
_MOST_LINES = 12
_MOST_OF_A_TASK = 24


def attempt_for(claim: Claim, calendar: Calendar, now: datetime) -> Attempt:
    """The caller commits before it makes the attempt, since a mail may hold a new link."""
    writer, delivery = _Writer(claim, calendar, now), claim.delivery
    message: Message | None = getattr(writer, delivery.type)()
    if message is None:
        return lambda: EMPTY
    if claim.channel and claim.channel.login_id and not is_signed_in(claim.channel.login_id, now):
        message = writer.signed_out()
    if claim.channel:
        return TRANSPORTS[claim.channel.type](claim.channel, message)
    return mail.prepare_for(delivery.said or writer.user.email, message)


class _Writer:
    """It has a method for each type of delivery."""

    def __init__(self, claim: Claim, calendar: Calendar, now: datetime) -> None:
        self._calendar = calendar
        self._delivery, self._channel, self._subjects = claim
        self._now, self._site = now, site_of(claim.channel)
        self._message = partial(
            Message, self._delivery.id, self._delivery.type, self._delivery.created_at
        )

    @property
    def user(self) -> User:
        return session.get_one(User, self._delivery.user_id)

    def reminder(self) -> Message:
        items = [self._about(each) for each in self._subjects]
        if len(items) == 1:
            [item] = items
            body = f"Due {item.when}" if item.when else "Its snooze has ended."
            if ESCALATION in (self._delivery.occasion or ""):
                body = f"Still not done. It was due {item.when}"
            return self._message(item.title, body, f"{self._site}/todos/{item.id}", items)
        return self._listing(f"{len(items)} reminders", sorted(items, key=lambda n: n.due or ""))

    def assigned(self) -> Message:
        [item] = map(self._about, self._subjects)
        body = f"{self._delivery.said} gave this to you." + (
            f" Due {item.when}" if item.when else ""
        )
        return self._message(item.title, body, f"{self._site}/todos/{item.id}", [item])

    def summary(self) -> Message | None:
        user, now = self.user, self._now
        scope = Scope.of(user, now, lists := listed(user))
        zones = {id: each.zone for id, each in lists.items()}
        overdue, rest = (all_open_rows(scope, overdue=each) for each in (True, False))
        mine = set(session.scalars(sa.select(Member.id).where(Member.user_id == user.id)))

        def where_and_whose(each: Row | Coming) -> tuple[str | None, str | None]:
            return zones.get(each.list_id or 0), None if each.assignee_id in mine else each.assignee

        items = [
            self._item(row.id, row.title, row.due_date, row.due_time, *where_and_whose(row))
            for row in (*overdue, *rest)
        ]
        later = later_today(user, scope, glance(user), now, MOST_ITEMS, _MOST_OF_A_TASK)
        items += [self._item(None, n.title, n.day, n.time, *where_and_whose(n)) for n in later]
        late = f", {len(overdue)} overdue" if overdue else ""
        or_more = " or more" if any(each.more_that_day for each in later) else ""
        title = f"Today: {plural(len(items), 'to-do')}{or_more}{late}"
        return self._listing(title, items) if items else None

    def alert(self) -> Message:
        said = self._delivery.said or ""
        if not self._delivery.todo_id:
            return self._message("Your chores are resting", said, f"{self._site}/")
        task_id = next((each.task_id for each in self._subjects), None)
        url = f"{self._site}/tasks/{task_id}" if task_id else f"{self._site}/settings"
        items = [self._about(each)._replace(title=said) for each in self._subjects]
        return self._message(
            said,
            "Its log has the details." if task_id else "See your channels in Settings.",
            url,
            items,
        )

    def test(self) -> Message:
        said = "This channel works. Your reminders will come here."
        return self._message("A test from Recurring", said, f"{self._site}/settings")

    def confirmation(self) -> Message:
        assert self._channel
        said = "Open this link to have reminders sent here. If you did not ask, do nothing."
        url = link("confirm", self._channel, self._delivery.created_at)
        return self._message("Confirm your address for Recurring", said, url)

    def reset(self) -> Message:
        said = "Open this link to choose a new password. If you did not ask, do nothing."
        url = f"{self._site}/reset/{make_link(ResetLink, self.user, self._now)}"
        return self._message("Set a new password for Recurring", said, url)

    def invitation(self) -> Message:
        said = f"{self.user.email} invites you to make an account. The link works once, for 7 days."
        url = f"{self._site}/invitation/{make_link(Invitation, self.user, self._now)}"
        return self._message("You are invited to Recurring", said, url)

    def signed_out(self) -> Message:
        """For a browser whose login has ended. It is still told, but anyone may have it now."""
        said = "Sign in on this device to read it, and the ones that follow."
        return self._message("A message from Recurring", said, f"{self._site}/")

    def _listing(self, title: str, items: Sequence[Item]) -> Message:
        lines = [f"{each.title} ({each.when})" if each.when else each.title for each in items]
        more = [f"and {len(lines) - _MOST_LINES} more"] if len(lines) > _MOST_LINES else []
        body, kept = "\n".join(lines[:_MOST_LINES] + more), items[:MOST_ITEMS]
        return self._message(title, body, f"{self._site}/", kept, len(items) - len(kept))

    def _about(self, subject: Subject) -> Item:
        day, hour = subject.timing[:2]
        item = self._item(subject.id, subject.title, day, hour, subject.zone, subject.whose)
        return item if subject.is_open else item._replace(done_url=None, snooze_url=None)

    def _item(
        self,
        id: int | None,
        title: str,
        day: date | None,
        hour: time | None,
        zone: str | None,
        whose: str | None,
    ) -> Item:
        when = due_in_words(day, hour, zone, self._calendar, self._now) if day else ""
        when += f", for {whose}" if when and whose else ""
        item = Item(id, title, due_text(day, hour), when)
        if not (id and self._channel):
            return item
        made = partial(link, channel=self._channel, made_at=self._delivery.created_at, todo_id=id)
        return item._replace(done_url=made("done"), snooze_url=made("snooze"))
