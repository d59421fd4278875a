"""Wordings for the result of an import."""

from recurring.i18n import N_, deferred

WORDINGS: dict[str, str | tuple[str, str]] = {
    "import.done": N_("Imported {summary}."),
    "import.added_and_changed": N_("{added}, with {changes}"),
    "import.tasks": deferred.ngettext("{count} schedule", "{count} schedules"),
    "import.open_todos": deferred.ngettext("{count} open to-do", "{count} open to-dos"),
    "import.finished": deferred.ngettext("{count} finished", "{count} finished"),
    "import.counts": N_("{tasks}, {todos} and {finished}"),
    "import.changes": deferred.ngettext("{count} change", "{count} changes"),
    "import.pack": deferred.ngettext(
        "Added {count} repeating to-do to “{list}”.", "Added {count} repeating to-dos to “{list}”."
    ),
    "import.check_starts": N_("Check when these imported to-dos are next due"),
}
