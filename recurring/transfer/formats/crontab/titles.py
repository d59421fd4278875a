"""What of a crontab can be shown as a title: nothing that may hold a password."""

import re

# Of a shell's words, only those whose end is sure. Any other is not taken for a program.
_PIECE = r"""'[^']*'|"[^"(`\\]*"|`[^`]*`|\$\(\([^()]*\)\)|\$\([^()'"]*\)|\\.|[^\s'"`({;&|]"""
_SETTING_UP = re.compile(
    rf"(?:\w+=(?:{_PIECE})*+[\s;]+|root\s+|"
    rf"(?:cd|export|sleep|source|umask|\.)\s(?:{_PIECE}|\s)*+(?:&&|;)\s*)*+"
)
_PROGRAM = re.compile(r"[\w./~$][\w./~$+-]*+(?![^\s;&|<>])")
_WRAPPERS = r"(?:ba)?sh|env|flock|(?:io)?nice|node|perl|php|python|ruby|sudo|timeout"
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
    """Its program, and the script that it runs: a title goes into alerts and exports."""
    command = _SETTING_UP.sub("", command, count=1)
    program = _PROGRAM.match(command)
    is_own = program and re.fullmatch(rf".*/(?!(?:{_WRAPPERS})[\d.]*$)[^/]*", program[0])
    script = None if is_own else _SCRIPT.search(command, program.end() if program else 0)
    title, end = "", 0
    for part in filter(None, (program, script)):
        title += (" … " if command[end : part.start()].strip() else " ") + part[0].replace('"', "")
        end = part.end()
    return title.strip(" …") + (" …" if command[end:] else "") if title else "Cron job"
