"""Making a title from a cron job, with nothing in it that may be a password."""

import re

# Of a shell's words, only those whose end is sure. Any other is not taken for a program.
_PIECE = r"""'[^']*'|"[^"(`\\]*"|`[^`]*`|\$\(\([^()]*\)\)|\$\([^()'"]*\)|\\.|[^\s'"`({;&|]"""
_SETTING_UP = re.compile(
    rf"(?:\w+=(?:{_PIECE})*+[\s;]+|root\s+|"
    rf"(?:cd|export|sleep|source|umask|\.)\s(?:{_PIECE}|\s)*+(?:&&|;)\s*)*+"
)
_PROGRAM = re.compile(r"[\w./~$][\w./~$+-]*+(?![^\s;&|<>])")
_WRAPPERS = r"(?:ba)?sh|env|flock|(?:io)?nice|node|perl|php|python|ruby|sudo|timeout"
# A program that is given by its path, and does not merely run another.
_OWN_PROGRAM = re.compile(rf".*/(?!(?:{_WRAPPERS})[\d.]*$)[^/]*")
# The one kind of argument that can be told from a password: no option, and no address.
_SCRIPT = re.compile(
    r"""(?<![^\s"'(;&|])(?!-|\w[\w-]*\.[\w.-]+/)"""
    r"""(?:[\w./~${}"-]{1,200}\.(?:sh|py|php|pl|rb|js)|"""
    rf"""(?:\.|[\w./~${{}}-]*/s?bin)/(?!(?:{_WRAPPERS})[\d.]*\s)[\w.-]++)(?![^\s"');&|<>])"""
)
# A sentence begins with a capital, and can name a path or an option as a command does.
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
