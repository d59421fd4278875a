"""Composes the text of every message.

Text is composed at send time, so that it reflects the current state of its to-dos.
"""

from collections.abc import Callable, Sequence
from datetime import date, datetime, time
from functools import partial
from typing import NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.accounts.credentials.links import ResetLink, make_link, renew_mailed_invitation
from recurring.accounts.credentials.logins import is_signed_in
from recurring.accounts.user import TOLD_INACTIVE_AFTER, User
from recurring.i18n import _, ngettext, reading_as
from recurring.reminders import job_alerts
from recurring.reminders.choosing import Claim
from recurring.reminders.events.event import data_of
from recurring.reminders.links import link, site_of
from recurring.reminders.message import Item, Message, due_in_words
from recurring.reminders.moments import ESCALATION
from recurring.reminders.outbox import EMPTY
from recurring.reminders.readings import body_of, is_of_a_reading
from recurring.reminders.subjects import Subject
from recurring.reminders.transports.attempt import Attempt
from recurring.storage.db import session
from recurring.todos.todo import due_text
from recurring.wording import reworded

MOST_ITEMS = 500
_MOST_LINES = 12


class Line(NamedTuple):
    """A to-do to list in a message. `id` is None for a future occurrence."""

    id: int | None
    title: str
    day: date | None
    hour: time | None
    zone: str | None
    """The time zone of the to-do's list, in which `day` and `hour` are given."""
    whose: str | None
    """The assignee's name, or None if it is unassigned or assigned to the recipient."""
    only_ticks: bool = False
    """Whether the recipient may only tick it, and so is offered no snooze."""
    stays: bool = False
    """Whether it is the notice of a stopped job, and so is offered no Done."""


class Day(NamedTuple):
    """The contents of a daily summary."""

    lines: Sequence[Line]
    overdue: int
    has_more: bool
    """True if some task has more occurrences today than are listed."""


# Building a `Day` needs `recurring.forecast`, which this package may not import, so the sender
# passes in a function for it.
DayOf = Callable[[User, datetime], Day]


def attempt_for(claim: Claim, calendar: Calendar, day_of: DayOf, now: datetime) -> Attempt:
    """Composes a delivery's message as its recipient reads it. Returns a callable that sends it.

    The caller must commit before calling it, because composing a mail may have stored a new reset
    or invitation link.
    """
    with reading_as(calendar.reader):
        return _attempt_for(claim, calendar, day_of, now)


def _attempt_for(claim: Claim, calendar: Calendar, day_of: DayOf, now: datetime) -> Attempt:
    # Imported here, because their libraries are slow to load and most ticks send nothing.
    from recurring.reminders.transports import mail, webhook
    from recurring.reminders.transports.by_type import TRANSPORTS

    delivery = claim.delivery
    channel = claim.channel
    if channel and delivery.about:
        data = data_of(delivery, site_of(channel))
        return webhook.prepare_data(channel, delivery.id, delivery.type, delivery.created_at, data)
    writer = _Writer(claim, calendar, day_of, now)
    message: Message | None = getattr(writer, delivery.type)()
    if message is None:
        return lambda: EMPTY
    if channel is None:
        return mail.prepare_for(writer.invited or writer.user.email, message)
    if channel.login_id and not is_signed_in(channel.login_id, now):
        message = writer.signed_out()
    return TRANSPORTS[channel.type](channel, message)


class _Writer:
    """Composes one delivery's message. `attempt_for` calls the method named by `Delivery.type`."""

    def __init__(self, claim: Claim, calendar: Calendar, day_of: DayOf, now: datetime) -> None:
        delivery = claim.delivery
        self._delivery = delivery
        self._channel = claim.channel
        self._subjects = claim.subjects
        self._job_alerts = claim.job_alerts
        self._calendar = calendar
        self._day_of = day_of
        self._now = now
        self._site = site_of(claim.channel)
        # The address that an invitation goes to, once it is composed.
        self.invited: str | None = None
        self._message = partial(Message, delivery.id, delivery.type, delivery.created_at)

    @property
    def user(self) -> User:
        return session.get_one(User, self._delivery.user_id)

    def reminder(self) -> Message:
        items = [self._about(each) for each in self._subjects]
        if len(items) != 1:
            items.sort(key=lambda item: item.due or "")
            title = ngettext("{count} reminder", "{count} reminders", len(items))
            return self._listing(title, items)
        [item] = items
        if ESCALATION in (self._delivery.occasion or ""):
            body = _("Still not done. It was due {when}", when=item.when)
        elif item.when:
            body = _("Due {when}", when=item.when)
        else:
            body = _("Its snooze has ended.")
        return self._message(item.title, body, f"{self._site}/todos/{item.id}", items)

    def assigned(self) -> Message:
        [item] = map(self._about, self._subjects)
        sentences = [_("This is ready for you now.")]
        if self._delivery.said:
            sentences = [_("{name} assigned this to you.", name=self._delivery.said)]
        if item.when:
            sentences.append(_("Due {when}", when=item.when))
        body = " ".join(sentences)
        return self._message(item.title, body, f"{self._site}/todos/{item.id}", [item])

    def summary(self) -> Message | None:
        day = self._day_of(self.user, self._now)
        if not day.lines:
            return None
        return self._listing(_summary_title(day), [self._item(line) for line in day.lines])

    def alert(self) -> Message:
        if self._job_alerts:
            return self._about_jobs()
        title = reworded(self._delivery.said or "")
        if not self._delivery.todo_id:
            return self._about_ways_in(title) if title else self._about_inactivity()
        if is_of_a_reading(self._delivery):
            return self._reading(title)
        items = [self._about(each)._replace(title=title) for each in self._subjects]
        notice = next(iter(self._subjects), None)
        if notice and notice.task_id:
            url = f"{self._site}/tasks/{notice.task_id}"
            return self._message(title, _("Its log has the details."), url, items)
        if notice and notice.notice_about == "leader":
            url = f"{self._site}/todos/{notice.id}"
            return self._message(title, _("Open it to see how to start it again."), url, items)
        if notice and notice.notice_about == "backup":
            url = f"{self._site}/admin/#backups"
            return self._message(title, _("The Admin page has the details."), url, items)
        url = f"{self._site}/settings/reminders"
        return self._message(title, _("Check where your reminders go, in Settings."), url, items)

    def test(self) -> Message:
        body = _("It works. Your reminders will come here.")
        return self._message(_("A test from Recurring"), body, f"{self._site}/settings/reminders")

    def confirmation(self) -> Message:
        assert self._channel
        body = _("Open this link to have reminders sent here. If you did not ask, do nothing.")
        url = link("confirm", self._channel, self._delivery.created_at)
        return self._message(_("Confirm your address for Recurring"), body, url)

    def reset(self) -> Message:
        body = _("Open this link to choose a new password. If you did not ask, do nothing.")
        url = f"{self._site}/reset/{make_link(ResetLink, self.user, self._now)}"
        return self._message(_("Set a new password for Recurring"), body, url)

    def invitation(self) -> Message | None:
        renewed = renew_mailed_invitation(self._delivery.id, self._now)
        if renewed is None:
            return None
        self.invited, secret = renewed
        body = _(
            "{email} invites you to make an account. The link works once, for 7 days.",
            email=self.user.email,
        )
        url = f"{self._site}/invitation/{secret}"
        return self._message(_("You are invited to Recurring"), body, url)

    def signed_out(self) -> Message:
        """Returns a generic message for a signed-out browser, which someone else may be using."""
        body = _("Sign in on this device to read it, and the ones that follow.")
        return self._message(_("A message from Recurring"), body, f"{self._site}/")

    def _about_jobs(self) -> Message:
        alerts = self._job_alerts
        title = job_alerts.title_of(self._delivery, alerts)
        body = job_alerts.body_of(alerts, bool(self._channel and self._channel.with_output))
        items = [
            self._about(each.notice)._replace(title=reworded(each.title))
            for each in alerts
            if each.notice
        ]
        task_ids = {each.task_id for each in self._subjects if each.task_id}
        path = f"/tasks/{task_ids.pop()}" if len(task_ids) == 1 else "/status"
        message = self._message(title, body, self._site + path, items[:MOST_ITEMS])
        return message._replace(is_all_clear=job_alerts.are_all_well(alerts))

    def _reading(self, title: str) -> Message:
        if not self._subjects:
            return self._message(title, _("Its to-do has since been deleted."), f"{self._site}/")
        # Done and Snooze would answer the to-do, and not the reading.
        item = self._about(self._subjects[0])._replace(done_url=None, snooze_url=None)
        url = f"{self._site}/todos/{item.id}"
        return self._message(title, body_of(self._delivery), url, [item])

    def _about_ways_in(self, title: str) -> Message:
        body = _("If that was not you, check how your account can be signed in to, in Settings.")
        return self._message(title, body, f"{self._site}/settings/signing-in")

    def _about_inactivity(self) -> Message:
        """Returns the message that chores and summaries are paused because of inactivity."""
        body = _(
            "You have not opened Recurring for {days} days, so your daily and weekly chores and "
            "your summary are paused until you do. Anything rarer still comes, and reminds you.",
            days=TOLD_INACTIVE_AFTER.days,
        )
        return self._message(_("Your chores are paused"), body, f"{self._site}/")

    def _listing(self, title: str, items: Sequence[Item]) -> Message:
        lines = [item.line for item in items[:_MOST_LINES]]
        if len(items) > _MOST_LINES:
            lines.append(ngettext("and {count} more", "and {count} more", len(items) - _MOST_LINES))
        sent = items[:MOST_ITEMS]
        left_out = len(items) - len(sent)
        return self._message(title, "\n".join(lines), f"{self._site}/", sent, left_out)

    def _about(self, subject: Subject) -> Item:
        day = subject.timing.due_date
        hour = subject.timing.due_time
        line = Line(subject.id, subject.title, day, hour, subject.zone, subject.whose)
        item = self._item(line._replace(only_ticks=subject.only_ticks, stays=subject.stays))
        if subject.is_open:
            return item
        return item._replace(done_url=None, snooze_url=None)

    def _item(self, line: Line) -> Item:
        item = Item(line.id, reworded(line.title), due_text(line.day, line.hour), self._when(line))
        if not (line.id and self._channel):
            return item
        made_at = self._delivery.created_at
        if not line.stays:
            item = item._replace(done_url=link("done", self._channel, made_at, line.id))
        if line.only_ticks:
            return item
        return item._replace(snooze_url=link("snooze", self._channel, made_at, line.id))

    def _when(self, line: Line) -> str:
        if line.day is None:
            return ""
        when = due_in_words(line.day, line.hour, line.zone, self._calendar, self._now)
        if line.whose:
            return _("{when}, for {name}", when=when, name=line.whose)
        return when


def _summary_title(day: Day) -> str:
    count = len(day.lines)
    if day.has_more and day.overdue:
        return ngettext(
            "Today: {count} to-do or more, {overdue} overdue",
            "Today: {count} to-dos or more, {overdue} overdue",
            count,
            overdue=day.overdue,
        )
    if day.overdue:
        return ngettext(
            "Today: {count} to-do, {overdue} overdue",
            "Today: {count} to-dos, {overdue} overdue",
            count,
            overdue=day.overdue,
        )
    if day.has_more:
        return ngettext("Today: {count} to-do or more", "Today: {count} to-dos or more", count)
    return ngettext("Today: {count} to-do", "Today: {count} to-dos", count)
