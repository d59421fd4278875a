"""Wordings for the result of an import."""

WORDINGS: dict[str, str | tuple[str, str]] = {
    "import.done": "Imported {summary}.",
    "import.added": "{tasks}, {todos} and {closed:,} finished",
    "import.added_and_changed": "{added}, with {changes}",
    "import.tasks": ("{count:,} task", "{count:,} tasks"),
    "import.open_todos": ("{count:,} open to-do", "{count:,} open to-dos"),
    "import.changes": ("{count:,} change", "{count:,} changes"),
    "import.check_starts": "Check when these imported tasks are next due",
}
