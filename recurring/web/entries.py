"""Reads what a form enters in a checklist: ticks, values and notes.

An item's controls are named `value.3` and `note.3`, by its id. Beside each is `was.value.3` or
`was.note.3`, so that one that was left alone overwrites nobody's. `text.3` is the item as it was
shown. The browser's queue sends the same names, so later releases must read them.
"""

from flask import request

from recurring.i18n import _
from recurring.invalid import Invalid, shortened
from recurring.todos.checklist import Entry, Item
from recurring.todos.checklist.entering import entered, is_rewording
from recurring.todos.todo import Todo
from recurring.verbs import late
from recurring.verbs import todos as verbs
from recurring.web.htmx.form_values import id_in
from recurring.web.offline.queued import acted_at
from recurring.web.visitor import me, now
from recurring.wording import Phrase

# Comparing two texts takes longer the more words they have.
_LONGEST_SHOWN = 5000


def entries_sent() -> dict[int, Entry]:
    """Returns what the request's form enters for each item, by the item's id."""
    form = request.form
    entries: dict[int, Entry] = {}
    for name in ("tick", "untick"):
        for id in form.getlist(name, type=int):
            entries[id] = Entry(done=name == "tick")
    for name, typed in form.items():
        kind, _dot, written_id = name.partition(".")
        item_id = id_in(written_id) if kind in ("value", "note") else None
        if item_id is None or typed.strip() == form.get(f"was.{name}"):
            continue
        entry = entries.setdefault(item_id, Entry())
        if kind == "value":
            entry["value"] = typed
        else:
            entry["note"] = typed
    return entries


def save_entries(todo: Todo) -> Phrase | None:
    """Saves what the form enters, and returns the message to show. An error names its control."""
    entries = entries_sent()
    if not entries:
        return None
    verbs.lock_todo(me(), todo)
    for item in todo.items:
        if item.id in entries:
            _check(item, entries[item.id])
    verbs.enter(me(), todo, entries, now(), late.believed(todo, acted_at(), now()))
    items = todo.items
    for item in items:
        if item.out_of_range and "value" in entries.get(item.id, ()):
            return item.alarm
    return Phrase("change.ticked", ticked=sum(item.done for item in items), total=len(items))


def _check(item: Item, entry: Entry) -> None:
    shown = request.form.get(f"text.{item.id}", item.text)
    if item.took_over and not is_rewording(shortened(shown, _LONGEST_SHOWN), item.text):
        message = _("That item has been removed, and “{item}” is in its place.", item=item.label)
        raise Invalid(f"value.{item.id}", message)
    try:
        entered(item, entry)
    except Invalid as error:
        raise Invalid(f"{error.field}.{item.id}", error.message) from None
