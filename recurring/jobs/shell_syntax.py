"""Finds the steps and pipes of a shell command. It knows too little of the shell to run one."""

import re

_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*+"|`[^`]*`""")
# An & beside < or > is part of a redirection, and |& is a pipe.
BETWEEN_STEPS = re.compile(r"&&|\|\||;|(?<![<>|])&(?!>)")
PIPE = re.compile(r"(?<![|>])\|(?!\|)&?")
COMPOUND = re.compile(r"(?:^|[;&|])\s*+(?:if|for|while|until|case)\s")
LOGGERS = "logger|tee|mailx?|sendmail|ts|systemd-cat"


def one_of(programs: str) -> re.Pattern[str]:
    """Returns a pattern for the start of a command that runs one of these programs."""
    return re.compile(rf"\s*+(?:/[\w/]*/)?(?:{programs})(?![^\s|<>])")


def unquoted(command: str) -> str:
    """Returns the command with "_" for each character that is quoted or escaped."""
    return _QUOTED.sub(lambda found: "_" * len(found[0]), command)


def outline_of(command: str) -> str:
    """Like `unquoted`, but it also blanks out what is in brackets or braces."""
    characters = []
    depth = 0
    for character in unquoted(command):
        depth += character in "({"
        characters.append("_" if depth else character)
        depth -= character in ")}"
    return "".join(characters)
