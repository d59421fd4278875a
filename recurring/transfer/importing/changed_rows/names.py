"""Turns the names of a changed row's list and people into ids."""

from typing import Any

from recurring.i18n import _
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.transfer.exporting.seen_lists import Lists, SeenList
from recurring.transfer.importing.draft import Draft
from recurring.transfer.items import Item, as_it_reads


def ids_for_names(
    draft: Draft, lists: Lists, item: Item, thing: Task | Todo, wanted: dict[str, str]
) -> dict[str, Any]:
    """Returns the ids of the `wanted` list and people, as arguments for the editing verb.

    If either cannot be found, it is removed from `wanted` and a remark is added.
    """
    ids: dict[str, Any] = {}
    if "list" in wanted:
        private = draft.lists.existing_private(item.list_name)
        if private:
            ids["list_id"] = private.id
        elif not item.list_name.strip():
            ids["list_id"] = None
        else:
            del wanted["list"]
            remark = _(
                "{where}: its new list is not a private one of yours, so that stays as it is.",
                where=item.where,
            )
            draft.remarks[remark] = 1
    if "who" in wanted:
        list_id = ids.get("list_id", thing.list_id)
        member_ids = _members_named(item, lists.get(list_id))
        if len(member_ids) < len(item.who):
            del wanted["who"]
            remark = _(
                "{where}: its new person is not a member of its list, so that stays as it is.",
                where=item.where,
            )
            draft.remarks[remark] = 1
        elif isinstance(thing, Task):
            ids["turns"] = member_ids
        else:
            ids["assignee_id"] = next(iter(member_ids), None)
    return ids


def _members_named(item: Item, seen_list: SeenList | None) -> list[int]:
    """Returns the ids of those of the item's people who are members of the list."""
    if seen_list is None:
        return []
    present = [each for each in seen_list.members if not each.left_at]
    ids = {as_it_reads(each.name): each.id for each in present}
    own_name = as_it_reads((item.extras or {}).get("me") or "me")
    for member in present:
        if member.me:
            ids[own_name] = member.id
    return [ids[name] for name in map(as_it_reads, item.who) if name in ids]
