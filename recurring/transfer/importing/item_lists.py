"""Resolving the list names and people's names on imported items to lists and members."""

from collections.abc import Sequence

from recurring.accounts.users import clean_holidays, clean_zone
from recurring.i18n import N_, _
from recurring.transfer.importing.draft import Draft
from recurring.transfer.importing.new_lists import Destination
from recurring.transfer.items import Item, as_it_reads
from recurring.transfer.our_words import our_text, worded

# Items with an assignee but no list go in this list, because an assignee must be a list member.
# Translators: The name of a list, for imported to-dos that are assigned to someone.
FOR_THOSE_WITH_NONE = our_text(N_("Assigned"))

_Key = tuple[str, str, str]


class ItemLists:
    """Finds or makes each item's list, and the members that the item names."""

    def __init__(self, draft: Draft, items: Sequence[Item]) -> None:
        """Scans all items first, to find the lists that need members besides the importer."""
        self._draft = draft
        self._own_name = draft.user.name
        self._found: dict[_Key, Destination] = {}
        self._members: dict[tuple[int, str], int | None] = {}
        self._with_others = set[_Key]()
        self._give_a_list(items)
        if draft.into:
            return
        for item in items:
            if not all(self._is_own(item, name) for name in item.who):
                self._with_others.add(self._key(item))
        if self._with_others and not all(each.list_name.strip() for each in items):
            said = _("To-dos that name no person and no list go in your Inbox, which only you see.")
            draft.remarks[said] = 1

    def _give_a_list(self, items: Sequence[Item]) -> None:
        """Puts the items that name a person and no list in one, with the rest of their plan."""
        listless = [item for item in items if not item.list_name.strip()]
        assigned = [item for item in listless if item.who]
        if not assigned:
            return
        # A file with no lists at all is one plan, and its other rows are anyone's.
        is_one_plan = len(listless) == len(items)
        for item in listless if is_one_plan else assigned:
            item.list_name = FOR_THOSE_WITH_NONE
        if self._draft.lists.chosen:
            return
        name = self._name(assigned[0])
        if is_one_plan:
            said = _("The file names people but no list, so all of it goes in “{list}”.", list=name)
        else:
            said = _("To-dos that name a person but no list go in “{list}”.", list=name)
        self._draft.remarks[said] = 1

    def list_of(self, item: Item) -> Destination | None:
        """Returns the item's list, which is made if need be, or None if it names no list."""
        if self._draft.lists.chosen:
            return self._draft.lists.chosen
        if not item.list_name.strip():
            return None
        key = self._key(item)
        if key not in self._found:
            self._found[key] = self._make(item.list_name, key)
        return self._found[key]

    def _make(self, name: str, key: _Key) -> Destination:
        _name, zone, holidays = key
        calendar = self._draft.calendar
        if zone:
            calendar = calendar._replace(
                zone=clean_zone(zone), holidays=clean_holidays(holidays or None)
            )
        if zone or key in self._with_others:
            return self._draft.lists.for_members(name, calendar)
        return self._draft.lists.private(name)

    def members_of(self, item: Item, *, only_one: bool = False) -> list[int]:
        """Returns the member ids for `item.who`.

        If any name has to be dropped, all the names are added to the item's notes.
        """
        if not item.who:
            return []
        destination = self.list_of(item)
        if destination is None:
            return []
        names = item.who
        if only_one and len(names) > 1:
            self._draft.remarks[_("A to-do with several names goes to the first.")] += 1
            names = names[:1]
        found = [self._member(destination, item, name) for name in names]
        ids = [id for id in found if id]
        if len(ids) < len(item.who):
            item.notes.append(our_text(N_("Who: {text}"), text=", ".join(item.who)))
        return ids

    def doer_of(self, item: Item, name: str) -> int | None:
        """Returns the id of the named member, whom a done item counts for.

        Nobody in a list that was there before is credited, or they could earn its points twice.
        """
        destination = self.list_of(item)
        if destination is None or destination.id > 0 or destination.calendar is None:
            return None
        return self._member(destination, item, name)

    def _member(self, of: Destination, item: Item, name: str) -> int | None:
        """Returns the id of the named member, who is added if the list has room."""
        if of is self._draft.lists.chosen:
            return self._present_member(of, item, name)
        if self._is_own(item, name):
            return of.own_id
        if (key := (of.id, as_it_reads(name))) not in self._members:
            self._members[key] = self._draft.lists.add_member(of, name)
        return self._members[key]

    def _present_member(self, of: Destination, item: Item, name: str) -> int | None:
        """Returns the id of the named member of the chosen list, to which nobody is added."""
        if id := of.member_ids.get(as_it_reads(name)):
            return id
        if self._is_own(item, name):
            return of.own_id
        said = _(
            "{name} is not in “{list}”, so that name goes in the notes.",
            name=name[:60],
            list=of.name,
        )
        self._draft.remarks[said] = 1
        return None

    def _is_own(self, item: Item, name: str) -> bool:
        """Returns whether the name stands for the person who is importing."""
        exporter = (item.extras or {}).get("me")
        own = [exporter] if exporter else [self._own_name, "me"]
        return as_it_reads(name) in map(as_it_reads, own)

    def _name(self, item: Item) -> str:
        return worded(item.list_name, self._draft.user.language)

    def _key(self, item: Item) -> _Key:
        """Returns the identity of the item's list: its normalised name, zone and holidays."""
        extras = item.extras or {}
        zone = extras.get("list zone", "")
        return as_it_reads(self._name(item)), zone, extras.get("list holidays", "")
