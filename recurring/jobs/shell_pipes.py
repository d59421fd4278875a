"""Makes a shell command notice a failure early in a pipe, as in `pg_dump | gzip`.

A shell keeps only the status of a pipe's last command. `set -o pipefail` would change what the line
goes on to do, and Debian 12's `sh` lacks it. So each earlier command that fails signals the line's
shell, which then sets `$failed`.
"""

import re

from recurring.jobs.shell_syntax import (
    BETWEEN_STEPS,
    COMPOUND,
    PIPE,
    one_of,
    outline_of,
    unquoted,
)

# 141 is SIGPIPE: the reader had all that it wanted, as `head` does.
SETUP = (
    "failed=; trap failed=1 USR1; "
    "noted() (s=$?; [ $s = 0 ] || [ $s = 141 ] || kill -USR1 $$; exit $s); "
)
# A trap, because `|| noted` would turn off `set -e` inside the command.
_OPENING = "(trap noted EXIT; "
_OR_NOTED = " || noted"
# The `&& :` keeps its status from setting off `set -e`.
_THEN_NOTED = "; noted && :"

_BETWEEN_COMMANDS = re.compile(rf"(?P<pipe>{PIPE.pattern})|{BETWEEN_STEPS.pattern}|\Z")
# These also end with 1 if all is well: nothing was found, or two files differ.
_HAS_NO_PLAIN_STATUS = re.compile(r"(?<![^\s(/])(?:\w*grep|rg|\w*diff)\s")
_IS_NO_WORK = one_of("echo|printf|yes")
# Brackets around one of these would change its meaning, or it would never reach `noted`.
_CANNOT_BE_WRAPPED = one_of("!|time|exec|exit|do|done|then|elif|else|fi|esac")
# A test has bars of its own, and a function's pipes are out of sight. To `sh`, &> is an &.
_UNSURE = re.compile(r"\[\[|\(\)|&>")
_PIPE_FOR_ANOTHER_SHELL = re.compile(
    r"""(?<![\w.-])(?:(?:ba|da|z|s)?sh|flock|su)\s[^;&|'"]{0,200}+"""
    r"""(?:'[^'|]*+|"[^"|]*+)\|(?!\|)"""
)
_GROUP = re.compile(r"\s*+(?:\((?!\()|\{(?=\s))")
_DEEPEST = 5


class Unclear(Exception):
    """The command has a pipe whose commands cannot be told apart for certain."""


def watching_pipes(command: str, depth: int = 0) -> str:
    """Returns the command with `noted` after each part that is piped to another. Needs `SETUP`."""
    if not PIPE.search(unquoted(command)):
        return command
    outline = outline_of(command)
    if depth > _DEEPEST or COMPOUND.search(outline) or _UNSURE.search(unquoted(command)):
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


def noted_before(ending: str) -> str:
    """Returns what goes between a job and an ending that hides its status. Needs `SETUP`."""
    return _THEN_NOTED if ending.lstrip().startswith(";") else _OR_NOTED


def has_a_quoted_pipe(command: str) -> bool:
    """Says whether the command hands a pipe to another shell, as in `sh -c 'a | b'`."""
    return "pipefail" not in command and bool(_PIPE_FOR_ANOTHER_SHELL.search(command))


def not_watching(command: str) -> str:
    """Returns the command as it was before it had `SETUP` and `noted`."""
    if not command.startswith(SETUP):
        return command
    for ours in (SETUP, _OR_NOTED, _THEN_NOTED):
        command = command.replace(ours, "")
    while (start := command.find(_OPENING)) >= 0:
        before, rest = command[:start], command[start:]
        end = _end_of_group(rest) or len(rest)
        command = before + rest[len(_OPENING) : end] + rest[end + 1 :]
    return command


def _noting_its_failure(part: str) -> str:
    if _IS_NO_WORK.match(part) or _HAS_NO_PLAIN_STATUS.search(unquoted(part)):
        return part
    if _CANNOT_BE_WRAPPED.match(part) or not part.strip():
        raise Unclear
    start = len(part) - len(part.lstrip())
    end = len(part.rstrip())
    return f"{part[:start]}{_OPENING}{part[start:end]}){part[end:]}"


def _watching_its_group(part: str, depth: int) -> str:
    """Watches the pipes inside the brackets or braces that a part begins with, if it does."""
    opening = _GROUP.match(part)
    if opening is None:
        return part
    end = _end_of_group(part)
    if end is None:
        raise Unclear
    return opening[0] + watching_pipes(part[opening.end() : end], depth + 1) + part[end:]


def _end_of_group(command: str) -> int | None:
    """Returns the index of the bracket or brace that closes the first one, if any does."""
    depth = 0
    for index, character in enumerate(unquoted(command)):
        depth += (character in "({") - (character in ")}")
        if character in ")}" and not depth:
            return index
    return None
