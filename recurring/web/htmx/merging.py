"""A save writes only the fields that the person changed.

A form carries a digest of each value as it was drawn. If someone else has changed the same field
meanwhile, the form comes back with both values to choose from.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from flask import request

from recurring.invalid import Invalid

Values = Mapping[str, str]


class Conflict(NamedTuple):
    """A field that the person and someone else have both changed."""

    name: str
    label: str
    mine: str
    theirs: str
    keeps_mine: str
    """The choice of `mine`. It holds the digest of `theirs`, so that a third value asks again."""
    choice: str | None


class Merge:
    """Compares what was typed with what the form was drawn with, and with what is saved now."""

    def __init__(
        self,
        saved: Values,
        typed: Values | None,
        labels: Values,
        show: Callable[[str, str], str] = lambda _, value: value,
    ) -> None:
        """`typed` is None while the form is only being drawn. `show` puts a value into words."""
        now = {name: _digest(value) for name, value in saved.items()}
        was = now if typed is None else now | _as_drawn()
        self.was = json.dumps({name: was[name] for name in now}, separators=(",", ":"))
        self.changed: set[str] = set()
        self.conflicts: list[Conflict] = []
        for name, value in (typed or {}).items():
            mine = _digest(value)
            if mine == was.get(name):
                continue
            choice = request.form.get(f"choose.{name}")
            is_in_conflict = name in now and now[name] not in (was[name], mine)
            if is_in_conflict:
                keeps_mine = f"mine {now[name]}"
                conflict = Conflict(
                    name=name,
                    label=labels[name],
                    mine=show(name, value),
                    theirs=show(name, saved[name]),
                    keeps_mine=keeps_mine,
                    choice=choice if choice in ("theirs", keeps_mine) else None,
                )
                self.conflicts.append(conflict)
            if choice != "theirs":
                self.changed.add(name)

    def changes(self) -> set[str]:
        """Returns the names of the fields to save, or refuses while a conflict is unanswered."""
        if any(each.choice is None for each in self.conflicts):
            raise Invalid("conflicts", "This was changed elsewhere meanwhile. Choose what to keep.")
        return self.changed


def _as_drawn() -> dict[str, str]:
    """Returns the digests that the form carried, or none if they cannot be read."""
    with suppress(ValueError, AttributeError, RecursionError):
        return {name: str(each) for name, each in json.loads(request.form.get("was", "")).items()}
    return {}


def _digest(value: str) -> str:
    # A browser sends every kind of line break as CR LF.
    plain = value.replace("\r\n", "\n").replace("\r", "\n")
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:10]
