"""The to-do fields that a client sees, and the hashes used to detect which of them it changed."""

import re
import zlib
from datetime import date, datetime, time
from typing import NamedTuple

from recurring.dav.categories import tags_among, with_tags
from recurring.i18n import N_, _
from recurring.schedule import resolve, zone_named
from recurring.todos.caldav.kept_lines import place_in
from recurring.todos.checklist import lines_in
from recurring.todos.finishing import is_held_open
from recurring.todos.flexible import starts_on
from recurring.todos.reminding import reminds_at
from recurring.transfer.dates import as_stamp

CHECKLIST = N_("Checklist (tick it in Recurring):")
HELD_OPEN = N_("This stays open until every item is done.")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]")
_KEPT_START = re.compile(r"^DTSTART:.*\n", re.MULTILINE)
_BASE_ENDING = re.compile(
    r"/([12][0-9]{7})(?:T([0-9]{6}))?_((?:[0-9]{1,6}(?:-[0-9]{1,6}){0,4})?)_([0-9]{0,6})$"
)


class Content(NamedTuple):
    """The columns of a to-do that a client sees."""

    title: str
    notes: str
    checklist: str
    due_date: date | None
    due_time: time | None
    flagged: bool
    tags: str
    remind_before: str | None
    nag_every: int | None
    list_id: int | None
    needs_every_item: bool = False
    flexible: bool = False
    shows_on: date | None = None
    state: str = "open"
    closed_at: datetime | None = None
    touched_at: datetime | None = None
    version: int = 1

    @property
    def description(self) -> str:
        """The notes, with the checklist below them."""
        lines = lines_in(self.checklist)
        if not lines:
            return self.notes
        checklist = _(CHECKLIST) + "\n" + lines
        if is_held_open(self):
            checklist += "\n" + _(HELD_OPEN)
        return "\n\n".join(filter(None, (self.notes, checklist)))

    @property
    def start(self) -> date | None:
        """The day that a flexible to-do is served with. With no `due`, no app calls it late."""
        return starts_on(self) if self.flexible else None

    @property
    def due(self) -> date | datetime | None:
        if self.flexible:
            return None
        if self.due_date and self.due_time is not None:
            return datetime.combine(self.due_date, self.due_time)
        return self.due_date

    @property
    def reminders(self) -> tuple[list[int], int | None]:
        """The reminders to serve as alarms: (minutes before the due time, nag interval)."""
        if not self.due:
            return [], None
        return reminds_at(None, self.remind_before, self.nag_every), self.nag_every

    @property
    def base_ending(self) -> str:
        """The end of the base line, from which the alarms that were served can be made again."""
        before, nag_every = self.reminders
        if self.due is None or not (before or nag_every):
            return ""
        return f"/{as_stamp(self.due)}_{'-'.join(map(str, before))}_{nag_every or ''}"

    def with_reminders_of(self, base: str) -> "Content":
        """Returns a copy with the due date and reminders at the end of a base line, if any."""
        found = _BASE_ENDING.search(base)
        if found is None:
            return self
        day, hour, before, nag_every = found.groups()
        try:
            return self._replace(
                due_date=date.fromisoformat(day),
                due_time=time.fromisoformat(hour) if hour else None,
                remind_before=before.replace("-", " "),
                nag_every=int(nag_every) if nag_every else None,
            )
        except ValueError:
            return self

    def digests(self, zone: str, kept: str) -> "Digests":
        if self.start:
            kept = without_start(kept)
        due = self.due
        if isinstance(due, datetime):
            due = resolve(due, zone_named(zone))
        state = self.state if self.state in ("open", "done") else "skipped"
        digests = Digests.of(
            self.title,
            self.description,
            due,
            state,
            self.closed_at,
            self.flagged,
            self.reminders,
            self.list_id,
            with_tags(kept, self.tags),
        )
        if self.start:
            return digests._replace(due=start_digest(self.start))
        return digests


class Digests(NamedTuple):
    """A hash of each field of a file.

    Values are normalised first, so a file that a client sends back unedited has the same digests as
    the file we served, however the client reformats it.
    """

    title: str
    description: str
    due: str
    state: str
    closed_at: str
    flagged: str
    alarms: str
    list_id: str
    kept: str
    place: str = ""
    """Blank in base lines served by 0.2.0, where the `kept` digest also covered the location."""
    tags: str = ""
    """Blank in base lines served by 0.2.0, where the `kept` digest also covered the tags."""

    @classmethod
    def of(
        cls,
        title: str,
        description: str,
        due: date | None,
        state: str,
        closed_at: datetime | None,
        flagged: bool,
        alarms: tuple[list[int], int | None],
        list_id: int | None,
        kept: str,
    ) -> "Digests":
        # Normalise white space, because apps alter it.
        title = " ".join(plain(title).split())
        lines = plain(description).strip().split("\n")
        description = "\n".join(each.rstrip() for each in lines)
        done_at = None
        if closed_at and state == "done":
            done_at = int(closed_at.timestamp())
        values = (title, description, due, state, done_at, flagged, alarms, list_id)
        return cls._make([*(digest(str(each)) for each in values), *_of_lines(kept)])

    def with_alarms(self, alarms: tuple[list[int], int | None]) -> "Digests":
        return self._replace(alarms=digest(str(alarms)))

    def with_kept(self, lines: str) -> "Digests":
        kept, place, tags = _of_lines(lines)
        return self._replace(kept=kept, place=place, tags=tags)

    def differing(self, other: "Digests") -> set[str]:
        """Returns the fields that this version has a digest of, and in which `other` differs."""
        pairs = zip(self._fields, self, other, strict=True)
        return {name for name, ours, theirs in pairs if ours and ours != theirs}

    def as_base(self, uid: str, etag: str = "") -> str:
        """Returns the value for X-RECURRING-BASE: `<UID hash>.<ETag>.<digest>.<digest>...`.

        The ETag is empty for a version that the client created and we have not served.
        """
        return ".".join((digest(uid), etag, *self))

    @classmethod
    def in_base(cls, base: str, uid: str) -> "Digests | None":
        """Returns the digests in a base line, or None if it is broken or is another UID's."""
        parts = base.partition("/")[0].split(".")
        digests = parts[2:]
        # Earlier releases wrote no digest for the fields that have a default.
        fewest = len(cls._fields) - len(cls._field_defaults)
        if parts[0] != digest(uid) or not fewest <= len(digests) <= len(cls._fields):
            return None
        return cls(*digests)


def _of_lines(kept: str) -> tuple[str, str, str]:
    """Returns the `kept`, `place` and `tags` digests of the kept lines, ignoring line order."""
    lines = "".join(sorted(kept.splitlines()))
    tags = "\n".join(sorted(tags_among(kept)))
    return digest(lines), digest(place_in(kept)), digest(tags)


def start_digest(day: date) -> str:
    """Returns the `due` digest of a flexible to-do, which has a start in place of a due date."""
    return digest(f"start {day}")


def without_start(kept: str) -> str:
    """Returns kept lines without a client's DTSTART, which a flexible to-do's own replaces."""
    return _KEPT_START.sub("", kept, count=1)


def digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):x}"


def plain(text: str) -> str:
    """Returns text with no control characters, which iCalendar and XML do not allow."""
    return _CONTROL.sub(" ", text.replace("\r\n", "\n"))
