"""Finding the events of an earlier import that a later calendar moves, renames or drops.

An event's key is made of its title and day, so such an event has a new key or none. Its UID alone
settles nothing: some councils make new ones for each download, and others reuse them every year.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta

from recurring.i18n import _, ngettext
from recurring.i18n.dates import long_date
from recurring.tasks.task import Task
from recurring.transfer.dates import day_of
from recurring.transfer.importing.changed_rows.finding import Earlier
from recurring.transfer.importing.changed_rows.rows import Digests, field_digest
from recurring.transfer.importing.item_keys import uid_in
from recurring.transfer.items import Item, Source

# How far an event may have moved: with only its title to go by, and with the same UID too.
_NEAR = timedelta(6)
_FAR = timedelta(31)
# The file's first or last event may be the one that moved, and so its old day lies just outside.
_MARGIN = timedelta(3)
_MOST_NAMED = 20


class LaterCalendar:
    """Compares a calendar with the open events that were imported before and that it lacks."""

    def __init__(
        self, source: Source, found: Mapping[str, Earlier], absent: Sequence[Earlier]
    ) -> None:
        """`found` has the earlier events that are in the file, by their keys."""
        self._source = source
        self._today = source.place.day_of(source.now)
        self._first_day = min(source.event_days)
        self._last_day = max(source.event_days)
        self._new = [item for item in source.items if item.key not in found]
        self._shares_events = bool(found)
        self._lists = {field_digest(name) for name in source.calendar_names}
        self._series = [each for each in absent if each.model is Task]
        self._by_day = defaultdict[date, list[Earlier]](list)
        for each in absent:
            if each.day and each.day >= self._today:
                self._by_day[each.day].append(each)

    def match(self) -> dict[str, Earlier]:
        """Returns the earlier event that each changed one stands for, and names those left over."""
        matches = self._match_series()
        taken = set[int]()
        for _rank, item, earlier in sorted(self._candidates(), key=lambda each: each[0]):
            if item.key not in matches and earlier.id not in taken:
                matches[item.key] = earlier
                taken.add(earlier.id)
        self._name_dropped(taken)
        return matches

    def _match_series(self) -> dict[str, Earlier]:
        """Matches each series that has begun. One that is still to begin may be next year's."""
        waiting = {(uid_in(each.keys), _said(each, "title")): each for each in self._series}
        matches = {}
        for item in self._new:
            uid = uid_in(item.keys.split())
            has_begun = item.start and day_of(item.start) <= self._today
            if not (uid and item.schedule and has_begun):
                continue
            if earlier := waiting.pop((uid, field_digest(item.title)), None):
                matches[item.key] = earlier
        return matches

    def _candidates(self) -> Iterator[tuple[tuple[bool, int], Item, Earlier]]:
        """Yields each pair that could be one event, after its rank: by UID, then by nearness."""
        # Each event is looked up by its title or UID, so a large file is not compared pair by pair.
        by_title = dict[tuple[str, int], Earlier]()
        by_uid = dict[str, Earlier]()
        for day, events in self._by_day.items():
            for each in events:
                by_uid[uid_in(each.keys)] = each
                if self._is_of_this_calendar(each) and self._spans(day, self._margin()):
                    by_title[_said(each, "title"), day.toordinal()] = each
        by_uid.pop("", None)

        for item in self._new:
            if item.schedule or item.due is None:
                continue
            day = day_of(item.due)
            title = field_digest(item.title)
            same_uid = by_uid.get(uid_in(item.keys.split()))
            if same_uid and same_uid.day and self._is_same(same_uid, title, day):
                yield (False, abs(same_uid.day - day).days), item, same_uid
            for gap in range(-_NEAR.days, _NEAR.days + 1):
                if near := by_title.get((title, day.toordinal() + gap)):
                    yield (True, abs(gap)), item, near

    def _is_same(self, earlier: Earlier, title: str, day: date) -> bool:
        """Returns whether an event with the earlier one's UID is that event, moved or renamed."""
        assert earlier.day
        if _said(earlier, "title") != title:
            # A council's files for two kinds of bin can have the same UIDs.
            return self._shares_events and earlier.day == day
        may_be_next_years = not self._shares_events and day.year != earlier.day.year
        furthest = _NEAR if may_be_next_years else _FAR
        return abs(earlier.day - day) <= furthest or self._spans(earlier.day)

    def _is_of_this_calendar(self, earlier: Earlier) -> bool:
        return self._shares_events or _said(earlier, "list") in self._lists

    def _margin(self) -> timedelta:
        # A file with no event in common may be next year's, which begins just after this one ends.
        if self._shares_events:
            return _MARGIN
        return timedelta()

    def _spans(self, day: date, margin: timedelta = timedelta()) -> bool:
        return self._first_day - day <= margin and day - self._last_day <= margin

    def _name_dropped(self, taken: set[int]) -> None:
        """Names each event that the file would have had, if it were not cancelled or removed."""
        source = self._source
        titles = {field_digest(title) for title in source.event_titles}
        # A to-do for the evening before is a day ahead of its event.
        ahead = timedelta(int(source.choices.evening_before))
        dropped = [
            each
            for day, events in sorted(self._by_day.items())
            for each in events
            if each.id not in taken
            and _said(each, "title") in titles
            and self._is_of_this_calendar(each)
            and self._spans(day, ahead)
        ]
        for each in dropped[:_MOST_NAMED]:
            assert each.day
            day = long_date(each.day)
            remark = _(
                "The to-do “{title}” on {day} has no event in this calendar. "
                "Delete it if the event is canceled.",
                title=each.title[:60],
                day=day,
            )
            source.remarks[remark] = 1
        if rest := dropped[_MOST_NAMED:]:
            remark = ngettext(
                "{count} later to-do has no event in this calendar.",
                "{count} later to-dos have no event in this calendar.",
                len(rest),
            )
            source.remarks[remark] = 1


def _said(earlier: Earlier, field: str) -> str:
    """Returns the digest of a field as its file had it, since it may have been edited here."""
    return Digests(earlier.digests or "").of_field(field)
