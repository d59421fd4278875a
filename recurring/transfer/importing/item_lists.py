"""The lists and the people that items name."""

from collections.abc import Sequence

from recurring.accounts.users import clean_holidays, clean_zone
from recurring.transfer.importing.draft import Draft
from recurring.transfer.importing.new_lists import Destination
from recurring.transfer.items import Item, as_it_reads

# The list for items that name a person and no list, since only a list has members.
FOR_THOSE_WITH_NONE = "Assigned"

_Key = tuple[str, str, str]


class ItemLists:
    def __init__(self, draft: Draft, items: Sequence[Item]) -> None:
        """It sees all the items first, since one with a name decides for its whole list."""
        self._draft, self._own_name = draft, draft.user.name
        self._found: dict[_Key, Destination] = {}
        self._members: dict[tuple[int, str], int | None] = {}
        self._with_others = set[_Key]()
        for item in (each for each in items if each.who):
            if not item.list_name.strip():
                item.list_name = FOR_THOSE_WITH_NONE
                said = f"What is someone’s and has no list goes in “{FOR_THOSE_WITH_NONE}”."
                draft.remarks[said] = 1
            if not all(self._is_own(item, name) for name in item.who):
                self._with_others.add(_key(item))

    def list_of(self, item: Item) -> Destination | None:
        if not item.list_name.strip():
            return None
        if (key := _key(item)) not in self._found:
            lists, calendar, (_, zone, holidays) = self._draft.lists, self._draft.calendar, key
            if zone:
                calendar = calendar._replace(
                    zone=clean_zone(zone), holidays=clean_holidays(holidays or None)
                )
            self._found[key] = (
                lists.for_members(item.list_name, calendar)
                if zone or key in self._with_others
                else lists.private(item.list_name)
            )
        return self._found[key]

    def members_of(self, item: Item, only_one: bool = False) -> list[int]:
        """If any is left out, all the names are added to its notes."""
        if not (item.who and (found := self.list_of(item))):
            return []
        if only_one and len(item.who) > 1:
            self._draft.remarks["A to-do with several names goes to the first."] += 1
        ids = [self._member(found, item, name) for name in item.who[: 1 if only_one else None]]
        if len(kept := list(filter(None, ids))) < len(item.who):
            item.notes.append(f"Who: {', '.join(item.who)}")
        return kept

    def _member(self, of: Destination, item: Item, name: str) -> int | None:
        if self._is_own(item, name):
            return of.own_id
        if (key := (of.id, as_it_reads(name))) not in self._members:
            self._members[key] = self._draft.lists.add_member(of, name)
        return self._members[key]

    def _is_own(self, item: Item, name: str) -> bool:
        exporter = (item.extras or {}).get("me")
        own = [exporter] if exporter else [self._own_name, "me"]
        return as_it_reads(name) in map(as_it_reads, own)


def _key(item: Item) -> _Key:
    ours = item.extras or {}
    return as_it_reads(item.list_name), ours.get("list zone", ""), ours.get("list holidays", "")
