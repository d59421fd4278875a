"""The alerts about jobs: when they leave, which share a message, and what that says.

An alert waits a minute, and then leaves as one message with those that its list has had since.
Those of a job that keeps failing and recovering wait until the next full hour.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import visible_to
from recurring.clock import hour_of
from recurring.i18n import _, ngettext
from recurring.i18n.messages import listed
from recurring.reminders.delivery import Delivery
from recurring.reminders.subjects import Subject
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.todos.lists import TodoList
from recurring.wording import code_of, reworded

INBOX = 0
"""The `Delivery.job_list_id` of a job that is in no list."""
_GATHER = timedelta(minutes=1)
# A job is flapping once a channel has had so many alerts about it, in so long.
_FLAPS = 6
_FLAPS_WITHIN = timedelta(hours=3)
_MOST_LINES = 500
_MOST_OUTPUTS = 12


class JobAlert(NamedTuple):
    """One alert of a message, which may have several."""

    job: tuple[str, int | None]
    """The same for all the alerts about one job."""
    title: str
    how: str | None
    output: str | None
    notice: Subject | None


def waits_for_others(now: datetime) -> sa.ColumnElement[bool]:
    """Matches an alert that is under a minute old, and that others of its list may yet join."""
    is_new = (Delivery.created_at > now - _GATHER) & (Delivery.created_at <= now)
    return Delivery.job_list_id.is_not(None) & (Delivery.attempts == 0) & is_new


def waiting_among(deliveries: Iterable[Delivery], now: datetime) -> set[int]:
    """Returns the ids of those that wait for others."""
    ids = [each.id for each in deliveries if each.job_list_id is not None]
    if not ids:
        return set()
    query = sa.select(Delivery.id).where(among(Delivery.id, ids), waits_for_others(now))
    return set(session.scalars(query))


def put_off_flapping(rows: Sequence[dict[str, Any]], now: datetime) -> None:
    """Makes the new alerts about jobs that are flapping due at the next full hour."""
    about_jobs = [row for row in rows if row["job_list_id"] is not None]
    if not about_jobs:
        return
    # A job that fails again within a day has the same notice, so that stands for the job.
    key = (Delivery.channel_id, Delivery.todo_id)
    recent = sa.select(*key).where(
        among(Delivery.user_id, {row["user_id"] for row in about_jobs}),
        among(Delivery.todo_id, {row["todo_id"] for row in about_jobs}),
        Delivery.type == "alert",
        Delivery.created_at.between(now - _FLAPS_WITHIN, now),
    )
    often = recent.group_by(*key).having(sa.func.count() >= _FLAPS)
    flapping = {tuple(each) for each in session.execute(often)}
    for row in about_jobs:
        if (row["channel_id"], row["todo_id"]) in flapping:
            row["due_at"] = hour_of(now) + timedelta(hours=1)


def are_all_well(alerts: Sequence[JobAlert]) -> bool:
    """Returns whether a message's jobs are all working again by its end."""
    return all(map(_is_recovery, _latest(alerts)))


def title_of(message: Delivery, alerts: Sequence[JobAlert]) -> str:
    """Returns a message's title, which names the list and says how its jobs stand at the end."""
    latest = _latest(alerts)
    title = reworded(latest[0].title) if len(latest) == 1 else _counted(latest)
    its_list = (TodoList.id == message.job_list_id, visible_to(TodoList, message.user_id))
    name = message.job_list_id and session.scalar(sa.select(TodoList.name).where(*its_list))
    return _("{list}: {title}", list=name, title=title) if name else title


def body_of(alerts: Sequence[JobAlert], with_output: bool) -> str:
    """Returns how each job failed, and then perhaps their output, which is the first to be cut."""
    if len(alerts) == 1:
        [only] = alerts
        how = reworded(only.how or _("Its log has the details."))
        return f"{how}\n\n{only.output}" if with_output and only.output else how
    # A job's alerts stay together, so that a cut seldom parts a failure from its recovery.
    by_job = defaultdict(list)
    for each in alerts:
        by_job[each.job].append(each)
    in_order = [each for its in by_job.values() for each in its]
    lines = [_line(each) for each in in_order[:_MOST_LINES]]
    if left_out := len(in_order) - len(lines):
        lines.append(ngettext("and {count} more", "and {count} more", left_out))
    outputs = [each for each in in_order if with_output and each.output][:_MOST_OUTPUTS]
    lines += [f"\n{reworded(each.title)}:\n{each.output}" for each in outputs]
    return "\n".join(lines)


def _latest(alerts: Sequence[JobAlert]) -> list[JobAlert]:
    """Returns the last alert about each job."""
    return list({each.job: each for each in alerts}.values())


def _line(alert: JobAlert) -> str:
    if alert.how is None or _is_recovery(alert):
        return _("{title}.", title=reworded(alert.title))
    return _("{title}. {how}", title=reworded(alert.title), how=reworded(alert.how))


def _counted(latest: Sequence[JobAlert]) -> str:
    well = sum(map(_is_recovery, latest))
    unheard = sum(code_of(each.how) == "how.unheard" for each in latest)
    failing = len(latest) - well - unheard
    counts = []
    if failing:
        counts.append(ngettext("{count} job is failing", "{count} jobs are failing", failing))
    if unheard:
        counts.append(
            ngettext(
                "{count} job may have reported while this site was down",
                "{count} jobs may have reported while this site was down",
                unheard,
            )
        )
    if well:
        counts.append(
            ngettext("{count} job is working again", "{count} jobs are working again", well)
        )
    return listed(counts)


def _is_recovery(alert: JobAlert) -> bool:
    return code_of(alert.how) == "how.worked"
