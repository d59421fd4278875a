"""An import's report as the lines that `recurring import` prints."""

from collections.abc import Iterator

from recurring.schedule.words import plural
from recurring.transfer.importing.report import Change, Report, TaskLine


def lines_of(report: Report) -> Iterator[str]:
    if report.columns:
        yield "Columns: " + ", ".join(f"{each.label}={each.role}" for each in report.columns)
        yield "  To read one another way: --column HEADING=ROLE"
    if report.has_events:
        yield "Events arrive on their days or, with --evening-before, at 19:00 the day before."
    yield from _added(report)
    yield from _to_choose(report)
    yield from report.remarks
    if report.already_imported:
        yield f"{plural(report.already_imported, 'item')} had been imported before."
    if report.crontab:
        yield "Put each of these in your crontab, in place of its old line:"
        yield from report.crontab
    if report.pings:
        yield "Give each job its new ping URL, in place of its old one:"
        yield from (f"{each.title}: {each.url}" for each in report.pings)


def _added(report: Report) -> Iterator[str]:
    for task in report.tasks:
        yield f"Task{_in_list(task.list_name)}: {task.title}"
        yield f"  {task.description}"
        yield f"  Next: {_next_times(task) or task.state}"
    for todo in report.todos:
        due = f", due {todo.due}" if todo.due else ""
        yield f"To-do{_in_list(todo.list_name)}: {todo.title} ({todo.state}{due})"
    if more := report.todo_counts.total() - len(report.todos):
        yield f"And {plural(more, 'more to-do')}."
    for each in report.unread:
        yield f"Kept as a plain to-do: “{each.title}” ({each.where})"
        yield f"  {each.rule}: {each.cause}"


def _next_times(task: TaskLine) -> str:
    return ", ".join(
        each.seen.strftime("%F %H:%M" if each.timed else "%F") for each in task.expected
    )


def _to_choose(report: Report) -> Iterator[str]:
    """Yields each choice that the import leaves open, with the option that makes it."""
    for question in report.questions:
        yield f"Counts from today: “{question.title}” ({question.rule})"
        yield f"  To say when it is next due: --start {question.key}=YYYY-MM-DD"
    for change in report.changes:
        yield from _changed(change)
    for duplicate in report.duplicates:
        yield f"Left out as a likely duplicate: “{duplicate.title}” ({duplicate.where})"
        yield f"  To bring it anyway: --duplicate {duplicate.key}"


def _changed(change: Change) -> Iterator[str]:
    heading = "Changed" if change.taken else "Has changed in the file"
    yield f"{heading}: “{change.title}”{_in_list(change.list_name)} ({change.where})"
    if change.is_shared:
        yield "  That list is shared, so its members see any change."
    for part in change.differences:
        if part.field == "command" and part.old == part.new:
            yield "  The arguments of its command have changed."
        else:
            yield f"  {part.field.replace('_', ' ')}: from “{part.old}” to “{part.new}”"
    if not change.taken:
        yield f"  To change it here too: --change {change.key}"


def _in_list(name: str | None) -> str:
    return f" in “{name}”" if name else ""
