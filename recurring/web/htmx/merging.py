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
    name: str
    label: str
    mine: str
    theirs: str
    keeps_mine: str
    """The choice of `mine`. It holds the digest of `theirs`, so that a third value asks again."""
    choice: str | None


class Merge:
    def __init__(
        self,
        saved: Values,
        typed: Values | None,
        labels: Values,
        show: Callable[[str, str], str] = lambda _, value: value,
    ) -> None:
        """`typed` is None while the form is only being drawn."""
        now = {name: _digest(value) for name, value in saved.items()}
        was = now | ({} if typed is None else _as_drawn())
        self.was = json.dumps({name: was[name] for name in now}, separators=(",", ":"))
        self.changed, self.conflicts = set[str](), list[Conflict]()
        for name, value in (typed or {}).items():
            mine, keeps_mine = _digest(value), f"mine {now.get(name)}"
            if mine == was.get(name):
                continue
            choice = request.form.get(f"choose.{name}")
            if name in now and now[name] not in (was[name], mine):
                choice = choice if choice in ("theirs", keeps_mine) else None
                shown = show(name, value), show(name, saved[name])
                self.conflicts.append(Conflict(name, labels[name], *shown, keeps_mine, choice))
            if choice != "theirs":
                self.changed.add(name)

    def changes(self) -> set[str]:
        if any(each.choice is None for each in self.conflicts):
            raise Invalid("conflicts", "This was changed elsewhere meanwhile. Choose what to keep.")
        return self.changed


def _as_drawn() -> dict[str, str]:
    with suppress(ValueError, AttributeError, RecursionError):
        return {name: str(each) for name, each in json.loads(request.form.get("was", "")).items()}
    return {}


def _digest(value: str) -> str:
    # A browser sends every kind of line break as CR LF.
    plain = value.replace("\r\n", "\n").replace("\r", "\n")
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:10]
