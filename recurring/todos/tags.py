"""Tags on to-dos and tasks.

Tags are stored one per line, in the order and case in which they were given. Tags that differ only
in case are the same tag. A tag can contain spaces and commas, as tags from phones do.
"""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa
from marshmallow import fields

from recurring.i18n import ngettext
from recurring.invalid import Invalid, clean_text
from recurring.schedule.quick_add.names import QUOTES
from recurring.storage.db import on_sqlite
from recurring.todos.declaring.kinds import Kind, StoredList

MOST_TAGS = 20
LONGEST_TAG = 60
_CONTROL = re.compile("[\x01-\x1f\x7f\ufffe\uffff]")
_TYPED_TAG = re.compile(
    rf"""
    [\s,]*+(?:
        \+?"(?P<straight>(?:[^"]|"")*+)"(?=\s*(?:,|$)|\s+\+)
        | \+?[{QUOTES}](?P<curly>[^{QUOTES}]*)[{QUOTES}](?=\s*(?:,|$)|\s+\+)
        | \+(?P<marked>[^\s,](?:(?!\s\+)[^,\r\n])*)
        | (?P<bare>[^,\r\n]*)
    )
    """,
    re.VERBOSE,
)


def _too_many() -> str:
    return ngettext(
        "It can have {count} tag at most.", "It can have {count} tags at most.", MOST_TAGS
    )


def tags_in(stored: str) -> list[str]:
    return stored.splitlines()


def clean_tags(names: Iterable[str]) -> str:
    """Returns the tags as they are stored, or refuses them."""
    tags = _distinct(names)
    if len(tags) > MOST_TAGS:
        raise Invalid("tags", _too_many())
    return "\n".join(clean_text("tags", tag, LONGEST_TAG) for tag in tags)


def within_limits(names: Iterable[str]) -> tuple[list[str], list[str]]:
    """Splits another app's tags into those that fit our limits and those that do not."""
    fitting: list[str] = []
    rest: list[str] = []
    for tag in _distinct(names):
        if len(fitting) < MOST_TAGS and len(tag) <= LONGEST_TAG:
            fitting.append(tag)
        else:
            rest.append(tag)
    return fitting, rest


def _distinct(names: Iterable[str]) -> list[str]:
    """Returns the names normalised, without blanks or duplicates."""
    by_key: dict[str, str] = {}
    for name in names:
        tag = _tidied(name)
        if tag:
            by_key.setdefault(tag.lower(), tag)
    return list(by_key.values())


def _tidied(name: str) -> str:
    words = _CONTROL.sub(" ", name).split()
    return unicodedata.normalize("NFC", " ".join(words))


def tags_as_text(stored: str) -> str:
    """Returns the tags separated by commas, quoting any that would otherwise be misread."""
    return ", ".join(map(_quoted_if_needed, tags_in(stored)))


def _quoted_if_needed(tag: str) -> str:
    if "," in tag or tag.startswith((*QUOTES, "+")):
        return '"{}"'.format(tag.replace('"', '""'))
    return tag


def tags_from_text(text: str) -> list[str]:
    """Reads what `tags_as_text` writes, and tags that are typed as in quick add."""
    names = []
    for straight, curly, marked, bare in _TYPED_TAG.findall(text):
        names.append(straight.replace('""', '"') or curly or marked or bare)
    return _distinct(names)


def has_tag(column: sa.SQLColumnExpression[str], name: str) -> sa.ColumnElement[bool]:
    tag = _tidied(clean_text("tag", name))
    lines = sa.literal("\n") + column + "\n"
    return lines.icontains(f"\n{tag}\n", autoescape=True)


def first_tag(column: sa.SQLColumnExpression[str]) -> sa.ColumnElement[str]:
    """Returns the first tag in lower case, or null if there is none."""
    position_of = sa.func.instr if on_sqlite() else sa.func.strpos
    length = position_of(column + "\n", "\n", type_=sa.Integer) - 1
    return sa.func.nullif(sa.func.lower(sa.func.substr(column, 1, length)), "")


def _json(**options: Any) -> StoredList:
    return StoredList(fields.String(), tags_in, too_many=_too_many, **options)


TAGS = Kind(_json, "", tags_from_text, tags_as_text, as_given=tags_in)
