"""Describes an edit in sentences such as "marked it done", shown after its author's name."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from recurring.accounts.members import Member
from recurring.activity.checklists import of_a_checklist
from recurring.activity.members import of_a_member
from recurring.activity.presence import of_presence
from recurring.activity.pressing import Pressing
from recurring.activity.values import UNCHANGED, Fields, Times, new_value
from recurring.changes.record import Edit
from recurring.i18n import N_, _, ngettext
from recurring.tasks.declared import TASK_FIELDS
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.fields import AT_ONCE
from recurring.todos.points.units import points_in_words

_MOVES = {"moved in": N_("moved it into this list"), "moved out": N_("moved it out of this list")}
_CLOSINGS = {
    "done": N_("marked it done"),
    "skipped": N_("skipped it"),
    "missed": N_("marked it missed"),
}
_SIMPLY_CHANGED = {
    "colour": N_("changed its color"),
    "holidays": N_("changed its public holidays"),
    "points_name": N_("changed what its points are called"),
    "clock": N_("changed its clock"),
    "language": N_("changed its language"),
    "week_starts": N_("changed its first day of the week"),
    **{each.name: each.activity for each in (*TODO_FIELDS.all, *TASK_FIELDS.all) if each.activity},
}


class Narrator(NamedTuple):
    """Describes the edits in one list."""

    members: Mapping[int, Member]
    """Its present and former members, by id."""
    times: Times
    points_name: str | None

    def told(self, edit: Edit, pressing: Pressing) -> tuple[str, list[str]]:
        """Returns who made the edit, and its sentences. An edit of internal columns has none."""
        said = self._sentences(edit, pressing)
        if pressing.is_undo:
            return edit.by_name, [_("{did_it} (Undo)", did_it=each) for each in said]
        doer = self._doer(edit)
        return (doer.name if doer and pressing.is_by_link else edit.by_name), said

    def _sentences(self, edit: Edit, pressing: Pressing) -> list[str]:
        if edit.kind in _MOVES:
            return [_(_MOVES[edit.kind])]
        if edit.table_name == "members":
            return [*of_a_member(edit), *of_presence(edit, self.times)]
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
        points = new_value(edit.fields, "points")
        amount = points_in_words(abs(points), self.points_name)
        name = self._name_of(new_value(edit.fields, "member_id"))
        if points < 0:
            return _("changed what was carried over for {name}", name=name)
        if new_value(edit.fields, "deleted_at"):
            return _("took back a payout of {amount} to {name}", amount=amount, name=name)
        if note := new_value(edit.fields, "note"):
            return _("paid out {amount} to {name}: {note}", amount=amount, name=name, note=note)
        return _("paid out {amount} to {name}", amount=amount, name=name)

    def _worth(self, fields: Fields) -> Iterator[str]:
        old, new = fields.get("points", UNCHANGED)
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
            yield from of_a_checklist(edit, self.times)

    def _closing(self, edit: Edit, pressing: Pressing) -> Iterator[str]:
        old_state, state = edit.fields.get("state", UNCHANGED)
        old_closed_at, closed_at = map(_instant, edit.fields.get("closed_at", UNCHANGED))
        if state == "open" and old_state:
            yield _("reopened it")
        elif state not in (None, "open"):
            yield self._closed(edit, pressing, state, closed_at)
        elif old_closed_at and closed_at:
            old = self.times.when(old_closed_at)
            new = self.times.when(closed_at)
            yield _("changed when it was closed from {old} to {new}", old=old, new=new)

    def _doer(self, edit: Edit) -> Member | None:
        """Returns the member for whom the edit marked a to-do done, if it did."""
        if edit.table_name != "todos" or new_value(edit.fields, "state") != "done":
            return None
        return self.members.get(new_value(edit.fields, "done_by_id"))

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
            yield _(
                "changed who did it from {old} to {new}",
                old=self._name_of(old),
                new=self._name_of(new),
            )
        elif new:
            yield _("said that {name} did it", name=self._name_of(new))
        else:
            yield _("said that {name} did not do it", name=self._name_of(old))

    def _closed(
        self, edit: Edit, pressing: Pressing, state: str, closed_at: datetime | None
    ) -> str:
        said = self._whose_tick(edit, pressing) or _(_CLOSINGS[state])
        if closed_at and edit.at - closed_at > AT_ONCE:
            said = _("{closed_it}, dated {when}", closed_it=said, when=self.times.when(closed_at))
        unticked = new_value(edit.fields, "unticked")
        if unticked and edit.kind != "added":
            said = ngettext(
                "{closed_it}, with {count} item unchecked",
                "{closed_it}, with {count} items unchecked",
                unticked,
                closed_it=said,
            )
        return said

    def _moving(self, fields: Fields) -> Iterator[str]:
        snoozed_until = _instant(new_value(fields, "snoozed_until"))
        shows_on = new_value(fields, "shows_on")
        if "due_date" in fields:
            old_day, new_day = fields["due_date"]
            old_time, new_time = fields["due_time"]
            old = self.times.recorded(old_day, old_time)
            new = self.times.recorded(new_day, new_time)
            yield self._new_due(old, new)
        elif snoozed_until:
            yield _("snoozed it until {when}", when=self.times.when(snoozed_until))
        # Setting an early reminder also changes `shows_on`, which should not be reported as a
        # snooze.
        elif shows_on and "remind_before" not in fields:
            yield _("snoozed it until {when}", when=self.times.recorded(shows_on))

    @staticmethod
    def _new_due(old: str | None, new: str | None) -> str:
        if new is None:
            return _("removed its due date of {old}", old=old)
        if old is None:
            return _("made it due {new}", new=new)
        return _("moved it from {old} to {new}", old=old, new=new)

    def _assigning(self, fields: Fields) -> Iterator[str]:
        if member_id := new_value(fields, "assignee_id"):
            yield _("assigned it to {name}", name=self._name_of(member_id))
        elif "assignee_id" in fields:
            yield _("unassigned it")

    def _of_a_task(self, edit: Edit) -> Iterator[str]:
        fields = edit.fields
        if "schedule" in fields:
            old, new = (self.times.schedule(text, edit.user_id) for text in fields["schedule"])
            yield _("changed its schedule from “{old}” to “{new}”", old=old, new=new)
        if "halted_at" in fields:
            yield _("paused it") if new_value(fields, "halted_at") else _("resumed it")
        if turns := new_value(fields, "turns"):
            names = [self._name_of(int(id)) for id in turns.split()]
            yield _("set its turns to {names}", names=", ".join(names))
        elif "turns" in fields:
            yield _("ended its turns")
        if cover_id := new_value(fields, "cover_id"):
            yield _("made {name} its cover", name=self._name_of(cover_id))
        elif "cover_id" in fields:
            yield _("ended its cover")
        if new_value(fields, "turn_by") == "week":
            yield _("made turns switch every week")
        elif "turn_by" in fields:
            yield _("made turns switch every time")
        if "checklist" in fields:
            yield from of_a_checklist(edit, self.times)

    def _name_of(self, member_id: int) -> str:
        return self.members[member_id].name if member_id in self.members else _("someone")


def _instant(recorded: str | None) -> datetime | None:
    return datetime.fromisoformat(recorded) if recorded else None


def _of_anything(fields: Fields) -> Iterator[str]:
    if renamed := fields.get("title") or fields.get("name"):
        old, new = renamed
        yield _("renamed it from “{old}” to “{new}”", old=old, new=new)
    if "flagged" in fields:
        yield _("flagged it") if new_value(fields, "flagged") else _("unflagged it")
    if "deleted_at" in fields:
        yield _("deleted it") if new_value(fields, "deleted_at") else _("restored it")
    # Several columns can share one sentence, which is then said once.
    sentences = dict.fromkeys(_SIMPLY_CHANGED[name] for name in fields if name in _SIMPLY_CHANGED)
    yield from map(_, sentences)
