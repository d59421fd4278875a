"""The `status` tool: how automations and monitors stand, with no address and no output."""

from collections import Counter
from datetime import datetime

from recurring.api.blueprint import caller
from recurring.forecast.status import JobStatus, statuses, tallies
from recurring.jobs.results import ended_at, what_went_wrong
from recurring.mcp.finding import list_id_of
from recurring.mcp.ids import task_id
from recurring.mcp.protocol import Json
from recurring.mcp.reading import next_page
from recurring.mcp.rows import View, brief, filled, moment
from recurring.notices.jobs import health_in_words
from recurring.tasks.description import describe
from recurring.tasks.run import Run
from recurring.tasks.task import Task


def status(given: Json, now: datetime) -> Json:
    user = caller()
    list_id = list_id_of(given.get("list"))
    which = [] if list_id is None else [Task.list_id == list_id]
    view = View(user, now)
    page = statuses(user, now, *which, number=given["page"])
    totals = sum(tallies(user, now, *which).values(), Counter[str]())
    jobs = [_job(view, each, now) for each in page.items]
    return {"totals": dict(totals), "jobs": jobs} | next_page(given, page.has_more)


def _job(view: View, job: JobStatus, now: datetime) -> Json:
    task = job.task
    calendar = caller().calendar
    return filled(
        id=task_id(task.id),
        title=brief(task.title),
        kind=task.kind,
        **view.place(task.list_id),
        condition=job.condition,
        schedule=describe(task, caller(), as_of=calendar.today(now)),
        last_run=job.last_run and _run(job.last_run),
        trouble=task.health == "failing" and health_in_words(task),
        running_since=moment(calendar, job.running_since),
        retries_at=job.queued and moment(calendar, job.queued.retry_at),
        next=moment(calendar, job.next_at),
    )


def _run(run: Run) -> Json:
    return filled(
        at=moment(caller().calendar, ended_at(run)),
        status=run.status,
        seconds=run.duration and round(run.duration.total_seconds(), 1),
        why=run.status != "succeeded" and what_went_wrong(run),
    )
