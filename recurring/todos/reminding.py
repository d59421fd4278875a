"""Validates and describes the reminder settings of tasks and to-dos. Uses no database.

All amounts are in minutes. `remind_before` is stored as space-separated numbers, such as "1440 30".
"" means never, and None means the default (see `reminds_at`).
"""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, tzinfo

from recurring.i18n import _, ngettext
from recurring.i18n.dates import clock_time
from recurring.i18n.durations import interval, span
from recurring.i18n.messages import listed
from recurring.invalid import Invalid
from recurring.schedule import resolve, wall_of
from recurring.schedule.quick_add.spans import WITH_NO_TIME

MOST_BEFORE = 5
LEAST_NAG = 5
MOST_NAGS = 10
LONGEST = 365 * 1440


def too_many_reminders() -> str:
    return ngettext(
        "It can have {count} reminder at most.",
        "It can have {count} reminders at most.",
        MOST_BEFORE,
    )


def clean_remind_before(minutes: Sequence[int] | None) -> str | None:
    if minutes is None:
        return None
    minutes = list(dict.fromkeys(minutes))
    if len(minutes) > MOST_BEFORE:
        raise Invalid("remind_before", too_many_reminders())
    if not all(0 <= each <= LONGEST for each in minutes):
        raise Invalid("remind_before", _("A reminder can be from 0 minutes to 365 days before."))
    return " ".join(map(str, minutes))


def clean_nag_every(minutes: int | None) -> int | None:
    if minutes is not None and not LEAST_NAG <= minutes <= LONGEST:
        raise Invalid(
            "nag_every",
            ngettext(
                "It can nag from every {count} minute to once a year.",
                "It can nag from every {count} minutes to once a year.",
                LEAST_NAG,
            ),
        )
    return minutes


def clean_escalate_after(minutes: int | None) -> int | None:
    if minutes is not None and not 1 <= minutes <= LONGEST:
        raise Invalid(
            "escalate_after",
            _("The others can be reminded from 1 minute to 365 days after it is due."),
        )
    return minutes


def minutes_in(remind_before: str | None) -> list[int] | None:
    """Returns the minutes in a stored `remind_before`, or None if it uses the default."""
    if remind_before is None:
        return None
    return [int(each) for each in remind_before.split()]


def reminds_at(hour: time | None, remind_before: str | None, nag_every: int | None) -> list[int]:
    """Returns how many minutes before it is due a to-do reminds, earliest reminder first."""
    chosen = minutes_in(remind_before)
    if chosen is not None:
        return sorted(chosen, reverse=True)
    # The default is one reminder at the due time, but only if the to-do has a time or nags.
    if hour is not None or nag_every:
        return [0]
    return []


def due_at(day: date, hour: time | None) -> datetime:
    """Returns the local time that a to-do's reminders count back from."""
    return datetime.combine(day, WITH_NO_TIME if hour is None else hour)


def before(due: datetime, minutes: int, zone: tzinfo) -> datetime:
    """Returns the instant that is so many minutes before a local time."""
    # Whole days count by the calendar, and so keep the local time when the clocks change.
    days, rest = divmod(minutes, 1440)
    return resolve(due - timedelta(days), zone) - timedelta(minutes=rest)


def brought_forward(
    day: date | None, hour: time | None, remind_before: str | None, zone: tzinfo
) -> date | None:
    """Returns the day of a to-do's first reminder, if that is before the day that it is due."""
    if not (day and remind_before):
        return None
    longest = max(minutes_in(remind_before) or [0])
    first_reminder = before(due_at(day, hour), longest, zone)
    first_day = wall_of(first_reminder, zone).date()
    return first_day if first_day < day else None


def in_words(
    hours: Sequence[time | None], remind_before: str | None, nag_every: int | None
) -> str | None:
    """Describes the reminders of to-dos that are due at these hours. None if there are none."""
    times = reminds_at(hours[0], remind_before, nag_every)
    # Any date works here: the text mentions only the time of day and the number of days before.
    due = due_at(date(2001, 1, 1), hours[0])

    def days_early(minutes: int) -> int:
        reminder = due - timedelta(minutes=minutes)
        return (due.date() - reminder.date()).days

    def when(minutes: int) -> str:
        if len(set(hours)) > 1:
            return _("{span} before", span=span(minutes)) if minutes else _("on time")
        at = clock_time(due - timedelta(minutes=minutes))
        days = days_early(minutes)
        if days == 1:
            return _("the day before at {time}", time=at)
        if days:
            return _("{span} before at {time}", span=span(days * 1440), time=at)
        if days_early(times[0]):
            return _("on the day at {time}", time=at)
        return _("at {time}", time=at)

    return with_nagging(listed(map(when, times)), nag_every) or None


def with_nagging(first: str, nag_every: int | None) -> str:
    """Adds how often a to-do nags to the words for its `first` reminders, which may be empty."""
    if not nag_every:
        return first
    often = interval(nag_every)
    if first:
        return _("{first}, then {often} until done (ten times at most)", first=first, often=often)
    return _("{often} while overdue (ten times at most)", often=often)
