"""Checklists. Each item has a stable id, and records who ticked it and when."""

from recurring.todos.checklist.editing import (
    CHECKLIST_LIMIT,
    Given,
    as_template,
    clean_checklist,
    following_task,
    id_by_text,
    too_many_items,
    with_item_done,
)
from recurring.todos.checklist.items import (
    MARKS,
    Item,
    Tick,
    as_lines,
    as_stored,
    count_unticked,
    items_in,
    lines_in,
    progress,
    read_lines,
    texts_in,
)
from recurring.todos.checklist.undoing import reversed_edit

__all__ = [
    "CHECKLIST_LIMIT",
    "MARKS",
    "Given",
    "Item",
    "Tick",
    "as_lines",
    "as_stored",
    "as_template",
    "clean_checklist",
    "count_unticked",
    "following_task",
    "id_by_text",
    "items_in",
    "lines_in",
    "progress",
    "read_lines",
    "reversed_edit",
    "texts_in",
    "too_many_items",
    "with_item_done",
]
