"""Adds a ping to a shell command, where it gets the job's own exit status, and takes it out again.

| The command | With its ping |
|---|---|
| `job` | `job; PING` |
| `job || true` | `job; (PING, keeping the status) || true` |
| `job | logger` | `(:; job; (PING, keeping the status)) | logger` |
| `exec job` | `(:; exec job); PING` |

The `:` does nothing. It marks the brackets as ours.
"""

import re

_PING = "curl -fsS -m 10 --retry 3 -o /dev/null "
_OUR_PING = rf"(?:\(s=\$\?; )?{re.escape(_PING)}\S+(?P<path>/ping/\w+)/\$(?:\?|s; exit \$s\))"
_OUR_BRACKETS = re.compile(rf"\(:; (?:(?P<piped>.*?); {_OUR_PING}\)|(?P<whole>.*)\)(?=; {_PING}))")
_AFTER_A_COMMAND = re.compile(rf"(?:;| \|\|) {_OUR_PING}")

_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*+"|`[^`]*`""")
# An & beside < or > is part of a redirection, and |& is a pipe.
_BETWEEN_STEPS = re.compile(r"&&|\|\||;|(?<![<>|])&(?!>)")
_PIPE = re.compile(r"(?<![|>])\|(?!\|)&?")
_COMPOUND = re.compile(r"(?:^|[;&|])\s*+(?:if|for|while|until|case)\s")
_ENDS_ITS_SHELL = re.compile(
    r"(?:^|[;&|{)]|\b(?:then|else|do)\s)\s*+(?:exit\b|exec\s+[^\s0-9<>])",
)


def _one_of(programs: str) -> re.Pattern[str]:
    return re.compile(rf"\s*+(?:/[\w/]*/)?(?:{programs})(?![^\s|<>])")


_LOGGERS = "logger|tee|mailx?|sendmail|ts|systemd-cat"
_PASSES_OUTPUT_ON = _one_of(_LOGGERS)
_IS_NO_WORK = _one_of(f"true|:|exit|echo|printf|date|{_LOGGERS}")
_IS_A_REQUEST = _one_of("curl|wget")
_HEALTHCHECKS_URL = re.compile(r"//hc-ping\.com/|/ping/[\w-]{22}")


def with_ping(command: str, url: str) -> str:
    """Returns a command that does what this one does, and sends the job's exit status to `url`."""
    ping = f"{_PING}{url}/$?"
    # Whatever comes after this one still gets the job's status.
    ping_between = f"(s=$?; {_PING}{url}/$s; exit $s)"
    job, ending = _job_and_ending(command)
    # A job in the background has no exit status until it is waited for.
    if re.search(r"(?<!\\)&$", job):
        job += " wait $!"
    if _can_end_its_shell(job):
        return f"(:; {job}{ending}); {ping}"
    if logged := _logged_part(job):
        before = job[: logged.start]
        job = f"{before}(:; {job[logged]}; {ping_between}){job[logged.stop :]}"
        if before.rstrip().endswith("&&"):
            # If an earlier step fails, the brackets are never reached.
            job += f" || {ping_between}"
        return job + ending
    if ending:
        return f"{job}; {ping_between}{ending}"
    return f"{job}; {ping}"


def without_ping(command: str) -> str:
    """Returns the command as it was before `with_ping`."""
    if not ping_path_in(command):
        return command
    command = _OUR_BRACKETS.sub(lambda found: found["piped"] or found["whole"] or "", command, 1)
    return _AFTER_A_COMMAND.sub("", command)


def ping_path_in(line: str) -> str:
    """Returns the path of the ping that this site added to a crontab's line, or ""."""
    found = _AFTER_A_COMMAND.search(line)
    return found["path"] if found else ""


def may_hide_failure(command: str) -> bool:
    """Returns whether the job can fail although the ping that `with_ping` adds reports success."""
    job, ending = _job_and_ending(command)
    if _can_end_its_shell(job):
        if ending:
            return True
    elif logged := _logged_part(job):
        job = job[logged]
    # A shell keeps only the status of a pipe's last command.
    return bool(_PIPE.search(_unquoted(job)))


def _job_and_ending(command: str) -> tuple[str, str]:
    """Splits off the last steps, if they only report on the job or ignore its status."""
    end = len(command)
    for between in reversed(list(_BETWEEN_STEPS.finditer(_outline(command)))):
        step = command[between.end() : end]
        is_old_ping = _IS_A_REQUEST.match(step) and _HEALTHCHECKS_URL.search(step)
        if between[0] == "&" or not (is_old_ping or _is_no_work(step)):
            break
        end = between.start()
    job = command[:end].rstrip()
    return job, command[len(job) :]


def _is_no_work(step: str) -> bool:
    first, *piped_to = _PIPE.split(_outline(step))
    return bool(_IS_NO_WORK.match(first)) and all(map(_PASSES_OUTPUT_ON.match, piped_to))


def _logged_part(job: str) -> slice | None:
    """Returns the part of the job's last step whose output is only piped to a log or to mail.

    Returns None if there is none, or if the job can succeed without reaching that step.
    """
    outline = _outline(job)
    betweens = list(_BETWEEN_STEPS.finditer(outline))
    if _COMPOUND.search(outline) or (betweens and betweens[-1][0] == "||"):
        return None
    start = betweens[-1].end() if betweens else 0
    end = len(job)
    for pipe in reversed(list(_PIPE.finditer(outline, start))):
        if not _PASSES_OUTPUT_ON.match(outline, pipe.end()):
            break
        end = pipe.start()
    part = job[start:end]
    if end == len(job) or not part.strip():
        return None
    return slice(end - len(part.lstrip()), start + len(part.rstrip()))


def _can_end_its_shell(job: str) -> bool:
    return bool(_ENDS_ITS_SHELL.search(_unquoted(job)))


def _unquoted(command: str) -> str:
    """Returns the command with "_" for each character that is quoted or escaped."""
    return _QUOTED.sub(lambda found: "_" * len(found[0]), command)


def _outline(command: str) -> str:
    """Like `_unquoted`, but it also blanks out what is in brackets or braces."""
    characters = []
    depth = 0
    for character in _unquoted(command):
        depth += character in "({"
        characters.append("_" if depth else character)
        depth -= character in ")}"
    return "".join(characters)
