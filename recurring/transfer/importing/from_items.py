"""Turning the `Item`s read from a file into tasks and to-dos."""

from collections import Counter
from dataclasses import replace
from datetime import date, datetime, time
from functools import cache

from recurring.accounts.user import User
from recurring.accounts.users import clean_holidays
from recurring.invalid import Invalid, clean_text
from recurring.schedule import Schedule, ScheduleError, stored
from recurring.tasks.fields import TaskFields
from recurring.tasks.placeholders import escape
from recurring.todos.checklist import Given
from recurring.todos.fields import TodoFields
from recurring.transfer.dates import REAL_YEARS, due_of
from recurring.transfer.extras import LEFT_OUT, NO_HOLIDAYS, read_extras, uids
from recurring.transfer.importing.changed_rows.comparing import RowChanges
from recurring.transfer.importing.changed_rows.finding import Earlier
from recurring.transfer.importing.changed_rows.rows import row_of_item
from recurring.transfer.importing.draft import Draft, NewTask, Offered
from recurring.transfer.importing.item_lists import ItemLists
from recurring.transfer.importing.known import IN_FILE
from recurring.transfer.importing.open_occurrence import state_of
from recurring.transfer.importing.report import Question, Report, Unread
from recurring.transfer.importing.saving.draft import complete, save
from recurring.transfer.importing.starts import needs_a_start, schedule_in
from recurring.transfer.importing.starts_to_check import list_unanswered
from recurring.transfer.importing.task_state import (
    TaskState,
    give_turns,
    restore_state,
)
from recurring.transfer.items import Choices, Item, Source, fingerprint, refusal_at
from recurring.transfer.properties import place_line
from recurring.verbs.tasks import draft as draft_task

# Filled placeholders can make a to-do's text a few times longer than a person may type.
FILLED_ROOM = 5


class FromItems:
    """Imports the items that were read from a file, in any format but our own JSON."""

    def __init__(self, user: User, source: Source, report: Report, choices: Choices) -> None:
        self._user = user
        self._source = source
        self._report = report
        self._draft = Draft(user, source.now, report, choices, source.remarks)
        self._read = cache(self._read_schedule)
        self._needs_a_start = cache(needs_a_start)
        _give_keys(source.items)
        self._lists = ItemLists(self._draft, source.items)
        self._changes = RowChanges(self._draft)
        self._series: dict[str, tuple[NewTask, TaskState]] = {}

    def save(self) -> None:
        self._work_out()
        complete(self._draft)
        save(self._draft)

    def _work_out(self) -> None:
        """Fills the draft from `source.items`, emptying that list as it goes."""
        draft = self._draft
        items = self._source.items
        if any(item.is_our_export for item in items):
            uid = uids(self._user)
            draft.known.add_own(lambda table, id, _: fingerprint(uid(table, id)))
            draft.remarks[LEFT_OUT] = 1
        for item in items:
            item.digests = row_of_item(item).digests()
        earlier = self._changes.match(items)
        here = {item.key for item in items if item.key in draft.known.keys}
        # A task or to-do that is matched to one row must not make another row a likely duplicate.
        here.update(key for each in earlier.values() for key in each.keys)
        # Series must come before their to-dos. Items are taken from the end of the list, so that
        # each is freed once it is used.
        items.sort(key=lambda item: bool(item.series_id))
        items.reverse()
        while items:
            item = items.pop()
            keys = item.keys.split()
            is_open = item.state == "open"
            series = _series_key(item)
            offered = Offered(keys, item.where, item.title, item.list_name, is_open, series)
            if self._is_earlier_row(item, offered, earlier.pop(item.key, None)):
                continue
            if draft.admits(offered, besides=here):
                try:
                    self._add(keys, item)
                except Invalid as error:
                    raise refusal_at(item.where, error) from None
        for task, task_state in self._series.values():
            restore_state(draft, task, task_state)
        list_unanswered(draft)

    def _is_earlier_row(self, item: Item, offered: Offered, earlier: Earlier | None) -> bool:
        """Returns whether the item was imported before. If it has changed, reports the change."""
        if earlier is None:
            return False
        choices = self._draft.choices
        # If the keys differ, the match rests only on title and list, so this may be a new item.
        may_be_another = item.key not in earlier.keys and not choices.takes_change(item.key)
        if may_be_another and choices.takes_duplicate(item.key):
            return False
        if not self._changes.offer(item, earlier):
            self._report.already_imported += 1
        elif may_be_another:
            self._draft.leave_out(offered)
        return True

    def _add(self, keys: list[str], item: Item) -> None:
        """Adds the item to the draft, as a task if it repeats and otherwise as a to-do."""
        chosen_start = self._draft.choices.starts.get(keys[0])
        if chosen_start and not (item.start or item.due):
            item.start = chosen_start
            item.due = chosen_start
            item.due_is_owed = True
        destination = self._lists.list_of(item)
        list_id = destination.id if destination else None
        schedule = self._schedule_of(item)
        if schedule is None:
            self._todo(item, list_id)
            return

        new, task_state = self._task(keys, item, schedule, list_id)
        new.digests = item.digests
        self._series[keys[0]] = (new, task_state)
        place = self._draft.calendar.place(item.zone)
        has_start = item.start or item.is_our_export or new.task.automation
        if not has_start and self._needs_a_start(item.schedule, place, self._source.now):
            rule = item.schedule_as_written or item.schedule
            self._report.questions.append(Question(keys[0], item.where, item.title, rule))

    def _schedule_of(self, item: Item) -> Schedule | None:
        """Returns the item's schedule, or None if the item should become a plain to-do.

        A one-off schedule becomes the item's due date. An unusable schedule is copied to its notes.
        """
        if not (item.schedule or item.unreadable_because):
            return None
        is_ours = item.is_our_export
        found: Schedule | str = item.unreadable_because
        if not found:
            found = self._read(item.schedule, item.zone, item.start, is_ours=is_ours)
        if isinstance(found, Schedule) and found.is_once and not is_ours:
            due = due_of(found, self._draft.calendar.place(item.zone))
            if item.due and item.due != due:
                item.notes.append(f"Due: {item.due}")
            item.due = due
            return None

        still_repeats = item.state == "open" or item.repeats_when_closed
        if isinstance(found, Schedule) and still_repeats:
            return found
        item.notes.append(f"{item.schedule_label}: {item.schedule_as_written}")
        if still_repeats:
            unread = Unread(item.where, item.title, item.schedule_as_written, str(found))
            self._report.unread.append(unread)
        return None

    def _read_schedule(
        self, text: str, zone: str | None, start: date | None, *, is_ours: bool
    ) -> Schedule | str:
        """Returns the parsed schedule, or an error message if the text cannot be parsed."""
        try:
            place = self._draft.calendar.place(zone)
            # A schedule from our own export comes back as it was, even if it has ended.
            if is_ours and (schedule := _if_canonical(text)):
                return schedule
            return schedule_in(text, start, place, self._source.now)
        except ScheduleError as error:
            return str(error)

    def _task(
        self, keys: list[str], item: Item, schedule: Schedule, list_id: int | None
    ) -> tuple[NewTask, TaskState]:
        """Adds a task to the draft, and returns it with the state in which it is to start."""
        if item.location:
            # Tasks have no location field, so keep the location in the notes.
            item.notes.append(f"Place: {item.location}")
        # In another app's file, "$date" is literal text and not a placeholder, so escape it.
        literal = str if item.has_placeholders else escape
        extras = read_extras(item.extras or {})
        order = self._lists.members_of(item)
        given = TaskFields(
            title=literal(item.title),
            notes=literal(item.joined_notes),
            checklist=[literal(text) for text, _ in item.checklist],
            zone=item.zone,
            days_early=item.days_early,
            due_within=item.due_within,
            flagged=item.flagged,
            tags=item.tags,
            remind_before=item.remind_before,
            nag_every=item.nag_every,
        )
        if item.crontab_line:
            given["action"] = {"type": "monitor"}
        task = draft_task(self._user, self._source.now, given | extras.options, schedule)
        task.list_id = list_id
        give_turns(task, extras.turns._replace(order=tuple(order)))
        new = self._draft.add_task(task, keys)
        if item.crontab_line:
            task.action = task.action | {"line": clean_text("line", item.crontab_line)}
            task.await_first_ping(self._source.now)
        if not item.is_our_export:
            return new, state_of(self._draft, new, item)
        task.schedule_set_at = _past(extras.set_at, self._source.now)
        if item.state != "open":
            state = "finished"
        elif item.paused:
            state = "paused"
        else:
            state = "active"
        task_state = TaskState(
            state,
            paused_until=extras.paused_until,
            pending=extras.pending,
            taken=extras.taken,
            skipped=extras.skipped,
            owed_turns=extras.turns.owed,
            has_own_holidays=bool(extras.holidays),
        )
        if extras.holidays != NO_HOLIDAYS:
            task_state.holidays = clean_holidays(extras.holidays)
        return new, task_state

    def _todo(self, item: Item, list_id: int | None) -> None:
        """Adds a to-do to the draft, and ties it to its series if it has one."""
        now = self._source.now
        extras = read_extras(item.extras) if item.extras else None
        if item.due_within:
            item.notes.append(f"Due within: {item.due_within}")
            self._draft.remarks["With no repeat, “due within” is kept in the notes."] += 1
        assignees = self._lists.members_of(item, only_one=True)
        given = TodoFields(
            title=item.title,
            notes=item.joined_notes,
            checklist=[Given(text=text, done=done) for text, done in item.checklist],
            flagged=item.flagged,
            tags=item.tags,
            state=item.state,
            due=item.due.isoformat() if item.due else None,
            shows_on=item.shows_on,
        )
        if extras and not item.shows_on:
            given["shows_on"] = extras.shows_on
        if item.remind_before is not None:
            given |= {"remind_before": item.remind_before, "nag_every": item.nag_every}
        key = _series_key(item)
        task_id = self._draft.task_id_of(key)
        room = FILLED_ROOM if extras and key else 1
        todo = self._draft.add_todo(given, task_id, room, list_id)
        todo.import_key = item.keys
        todo.assignee_id = next(iter(assignees), None)
        todo.digests = item.digests
        todo.properties = place_line(clean_text("place", item.location))
        if extras:
            todo.take_exported(extras.options, extras.snoozed_until)
            todo.take_closer(extras.closed_by)
        todo.created_at = _past(item.created_at, now)
        if todo.closed_at:
            todo.closed_at = _past(item.closed_at, now)
        if task_id and todo.due_date:
            todo.filled_for = datetime.combine(todo.due_date, todo.due_time or time())
        if key in self._series and extras and extras.occurrence:
            todo.scheduled_for = extras.occurrence.at
            todo.filled_for = extras.occurrence.wall


def _series_key(item: Item) -> str:
    """Returns the key of the series that the item is an occurrence of, or "" if there is none."""
    if not item.series_id:
        return ""
    return fingerprint(item.series_id)


def _if_canonical(text: str) -> Schedule | None:
    """Returns the schedule, if the text is exactly as Recurring stores one."""
    try:
        schedule = stored(text)
    except ScheduleError:
        return None
    if schedule.text != text:
        return None
    return schedule


def _give_keys(items: list[Item]) -> None:
    """Sets each item's `keys`, by which a later import recognises it.

    Keys are stored, so changing how they are computed would make old files import a second time.
    """
    seen = Counter[str]()
    for item in items:
        item.has_id = bool(item.id)
        key = fingerprint(item.id) if item.has_id else _content_key(_as_written(item))
        seen[key] += 1
        if seen[key] > 1:
            # Identical rows are separate items, so each needs its own key.
            key = fingerprint(key, seen[key])
        item.keys = key
        # The id is not needed again, and dropping it frees its memory.
        item.id = ""
    # Where the list is named after the file, renaming the file changes the keys above. So add a
    # secondary key, made of a hash of the content without list names and the item's position.
    named = [item for item in items if item.list_is_file_name]
    whole = fingerprint([_content_key(replace(_as_written(item), list_name="")) for item in named])
    for number, item in enumerate(named):
        item.keys += f" {IN_FILE}{whole[:20]}{number}"


def _as_written(item: Item) -> Item:
    """Returns the item as it was before its tags were taken out of its other fields."""
    if not item.as_written:
        return item
    return replace(item, **item.as_written)


def _content_key(item: Item) -> str:
    """Returns the key for an item that has no id: a hash of its content."""
    when = item.schedule_as_written or item.due
    notes = item.joined_notes.split()
    steps = [text for text, _ in item.checklist]
    return fingerprint(item.title, item.list_name, when, item.state, notes, steps, *item.who)


def _past(moment: datetime | None, now: datetime) -> datetime:
    """Returns `moment` if it is a plausible time in the past, and otherwise `now`."""
    if moment and moment.year in REAL_YEARS and moment <= now:
        return moment
    return now
