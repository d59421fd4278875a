"""Adds a ping to a shell command, where it gets the job's own exit status, and takes it out again.

| The command | With its ping |
|---|---|
| `job` | `job; PING` |
| `job || true` | `job; (PING, keeping the status) || true` |
| `job | logger` | `(:; job; (PING, keeping the status)) | logger` |
| `exec job` | `(:; exec job); PING` |
| `job | gzip` | `SETUP; (trap noted EXIT; job) | gzip; PING` (see `shell_pipes.py`) |

The `:` does nothing. It marks the brackets as ours.
"""

import re
from contextlib import suppress

from recurring.jobs.shell_pipes import (
    SETUP,
    Unclear,
    has_a_quoted_pipe,
    not_watching,
    noted_before,
    watching_pipes,
)
from recurring.jobs.shell_syntax import (
    BETWEEN_STEPS,
    COMPOUND,
    LOGGERS,
    PIPE,
    one_of,
    outline_of,
    unquoted,
)

_PING = "curl -fsS -m 10 --retry 3 -o /dev/null "
_OUR_STATUS = r"(?:\$\{failed:-)?\$(?:\?\}?|s\}?; exit \$s\))"
_OUR_PING = rf"(?:\(s=\$\?; )?{re.escape(_PING)}\S+(?P<path>/ping/\w+)/{_OUR_STATUS}"
_OUR_BRACKETS = re.compile(rf"\(:; (?:(?P<piped>.*?); {_OUR_PING}\)|(?P<whole>.*)\)(?=; {_PING}))")
_AFTER_A_COMMAND = re.compile(rf"(?:;| \|\|) {_OUR_PING}")

_ENDS_ITS_SHELL = re.compile(
    r"(?:^|[;&|{)]|\b(?:then|else|do)\s)\s*+"
    r"(?:exit\b|exec\s+[^\s0-9<>]|set\s+-(?:[a-z]*e|o\s+errexit))",
)
_PASSES_OUTPUT_ON = one_of(LOGGERS)
_IS_NO_WORK = one_of(f"true|:|exit|echo|printf|date|{LOGGERS}")
_IS_A_REQUEST = one_of("curl|wget")
_HEALTHCHECKS_URL = re.compile(r"//hc-ping\.com/|/ping/[\w-]{22}")


def with_ping(command: str, url: str) -> str:
    """Returns a command that does what this one does, and sends the job's exit status to `url`."""
    job, ending = _job_and_ending(command)
    # A job in the background has no exit status until it is waited for.
    if re.search(r"(?<!\\)&$", job):
        job += " wait $!"
    can_end_its_shell = _can_end_its_shell(job)
    watched = job
    with suppress(Unclear):
        watched = _watched(job)
    if can_end_its_shell and ending:
        # The ping must come after the ending, which hides the job's status.
        watched += noted_before(ending)
    setup, status = ("", "%s") if watched == job else (SETUP, "${failed:-%s}")
    ping = f"{_PING}{url}/{status % '$?'}"
    # Whatever comes after this one still gets the job's status.
    ping_between = f"(s=$?; {_PING}{url}/{status % '$s'}; exit $s)"

    if can_end_its_shell:
        return f"{setup}(:; {watched}{ending}); {ping}"
    if not setup and (logged := _logged_part(job)):
        before = job[: logged.start]
        job = f"{before}(:; {job[logged]}; {ping_between}){job[logged.stop :]}"
        if before.rstrip().endswith("&&"):
            # If an earlier step fails, the brackets are never reached.
            job += f" || {ping_between}"
        return job + ending
    if ending:
        return f"{setup}{watched}; {ping_between}{ending}"
    return f"{setup}{watched}; {ping}"


def without_ping(command: str) -> str:
    """Returns the command as it was before `with_ping`."""
    if not ping_path_in(command):
        return command
    command = not_watching(command)
    command = _OUR_BRACKETS.sub(lambda found: found["piped"] or found["whole"] or "", command, 1)
    return _AFTER_A_COMMAND.sub("", command)


def ping_path_in(line: str) -> str:
    """Returns the path of the ping that this site added to a crontab's line, or ""."""
    found = _AFTER_A_COMMAND.search(line)
    return found["path"] if found else ""


def may_hide_failure(command: str) -> bool:
    """Returns whether the job can fail although the ping that `with_ping` adds reports success."""
    try:
        _watched(_job_and_ending(command)[0])
    except Unclear:
        return True
    return has_a_quoted_pipe(command)


def _watched(job: str) -> str:
    """Returns the job with its pipes watched, unless the ping can go ahead of them all."""
    logged = None if _can_end_its_shell(job) else _logged_part(job)
    if logged and not PIPE.search(unquoted(job[: logged.stop])):
        return job
    return watching_pipes(job)


def _job_and_ending(command: str) -> tuple[str, str]:
    """Splits off the last steps, if they only report on the job or ignore its status."""
    end = len(command)
    for between in reversed(list(BETWEEN_STEPS.finditer(outline_of(command)))):
        step = command[between.end() : end]
        is_old_ping = _IS_A_REQUEST.match(step) and _HEALTHCHECKS_URL.search(step)
        # A ping ahead of this step would replace the statuses that it reads.
        if "PIPESTATUS" in step or between[0] == "&" or not (is_old_ping or _is_no_work(step)):
            break
        end = between.start()
    job = command[:end].rstrip()
    return job, command[len(job) :]


def _is_no_work(step: str) -> bool:
    first, *piped_to = PIPE.split(outline_of(step))
    return bool(_IS_NO_WORK.match(first)) and all(map(_PASSES_OUTPUT_ON.match, piped_to))


def _logged_part(job: str) -> slice | None:
    """Returns the part of the job's last step whose output is only piped to a log or to mail.

    Returns None if there is none, or if the job can succeed without reaching that step.
    """
    outline = outline_of(job)
    betweens = list(BETWEEN_STEPS.finditer(outline))
    if COMPOUND.search(outline) or (betweens and betweens[-1][0] == "||"):
        return None
    start = betweens[-1].end() if betweens else 0
    end = len(job)
    for pipe in reversed(list(PIPE.finditer(outline, start))):
        if not _PASSES_OUTPUT_ON.match(outline, pipe.end()):
            break
        end = pipe.start()
    part = job[start:end]
    if end == len(job) or not part.strip():
        return None
    return slice(end - len(part.lstrip()), start + len(part.rstrip()))


def _can_end_its_shell(job: str) -> bool:
    return bool(_ENDS_ITS_SHELL.search(unquoted(job)))
