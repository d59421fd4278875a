"""Three-way merge for forms, so that a save writes only the fields that the user changed.

A form's hidden `was` field holds a hash of each value as it was when the form was rendered. If the
user and someone else have both changed a field since then, the form is shown again with both values
to choose from.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from flask import request

from recurring.i18n import _
from recurring.invalid import Invalid

Values = Mapping[str, str]


class Conflict(NamedTuple):
    """A field that the person and someone else have both changed."""

    name: str
    label: str
    mine: str
    theirs: str
    keeps_mine: str
    """The form value that selects `mine`.

    It includes the hash of `theirs`, so the user is asked again if the saved value changes again.
    """
    choice: str | None


class Merge:
    """Compares the submitted values with those first rendered and those saved now."""

    def __init__(
        self,
        saved: Values,
        typed: Values | None,
        labels: Values,
        show: Callable[[str, str], str] = lambda _name, value: value,
    ) -> None:
        """`typed` is None if the form was not submitted. `show` formats a value for display."""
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
        """Returns the names of the fields to save. Raises Invalid if a conflict is unresolved."""
        if any(each.choice is None for each in self.conflicts):
            raise Invalid(
                "conflicts", _("This was changed elsewhere meanwhile. Choose what to keep.")
            )
        return self.changed


def _as_drawn() -> dict[str, str]:
    """Returns the hashes in the form's `was` field, or {} if it cannot be parsed."""
    with suppress(ValueError, AttributeError, RecursionError):
        return {name: str(each) for name, each in json.loads(request.form.get("was", "")).items()}
    return {}


def _digest(value: str) -> str:
    # A browser sends every kind of line break as CR LF.
    plain = value.replace("\r\n", "\n").replace("\r", "\n")
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:10]
