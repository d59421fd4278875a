"""Describes an edit in sentences such as "marked it done", shown after its author's name.

`Edit.fields` maps each changed column to `[old value, new value]`.
"""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.changes.record import Edit
from recurring.schedule.words import listing, plural
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.leaders import past_schedule_text
from recurring.todos.checklist import Item, items_in
from recurring.todos.declared import TODO_FIELDS

Fields = Mapping[str, list[Any]]
_UNCHANGED = [None, None]
_MOVES = {"moved in": "moved it into this list", "moved out": "moved it out of this list"}
_SIMPLY_CHANGED = {
    "colour": "its colour",
    "holidays": "its public holidays",
    "clock": "its clock",
    "week_starts": "its first day of the week",
    **{each.name: each.activity for each in (*TODO_FIELDS.all, *TASK_FIELDS.all) if each.activity},
}
_AT_ONCE = timedelta(minutes=1)


class Narrator(NamedTuple):
    """Describes the edits in one list."""

    names: Mapping[int, str]
    """The names of its members, by id."""
    calendar: Calendar

    def sentences(self, edit: Edit) -> list[str]:
        """Returns sentences describing an edit, or [] if it changed only internal columns."""
        if edit.kind in _MOVES:
            return [_MOVES[edit.kind]]
        if edit.table_name == "members":
            return list(_of_a_member(edit))
        if edit.kind == "erased":
            return ["took it back"]
        if edit.kind == "added":
            return list(self._of_an_addition(edit))
        if edit.table_name == "todos":
            return [*self._of_a_todo(edit), *_of_anything(edit.fields)]
        return [*self._of_a_task(edit), *_of_anything(edit.fields)]

    def _of_an_addition(self, edit: Edit) -> Iterator[str]:
        is_todo = edit.table_name == "todos"
        if is_todo and "task_id" in edit.fields:
            # Skip a to-do created from its task. Whatever the user then did to it is recorded as a
            # separate edit.
            return
        yield "imported it" if "imported" in edit.fields else "added it"
        if is_todo:
            yield from self._closing(edit)
            yield from self._assigning(edit.fields)

    def _of_a_todo(self, edit: Edit) -> Iterator[str]:
        yield from self._closing(edit)
        yield from self._moving(edit.fields)
        yield from self._assigning(edit.fields)
        if "checklist" in edit.fields:
            yield from _checklist(edit, *edit.fields["checklist"])

    def _closing(self, edit: Edit) -> Iterator[str]:
        old_state, state = edit.fields.get("state", _UNCHANGED)
        old_closed_at, closed_at = map(_instant, edit.fields.get("closed_at", _UNCHANGED))
        if state == "open" and old_state:
            yield "reopened it"
        elif state not in (None, "open"):
            sentence = f"marked it {state}"
            if closed_at and edit.at - closed_at > _AT_ONCE:
                sentence += f", dated {self._when(closed_at)}"
            unticked = _new_value(edit.fields, "unticked")
            if unticked and edit.kind != "added":
                sentence += f", with {plural(unticked, 'item')} unticked"
            yield sentence
        elif old_closed_at and closed_at:
            yield f"redated its closing from {self._when(old_closed_at)} to {self._when(closed_at)}"

    def _moving(self, fields: Fields) -> Iterator[str]:
        snoozed_until = _instant(_new_value(fields, "snoozed_until"))
        shows_on = _new_value(fields, "shows_on")
        if "due_date" in fields:
            before, after = map(_due, fields["due_date"], fields["due_time"])
            yield f"moved it from {before} to {after}"
        elif snoozed_until:
            yield f"snoozed it until {self._when(snoozed_until)}"
        # Setting an early reminder also changes `shows_on`, which should not be reported as a
        # snooze.
        elif shows_on and "remind_before" not in fields:
            yield f"snoozed it until {shows_on}"

    def _assigning(self, fields: Fields) -> Iterator[str]:
        if member_id := _new_value(fields, "assignee_id"):
            yield f"gave it to {self._name_of(member_id)}"
        elif "assignee_id" in fields:
            yield "made it anyone’s"

    def _of_a_task(self, edit: Edit) -> Iterator[str]:
        fields = edit.fields
        if "schedule" in fields:
            old, new = (past_schedule_text(text, edit.user_id) for text in fields["schedule"])
            yield f"changed its schedule from “{old}” to “{new}”"
        if "halted_at" in fields:
            yield "paused it" if _new_value(fields, "halted_at") else "resumed it"
        if turns := _new_value(fields, "turns"):
            names = [self._name_of(int(id)) for id in turns.split()]
            yield f"set its turns to {', '.join(names)}"
        elif "turns" in fields:
            yield "ended its turns"
        if _new_value(fields, "turn_by") == "week":
            yield "made a turn last a week"
        elif "turn_by" in fields:
            yield "made a turn last one to-do"
        if "checklist" in fields:
            yield from _checklist(edit, *fields["checklist"])

    def _name_of(self, member_id: int) -> str:
        return self.names.get(member_id, "someone")

    def _when(self, moment: datetime) -> str:
        return f"{self.calendar.local(moment):%Y-%m-%d %H:%M}"


def _new_value(fields: Fields, name: str) -> Any:
    """Returns what the edit set a column to, or None if it left that alone."""
    _, after = fields.get(name, _UNCHANGED)
    return after


def _instant(recorded: str | None) -> datetime | None:
    return datetime.fromisoformat(recorded) if recorded else None


def _due(day: str | None, hour: str | None) -> str:
    if not day:
        return "no date"
    if not hour:
        return day
    return f"{day} {hour[:5]}"


def _of_anything(fields: Fields) -> Iterator[str]:
    if renamed := fields.get("title") or fields.get("name"):
        yield "renamed it from “{}” to “{}”".format(*renamed)
    if "flagged" in fields:
        yield "flagged it" if _new_value(fields, "flagged") else "unflagged it"
    if "deleted_at" in fields:
        yield "deleted it" if _new_value(fields, "deleted_at") else "restored it"
    # Several columns can share one label, which is then said once.
    labels = dict.fromkeys(_SIMPLY_CHANGED[name] for name in fields if name in _SIMPLY_CHANGED)
    if labels:
        yield f"changed {listing(labels)}"


def _of_a_member(edit: Edit) -> Iterator[str]:
    fields = edit.fields
    is_self = edit.by_name == edit.title
    if edit.kind == "added":
        yield "joined" if is_self else f"added {edit.title}"
    elif "left_at" in fields:
        yield "left" if is_self else f"removed {edit.title}"
    elif "name" in fields:
        yield "changed their name from “{}” to “{}”".format(*fields["name"])
    elif fields.get("owner") == [False, True]:
        yield f"handed the list over to {edit.title}"


def _checklist(edit: Edit, before: str, after: str) -> Iterator[str]:
    old = {item.id: item for item in items_in(before)}
    new = {item.id: item for item in items_in(after)}
    yield from (f"removed the item “{item.text}”" for item in old.values() if item.id not in new)
    for item in new.values():
        if item.id not in old:
            yield f"added the item “{item.text}”"
        elif item.text != old[item.id].text:
            yield f"reworded the item “{old[item.id].text}” to “{item.text}”"
    for item in new.values():
        was_done = item.id in old and old[item.id].done
        if item.done != was_done:
            yield f"{_ticking(edit, item)} “{item.text}”"


def _ticking(edit: Edit, item: Item) -> str:
    """Returns the verb for a change to an item's tick, telling a new tick from a restored one."""
    if not item.done:
        return "unticked"
    tick = item.tick
    if tick and tick.by == edit.by_name and edit.at - tick.at < _AT_ONCE:
        return "ticked"
    return "put back the tick on"
