"""The options that a person chooses for an import."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from recurring.i18n import _
from recurring.invalid import Invalid, clean_line
from recurring.todos.lists import NAME_LIMIT
from recurring.transfer.columns import Role, clean_role, column_name
from recurring.transfer.dates import REAL_YEARS


@dataclass(frozen=True)
class Choices:
    """The user's options for an import. Items are named by their keys in a dry run's report."""

    dry_run: bool = False
    starts: Mapping[str, date] = field(default_factory=dict)
    duplicates: Collection[str] = ()
    """Keys of the likely duplicates to import anyway. May contain "all"."""
    changes: Collection[str] = ()
    """Keys of the changed rows whose changes to apply. May contain "all"."""
    columns: Mapping[str, Role] = field(default_factory=dict)
    """The roles of a sheet's columns, by their names. The rest are guessed."""
    evening_before: bool = False
    """Whether a calendar's events arrive on the evening before their days."""
    list_name: str = ""
    """The list for a file's monitors. For a crontab, it is the machine."""
    into_id: int | None = None
    """The list that takes all of a sheet's new rows, in place of any that they name."""

    @classmethod
    def given(
        cls,
        *,
        dry_run: bool,
        starts: Iterable[str],
        duplicates: Iterable[str],
        changes: Iterable[str],
        columns: Iterable[str],
        evening_before: bool,
        list_name: str,
    ) -> "Choices":
        """Returns the choices from a request.

        Each start is written KEY=2026-03-09, and each column HEADING=ROLE.
        """
        pairs = (each.partition("=") for each in starts)
        days = {key: clean_start("file", text) for key, _sign, text in pairs}
        named = (each.rpartition("=") for each in columns)
        roles = {column_name(heading): clean_role(role) for heading, _sign, role in named}
        return cls(
            dry_run=dry_run,
            starts=days,
            duplicates=frozenset(duplicates),
            changes=frozenset(changes),
            columns=roles,
            evening_before=evening_before,
            list_name=clean_list_name(list_name),
        )

    def takes_change(self, key: str) -> bool:
        """Returns whether a row's change was chosen, by its key or by "all"."""
        if key in self.changes:
            return True
        # A row chosen as a duplicate is imported as a new item, so "all" does not apply to it.
        return "all" in self.changes and key not in self.duplicates

    def takes_duplicate(self, key: str) -> bool:
        return key in self.duplicates or "all" in self.duplicates


def clean_list_name(name: str) -> str:
    """Returns the name of the list that was chosen for an import, or "" if none was."""
    if not name.strip():
        return ""
    return clean_line("list", name, NAME_LIMIT)


def clean_start(field: str, text: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).year in REAL_YEARS:
            return day
    raise Invalid(field, _("A start must be a date like 2026-03-09, not “{text}”.", text=text[:30]))
