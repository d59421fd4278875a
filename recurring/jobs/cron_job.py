"""Parses crontab lines, and builds the line that runs a job and then pings its monitor.

A monitor that was imported from a crontab keeps its original line in `action["line"]`.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from recurring.invalid import clean_text
from recurring.jobs.shell_line import with_ping, without_ping
from recurring.schedule import ScheduleError, stored
from recurring.tasks.task import Task

_NUMBERS = r"[*0-9~][-*0-9/,~]*"
_JOB = re.compile(
    rf"(@[a-zA-Z]+|(?:{_NUMBERS}\s+){{2}}[*0-9~?L]\S*(?:\s+[-*\w/,~?#]+){{2}})\s+(\S.*)"
)
# These match a command up to its end. Cron ends a command at an unescaped %, even inside quotes,
# and the shell ends it at a # that starts a word.
_TO_INPUT = re.compile(r"(?:\\.?|[^\\%])*+")
_TO_REMARK = re.compile(r"""(?:\\.?|'[^']*'|"(?:\\.|[^"\\])*+"|(?<![\s;&])#|[^#])*+""")


class CronJob(NamedTuple):
    """A line of a crontab, in its parts."""

    times: str
    command: str
    rest: str = ""
    """What follows the command: its input after a %, or a comment."""

    @property
    def remark(self) -> str:
        """The comment at the end of the line, if it has one."""
        # A # with no space after it may be an argument that should have been quoted, not a comment.
        if re.match(r"\s*#+\s", self.rest):
            return self.rest.strip("# \t")
        return ""

    @property
    def line(self) -> str:
        return f"{self.times} {self.command}{self.rest}"

    def pinging(self, url: str) -> str:
        """Returns the line with a ping of the command's exit status added."""
        return f"{self.times} {with_ping(self.command, url)}{self.rest}".lstrip()


def job_in(line: str) -> CronJob | None:
    """Returns the job on a crontab's line, without any ping that this site added to it."""
    found = _JOB.fullmatch(line)
    if found is None:
        return None
    times = " ".join(found[1].split())
    whole = without_ping(found[2])
    command = whole
    for up_to_its_end in (_TO_INPUT, _TO_REMARK):
        if start := up_to_its_end.match(command):
            command = start[0].rstrip()
    rest = whole[len(command) :]
    if command.endswith(";") and not command.endswith("\\;"):
        command = command[:-1].rstrip()
    if not command:
        return None
    return CronJob(times, command, rest)


def job_of(task: Task) -> CronJob | None:
    """Returns the job that a monitor was imported from, if it came from a crontab."""
    return job_in(task.action.get("line", ""))


def keep_line(task: Task, line: str) -> None:
    task.action = task.action | {"line": clean_text("line", line)}


def crontab_lines(task: Task, ping_url: str) -> list[str]:
    """Returns the crontab lines that run a monitor's job and ping the monitor.

    If the schedule cannot be expressed in cron syntax, returns one line without the time fields.
    """
    job = job_of(task) or CronJob("", "your-command")
    times = task.cron_lines or [""]
    # Keep the imported time fields as they were written, if they still match the schedule.
    with suppress(ScheduleError):
        if job.times and list(stored(job.times).cron) == task.cron_lines:
            times = [job.times]
    return [job._replace(times=each).pinging(ping_url) for each in times]
