"""Makes a shell command notice a failure early in a pipe, as in `pg_dump | gzip`.

A shell keeps only the status of a pipe's last command. `set -o pipefail` would change what the line
goes on to do, and Debian 12's `sh` lacks it. So each earlier command that fails signals the line's
shell, which then sets `$failed`.
"""

import re

from recurring.jobs.shell_syntax import (
    BETWEEN_STEPS,
    COMPOUND,
    LOGGERS,
    PIPE,
    one_of,
    outline_of,
    unquoted,
)

# 141 is SIGPIPE: the reader had all that it wanted, as `head` does.
SETUP = "failed=; trap failed=1 USR1; noted() (s=$?; [ $s = 141 ] || kill -USR1 $$; exit $s); "
OR_NOTED = " || noted"
_OPENING = "{ :; "
_CLOSING = f"{OR_NOTED}; }}"

_BETWEEN_COMMANDS = re.compile(rf"(?P<pipe>{PIPE.pattern})|{BETWEEN_STEPS.pattern}|\Z")
# A search that finds nothing has not failed.
_CANNOT_FAIL_THE_JOB = one_of(f"[efpz]?grep|rg|echo|printf|yes|{LOGGERS}")
# Braces around one of these would change its meaning, or never reach `noted`.
_CANNOT_BE_WRAPPED = one_of("!|time|exec|exit|do|done|then|elif|else|fi|esac")
# A test has bars of its own, and a function's pipes are out of sight.
_TEST_OR_FUNCTION = re.compile(r"\[\[|\(\)")
_GROUP = re.compile(r"\s*+(?:\((?!\()|\{(?=\s))")
_DEEPEST = 5


class Unclear(Exception):
    """The command has a pipe whose commands cannot be told apart for certain."""


def watching_pipes(command: str, depth: int = 0) -> str:
    """Returns the command with `noted` after each part that is piped to another. Needs `SETUP`."""
    if not PIPE.search(unquoted(command)):
        return command
    outline = outline_of(command)
    if depth > _DEEPEST or COMPOUND.search(outline) or _TEST_OR_FUNCTION.search(unquoted(command)):
        raise Unclear
    watched = ""
    start = 0
    for between in _BETWEEN_COMMANDS.finditer(outline):
        if between[0] == "&":
            # It could outlive the shell, and then signal some other process.
            raise Unclear
        part = _watching_its_group(command[start : between.start()], depth)
        if between["pipe"]:
            part = _noting_its_failure(part)
        watched += part + between[0]
        start = between.end()
    return watched


def not_watching(command: str) -> str:
    """Returns the command as it was before it had `SETUP` and `noted`."""
    if not command.startswith(SETUP):
        return command
    for ours in (SETUP, _OPENING, _CLOSING, OR_NOTED):
        command = command.replace(ours, "")
    return command


def _noting_its_failure(part: str) -> str:
    if _CANNOT_FAIL_THE_JOB.match(part):
        return part
    if _CANNOT_BE_WRAPPED.match(part) or not part.strip():
        raise Unclear
    start = len(part) - len(part.lstrip())
    end = len(part.rstrip())
    return part[:start] + _OPENING + part[start:end] + _CLOSING + part[end:]


def _watching_its_group(part: str, depth: int) -> str:
    """Watches the pipes inside the brackets or braces that a part begins with, if it does."""
    opening = _GROUP.match(part)
    if opening is None:
        return part
    open_brackets = 0
    for index, character in enumerate(unquoted(part)):
        open_brackets += (character in "({") - (character in ")}")
        if index >= opening.end() and not open_brackets:
            inside = watching_pipes(part[opening.end() : index], depth + 1)
            return opening[0] + inside + part[index:]
    raise Unclear
