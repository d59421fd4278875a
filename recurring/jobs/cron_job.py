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


class Job(NamedTuple):
    times: str
    command: str
    rest: str = ""
    """What follows the command: its input after a %, or a comment."""

    @property
    def remark(self) -> str:
        """With no space after its #, it may be an argument that was meant to be quoted."""
        return self.rest.strip("# \t") if re.match(r"\s*#+\s", self.rest) else ""

    @property
    def can_end_its_shell(self) -> bool:
        return bool(re.search(r"(^|[;&|{])\s*(exit\b|exec\s+[^\s0-9<>])", self.command))

    @property
    def line(self) -> str:
        return f"{self.times} {self.command}{self.rest}"

    def pinging(self, url: str) -> str:
        # A job in the background has no exit status until it is waited for.
        wait = " wait $!" if re.search(r"(?<!\\)&$", self.command) else ""
        return f"{self.times} {self.command}{wait}; {_PING}{url}/$?{self.rest}".lstrip()


def job_in(line: str) -> Job | None:
    """Less any ping that it was given here."""
    if not (found := _JOB.fullmatch(line)):
        return None
    command = whole = _OUR_PING.sub("", found[2])
    for ending in (_TO_INPUT, _TO_REMARK):
        command = kept[0].rstrip() if (kept := ending.match(command)) else command
    rest = whole[len(command) :]
    if command.endswith(";") and not command.endswith("\\;"):
        command = command[:-1].rstrip()
    return Job(" ".join(found[1].split()), command, rest) if command else None


def crontab_lines(task: Task, ping_url: str) -> list[str]:
    """With no times, if cron cannot say its schedule."""
    job = job_in(task.action.get("line", "")) or Job("", "your-command")
    times = task.cron_lines or [""]
    with suppress(ScheduleError):
        if job.times and list(stored(job.times).cron) == task.cron_lines:
            times = [job.times]
    return [job._replace(times=each).pinging(ping_url) for each in times]
