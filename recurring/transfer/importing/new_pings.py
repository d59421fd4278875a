"""What an import hands back, so that each job can ping its monitor: a crontab's line, or a URL."""

from collections.abc import Callable, Sequence

from recurring.accounts.ownership import visible
from recurring.accounts.user import User
from recurring.jobs.cron_job import crontab_lines, job_of
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.transfer.importing.report import PingUrl, Report

FullUrl = Callable[[str], str]


def add_pings(report: Report, user: User, full_url: FullUrl) -> None:
    """Adds to the report the lines and URLs of the file's own monitors."""
    if not report.monitor_ids:
        return
    found = session.scalars(visible(Task, user).where(Task.id.in_(report.monitor_ids)))
    by_id = {task.id: task for task in found}
    monitors = [by_id[id] for id in report.monitor_ids]
    report.crontab = lines_to_paste(monitors, full_url)
    report.pings = ping_urls(monitors, full_url)


def monitors_in(user: User, list_id: int | None) -> Sequence[Task]:
    monitors = visible(Task, user).where(Task.grace.is_not(None), Task.list_id == list_id)
    return session.scalars(monitors.order_by(Task.id)).all()


def lines_to_paste(monitors: Sequence[Task], full_url: FullUrl) -> list[str]:
    """Returns the lines of those monitors that came from a crontab, each under its title."""
    lines = []
    for task in monitors:
        if task.ping_path and job_of(task):
            lines.append(f"# {task.title}")
            lines += crontab_lines(task, full_url(task.ping_path))
    return lines


def ping_urls(monitors: Sequence[Task], full_url: FullUrl) -> list[PingUrl]:
    """Returns the URLs of those monitors that did not come from a crontab."""
    return [
        PingUrl(task.title, full_url(task.ping_path))
        for task in monitors
        if task.ping_path and not job_of(task)
    ]
