"""The remarks that the readers of several apps' files add to the report."""

from recurring.i18n import N_, _
from recurring.transfer.columns import as_typed
from recurring.transfer.items import Item, Source
from recurring.transfer.our_words import our_text

ATTACHMENTS = N_("Attachments are not kept.")
PRIORITIES = N_("Priorities are not kept, except that the highest becomes a flag.")
SUBTASKS = N_("Subtasks arrive as to-dos of their own.")


def note_parent(item: Item, title: str, source: Source) -> None:
    """Writes in a subtask's notes the title of the task that it is part of."""
    item.notes.append(our_text(N_("Part of: {text}"), text=title))
    source.remarks[_(SUBTASKS)] += 1


def note_column(item: Item, name: str, cell: str, source: Source) -> None:
    """Writes a cell that no field of ours can hold in the item's notes."""
    label = name.capitalize() if name == name.lower() else name
    item.notes.append(f"{label}: {as_typed(cell)}")
    source.remarks[_("The column “{name}” is kept in the notes.", name=name[:40])] += 1


def note_unknown_zone(item: Item, source: Source) -> None:
    remark = _("{where}: its time zone is not known, so it follows yours.", where=item.where)
    source.remarks[remark] += 1
