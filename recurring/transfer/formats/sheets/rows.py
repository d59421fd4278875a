"""Making items of a sheet's rows, once each column has its role."""

import re
import sys

from recurring.i18n import N_, _
from recurring.schedule import ScheduleError
from recurring.tasks.declared import EARLIEST_DAYS
from recurring.todos.tags import tags_from_text
from recurring.transfer import extras
from recurring.transfer.columns import (
    SHARED_ROLES,
    Column,
    ColumnsNeeded,
    Role,
    as_typed,
)
from recurring.transfer.dates import as_wall, due_in
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.sheets import identity, values
from recurring.transfer.formats.sheets.formulas import unguarded
from recurring.transfer.formats.sheets.grid import Row, rows_of_grid
from recurring.transfer.formats.sheets.headings import words_of
from recurring.transfer.formats.sheets.identity import OUR_DIGESTS, OUR_ID
from recurring.transfer.formats.sheets.timing import Timing
from recurring.transfer.formats.sheets.translating import Translator
from recurring.transfer.items import Item, Source
from recurring.transfer.our_words import our_text

_CANCELLED = ("cancelled", "canceled", "deleted", "dropped", "abandoned", "won't do", "wont do")
_EMPTY_ROW = dict.fromkeys(Role, "")
_NO_ONE_PERSON = re.compile(
    r"(?i)both|either|any(body)?|everybody|(whole )?family|shared|rotat(e|es|ing|ion)|tb[ad]|[–—]"
)
_TOGETHER = re.compile(r"(?i)[+&/]| and | or ")


class RowReader:
    """Reads one sheet's rows in order, since a subheading applies to those below it."""

    def __init__(self, columns: list[Column], translator: Translator, source: Source) -> None:
        self._translator = translator
        self._columns = {column.name: column for column in columns}
        self._by_role = {each.role: each for each in columns if each.role not in SHARED_ROLES}
        self._plain = identity.plain_columns(list(self._columns))
        self._source = source
        self._timing = Timing(self._by_role, translator, source)
        self._has_grid = any(column.role is Role.GRID for column in columns)
        self._section = ""
        """The frequency in the last subheading, such as "Weekly chores"."""
        self._groups: dict[str, str] = {}
        """The last room or list that had a row to itself, by its column's name."""

    def read_row(self, where: str, cells: dict[str, str]) -> None:
        if self._is_no_item(where, cells):
            return
        cells = self._groups | cells
        row = _EMPTY_ROW | {
            role: self._translator.cell(role, unguarded(cells.get(column.name, "")))
            for role, column in self._by_role.items()
        }
        is_alone = len(cells.keys() - self._groups.keys()) == 1
        if is_alone and (period := self._period_in(row[Role.TITLE])):
            self._section = period
            remark = _("{where} is taken as how often the rows below it repeat.", where=where)
            self._source.remarks[remark] = 1
            return
        row[Role.SCHEDULE] = row[Role.SCHEDULE] or self._section
        has_titles = Role.TITLE in self._by_role
        if has_titles and not row[Role.TITLE]:
            message = _(
                "{where} has no title in “{column}”.",
                where=where,
                column=self._by_role[Role.TITLE].label,
            )
            raise ColumnsNeeded(message, list(self._columns.values()))
        if values.plain(row[Role.STATE]) in _CANCELLED:
            self._source.remarks[_("Canceled rows are left out.")] += 1
            return

        rows = [row]
        if self._has_grid:
            marked = self._marked(cells)
            if marked or not has_titles:
                rows = list(rows_of_grid(row, marked, has_titles, self._source))
            elif not row[Role.SCHEDULE]:
                self._source.remarks[_("A row with no day marked arrives as a to-do.")] += 1
        for each in rows:
            self._add_item(where, each, dict(cells))

    def _period_in(self, title: str) -> str:
        return values.period_heading(self._translator.heading(title))

    def _marked(self, cells: dict[str, str]) -> list[tuple[Column, str]]:
        """Returns the row's cells in the grid that say something."""
        in_english = (
            (column, self._translator.cell(Role.GRID, cell))
            for column, cell in self._cells(Role.GRID, cells)
        )
        return [(column, cell) for column, cell in in_english if not values.is_blank(cell)]

    def _is_no_item(self, where: str, cells: dict[str, str]) -> bool:
        """Returns whether the row only names the room of those below it, or only adds them up."""
        roles = {self._columns[name].role for name in cells}
        if len(cells) == 1 and roles <= {Role.TAGS, Role.LIST}:
            self._groups |= cells
            remark = _("{where} is taken as a heading for the rows below it.", where=where)
            self._source.remarks[remark] = 1
            return True
        has_only_numbers = all(map(values.is_number, cells.values()))
        if cells and has_only_numbers and roles <= {Role.OTHER, Role.TIME}:
            self._source.remarks[_("{where} has only numbers, and is left out.", where=where)] = 1
            return True
        return False

    def _cells(self, role: Role, cells: dict[str, str]) -> list[tuple[Column, str]]:
        """Returns the row's cells that are in columns with this role."""
        in_columns = ((self._columns[name], cell) for name, cell in cells.items())
        return [(column, cell) for column, cell in in_columns if column.role is role]

    def _add_item(self, where: str, row: Row, cells: dict[str, str]) -> None:
        source = self._source
        item = source.add(Item(where, row[Role.TITLE], [row[Role.NOTES]]))
        item.list_name = sys.intern(row[Role.LIST])
        item.has_placeholders = True
        item.repeats_when_closed = True
        item.exported_as = cells.pop(OUR_DIGESTS, "")
        if OUR_ID in cells:
            _read_our_columns(item, cells)
        if not values.is_blank(row[Role.DUE_WITHIN]):
            item.due_within = row[Role.DUE_WITHIN]
        item.who = tuple(map(sys.intern, self._names_in(item, row[Role.WHO])))
        item.zone = row[Role.ZONE] or None
        item.checklist = identity.steps_in(row[Role.CHECKLIST])
        for column, cell in self._cells(Role.OTHER, cells):
            remarks.note_column(item, _in_notes(column), cell, source)
        self._read_flag(item, row[Role.FLAGGED])
        self._read_state(item, row)
        self._timing.read(item, row)
        self._read_days_early(item, row[Role.DAYS_EARLY])
        self._read_points(item, row[Role.POINTS])
        if row[Role.ACTIVE] and values.is_blank(row[Role.ACTIVE]):
            self._read_as_inactive(item)
        if tags := [unguarded(cell) for _column, cell in self._cells(Role.TAGS, cells)]:
            item.take_tags(tags_from_text(", ".join(tags)), source)
        if not item.id:
            item.keys = identity.key_of(cells, self._plain)

    def _names_in(self, item: Item, text: str) -> list[str]:
        if item.is_our_export:
            # Our export has a name on each line, since a member can be called anything.
            return list(filter(None, map(str.strip, text.splitlines())))
        names = []
        for written in identity.names_in(text):
            name = self._translator.person(written)
            if name == "anyone":
                continue
            if _NO_ONE_PERSON.fullmatch(name):
                item.notes.append(our_text(N_("Who: {text}"), text=written))
                remark = _(
                    "“{written}” is not one person’s name, so it is in the notes.",
                    written=written,
                )
                self._source.remarks[remark] = 1
                continue
            joined = _TOGETHER.split(self._translator.with_english_ands(written))
            people = (self._translator.person(each.strip()) for each in joined if each.strip())
            together = ["me" if each == "me" else as_typed(each) for each in people]
            if len(together) > 1:
                self._source.remarks[_("People who are named together on a repeat take turns.")] = 1
            names += together
        return names

    def _read_flag(self, item: Item, cell: str) -> None:
        """Sets the flag. A priority, or anything else but yes or no, also goes in the notes."""
        item.flagged = values.is_mark(cell) or values.is_high(cell)
        column = self._by_role.get(Role.FLAGGED)
        if column and not (values.is_blank(cell) or values.is_mark(cell)):
            remarks.note_column(item, column.noted_as, cell, self._source)

    def _read_days_early(self, item: Item, cell: str) -> None:
        """Sets how early a series' to-dos appear. A cell that cannot say goes in the notes."""
        if values.is_blank(cell):
            return
        is_a_count = re.fullmatch("[0-9]{1,4}", cell) and int(cell) <= EARLIEST_DAYS
        if item.schedule and is_a_count:
            item.days_early = int(cell)
        else:
            remarks.note_column(item, self._by_role[Role.DAYS_EARLY].noted_as, cell, self._source)

    def _read_points(self, item: Item, cell: str) -> None:
        """Sets what an item is worth. A cell that cannot say goes in the notes."""
        if values.is_blank(cell):
            return
        if values.is_points(cell):
            item.points = values.points_in(cell) or None
        else:
            remarks.note_column(item, self._by_role[Role.POINTS].noted_as, cell, self._source)

    def _read_as_inactive(self, item: Item) -> None:
        if item.schedule:
            item.paused = True
            self._source.remarks[_("A repeat that is not active arrives paused.")] += 1
        else:
            remark = _("A row that is not active, and has no repeat, arrives open.")
            self._source.remarks[remark] += 1

    def _read_state(self, item: Item, row: Row) -> None:
        """Sets the item's state, and when it was closed. What cannot be read goes in its notes."""
        source = self._source
        state = values.plain(row[Role.STATE])
        item.paused = state in ("paused", "stopped")
        item.stopped = state == "stopped"
        item.state = identity.STATE_WORDS.get(state, "open")
        if state and state not in identity.STATE_WORDS:
            remarks.note_column(item, self._by_role[Role.STATE].noted_as, row[Role.STATE], source)
            remark = _(
                "The state “{state}” is taken as open.", state=as_typed(row[Role.STATE])[:40]
            )
            source.remarks[remark] += 1
        if not row[Role.CLOSED]:
            return
        try:
            wall = as_wall(due_in(row[Role.CLOSED], source.place, source.now))
        except ScheduleError:
            remarks.note_column(item, self._by_role[Role.CLOSED].noted_as, row[Role.CLOSED], source)
            return
        zone = extras.list_zone((item.extras or {}).get("list zone"), source.place.zone)
        item.closed_at = wall.replace(tzinfo=zone)
        if not state:
            item.state = "done"


def _in_notes(column: Column) -> str:
    """Returns the name that a column's cells have in the notes, with camelCase as words."""
    if re.fullmatch("[a-z]+[A-Z][a-zA-Z]*", column.heading[:60]):
        return words_of(column.heading)
    return column.noted_as


def _read_our_columns(item: Item, cells: dict[str, str]) -> None:
    """Moves the cells that only our own export has from `cells` to the item."""
    ours = {name: unguarded(cells.pop(name)) for name in extras.NAMES if name in cells}
    item.extras = extras.picked_from(ours)
    item.points = values.points_in(ours.get("points", ""))
    item.id = cells.pop(OUR_ID)
    item.series_id = item.extras.get("series", "")
    item.location = unguarded(cells.pop("place", ""))
