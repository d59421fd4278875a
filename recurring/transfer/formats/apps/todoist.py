"""Todoist's CSV, one file for each project. Its columns vary, so they are read by name."""

import re
from pathlib import PurePosixPath

from recurring.i18n import N_, _
from recurring.schedule import Here, ScheduleError, understand
from recurring.schedule.languages import table_for
from recurring.schedule.languages.gloss import Gloss
from recurring.schedule.reading import TEXT_LIMIT
from recurring.todos.checklist import CHECKLIST_LIMIT
from recurring.transfer.dates import due_in
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.sheets.table import Table
from recurring.transfer.formats.years import with_years
from recurring.transfer.items import Item, Source, refusal
from recurring.transfer.our_words import our_text

_READ = {
    *("type", "content", "description", "priority", "indent"),
    *("date", "date lang", "deadline", "responsible"),
}
# Columns ignored without a remark. TIMEZONE is among them because Todoist fills it in even for
# dates that are not tied to a zone.
_IDLE = {"timezone", "deadline lang", "is collapsed", "duration unit", "author"}
_LABEL = re.compile(r"(?<!\S)@([^\W\d_][\w/-]*)(?!\S)")
_FLAGGED = "1"
_NO_PRIORITY = "4"


def is_todoist(table: Table) -> bool:
    return {"type", "content"} <= set(table.columns)


def read_todoist(table: Table, source: Source, file_name: str) -> None:
    """Adds one project's items. `file_name` names the uploaded file, or a file inside a backup."""
    project = _project_named_by(file_name)
    is_whole_import = file_name == source.name
    section = ""
    # These are the tasks that a row could be a subtask of, by their indent.
    ancestors: dict[int, Item] = {}
    last_task = None
    for where, row in table.rows:
        kind = row.get("type", "").lower()
        content = row.get("content", "")
        if not is_whole_import:
            where = _("{where} of {file}", where=where, file=file_name)

        if kind == "section":
            section = content
            ancestors = {}
            last_task = None
        elif kind == "task":
            indent = _indent(row, where)
            ancestors = {level: item for level, item in ancestors.items() if level < indent}
            parent = ancestors[max(ancestors)] if ancestors else None
            last_task = _task(row, where, parent, source)
            ancestors[indent] = last_task
            if last_task is not parent:
                last_task.list_name = project
                _take_labels(last_task, section, source)
            last_task.list_is_file_name = is_whole_import
        elif kind == "note" and last_task:
            last_task.notes.append(content)
        elif kind == "note":
            title = our_text(N_("Note on the inbox"))
            if section or project:
                title = our_text(N_("Note on {name}"), name=section or project)
            note = source.add(Item(where, title, [content], list_name=project))
            note.list_is_file_name = is_whole_import
        elif kind != "meta" and (kind or content):
            raise refusal(
                _(
                    "{where}: its TYPE must be task, section, note or meta, not “{kind}”.",
                    where=where,
                    kind=kind[:30],
                )
            )


def _project_named_by(file_name: str) -> str:
    """Returns the name of the file's project, or "" for the inbox."""
    # Backups add the project's id, as in "Home [2203306141].csv", and browsers add "(1)".
    project = re.sub(r"\s*(\[\w+\]|\(\d+\))$", "", PurePosixPath(file_name).stem)
    if project.lower() == "inbox":
        return ""
    return project


def _take_labels(item: Item, section: str, source: Source) -> None:
    """Makes tags of an item's section, and of the @labels that Todoist writes in its title."""
    # Compute the key from the title and list name as release 0.2.0 read them: with labels in the
    # title, and the section in the list name. Otherwise files imported by 0.2.0 would import again.
    in_section = " / ".join(filter(None, (item.list_name, section)))
    item.as_written = {"title": item.title, "list_name": in_section}
    labels = _LABEL.findall(item.title)
    if labels:
        item.title = " ".join(_LABEL.sub("", item.title).split()) or item.title
    item.take_tags([section, *labels], source)


def _indent(row: dict[str, str], where: str) -> int:
    if not (number := re.fullmatch(r"([0-9]{1,2})([.,]0+)?", row.get("indent", "1"))):
        raise refusal(_("{where}: its INDENT must be a whole number.", where=where))
    return int(number[1])


def _task(row: dict[str, str], where: str, parent: Item | None, source: Source) -> Item:
    """Adds and returns an item for the row, or adds the row to `parent`'s checklist.

    In the second case it returns `parent`.
    """
    title = row.get("content", "")
    notes = [row.get("description", "")]
    if "deadline" in row:
        notes.append(our_text(N_("Deadline: {text}"), text=row["deadline"]))
    for name in row.keys() - _READ - _IDLE:
        source.remarks[_("{name} is not kept.", name=name.upper()[:40])] += 1
    priority = row.get("priority", _NO_PRIORITY)[0]
    if priority != _NO_PRIORITY and (priority != _FLAGGED or parent):
        source.remarks[_(remarks.PRIORITIES)] += 1
    # Todoist writes an assignee as "Evan (14781400)".
    assignee = re.sub(r"\([0-9]+\)$", "", row.get("responsible", "")).strip()
    who = (assignee,) if assignee else ()

    if parent and _fits_checklist_of(parent, row, who):
        if not title:
            raise refusal(_("{where} has no CONTENT.", where=where))
        parent.checklist = [*parent.checklist, (title, False)]
        parent.notes += [f"{title}: {note}" for note in notes if note]
        return parent
    item = source.add(Item(where, title, notes, flagged=priority == _FLAGGED, who=who))
    if parent:
        remarks.note_parent(item, parent.title, source)
    if "date" in row:
        _read_date(item, row["date"], row.get("date lang", "en").lower(), source)
    return item


def _fits_checklist_of(parent: Item, row: dict[str, str], who: tuple[str, ...]) -> bool:
    """Returns whether there is room for the subtask, and it has no date or person of its own."""
    if "date" in row or who not in ((), parent.who):
        return False
    return len(parent.checklist) < CHECKLIST_LIMIT


def _in_english(text: str, language: str, source: Source) -> str:
    """Returns a DATE in English. Raises ScheduleError if it cannot be read in its DATE_LANG."""
    code = language[:2]
    if code == "en":
        return text
    table = table_for(code)
    if table is None:
        if re.search(r"[^\W\dT]", text):
            raise ScheduleError(
                _("It is in another language ({language}).", language=language[:10])
            )
        return text
    # In every language, a "!" after the first word counts from completion.
    gloss = Gloss(text[:TEXT_LIMIT].replace("!", ""), table)
    english = " ".join(gloss.english.split())
    # "Jeden Werktag" has one meaning in Todoist.
    is_clear = not gloss.question() or english.startswith("every workday")
    if gloss.is_whole and is_clear and len(text) <= TEXT_LIMIT:
        if "!" not in text:
            return english
        if english.startswith("every "):
            return english.replace("every", "every!", 1)
    # This refuses it in its own words, unless it is English after all.
    understand(text, Here(source.place, source.now, source.now, language=code))
    return text


def _read_date(item: Item, text: str, language: str, source: Source) -> None:
    """Reads Todoist's DATE, which holds either a due date or a schedule."""
    item.schedule_as_written = text
    try:
        text = _in_english(text, language, source)
    except ScheduleError as error:
        item.unreadable_because = str(error)
        return
    try:
        item.due = due_in(text, source.place, source.now)
    except ScheduleError:
        # In Todoist, "every weekend" means every Saturday.
        item.schedule = re.sub(
            r"(?i)\b(ev(?:ery)?!?\s+(?:other\s+)?)weekend\b", r"\1saturday", text
        )
        # Todoist's "workday" ignores public holidays, like our "weekday".
        item.schedule = re.sub(r"(?i)\bwork ?day", "weekday", item.schedule)
        try:
            item.schedule = with_years(item.schedule, source, item.schedule_as_written)
        except ScheduleError as error:
            item.unreadable_because = str(error)
