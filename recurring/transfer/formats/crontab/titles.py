"""Making a title from a cron job's command, leaving out anything that could be a password."""

import re

# One piece of a shell word: a quoted string, a substitution, an escape or a plain character. Only
# forms with an unambiguous end match, so that part of a value is never mistaken for the program.
_PIECE = r"""'[^']*'|"[^"(`\\]*"|`[^`]*`|\$\(\([^()]*\)\)|\$\([^()'"]*\)|\\.|[^\s'"`({;&|]"""
_SETTING_UP = re.compile(
    rf"(?:\w+=(?:{_PIECE})*+[\s;]+|root\s+|sudo\s+(?!-)|"
    rf"(?:cd|export|sleep|source|umask|\.)\s(?:{_PIECE}|\s)*+(?:&&|;)\s*)*+"
)
_PROGRAM = re.compile(r"[\w./~$][\w./~$+-]*+(?![^\s;&|<>])")
_WRAPPERS = r"(?:ba)?sh|env|flock|(?:io)?nice|node|perl|php|python|ruby|sudo|timeout"
# A program given by path, other than a wrapper or interpreter such as /usr/bin/env.
_OWN_PROGRAM = re.compile(rf".*/(?!(?:{_WRAPPERS})[\d.]*$)[^/]*")
# A script's path, which is the only kind of argument known not to be a password. Options and web
# addresses do not match.
_SCRIPT = re.compile(
    r"""(?<![^\s"'(;&|])(?!-|\w[\w-]*\.[\w.-]+/)"""
    r"""(?:[\w./~${}"-]{1,200}\.(?:sh|py|php|pl|rb|js)|"""
    rf"""(?:\.|[\w./~${{}}-]*/s?bin)/(?!(?:{_WRAPPERS})[\d.]*\s)[\w.-]++)(?![^\s"');&|<>])"""
)
# Matches comments that may be commented-out commands or hold secrets. A comment that starts with a
# capitalised word is taken as prose, so it may mention paths and options.
LIKE_A_COMMAND = re.compile(
    r"^(?![A-Z][a-z]*[\s:,]).*?(?:\w=\S|(?:^|\s)[~.]*/\w|\s--?[a-zA-Z]|://|&&|\s[|>])"
    r"|\* +\*|://\S{1,200}@|(?i:pass(?:word|phrase)?|secret|token) ?[:=]"
)


def without_arguments(command: str) -> str:
    """Returns a command's program and the script that it runs, with "…" for all else.

    The arguments can hold a password, and a title goes into alerts and exports.
    """
    command = _SETTING_UP.sub("", command, count=1)
    program = _PROGRAM.match(command)
    if program is None:
        script = _SCRIPT.search(command)
    elif _OWN_PROGRAM.fullmatch(program[0]):
        script = None
    else:
        script = _SCRIPT.search(command, program.end())

    title = ""
    end = 0
    for part in filter(None, (program, script)):
        if command[end : part.start()].strip():
            title += " …"
        title += " " + part[0].replace('"', "")
        end = part.end()
    if not title:
        return "Cron job"
    title = title.strip(" …")
    if command[end:]:
        title += " …"
    return title
