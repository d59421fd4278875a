"""Parses crontab lines, and builds the line that runs a job and then pings its monitor.

A monitor that was imported from a crontab keeps its original line in `action["line"]`.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from recurring.invalid import clean_text
from recurring.schedule import ScheduleError, stored
from recurring.tasks.task import Task

_NUMBERS = r"[*0-9~][-*0-9/,~]*"
_JOB = re.compile(
    rf"(@[a-zA-Z]+|(?:{_NUMBERS}\s+){{2}}[*0-9~?L]\S*(?:\s+[-*\w/,~?#]+){{2}})\s+(\S.*)"
)
_PING = "curl -fsS -m 10 --retry 3 -o /dev/null "
_OUR_PING = re.compile(rf"; (?:\(s=\$\?; )?{re.escape(_PING)}\S+(/ping/\w+)/\$(?:\?|s; exit \$s\))")
# The requests that end a command, each with whole quotes and no brackets: "; curl … || curl …".
_REQUEST = (
    r"(?<![\s\\])\s*+(?:;|&&|\|\|)\s*+(?:/[\w/]*/)?(?:curl|wget)\s"
    r"""(?:'[^']*'|"[^"]*"|>&|&>|[^;&|'"(){}])++"""
)
_LAST_REQUEST = re.compile(f"{_REQUEST}$")
_HEALTHCHECKS_URL = re.compile(r"//hc-ping\.com/|/ping/[\w-]{22}")
# One for a success, one for a failure and one for the log.
_MOST_OLD_PINGS = 3
_ALWAYS_SUCCEEDS = re.compile(
    r"(?:\|&?\s*+(?:/[\w/]*/)?(?:logger|tee|mailx?|ts|systemd-cat)(?:\s(?:>&|[^;&|])*+)?"
    r"|(?:\|\||;)\s*+(?:true|:))$"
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
    def can_end_its_shell(self) -> bool:
        """Whether the command may `exit` or `exec`, so that a ping after it would never run."""
        return bool(re.search(r"(^|[;&|{])\s*(exit\b|exec\s+[^\s0-9<>])", self.command))

    @property
    def hides_failure(self) -> bool:
        """Whether the command ends in one that succeeds whatever became of the job."""
        job = self.command[: _start_of_old_pings(self.command)]
        return bool(_ALWAYS_SUCCEEDS.search(job))

    @property
    def line(self) -> str:
        return f"{self.times} {self.command}{self.rest}"

    def pinging(self, url: str) -> str:
        """Returns the line with a ping of the command's exit status added."""
        start = _start_of_old_pings(self.command)
        if old_pings := self.command[start:]:
            # After them, `$?` would be their status. So go first, and hand the job's on to them.
            ping = f"(s=$?; {_PING}{url}/$s; exit $s)"
            return f"{self.times} {self.command[:start]}; {ping}{old_pings}{self.rest}".lstrip()
        # A job in the background has no exit status until it is waited for.
        wait = " wait $!" if re.search(r"(?<!\\)&$", self.command) else ""
        return f"{self.times} {self.command}{wait}; {_PING}{url}/$?{self.rest}".lstrip()


def _start_of_old_pings(command: str) -> int:
    """Returns where the pings to Healthchecks that end a command begin, or else its length."""
    start = len(command)
    for _each in range(_MOST_OLD_PINGS):
        last = _LAST_REQUEST.search(command, 0, start)
        if not (last and _HEALTHCHECKS_URL.search(last[0])):
            break
        start = last.start()
    return start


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


def ping_path_in(line: str) -> str:
    """Returns the path of the ping that this site added to a crontab's line, or ""."""
    found = _OUR_PING.search(line)
    return found[1] if found else ""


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
