"""A monitor's line for a crontab. One that came from a crontab has its old line in its action."""

import re
from contextlib import suppress
from typing import NamedTuple

from recurring.schedule import ScheduleError, stored
from recurring.tasks.task import Task

_NUMBERS = r"[*0-9~][-*0-9/,~]*"
_JOB = re.compile(
    rf"(@[a-zA-Z]+|(?:{_NUMBERS}\s+){{2}}[*0-9~?L]\S*(?:\s+[-*\w/,~?#]+){{2}})\s+(\S.*)"
)
_PING = "curl -fsS -m 10 --retry 3 -o /dev/null "
_OUR_PING = re.compile(rf"; {re.escape(_PING)}\S+/ping/\w+/\$\?")
# Cron ends a command at a bare %, even in quotes, and the shell ends it at a # that opens a word.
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
        # With no space after its #, it may be an argument that was meant to be quoted.
        if re.match(r"\s*#+\s", self.rest):
            return self.rest.strip("# \t")
        return ""

    @property
    def can_end_its_shell(self) -> bool:
        """Whether the command may `exit` or `exec`, so that a ping after it would never run."""
        return bool(re.search(r"(^|[;&|{])\s*(exit\b|exec\s+[^\s0-9<>])", self.command))

    @property
    def line(self) -> str:
        return f"{self.times} {self.command}{self.rest}"

    def pinging(self, url: str) -> str:
        """Returns the line with a ping of the command's exit status added."""
        # A job in the background has no exit status until it is waited for.
        wait = " wait $!" if re.search(r"(?<!\\)&$", self.command) else ""
        return f"{self.times} {self.command}{wait}; {_PING}{url}/$?{self.rest}".lstrip()


def job_in(line: str) -> CronJob | None:
    """Returns the job on a crontab's line, without any ping that this site added to it."""
    found = _JOB.fullmatch(line)
    if found is None:
        return None
    times = " ".join(found[1].split())
    whole = _OUR_PING.sub("", found[2])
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


def crontab_lines(task: Task, ping_url: str) -> list[str]:
    """Returns the lines that run a monitor's job and ping it.

    If cron cannot say the monitor's schedule, there is one line, with no times.
    """
    job = job_in(task.action.get("line", "")) or CronJob("", "your-command")
    times = task.cron_lines or [""]
    # The times keep the spelling that they came with, while they still mean the same.
    with suppress(ScheduleError):
        if job.times and list(stored(job.times).cron) == task.cron_lines:
            times = [job.times]
    return [job._replace(times=each).pinging(ping_url) for each in times]
