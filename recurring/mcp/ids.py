"""The ids that an assistant is given and sends back.

Each says what it is the id of, so that a task's is never taken for a to-do's.

| Id | Of |
|---|---|
| `todo:12` | A to-do |
| `task:5` | A task |
| `task:5@1772478000` | An occurrence that is only forecast. It still works once that has arrived. |
"""

import re
from datetime import UTC, datetime
from typing import NamedTuple

from recurring.i18n import _
from recurring.invalid import YEARS, Invalid
from recurring.mcp.protocol import quoted

_ID = re.compile(r"(todo|task):([0-9]{1,18})(?:@([0-9]{1,10}))?")


class Id(NamedTuple):
    kind: str
    number: int
    at: datetime | None = None

    def __str__(self) -> str:
        if self.at is None:
            return f"{self.kind}:{self.number}"
        return f"{self.kind}:{self.number}@{int(self.at.timestamp())}"


def id_in(text: str) -> Id | None:
    """Returns the id that the text is, or None if it is no id."""
    found = _ID.fullmatch(text.strip())
    if found is None:
        return None
    kind, number, stamp = found.groups()
    if stamp is None:
        return Id(kind, int(number))
    at = datetime.fromtimestamp(int(stamp), UTC)
    if kind != "task" or at.year not in YEARS:
        return None
    return Id(kind, int(number), at)


def clean_id(field: str, text: str) -> Id:
    id = id_in(text)
    if id is None:
        message = _(
            "“{text}” is not an id. Send one just as today, upcoming or search gave it.",
            text=quoted(text),
        )
        raise Invalid(field, message)
    return id


def todo_id(number: int) -> str:
    return str(Id("todo", number))


def task_id(number: int, at: datetime | None = None) -> str:
    return str(Id("task", number, at))
