"""Reading checklists from our JSON export.

Before version 3, items had no ids and did not record who ticked them.
"""

from datetime import UTC

from recurring.i18n import _
from recurring.invalid import Invalid, clean_line
from recurring.todos.checklist import Given, Tick
from recurring.transfer.formats.account.entries import Entry


def items_of_task(texts: list[str], ids: list[int]) -> list[Given]:
    if not ids:
        return [Given(text=text) for text in texts]
    if len(ids) != len(texts):
        raise Invalid("checklist_ids", _("There must be one id for each item of the checklist."))
    return [Given(id=id, text=text) for id, text in zip(ids, texts, strict=True)]


def items_of_todo(steps: list[Entry], user_id: int) -> list[Given]:
    """Returns a to-do's checklist items. Only the importing account can see who ticked them."""
    items = []
    for step in steps:
        item = Given(text=step["text"], done=step["done"])
        if "id" in step:
            item["id"] = step["id"]
        if step["by"] and step["at"]:
            name = clean_line("checklist", step["by"])
            item["tick"] = Tick(name, step["at"].astimezone(UTC), user_id)
        items.append(item)
    return items
