"""The types shared by the file readers and the importer.

A reader parses a file (a `Source`) into `Item`s. Terms:

- series: a repeating item, which becomes a task.
- key: a stored hash by which a later import recognises the same item.
- digests: short hashes of an item's fields, which show what has changed since its last import.
- remark: a line in the import's report, usually about something that was dropped or altered.
  It is in the reader's language, and is never stored. What goes into an item is the same for every
  reader until its keys and digests are made (see `our_words.py`).
- refusal: an `Invalid` error that rejects the whole file.
"""

import hashlib
import json
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from recurring.i18n import N_, _, ngettext, reader
from recurring.invalid import Invalid
from recurring.schedule import Here, Place, Schedule, ScheduleError, understand, zone_named
from recurring.tasks.declared import EARLIEST_DAYS
from recurring.tasks.due_within import LONGEST as LONGEST_DUE_WITHIN
from recurring.todos.tags import LONGEST_TAG, MOST_TAGS, within_limits
from recurring.transfer.choices import Choices
from recurring.transfer.columns import Column
from recurring.transfer.dates import day_of
from recurring.transfer.our_words import our_text, worded

SIZE_LIMIT = 20 * 2**20
UNPACKED_LIMIT = 100 * 2**20
ITEM_LIMIT = 50_000

_TAGS_IN_NOTES = N_(
    "Some tags are kept in the notes. "
    "A to-do can have {most} at most, with a length of up to {longest}."
)
# The fields whose errors say which field is meant.
_NAMED_BY_THEIR_MESSAGES = ("title", "list", "file", "notes")
_as_json = json.JSONEncoder(default=str).encode


@dataclass(frozen=True, slots=True)
class Monitored:
    """What a file says of a job that becomes a monitor."""

    line: str = ""
    """The job's line in a crontab, without our ping."""
    ping_path: str = ""
    """The path of the ping that the line already had, if any."""
    grace: int | None = None
    period: Schedule | None = None
    """Its schedule, if that counts from the last ping, which no other item's can."""


@dataclass(slots=True)
class Item:
    """A to-do or a series read from a file, in a form that is the same for every format."""

    where: str
    """How to find it in the file, as in "Row 12"."""
    title: str
    notes: list[str] = field(default_factory=list)
    checklist: Sequence[tuple[str, bool]] = ()
    list_name: str = ""
    list_is_file_name: bool = False
    flagged: bool = False
    points: float | None = None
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
    """The assignee's name. For a series, the names of those who take turns, in order."""

    location: str = ""

    monitored: Monitored | None = None
    """If set, the item becomes a monitor, paused until its first ping."""

    schedule: str = ""
    """The schedule in a syntax that Recurring parses, if the reader could convert it."""
    schedule_as_written: str = ""
    schedule_is_due_cell: bool = False
    """Whether `schedule` is the text of a sheet's due date, which could not be read as one."""
    unreadable_because: str = ""
    start: date | datetime | None = None
    """The date that intervals count from, if the schedule text has no start of its own."""
    zone: str | None = None
    days_early: int = 0
    due_within: str = ""
    due_days_later: int = 0
    """Days from `due` to the real due date, when the rule repeats start dates and `due` is one."""
    has_placeholders: bool = False
    paused: bool = False
    stopped: bool = False
    """Whether our export has it as stopped. It is then `paused` too."""
    due_is_owed: bool = False
    """For a series: `due` is the next occurrence to be done, not just the series' start."""
    done_through: date | datetime | None = None
    """The last occurrence that is closed in the file. The one after it is the open one."""
    passed_over: frozenset[date] = frozenset()
    """Days that the file excludes from the series, or lists as separate items."""
    repeats_when_closed: bool = False
    """If true, `state` applies only to the current occurrence, and the series continues."""
    is_event: bool = False
    """If true, it is a calendar's event. Many have one title, so only its days tell it apart."""
    uid: str = ""
    """An event's UID, which helps to tell that a later file has moved it."""
    extras: dict[str, str] | None = None
    """Values from our own CSV or iCalendar export (see `extras.py`). None for other files."""

    id: str = ""
    """The item's id in the other app. An item with no id is identified by its content."""
    keys: str = ""
    """The item's import keys, separated by spaces. Set after the whole file is read.

    A reader may put the first one here, in place of a hash of the item's content.
    """
    series_id: str = ""
    """For an occurrence, the id of its series."""
    has_id: bool = False
    digests: str = ""
    """Hashes of the item's fields (see `rows.Digests`). Set after the whole file is read."""
    as_written: dict[str, Any] | None = None
    """Original values of the attributes that tags were extracted from. The key hashes these."""
    exported_as: str = ""
    """For a row of our CSV export, its digests at export time, which reveal later edits."""

    @property
    def key(self) -> str:
        return self.keys.partition(" ")[0]

    @property
    def is_our_export(self) -> bool:
        return self.extras is not None

    @property
    def joined_notes(self) -> str:
        return "\n\n".join(filter(None, self.notes))

    def put_into(self, language: str) -> None:
        """Translates the words of ours in it. Its keys and digests must be made first."""
        self.title = worded(self.title, language)
        self.list_name = worded(self.list_name, language)
        self.notes = [worded(each, language) for each in self.notes]

    def take_tags(self, names: Iterable[str], source: "Source") -> None:
        """Makes tags of another app's labels. Those beyond the limits go into the notes."""
        self.tags, rest = within_limits(names)
        if rest:
            self.notes.append(our_text(N_("Tags: {text}"), text=", ".join(rest)))
            source.remarks[_(_TAGS_IN_NOTES, most=MOST_TAGS, longest=LONGEST_TAG)] += 1

    def appear_as_early_each_time(self) -> None:
        """Sets `days_early` for a series from the gap between `shows_on` and `due`."""
        if self.shows_on and self.due:
            self.days_early = min(max((day_of(self.due) - self.shows_on).days, 0), EARLIEST_DAYS)

    def fall_due_after(self, days: int) -> None:
        """Treats each occurrence as a start date, with its to-do due `days` later."""
        self.due_days_later = min(days, LONGEST_DUE_WITHIN)
        self.due_within = f"{self.due_days_later} days" if days else ""


@dataclass
class Source:
    """A file being read."""

    name: str
    place: Place
    now: datetime
    content: bytes = b""
    items: list[Item] = field(default_factory=list)
    remarks: Counter[str] = field(default_factory=Counter)
    """Messages for the report about what was dropped or altered, with a count of each."""
    item_limit: int = ITEM_LIMIT
    choices: Choices = field(default_factory=Choices)
    language: str = field(default_factory=lambda: reader().language)
    """The account's, in which a sheet may be written. A command's reader has another."""
    columns: dict[str, Column] = field(default_factory=dict)
    """A sheet's columns by name, if their roles can be chosen."""
    calendar_names: set[str] = field(default_factory=set)
    event_titles: set[str] = field(default_factory=set)
    event_days: set[date] = field(default_factory=set)
    """These three say what a calendar is about, so they count past and cancelled events too."""
    without_secrets: bytes | None = None
    """A file that imports alike and is safe to store, if this one holds another service's keys."""

    def take_content(self) -> bytes:
        """Returns the content and drops this reference to it, so that the caller can free it."""
        content = self.content
        self.content = b""
        return content

    def place_of(self, item: Item) -> Place:
        """Returns the account's place, in the item's zone if it has one of its own."""
        if item.zone:
            return self.place._replace(zone=zone_named(item.zone))
        return self.place

    def schedule_in(self, text: str, place: Place | None = None) -> Schedule | None:
        """Returns the schedule that the text gives if it is typed now, or None if it gives none."""
        with suppress(ScheduleError):
            return understand(text, Here(place or self.place, self.now, self.now))
        return None

    def add(self, item: Item) -> Item:
        require_within_limit(len(self.items) + 1, self.item_limit)
        self.items.append(item)
        return item


def refusal(message: str) -> Invalid:
    """Returns the error to raise to reject the whole file."""
    return Invalid("file", message)


def refusal_at(where: str, error: Invalid) -> Invalid:
    """Converts a field's error into one that rejects the file and names the place, `where`."""
    # A form shows a message beside its field. Here the message itself has to name the field.
    if error.field in _NAMED_BY_THEIR_MESSAGES:
        return refusal(_("{where}: {cause}", where=where, cause=error.message))
    return refusal(
        _(
            "{where}: its “{field}” is not valid. {cause}",
            where=where,
            field=error.field,
            cause=error.message,
        )
    )


def require_within_limit(items: int, limit: int = ITEM_LIMIT) -> None:
    if items > limit:
        raise refusal(
            ngettext(
                "An import can have {count} item at most.",
                "An import can have {count} items at most.",
                limit,
            )
        )


def as_it_reads(name: str) -> str:
    """Normalises a name for comparison, ignoring case, extra spaces and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def content_key(item: Item) -> str:
    """Returns the key for an item that has no id: a hash of its content."""
    when = item.schedule_as_written or item.due
    notes = item.joined_notes.split()
    steps = [text for text, _done in item.checklist]
    return fingerprint(item.title, item.list_name, when, item.state, notes, steps, *item.who)


def fingerprint(*parts: object) -> str:
    """Returns a digest of the parts. Imports store these as keys, so it must not change."""
    return hashlib.sha256(_as_json(parts).encode()).hexdigest()[:32]
