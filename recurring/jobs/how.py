"""Says how a job went wrong, for its notice and its alert."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.wording import Phrase

_MOST_LINES = 10
_MOST_CHARACTERS = 600
# A terminal's colours and cursor movements, and other control characters but the tab.
_UNPRINTABLE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# The reason with which each `Task.trouble` is logged, for those in which nothing ran.
_LOGGED_AS = {
    "silent": "silent",
    "unheard": "silent",
    "outage": "outage",
    "queue_full": "queue_full",
}


def how_they_were_missed(tasks: Sequence[Task], now: datetime) -> dict[int, Phrase]:
    """Returns, by id, when each task that is silent or did not run was expected.

    The log has a whole silence as one run, so that is when the first ping was missed.
    """
    by_id = {task.id: task for task in tasks if task.trouble in _LOGGED_AS}
    reasons = {id: _LOGGED_AS[task.trouble or ""] for id, task in by_id.items()}
    found = {}
    for reason in sorted(set(reasons.values())):
        its = (Run.task_id == Task.id, Run.scheduled_for.is_not(None), Run.reason == reason)
        latest = sa.select(Run.due_at).where(*its).order_by(Run.scheduled_for.desc()).limit(1)
        these = among(Task.id, (id for id in reasons if reasons[id] == reason))
        for id, due_at in session.execute(
            sa.select(Task.id, latest.scalar_subquery()).where(these)
        ):
            if due_at:
                found[id] = _missed(by_id[id], reason, due_at, now)
    return found


def last_lines(output: str) -> str:
    """Returns the end of a run's output, as far as a message has room for it."""
    lines = [_UNPRINTABLE.sub("", line).rstrip() for line in output.splitlines()]
    end = "\n".join([line for line in lines if line][-_MOST_LINES:])
    if len(end) > _MOST_CHARACTERS:
        return "…" + end[1 - _MOST_CHARACTERS :]
    return end


def _missed(task: Task, reason: str, due_at: datetime, now: datetime) -> Phrase:
    local = calendar_of(task).local(due_at)
    day = local.date().isoformat()
    time = f"{local:%H:%M}"
    if reason != "silent":
        return Phrase("how.dropped", day=day, time=time)
    if task.ping_offset:
        return Phrase("how.at_another_time", day=day, time=time)
    minutes = (now - due_at) // timedelta(minutes=1)
    code = "how.unheard" if task.trouble == "unheard" else "how.silent"
    return Phrase(code, minutes=minutes, day=day, time=time)
