"""Describes an edit in sentences such as "marked it done", shown after its author's name.

`Edit.fields` maps each changed column to `[old value, new value]`.
"""

from collections.abc import Iterator, Mapping
from datetime import date, datetime, time
from typing import Any, NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.activity.members import of_a_member
from recurring.activity.pressing import Pressing
from recurring.activity.readings import of_a_note, of_readings
from recurring.changes.record import Edit
from recurring.i18n import N_, _, ngettext
from recurring.i18n.dates import clock_time, date_as
from recurring.schedule import ScheduleError
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.leader_titles import past_schedule, past_schedule_text
from recurring.todos.checklist import Item, Tick, items_in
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

    members: Mapping[int, Member]
    """Its present and former members, by id."""
    calendar: Calendar
    points_name: str | None
    for_export: bool = False
    """Whether dates, times and schedules are written as they are stored, and not for a reader."""

    def told(self, edit: Edit, pressing: Pressing) -> tuple[str, list[str]]:
        """Returns a name, and what is said of it. Nothing is, if only internal columns changed."""
        said = self._sentences(edit, pressing)
        if pressing.is_undo:
            return edit.by_name, [_("{did_it} (Undo)", did_it=each) for each in said]
        doer = self._doer(edit)
        return (doer.name if doer and pressing.is_by_link else edit.by_name), said

    def _sentences(self, edit: Edit, pressing: Pressing) -> list[str]:
        if edit.kind in _MOVES:
            return [_(_MOVES[edit.kind])]
        if edit.table_name == "members":
            return [*of_a_member(edit), *self._of_presence(edit)]
        if edit.table_name == "payouts":
            return [self._of_a_payout(edit)]
        if edit.kind == "erased":
            return [_("took it back")]
        if edit.kind == "added":
            return list(self._of_an_addition(edit, pressing))
        is_todo = edit.table_name == "todos"
        own = self._of_a_todo(edit, pressing) if is_todo else self._of_a_task(edit)
        return [*own, *self._worth(edit.fields), *_of_anything(edit.fields)]

    def _of_a_payout(self, edit: Edit) -> str:
        points = _new_value(edit.fields, "points")
        amount = points_in_words(abs(points), self.points_name)
        name = self._name_of(_new_value(edit.fields, "member_id"))
        if points < 0:
            return _("changed what was carried over for {name}", name=name)
        if _new_value(edit.fields, "deleted_at"):
            return _("took back a payout of {amount} to {name}", amount=amount, name=name)
        if note := _new_value(edit.fields, "note"):
            return _("paid out {amount} to {name}: {note}", amount=amount, name=name, note=note)
        return _("paid out {amount} to {name}", amount=amount, name=name)

    def _worth(self, fields: Fields) -> Iterator[str]:
        old, new = fields.get("points", _UNCHANGED)
        if new:
            yield _("made it worth {amount}", amount=points_in_words(new, self.points_name))
        elif old:
            yield _("removed its points")

    def _of_an_addition(self, edit: Edit, pressing: Pressing) -> Iterator[str]:
        is_todo = edit.table_name == "todos"
        if is_todo and "task_id" in edit.fields:
            # Skip a to-do created from its task. Whatever the user then did to it is recorded as a
            # separate edit.
            return
        yield _("imported it") if "imported" in edit.fields else _("added it")
        if is_todo:
            yield from self._closing(edit, pressing)
            yield from self._assigning(edit.fields)

    def _of_a_todo(self, edit: Edit, pressing: Pressing) -> Iterator[str]:
        yield from self._closing(edit, pressing)
        yield from self._correcting(edit.fields)
        yield from self._moving(edit.fields)
        yield from self._assigning(edit.fields)
        if "checklist" in edit.fields:
            yield from self._checklist(edit, *edit.fields["checklist"])

    def _closing(self, edit: Edit, pressing: Pressing) -> Iterator[str]:
        old_state, state = edit.fields.get("state", _UNCHANGED)
        old_closed_at, closed_at = map(_instant, edit.fields.get("closed_at", _UNCHANGED))
        if state == "open" and old_state:
            yield _("reopened it")
        elif state not in (None, "open"):
            yield self._closed(edit, pressing, state, closed_at)
        elif old_closed_at and closed_at:
            old = self._when(old_closed_at)
            new = self._when(closed_at)
            yield _("changed when it was closed from {old} to {new}", old=old, new=new)

    def _doer(self, edit: Edit) -> Member | None:
        """Returns the member for whom the edit marked a to-do done, if it did."""
        if edit.table_name != "todos" or _new_value(edit.fields, "state") != "done":
            return None
        return self.members.get(_new_value(edit.fields, "done_by_id"))

    def _whose_tick(self, edit: Edit, pressing: Pressing) -> str | None:
        """Describes a tick that counts for someone other than whoever pressed the button."""
        doer = self._doer(edit)
        if doer is None:
            return None
        if pressing.is_undo:
            return _("put it back as done by {name}", name=doer.name)
        if pressing.is_by_link:
            return _("did it, on {link}", link=edit.by_name)
        # The account is compared since a name can change, and the name since a member can leave.
        if doer.name == edit.by_name or (doer.user_id and doer.user_id == pressing.user_id):
            return None
        return _("marked it done for {name}", name=doer.name)

    def _correcting(self, fields: Fields) -> Iterator[str]:
        if "done_by_id" not in fields or "state" in fields or "list_id" in fields:
            return
        old, new = fields["done_by_id"]
        if old and new:
            old, new = self._name_of(old), self._name_of(new)
            yield _("changed who did it from {old} to {new}", old=old, new=new)
        elif new:
            yield _("said that {name} did it", name=self._name_of(new))
        else:
            yield _("said that {name} did not do it", name=self._name_of(old))

    def _closed(
        self, edit: Edit, pressing: Pressing, state: str, closed_at: datetime | None
    ) -> str:
        said = self._whose_tick(edit, pressing) or _(_CLOSINGS[state])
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
        if cover_id := _new_value(fields, "cover_id"):
            yield _("made {name} its cover", name=self._name_of(cover_id))
        elif "cover_id" in fields:
            yield _("ended its cover")
        if _new_value(fields, "turn_by") == "week":
            yield _("made turns switch every week")
        elif "turn_by" in fields:
            yield _("made turns switch every time")
        if "checklist" in fields:
            yield from self._checklist(edit, *fields["checklist"])

    def _of_presence(self, edit: Edit) -> Iterator[str]:
        if edit.kind != "changed":
            return
        fields = edit.fields
        name = edit.title
        if pattern := _new_value(fields, "here"):
            days = self._schedule(pattern, edit.user_id)
            yield _("set the days when {name} is here: {days}", name=name, days=days)
        elif "here" in fields:
            yield _("said that {name} is here every day", name=name)
        if "away_until" in fields and not _new_value(fields, "away_until"):
            yield _("cleared {name}’s days away", name=name)
        elif last := self._recorded(_new_value(fields, "away_until")):
            yield _("marked {name} as away until {day}", name=name, day=last)
        elif first := self._recorded(_new_value(fields, "away_from")):
            yield _("marked {name} as away from {day}", name=name, day=first)

    def _checklist(self, edit: Edit, before: str, after: str) -> Iterator[str]:
        old = {item.id: item for item in items_in(before)}
        new = {item.id: item for item in items_in(after)}
        for item in old.values():
            if item.id not in new:
                yield _("removed the item “{item}”", item=item.text)
        for item in new.values():
            if item.id not in old:
                yield _("added the item “{item}”", item=item.text)
            elif (text := old[item.id].text) != item.text:
                yield _("reworded the item “{old}” to “{new}”", old=text, new=item.text)
        for item in new.values():
            was = old.get(item.id) or Item(item.id, item.text)
            if item.value is not None or was.value is not None:
                yield from (self._dated(edit, *each) for each in of_readings(was, item, edit))
            elif item.done != was.done:
                yield self._ticking(edit, item)
            if item.done and item.note != was.note:
                yield of_a_note(item)

    def _ticking(self, edit: Edit, item: Item) -> str:
        """Describes a change to an item's tick. Undo can put back one that someone else made."""
        if not item.done:
            return _("unchecked “{item}”", item=item.text)
        tick = item.tick
        if not tick or tick.by != edit.by_name:
            return _("put back the check mark on “{item}”", item=item.text)
        return self._dated(edit, _("checked off “{item}”", item=item.text), tick)

    def _dated(self, edit: Edit, said: str, tick: Tick | None) -> str:
        if tick and edit.at - tick.at > AT_ONCE:
            return _("{closed_it}, dated {when}", closed_it=said, when=self._when(tick.at))
        return said

    def _name_of(self, member_id: int) -> str:
        return self.members[member_id].name if member_id in self.members else _("someone")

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
