"""An edit in words. Each sentence follows the name of whoever made it."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.changes.record import Edit
from recurring.schedule.words import listing, plural
from recurring.tasks.declared import TASK_FIELDS
from recurring.todos.checklist import Item, items_in
from recurring.todos.declared import TODO_FIELDS

Fields = Mapping[str, list[Any]]
_WHOLE = {"moved in": "moved it into this list", "moved out": "moved it out of this list"}
_SIMPLY_CHANGED = {
    "colour": "its colour",
    "holidays": "its public holidays",
    **{each.name: each.activity for each in (*TODO_FIELDS.all, *TASK_FIELDS.all) if each.activity},
}
_AT_ONCE = timedelta(minutes=1)


class Telling(NamedTuple):
    names: Mapping[int, str]
    """The members', by id."""
    calendar: Calendar

    def sentences(self, edit: Edit) -> list[str]:
        """None for an edit that only the engine would care about."""
        if edit.kind in _WHOLE:
            return [_WHOLE[edit.kind]]
        if edit.table_name == "members":
            return list(_of_a_member(edit))
        if edit.kind == "erased":
            return ["took it back"]
        fields, kept, said = edit.fields, tuple[str, ...](edit.fields), list[str]()
        if edit.kind == "added" and edit.table_name == "todos" and "task_id" in fields:
            # It came from its task. What the person then did to it is another edit.
            return []
        if edit.kind == "added":
            said = ["imported it" if "imported" in fields else "added it"]
            kept = ("state", "closed_at", "assignee_id") if edit.table_name == "todos" else ()
        fields = {name: fields[name] for name in kept if name in fields}
        of_its_kind = self._of_a_todo if edit.table_name == "todos" else self._of_a_task
        return [*said, *of_its_kind(edit, fields), *_of_anything(fields)]

    def _of_a_todo(self, edit: Edit, fields: Fields) -> Iterator[str]:
        was, state = fields.get("state", (None, None))
        old, closed_at = (
            each and datetime.fromisoformat(each) for each in fields.get("closed_at", (None, None))
        )
        if state == "open" and was:
            yield "reopened it"
        elif state not in (None, "open"):
            is_backdated = closed_at and edit.at - closed_at > _AT_ONCE
            dated = f", dated {self._when(closed_at)}" if closed_at and is_backdated else ""
            left = fields.get("unticked", (0, 0))[1]
            yield f"marked it {state}{dated}" + (
                f", with {plural(left, 'item')} unticked" if left else ""
            )
        elif old and closed_at:
            yield f"redated its closing from {self._when(old)} to {self._when(closed_at)}"
        if "due_date" in fields:
            pairs = zip(fields["due_date"], fields["due_time"], strict=True)
            before, after = (
                f"{day} {(hour or '')[:5]}".strip() if day else "no date" for day, hour in pairs
            )
            yield f"moved it from {before} to {after}"
        elif until := fields.get("snoozed_until", (None, None))[1]:
            yield f"snoozed it until {self._when(datetime.fromisoformat(until))}"
        elif (day := fields.get("shows_on", (None, None))[1]) and "remind_before" not in fields:
            yield f"snoozed it until {day}"
        if "assignee_id" in fields:
            member = fields["assignee_id"][1]
            yield (
                f"gave it to {self.names.get(member, 'someone')}" if member else "made it anyone’s"
            )
        if "checklist" in fields:
            yield from _checklist(edit, *fields["checklist"])

    def _of_a_task(self, edit: Edit, fields: Fields) -> Iterator[str]:
        if "schedule" in fields:
            yield "changed its schedule from “{}” to “{}”".format(*fields["schedule"])
        if "halted_at" in fields:
            yield "paused it" if fields["halted_at"][1] else "resumed it"
        if "turns" in fields:
            names = [self.names.get(int(n), "someone") for n in (fields["turns"][1] or "").split()]
            yield f"set its turns to {', '.join(names)}" if names else "ended its turns"
        if "turn_by" in fields:
            yield "made a turn last " + (
                "a week" if fields["turn_by"][1] == "week" else "one to-do"
            )
        if "checklist" in fields:
            yield from _checklist(edit, *fields["checklist"])

    def _when(self, moment: datetime) -> str:
        return f"{self.calendar.local(moment):%Y-%m-%d %H:%M}"


def _of_anything(fields: Fields) -> Iterator[str]:
    if renamed := fields.get("title") or fields.get("name"):
        yield "renamed it from “{}” to “{}”".format(*renamed)
    if "flagged" in fields:
        yield "flagged it" if fields["flagged"][1] else "unflagged it"
    if "deleted_at" in fields:
        yield "deleted it" if fields["deleted_at"][1] else "restored it"
    if changed := dict.fromkeys(_SIMPLY_CHANGED[n] for n in fields if n in _SIMPLY_CHANGED):
        yield f"changed {listing(changed)}"


def _of_a_member(edit: Edit) -> Iterator[str]:
    is_self, fields = edit.by_name == edit.title, edit.fields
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
    if not item.done:
        return "unticked"
    tick = item.tick
    is_its_own = tick and tick.by == edit.by_name and edit.at - tick.at < _AT_ONCE
    return "ticked" if is_its_own else "put back the tick on"
