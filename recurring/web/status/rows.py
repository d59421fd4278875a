"""Words one job's row on Status."""

from collections import Counter
from datetime import date, datetime
from typing import NamedTuple

from recurring.accounts.access import grant_of
from recurring.forecast.status import RECENT_RUNS, JobStatus, start_lapses_at
from recurring.i18n import _, deferred, ngettext, pgettext
from recurring.i18n.dates import day_and_time
from recurring.i18n.durations import duration
from recurring.i18n.messages import listed
from recurring.jobs.results import may_be_shown, what_went_wrong
from recurring.notices.jobs import health_in_words
from recurring.tasks.description import describe
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.web.htmx.polls import changes_at
from recurring.web.tasks.facts import (
    Fact,
    failures_in_a_row,
    has_happened,
    moment_of,
    state_in_words,
)
from recurring.web.tasks.run_chart import bars
from recurring.web.tasks.words import moment_label
from recurring.web.templating.wording import as_it_will_read, today
from recurring.web.visitor import me

_CONDITIONS = {
    "stopped": deferred.pgettext("job", "Stopped"),
    "failing": deferred.pgettext("job", "Failing"),
    "retrying": deferred.pgettext("job", "Retrying"),
    "held": deferred.pgettext("job", "Held up"),
    "late": deferred.pgettext("job", "Due"),
    "ok": deferred.pgettext("job", "OK"),
    "new": deferred.pgettext("job", "New"),
    "paused": deferred.pgettext("job", "Paused"),
    "finished": deferred.pgettext("job", "Finished"),
}


class JobRow(NamedTuple):
    id: int
    title: str
    schedule: str
    condition: str
    label: str
    last: Fact
    took: str | None
    next: Fact | None
    is_running: bool
    wrong_zone: Task | None
    """Its task, if that is a monitor whose pings keep coming a fixed time off."""
    trouble: list[str]
    """How it is going wrong, as sentences."""
    strip: list[str]
    """The outcomes of its latest runs, oldest first."""
    strip_label: str


def row_of(job: JobStatus) -> JobRow:
    task = job.task
    day = today()
    last = next(filter(has_happened, job.recent), None)
    strip = [each.outcome for each in bars(task, job.recent, RECENT_RUNS)]
    changes_at(start_lapses_at(task))
    return JobRow(
        id=task.id,
        title=as_it_will_read(task, ()),
        schedule=describe(task, me(), as_of=day),
        condition=job.condition,
        label=pgettext(*_CONDITIONS[job.condition]),
        last=_moment(moment_of(last), day) if last else _no_run(job),
        took=duration(last.duration) if last and last.duration is not None else None,
        next=_next(job, day),
        is_running=job.running_since is not None,
        wrong_zone=task if task.ping_offset else None,
        trouble=_trouble(job),
        strip=strip,
        strip_label=_strip_label(strip),
    )


def _no_run(job: JobStatus) -> Fact:
    may_have_older = len(job.recent) == RECENT_RUNS
    return Fact(_("Not lately") if may_have_older else _("Not yet"))


def _moment(at: datetime, day: date) -> Fact:
    return Fact(moment_label(me().calendar.local(at), day), at=at)


def _next(job: JobStatus, day: date) -> Fact | None:
    if job.running_since:
        return Fact(_("Running now"))
    if job.queued and job.queued.retry_at:
        return _moment(job.queued.retry_at, day)
    if job.queued:
        return Fact(_("Waiting to start"))
    if job.task.state == job.condition and not job.task.paused_until:
        # Its state has said that nothing is next.
        return None
    if job.task.state != "active":
        return Fact(state_in_words(job.task, day))
    if job.next_at:
        return _moment(job.next_at, day)
    return Fact(_("No set time"))


def _trouble(job: JobStatus) -> list[str]:
    task = job.task
    said: list[str] = []
    if task.health == "failing" and task.ping_offset:
        said.append(health_in_words(task))
    elif task.health == "failing" and job.last_run:
        said += [what_went_wrong(job.last_run), *failures_in_a_row(task)]
    elif job.is_in_trouble and task.stopped_because and grant_of(me()).full:
        said.append(task.stopped_because)
    elif job.condition == "held":
        said.append(_("It cannot run until the job before it succeeds."))
    elif job.condition == "late" and task.wake_at:
        until = day_and_time(me().calendar.local(task.wake_at), today())
        said.append(_("Waiting for a ping until {time}.", time=until))
    if job.queued and job.queued.retry_at:
        said.insert(0, _attempts(job.queued))
    return said


def _attempts(run: Run) -> str:
    """Says how a run that waits to retry has gone so far."""
    attempts = run.earlier_attempts
    result = attempts[-1].result
    if may_be_shown(result):
        return _("Attempt {number} failed: {result}.", number=len(attempts), result=result)
    return _("Attempt {number} failed.", number=len(attempts))


def _strip_label(strip: list[str]) -> str:
    counts = Counter(strip)
    labels = {
        "succeeded": ngettext("{count} succeeded", "{count} succeeded", counts["succeeded"]),
        "failed": ngettext("{count} failed", "{count} failed", counts["failed"]),
        "dropped": ngettext("{count} did not run", "{count} did not run", counts["dropped"]),
    }
    outcomes = [label for name, label in labels.items() if counts[name]]
    return _("Latest runs: {outcomes}", outcomes=listed(outcomes)) if outcomes else ""
