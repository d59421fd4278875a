"""Turning the `Item`s read from a file into tasks and to-dos."""

from functools import cache

from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.todos.lists import TodoList
from recurring.transfer.choices import Choices
from recurring.transfer.extras import LEFT_OUT, uids
from recurring.transfer.importing.adding_items import add_task, add_todo
from recurring.transfer.importing.changed_rows.comparing import RowChanges
from recurring.transfer.importing.changed_rows.finding import Earlier
from recurring.transfer.importing.changed_rows.rows import row_of_item
from recurring.transfer.importing.completing import complete
from recurring.transfer.importing.draft import Draft, NewTask, Offered
from recurring.transfer.importing.earlier_events import EarlierEvents
from recurring.transfer.importing.item_keys import give_keys, series_key
from recurring.transfer.importing.item_lists import ItemLists
from recurring.transfer.importing.item_schedules import ItemSchedules
from recurring.transfer.importing.monitors import EarlierMonitors
from recurring.transfer.importing.report import Question, Report
from recurring.transfer.importing.saving.draft import save
from recurring.transfer.importing.starts import needs_a_start
from recurring.transfer.importing.starts_to_check import list_unanswered
from recurring.transfer.importing.task_state import TaskState, restore_state
from recurring.transfer.items import Item, Source, fingerprint, refusal_at


class FromItems:
    """Imports the items that were read from a file, in any format but our own JSON."""

    def __init__(
        self,
        user: User,
        source: Source,
        report: Report,
        choices: Choices,
        into: TodoList | None = None,
    ) -> None:
        """`into` is a list that takes every item, in place of those that the file names."""
        self._user = user
        self._source = source
        self._report = report
        self._draft = Draft(user, source.now, report, choices, source.remarks, into)
        self._schedules = ItemSchedules(self._draft)
        self._needs_a_start = cache(needs_a_start)
        self._monitors = EarlierMonitors(self._draft)
        if report.format.has_monitors:
            self._monitors.place(source.items)
        else:
            give_keys(source.items)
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
            draft.known.add_own(lambda table, id, _created_at: fingerprint(uid(table, id)))
            draft.remarks[_(LEFT_OUT)] = 1
        for item in items:
            item.digests = row_of_item(item).digests()
            item.put_into(self._user.language)
        if self._report.format.has_monitors:
            earlier = self._monitors.found
        else:
            earlier = self._changes.match(self._source)
        here = {item.key for item in items if item.key in draft.known.keys}
        # A task or to-do that is matched to one row must not make another row a likely duplicate.
        here.update(key for each in earlier.values() for key in each.keys)
        events = EarlierEvents(draft)
        # Series must come before their to-dos. Items are taken from the end of the list, so that
        # each is freed once it is used.
        items.sort(key=lambda item: bool(item.series_id))
        items.reverse()
        while items:
            item = items.pop()
            keys = item.keys.split()
            is_open = item.state == "open"
            series = series_key(item)
            list_name = draft.into.name if draft.into else item.list_name
            offered = Offered(keys, item.where, item.title, list_name, is_open, series)
            if self._is_earlier_row(item, offered, earlier.pop(item.key, None)):
                continue
            if item.is_event:
                offered = offered._replace(is_covered=events.covers(item, besides=here))
            if item.key in self._monitors.on_some_machine:
                offered = offered._replace(is_covered=True)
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
        has_changed = self._changes.offer(item, earlier)
        if not has_changed:
            self._report.already_imported += 1
        elif may_be_another:
            self._draft.leave_out(offered)
        # Handing back the line of a change that was not taken would undo it in the crontab.
        if item.monitored and (not has_changed or choices.takes_change(item.key)):
            self._draft.monitors.append(earlier.id)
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
        schedule = self._schedules.schedule_of(item)
        if schedule is None:
            add_todo(self._draft, self._lists, item, list_id)
            return

        new, task_state = add_task(self._draft, self._lists, item, schedule, list_id)
        self._series[keys[0]] = (new, task_state)
        if item.monitored:
            self._draft.monitors.append(new)
        place = self._draft.calendar.place(item.zone)
        has_start = item.start or item.is_our_export or new.task.automation or schedule.is_flexible
        if not has_start and self._needs_a_start(item.schedule, place, self._source.now):
            rule = item.schedule_as_written or item.schedule
            self._report.questions.append(Question(keys[0], item.where, item.title, rule))
