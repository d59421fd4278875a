"""Importing the lists in our JSON export, and their members."""

from recurring.accounts.date_formats import DATE_FORMATS
from recurring.accounts.users import clean_holidays, clean_zone
from recurring.i18n import _
from recurring.invalid import Invalid, clean_choice
from recurring.todos.lists import colour_of
from recurring.todos.points.units import clean_points_name
from recurring.transfer.formats.account.entries import Entry
from recurring.transfer.formats.account.points import take_badge_and_points
from recurring.transfer.formats.account.presence import take_presence
from recurring.transfer.importing.draft import Draft
from recurring.transfer.importing.new_lists import Destination, NewMember


class ExportedLists:
    """Maps the list and member ids in the file to their ids in the draft."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._entries: dict[int | None, Entry] = {}
        self._found: dict[int | None, Destination] = {}
        self._members: dict[tuple[int | None, int | None], int | None] = {}
        self._gone = set[int | None]()

    def add(self, entry: Entry) -> None:
        """Validates one of the file's lists, and adds it to the draft.

        If the account already has a list with that name, adding is put off until an imported item
        needs the list (see `id_of`).
        """
        if not entry["name"].strip():
            return
        if entry["zone"]:
            entry["zone"] = clean_zone(entry["zone"])
        entry["holidays"] = clean_holidays(entry["holidays"])
        clean_choice("date_format", entry["date_format"] or "iso", DATE_FORMATS)
        # Before version 3, a list's default colour was not exported. It derives from the id.
        entry["colour"] = colour_of(entry["id"], entry["colour"])
        self._entries[entry["id"]] = entry
        if not self._draft.lists.had(entry["name"]):
            self.id_of(entry["id"])

    def name_of(self, id: int | None) -> str:
        return str(self._entries[id]["name"]) if id in self._entries else ""

    def id_for(self, entry: Entry, *, is_private: bool) -> int | None:
        """Returns the entry's draft list id, or None for a private entry in a shared list."""
        if is_private and self.has_household(entry["list_id"]):
            remark = _("Automations and their notices stay out of a list with members.")
            self._draft.remarks[remark] += 1
            return None
        return self.id_of(entry["list_id"])

    def zone_of(self, id: int | None) -> str | None:
        return self._entries[id]["zone"] if id in self._entries else None

    def has_household(self, id: int | None) -> bool:
        """Returns whether the list has a zone of its own, or a member besides the exporter."""
        entry = self._entries.get(id)
        if entry is None:
            return False
        return bool(entry["zone"]) or any(not each["me"] for each in entry["members"])

    def id_of(self, id: int | None) -> int | None:
        """Returns the list's id in the draft, and adds the list if need be."""
        if id not in self._entries:
            return None
        if id not in self._found:
            self._found[id] = self._make(self._entries[id])
        return self._found[id].id

    def member(
        self, list_id: int | None, id: int | None, *, even_if_gone: bool = False
    ) -> int | None:
        """Returns the member's id in the draft, or None if they are unknown.

        A member who has left also gives None, unless `even_if_gone` is set.
        """
        found = self._members.get((list_id, id))
        if found in self._gone and not even_if_gone:
            return None
        return found

    def require_members(self, field: str, list_id: int | None, ids: list[int]) -> None:
        if strangers := [id for id in ids if (list_id, id) not in self._members]:
            raise Invalid(field, _("{id} is not the id of a member of its list.", id=strangers[0]))

    def _make(self, entry: Entry) -> Destination:
        """Adds a list and its members to the draft."""
        lists = self._draft.lists
        calendar = self._draft.calendar
        if entry["zone"]:
            calendar = calendar._replace(
                zone=entry["zone"],
                holidays=entry["holidays"],
                date_format=entry["date_format"] or calendar.date_format,
                week_starts=entry["week_starts"] or calendar.week_starts,
                clock=entry["clock"] or calendar.clock,
                language=entry["language"] or calendar.language,
            )
        if self.has_household(entry["id"]):
            made = lists.for_members(entry["name"], calendar, entry["colour"])
        else:
            made = lists.private(entry["name"], entry["colour"])
        made.points_name = clean_points_name(entry["points_name"])
        for each in entry["members"]:
            id: int | None = made.own_id
            if not each["me"]:
                id = lists.add_member(made, each["name"], each["left_at"])
                if each["left_at"]:
                    self._gone.add(id)
            self._members[entry["id"], each["id"]] = id
            if id is None:
                continue
            # Only a member whom the import adds has a negative id.
            if id < 0:
                member = lists.new_member(id)
                member.access = each["access"]
                if made.calendar:
                    take_presence(member, each, entry["members"], made.own_id)
            else:
                member = lists.own_members.setdefault(id, NewMember(made.id, each["name"]))
            take_badge_and_points(member, each)
        return made
