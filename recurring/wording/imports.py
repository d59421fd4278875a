"""Wordings for the result of an import."""

from recurring.i18n import N_

WORDINGS: dict[str, str | tuple[str, str]] = {
    "import.done": "Imported {summary}.",
    "import.added": "{tasks}, {todos} and {closed:,} finished",
    "import.added_and_changed": "{added}, with {changes}",
    "import.tasks": (N_("{count:,} schedule"), N_("{count:,} schedules")),
    "import.open_todos": ("{count:,} open to-do", "{count:,} open to-dos"),
    "import.changes": ("{count:,} change", "{count:,} changes"),
    "import.pack": (
        N_("Added {count} repeating to-do to “{list}”."),
        N_("Added {count} repeating to-dos to “{list}”."),
    ),
    "import.check_starts": N_("Check when these imported to-dos are next due"),
}
