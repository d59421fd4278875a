"""The items that a file is read into, and the choices that its owner makes about importing it."""

import hashlib
import json
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from recurring.invalid import Invalid
from recurring.schedule import Place
from recurring.tasks.declared import EARLIEST_DAYS
from recurring.tasks.due_within import LONGEST as LONGEST_DUE_WITHIN
from recurring.todos.tags import LONGEST_TAG, MOST_TAGS, within_limits
from recurring.transfer.dates import REAL_YEARS, day_of

SIZE_LIMIT = 20 * 2**20
UNPACKED_LIMIT = 100 * 2**20
ITEM_LIMIT = 50_000

_TAGS_IN_NOTES = (
    f"Tags after an item’s first {MOST_TAGS}, or of over {LONGEST_TAG} characters, "
    "are kept in its notes."
)
_as_json = json.JSONEncoder(default=str).encode


@dataclass(slots=True)
class Item:
    """A to-do or a series from a file, in the form that the readers of all formats share."""

    where: str
    """How to find it in the file, as in "Row 12"."""
    title: str
    notes: list[str] = field(default_factory=list)
    checklist: Sequence[tuple[str, bool]] = ()
    list_name: str = ""
    list_is_file_name: bool = False
    flagged: bool = False
    tags: Sequence[str] = ()
    state: str = "open"
    due: date | datetime | None = None
    """A date, or a local time."""
    shows_on: date | None = None
    created_at: datetime | None = None
    closed_at: datetime | None = None
    remind_before: tuple[int, ...] | None = None
    nag_every: int | None = None
    who: tuple[str, ...] = ()
    """Whose it is. For a series, in turn."""

    location: str = ""

    crontab_line: str = ""
    """With one, it is a monitor of that job, and waits for its first ping."""

    schedule: str = ""
    """In a form that Recurring reads, if it can be put in one."""
    schedule_as_written: str = ""
    schedule_label: str = "Repeats"
    """What the notes call it, if it cannot be read."""
    unreadable_because: str = ""
    start: date | datetime | None = None
    """What gives the schedule its phase, if it has no start of its own."""
    zone: str | None = None
    days_early: int = 0
    due_within: str = ""
    due_days_later: int = 0
    """How long after `due` it is really due, where `due` is the start that its rule names."""
    has_placeholders: bool = False
    paused: bool = False
    due_is_owed: bool = False
    """For a series: `due` is what was next to be done, and not merely where it began."""
    done_through: date | datetime | None = None
    """The last occurrence that the file has closed. The open one is then the next after it."""
    passed_over: frozenset[date] = frozenset()
    """Days that the file leaves out of the series, or has as items of their own."""
    repeats_when_closed: bool = False
    """Its state is that of the occurrence that is due, and not of the series."""
    extras: dict[str, str] | None = None
    """What only our own CSV and iCalendar exports say of it. It is None in any other file."""

    id: str = ""
    """The other app's. Without one, an item is known by what it says."""
    keys: str = ""
    """What it is known by here, with spaces between, once all items have been read."""
    series_id: str = ""
    """For an occurrence, the id of its series."""
    has_id: bool = False
    digests: str = ""
    """Of what it says, once all items have been read."""
    as_written: dict[str, Any] | None = None
    """The attributes that its tags were taken out of, as they were. Its key is made from these."""
    exported_as: str = ""
    """In our own sheet, the digests of what it said before anyone edited it."""

    @property
    def key(self) -> str:
        return self.keys.partition(" ")[0]

    @property
    def joined_notes(self) -> str:
        return "\n\n".join(filter(None, self.notes))

    def take_tags(self, names: Iterable[str], source: "Source") -> None:
        """Makes tags of another app's labels. Those beyond the limits go into the notes."""
        self.tags, rest = within_limits(names)
        if rest:
            self.notes.append(f"Tags: {', '.join(rest)}")
            source.remarks[_TAGS_IN_NOTES] += 1

    def appear_as_early_each_time(self) -> None:
        """Makes a series' to-dos all appear as early as this one does."""
        if self.shows_on and self.due:
            self.days_early = min(max((day_of(self.due) - self.shows_on).days, 0), EARLIEST_DAYS)

    def fall_due_after(self, days: int) -> None:
        """Makes each to-do due `days` after its occurrence, which is only its start."""
        self.due_days_later = min(days, LONGEST_DUE_WITHIN)
        self.due_within = f"{self.due_days_later} days" if days else ""


@dataclass(frozen=True)
class Choices:
    """What its owner says about an import. The keys are those in the report of a dry run."""

    dry_run: bool = False
    starts: Mapping[str, date] = field(default_factory=dict)
    duplicates: Collection[str] = ()
    """The likely duplicates to bring anyway, or "all"."""
    changes: Collection[str] = ()
    """The changed rows whose changes to take, or "all"."""

    @classmethod
    def given(
        cls,
        dry_run: bool,
        starts: Iterable[str],
        duplicates: Iterable[str],
        changes: Iterable[str],
    ) -> "Choices":
        """Returns the choices from a request. Each start is written KEY=2026-03-09."""
        pairs = (each.partition("=") for each in starts)
        days = {key: clean_start("file", text) for key, _, text in pairs}
        return cls(dry_run, days, frozenset(duplicates), frozenset(changes))

    def takes_change(self, key: str) -> bool:
        """Returns whether a row's change was chosen, by its key or by "all"."""
        if key in self.changes:
            return True
        # A row that was chosen as a duplicate arrives as a new item, and changes nothing.
        return "all" in self.changes and key not in self.duplicates

    def takes_duplicate(self, key: str) -> bool:
        return key in self.duplicates or "all" in self.duplicates


def clean_start(field: str, text: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).year in REAL_YEARS:
            return day
    raise Invalid(field, f"A start must be a date like 2026-03-09, not “{text[:30]}”.")


@dataclass
class Source:
    """A file being read."""

    name: str
    place: Place
    now: datetime
    content: bytes = b""
    items: list[Item] = field(default_factory=list)
    remarks: Counter[str] = field(default_factory=Counter)
    """Whatever was not kept as it was, and how often."""
    item_limit: int = ITEM_LIMIT

    def take_content(self) -> bytes:
        """Returns the content and forgets it, so that it is freed once it is decoded."""
        content = self.content
        self.content = b""
        return content

    def add(self, item: Item) -> Item:
        require_within_limit(len(self.items) + 1, self.item_limit)
        self.items.append(item)
        return item


def refusal(message: str) -> Invalid:
    """Returns the error that refuses the whole file."""
    return Invalid("file", message)


def refusal_at(where: str, error: Invalid) -> Invalid:
    """Returns a field's error as a refusal of the file, which says where the fault is."""
    # A form shows a message beside its field. Here the message itself has to name the field.
    if error.field in ("title", "list", "file") or error.field in error.message.lower():
        return refusal(f"{where}: {error.message}")
    return refusal(f"{where}: its “{error.field}” is not valid. {error.message}")


def require_within_limit(items: int, limit: int = ITEM_LIMIT) -> None:
    if items > limit:
        raise refusal(f"An import can have {limit:,} items at most.")


def as_it_reads(name: str) -> str:
    """Returns the same text for names that differ only in case, spaces or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def fingerprint(*parts: object) -> str:
    """Returns a digest of the parts. Imports store these as keys, so it must not change."""
    return hashlib.sha256(_as_json(parts).encode()).hexdigest()[:32]
