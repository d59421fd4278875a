"""Checklists. Each item has a stable id, and records who entered what, and when."""

from recurring.todos.checklist.asking import Ask, ask_in
from recurring.todos.checklist.editing import (
    CHECKLIST_LIMIT,
    Given,
    as_template,
    clean_checklist,
    following_task,
    given_by_line,
    id_by_text,
    too_many_items,
    with_entries,
)
from recurring.todos.checklist.entering import Entry
from recurring.todos.checklist.items import (
    MARKS,
    Correction,
    Item,
    Tick,
    all_items_in,
    as_lines,
    as_stored,
    count_unticked,
    items_in,
    lines_in,
    out_of_range_in,
    progress,
    read_lines,
    texts_in,
)
from recurring.todos.checklist.numbers import number_as_read, number_text
from recurring.todos.checklist.undoing import reversed_edit, without_entries

__all__ = [
    "CHECKLIST_LIMIT",
    "MARKS",
    "Ask",
    "Correction",
    "Entry",
    "Given",
    "Item",
    "Tick",
    "all_items_in",
    "as_lines",
    "as_stored",
    "as_template",
    "ask_in",
    "clean_checklist",
    "count_unticked",
    "following_task",
    "given_by_line",
    "id_by_text",
    "items_in",
    "lines_in",
    "number_as_read",
    "number_text",
    "out_of_range_in",
    "progress",
    "read_lines",
    "reversed_edit",
    "texts_in",
    "too_many_items",
    "with_entries",
    "without_entries",
]
