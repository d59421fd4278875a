"""Todoist's CSV, one file for each project. Its columns vary, so they are read by name."""

import re
from pathlib import PurePosixPath

from recurring.schedule import ScheduleError
from recurring.todos.checklist import CHECKLIST_LIMIT
from recurring.transfer.dates import due_in
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.sheets.table import Table
from recurring.transfer.formats.years import with_years
from recurring.transfer.items import Item, Source, refusal

_READ = {
    *("type", "content", "description", "priority", "indent"),
    *("date", "date lang", "deadline", "responsible"),
}
# TIMEZONE is filled in even where a date is not pinned to it, so it says nothing.
_IDLE = {"timezone", "deadline lang", "is collapsed", "duration unit", "author"}
_LABEL = re.compile(r"(?<!\S)@([^\W\d_][\w/-]*)(?!\S)")
_FLAGGED, _NO_PRIORITY = "1", "4"


def is_todoist(table: Table) -> bool:
    return {"type", "content"} <= set(table.columns)


def read_todoist(table: Table, source: Source, file_name: str) -> None:
    # Backups add the project's id, as in "Home [2203306141].csv", and browsers add "(1)".
    project = re.sub(r"\s*(\[\w+\]|\(\d+\))$", "", PurePosixPath(file_name).stem)
    project = "" if project.lower() == "inbox" else project
    section, above, last = "", dict[int, Item](), None
    for where, row in table.rows:
        kind, content = row.get("type", "").lower(), row.get("content", "")
        where = where if file_name == source.name else f"{where} of {file_name}"
        if kind == "section":
            section, above, last = content, {}, None
        elif kind == "task":
            indent = _indent(row, where)
            above = {level: item for level, item in above.items() if level < indent}
            parent = above[max(above)] if above else None
            last = above[indent] = _task(row, where, parent, source)
            if last is not parent:
                last.list_name = project
                _take_labels(last, section, source)
            last.list_is_file_name = file_name == source.name
        elif kind == "note" and last:
            last.notes.append(content)
        elif kind == "note":
            source.add(
                Item(
                    where,
                    f"Note on {section or project or 'the inbox'}",
                    [content],
                    list_name=project,
                    list_is_file_name=file_name == source.name,
                )
            )
        elif kind != "meta" and (kind or content):
            raise refusal(
                f"{where}: its TYPE must be task, section, note or meta, not “{kind[:30]}”."
            )


def _take_labels(item: Item, section: str, source: Source) -> None:
    """Makes tags of an item's section, and of the @labels that Todoist writes in its title."""
    in_section = " / ".join(filter(None, (item.list_name, section)))
    item.as_written = {"title": item.title, "list_name": in_section}
    labels = _LABEL.findall(item.title)
    if labels:
        item.title = " ".join(_LABEL.sub("", item.title).split()) or item.title
    item.take_tags([section, *labels], source)


def _indent(row: dict[str, str], where: str) -> int:
    if not (number := re.fullmatch(r"([0-9]{1,2})([.,]0+)?", row.get("indent", "1"))):
        raise refusal(f"{where}: its INDENT must be a whole number.")
    return int(number[1])


def _task(row: dict[str, str], where: str, parent: Item | None, source: Source) -> Item:
    """Gives the item that now holds the row: its own, or its parent as a checklist item."""
    title, notes = row.get("content", ""), [row.get("description", "")]
    notes += [f"Deadline: {row['deadline']}"] if "deadline" in row else []
    priority = row.get("priority", _NO_PRIORITY)[0]
    source.remarks.update(
        f"{name.upper()[:40]} is not kept." for name in row.keys() - _READ - _IDLE
    )
    if priority != _NO_PRIORITY and (priority != _FLAGGED or parent):
        source.remarks[remarks.PRIORITIES] += 1
    # It is written as "Evan (14781400)".
    name = re.sub(r"\([0-9]+\)$", "", row.get("responsible", "")).strip()
    who = (name,) if name else ()
    if (
        parent
        and "date" not in row
        and who in ((), parent.who)
        and len(parent.checklist) < CHECKLIST_LIMIT
    ):
        if not title:
            raise refusal(f"{where} has no CONTENT.")
        parent.checklist = [*parent.checklist, (title, False)]
        parent.notes += [f"{title}: {note}" for note in notes if note]
        return parent
    item = source.add(Item(where, title, notes, flagged=priority == _FLAGGED, who=who))
    if parent:
        remarks.note_parent(item, parent.title, source)
    if "date" in row:
        _read_date(item, row["date"], row.get("date lang", "en").lower(), source)
    return item


def _read_date(item: Item, text: str, language: str, source: Source) -> None:
    in_english = language.startswith("en")
    item.schedule_as_written = text
    if not in_english and re.search(r"[^\W\dT]", text):
        item.unreadable_because = f"It is in another language ({language[:10]})."
        return
    try:
        item.due = due_in(text, source.place, source.now)
    except ScheduleError:
        # To Todoist, a weekend is its Saturday.
        item.schedule = re.sub(
            r"(?i)\b(ev(?:ery)?!?\s+(?:other\s+)?)weekend\b", r"\1saturday", text
        )
        # Its workdays know no holidays.
        item.schedule = re.sub(r"(?i)\bwork ?day", "weekday", item.schedule)
        try:
            item.schedule = with_years(item.schedule, source)
        except ScheduleError as error:
            item.unreadable_because = str(error)
