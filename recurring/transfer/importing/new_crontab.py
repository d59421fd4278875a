"""The lines to paste into a crontab after importing it: each job, with a ping to its monitor."""

from collections.abc import Callable

from recurring.accounts.ownership import visible
from recurring.accounts.user import User
from recurring.jobs.cron_job import crontab_lines
from recurring.storage.db import session
from recurring.tasks.task import Task


def lines_to_paste(user: User, full_url: Callable[[str], str]) -> list[str]:
    """Returns the crontab lines of the monitors that await their first ping."""
    monitors = session.scalars(visible(Task, user).where(Task.grace.is_not(None)).order_by(Task.id))
    lines = []
    for task in monitors:
        if task.awaits_first_ping and task.ping_path:
            lines.append(f"# {task.title}")
            lines += crontab_lines(task, full_url(task.ping_path))
    return lines
