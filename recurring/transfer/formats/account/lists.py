"""The lists of our own export, and their members, as it is brought back."""

from recurring.accounts.date_formats import DATE_FORMATS
from recurring.accounts.users import clean_holidays, clean_zone
from recurring.invalid import Invalid, clean_choice
from recurring.todos.lists import colour_of
from recurring.transfer.formats.account.entries import Entry
from recurring.transfer.importing.draft import Draft
from recurring.transfer.importing.new_lists import Destination


class ExportedLists:
    """Lists and members are asked for by their ids in the file."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._entries: dict[int | None, Entry] = {}
        self._found: dict[int | None, Destination] = {}
        self._members: dict[tuple[int | None, int | None], int | None] = {}
        self._gone = set[int | None]()

    def add(self, entry: Entry) -> None:
        """One whose name is here already waits until something arrives in it."""
        if entry["name"].strip():
            entry["zone"] = entry["zone"] and clean_zone(entry["zone"])
            entry["holidays"] = clean_holidays(entry["holidays"])
            clean_choice("date_format", entry["date_format"] or "iso", DATE_FORMATS)
            # Before version 3, a colour that nobody chose was left to follow from the list's id.
            entry["colour"] = colour_of(entry["id"], entry["colour"])
            self._entries[entry["id"]] = entry
            if not self._draft.lists.had(entry["name"]):
                self.id_of(entry["id"])

    def name_of(self, id: int | None) -> str:
        return str(self._entries[id]["name"]) if id in self._entries else ""

    def zone_of(self, id: int | None) -> str | None:
        return self._entries[id]["zone"] if id in self._entries else None

    def has_household(self, id: int | None) -> bool:
        entry = self._entries.get(id)
        return bool(entry and (entry["zone"] or not all(each["me"] for each in entry["members"])))

    def id_of(self, id: int | None) -> int | None:
        if id not in self._entries:
            return None
        if id not in self._found:
            self._found[id] = self._make(self._entries[id])
        return self._found[id].id

    def member(self, list_id: int | None, id: int | None, even_if_gone: bool = False) -> int | None:
        found = self._members.get((list_id, id))
        return found if even_if_gone or found not in self._gone else None

    def require_members(self, field: str, list_id: int | None, ids: list[int]) -> None:
        if strangers := [id for id in ids if (list_id, id) not in self._members]:
            raise Invalid(field, f"{strangers[0]} is not the id of a member of its list.")

    def _make(self, entry: Entry) -> Destination:
        lists, calendar = self._draft.lists, self._draft.calendar
        if entry["zone"]:
            calendar = calendar._replace(
                zone=entry["zone"],
                holidays=entry["holidays"],
                date_format=entry["date_format"] or calendar.date_format,
            )
        if self.has_household(entry["id"]):
            made = lists.for_members(entry["name"], calendar, entry["colour"])
        else:
            made = lists.private(entry["name"], entry["colour"])
        for each in entry["members"]:
            id = (
                made.own_id if each["me"] else lists.add_member(made, each["name"], each["left_at"])
            )
            self._members[entry["id"], each["id"]] = id
            if each["left_at"] and not each["me"]:
                self._gone.add(id)
        return made
