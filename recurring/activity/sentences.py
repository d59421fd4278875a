"""Describes an edit in sentences such as "marked it done", shown after its author's name.

`Edit.fields` maps each changed column to `[old value, new value]`.
"""

from collections.abc import Iterator, Mapping
from datetime import date, datetime, time
from typing import Any, NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.changes.record import Edit
from recurring.i18n import N_, _, ngettext
from recurring.i18n.dates import clock_time, date_as
from recurring.schedule import ScheduleError
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.leader_titles import past_schedule, past_schedule_text
from recurring.todos.checklist import Item, items_in
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.fields import AT_ONCE
from recurring.todos.points.units import points_in_words

Fields = Mapping[str, list[Any]]
_UNCHANGED = [None, None]
_MOVES = {"moved in": N_("moved it into this list"), "moved out": N_("moved it out of this list")}
_CLOSINGS = {
    "done": N_("marked it done"),
    "skipped": N_("skipped it"),
    "missed": N_("marked it missed"),
}
_SIMPLY_CHANGED = {
    "colour": N_("changed its colour"),
    "holidays": N_("changed its public holidays"),
    "points_name": N_("changed what its points are called"),
    "clock": N_("changed its clock"),
    "week_starts": N_("changed its first day of the week"),
    **{each.name: each.activity for each in (*TODO_FIELDS.all, *TASK_FIELDS.all) if each.activity},
}


class Narrator(NamedTuple):
    """Describes the edits in one list."""

    names: Mapping[int, str]
    """The names of its members, by id."""
    calendar: Calendar
    points_name: str | None
    for_export: bool = False
    """Whether dates, times and schedules are written as they are stored, and not for a reader."""

    def sentences(self, edit: Edit) -> list[str]:
        """Returns sentences describing an edit, or [] if it changed only internal columns."""
        if edit.kind in _MOVES:
            return [_(_MOVES[edit.kind])]
        if edit.table_name == "members":
            return list(_of_a_member(edit))
        if edit.kind == "erased":
            return [_("took it back")]
        if edit.kind == "added":
            return list(self._of_an_addition(edit))
        own = self._of_a_todo(edit) if edit.table_name == "todos" else self._of_a_task(edit)
        return [*own, *self._worth(edit.fields), *_of_anything(edit.fields)]

    def _worth(self, fields: Fields) -> Iterator[str]:
        old, new = fields.get("points", _UNCHANGED)
        if new:
            yield _("made it worth {amount}", amount=points_in_words(new, self.points_name))
        elif old:
            yield _("removed its points")

    def _of_an_addition(self, edit: Edit) -> Iterator[str]:
        is_todo = edit.table_name == "todos"
        if is_todo and "task_id" in edit.fields:
            # Skip a to-do created from its task. Whatever the user then did to it is recorded as a
            # separate edit.
            return
        yield _("imported it") if "imported" in edit.fields else _("added it")
        if is_todo:
            yield from self._closing(edit)
            yield from self._assigning(edit.fields)

    def _of_a_todo(self, edit: Edit) -> Iterator[str]:
        yield from self._closing(edit)
        yield from self._moving(edit.fields)
        yield from self._assigning(edit.fields)
        if "checklist" in edit.fields:
            yield from self._checklist(edit, *edit.fields["checklist"])

    def _closing(self, edit: Edit) -> Iterator[str]:
        old_state, state = edit.fields.get("state", _UNCHANGED)
        old_closed_at, closed_at = map(_instant, edit.fields.get("closed_at", _UNCHANGED))
        if state == "open" and old_state:
            yield _("reopened it")
        elif state not in (None, "open"):
            yield self._closed(edit, state, closed_at)
        elif old_closed_at and closed_at:
            old = self._when(old_closed_at)
            new = self._when(closed_at)
            yield _("changed when it was closed from {old} to {new}", old=old, new=new)

    def _closed(self, edit: Edit, state: str, closed_at: datetime | None) -> str:
        said = _(_CLOSINGS[state])
        if closed_at and edit.at - closed_at > AT_ONCE:
            said = _("{closed_it}, dated {when}", closed_it=said, when=self._when(closed_at))
        unticked = _new_value(edit.fields, "unticked")
        if unticked and edit.kind != "added":
            said = ngettext(
                "{closed_it}, with {count} item unchecked",
                "{closed_it}, with {count} items unchecked",
                unticked,
                closed_it=said,
            )
        return said

    def _moving(self, fields: Fields) -> Iterator[str]:
        snoozed_until = _instant(_new_value(fields, "snoozed_until"))
        shows_on = _new_value(fields, "shows_on")
        if "due_date" in fields:
            yield self._new_due(*map(self._recorded, fields["due_date"], fields["due_time"]))
        elif snoozed_until:
            yield _("snoozed it until {when}", when=self._when(snoozed_until))
        # Setting an early reminder also changes `shows_on`, which should not be reported as a
        # snooze.
        elif shows_on and "remind_before" not in fields:
            yield _("snoozed it until {when}", when=self._recorded(shows_on))

    @staticmethod
    def _new_due(old: str | None, new: str | None) -> str:
        if new is None:
            return _("removed its due date of {old}", old=old)
        if old is None:
            return _("made it due {new}", new=new)
        return _("moved it from {old} to {new}", old=old, new=new)

    def _assigning(self, fields: Fields) -> Iterator[str]:
        if member_id := _new_value(fields, "assignee_id"):
            yield _("assigned it to {name}", name=self._name_of(member_id))
        elif "assignee_id" in fields:
            yield _("unassigned it")

    def _of_a_task(self, edit: Edit) -> Iterator[str]:
        fields = edit.fields
        if "schedule" in fields:
            old, new = (self._schedule(text, edit.user_id) for text in fields["schedule"])
            yield _("changed its schedule from “{old}” to “{new}”", old=old, new=new)
        if "halted_at" in fields:
            yield _("paused it") if _new_value(fields, "halted_at") else _("resumed it")
        if turns := _new_value(fields, "turns"):
            names = [self._name_of(int(id)) for id in turns.split()]
            yield _("set its turns to {names}", names=", ".join(names))
        elif "turns" in fields:
            yield _("ended its turns")
        if _new_value(fields, "turn_by") == "week":
            yield _("made turns switch every week")
        elif "turn_by" in fields:
            yield _("made turns switch every time")
        if "checklist" in fields:
            yield from self._checklist(edit, *fields["checklist"])

    def _checklist(self, edit: Edit, before: str, after: str) -> Iterator[str]:
        old = {item.id: item for item in items_in(before)}
        new = {item.id: item for item in items_in(after)}
        for item in old.values():
            if item.id not in new:
                yield _("removed the item “{item}”", item=item.text)
        for item in new.values():
            if item.id not in old:
                yield _("added the item “{item}”", item=item.text)
            elif (was := old[item.id].text) != item.text:
                yield _("reworded the item “{old}” to “{new}”", old=was, new=item.text)
        for item in new.values():
            was_done = item.id in old and old[item.id].done
            if item.done != was_done:
                yield self._ticking(edit, item)

    def _ticking(self, edit: Edit, item: Item) -> str:
        """Describes a change to an item's tick. Undo can put back one that someone else made."""
        if not item.done:
            return _("unchecked “{item}”", item=item.text)
        tick = item.tick
        if not tick or tick.by != edit.by_name:
            return _("put back the check mark on “{item}”", item=item.text)
        said = _("checked off “{item}”", item=item.text)
        if edit.at - tick.at > AT_ONCE:
            return _("{closed_it}, dated {when}", closed_it=said, when=self._when(tick.at))
        return said

    def _name_of(self, member_id: int) -> str:
        return self.names.get(member_id) or _("someone")

    def _schedule(self, text: str, owner_id: int) -> str:
        if self.for_export:
            return past_schedule_text(text, owner_id)
        try:
            return past_schedule(text, owner_id).summary(self.calendar.place())
        except ScheduleError:
            return text

    def _when(self, moment: datetime) -> str:
        local = self.calendar.local(moment)
        return self._written(local.date(), local.time())

    def _recorded(self, day: str | None, hour: str | None = None) -> str | None:
        if not day:
            return None
        return self._written(date.fromisoformat(day), time.fromisoformat(hour) if hour else None)

    def _written(self, day: date, hour: time | None) -> str:
        """Returns a date in full, since "tomorrow" would mislead in a record of the past."""
        if self.for_export:
            return str(day) if hour is None else f"{day} {hour:%H:%M}"
        in_full = date_as("yMMMd", day)
        if hour is None:
            return in_full
        return _("{day} at {time}", day=in_full, time=clock_time(hour))


def _new_value(fields: Fields, name: str) -> Any:
    """Returns what the edit set a column to, or None if it left that alone."""
    _before, after = fields.get(name, _UNCHANGED)
    return after


def _instant(recorded: str | None) -> datetime | None:
    return datetime.fromisoformat(recorded) if recorded else None


def _of_anything(fields: Fields) -> Iterator[str]:
    if renamed := fields.get("title") or fields.get("name"):
        old, new = renamed
        yield _("renamed it from “{old}” to “{new}”", old=old, new=new)
    if "flagged" in fields:
        yield _("flagged it") if _new_value(fields, "flagged") else _("unflagged it")
    if "deleted_at" in fields:
        yield _("deleted it") if _new_value(fields, "deleted_at") else _("restored it")
    # Several columns can share one sentence, which is then said once.
    sentences = dict.fromkeys(_SIMPLY_CHANGED[name] for name in fields if name in _SIMPLY_CHANGED)
    yield from map(_, sentences)


def _of_a_member(edit: Edit) -> Iterator[str]:
    fields = edit.fields
    is_self = edit.by_name == edit.title
    if edit.kind == "added":
        yield _("joined") if is_self else _("added {name}", name=edit.title)
    elif "left_at" in fields:
        yield _("left") if is_self else _("removed {name}", name=edit.title)
    elif "name" in fields:
        old, new = fields["name"]
        yield _("changed their name from “{old}” to “{new}”", old=old, new=new)
    elif fields.get("owner") == [False, True]:
        yield _("handed the list over to {name}", name=edit.title)
