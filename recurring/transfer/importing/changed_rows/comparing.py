"""Comparing a changed row with the task or to-do that it was imported as.

Only fields that changed in the file since the last import are considered, so edits made in
Recurring to other fields are kept. In this module, `here` is the current task or to-do as a `Row`,
and `wanted` maps field names to their new text.
"""

from typing import cast
from unicodedata import normalize

from recurring.accounts.access import may
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.jobs.cron_job import CronJob, job_in
from recurring.schedule import stored
from recurring.schedule.kinds.after_task import AfterTask
from recurring.storage.db import session
from recurring.tasks.leaders import called, in_plain_words, with_leader
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.transfer.exporting.seen_lists import lists_seen_by
from recurring.transfer.formats.crontab.titles import without_arguments
from recurring.transfer.importing.changed_rows.events import LaterCalendar
from recurring.transfer.importing.changed_rows.finding import Earlier, match_earlier
from recurring.transfer.importing.changed_rows.names import ids_for_names
from recurring.transfer.importing.changed_rows.rows import Digests, Row, row_of_task, row_of_todo
from recurring.transfer.importing.changed_rows.to_save import change_to_save
from recurring.transfer.importing.changed_rows.wanted import ChangedRow
from recurring.transfer.importing.draft import Draft
from recurring.transfer.importing.known import owners_alone
from recurring.transfer.importing.new_lists import as_in_its_file
from recurring.transfer.importing.report import Change, Difference
from recurring.transfer.importing.saving.changes import latest_open
from recurring.transfer.items import Item, Monitored, Source, as_it_reads

# The most changes per import. They are saved under the account's lock, and a task takes far longer
# to save than a to-do.
CHANGE_LIMITS = {Task: 100, Todo: 2000}
_SHOWN = 200


class RowChanges:
    """Compares changed rows with the existing tasks and to-dos, and adds changes to the draft."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._user = draft.user
        self._lists = lists_seen_by(draft.user)
        self._unshared = owners_alone(draft.user)
        self._changes_left = dict(CHANGE_LIMITS)
        self._new_private_tasks: list[Item] = []

    def match(self, source: Source) -> dict[str, Earlier]:
        """Returns the existing task or to-do for each previously imported item, by item key."""
        found, absent_events = match_earlier(self._user, source.items)
        if absent_events and source.event_days:
            found |= LaterCalendar(source, found, absent_events).match()
        repeats = (item for item in source.items if item.schedule and not item.who)
        self._new_private_tasks = [item for item in repeats if item.key not in found]
        return found

    def offer(self, item: Item, earlier: Earlier) -> bool:
        """Reports the item's change, and adds it to the draft if the user chose it.

        Returns False if there is nothing to change.
        """
        draft = self._draft
        fields = _changed_in_file(item, earlier)
        if not fields and not earlier.has_other_command:
            return False
        thing = cast(Task | Todo, session.get_one(earlier.model, earlier.id))
        here = self._row_to_compare(item, thing)
        changed_row = ChangedRow(draft, item, fields)
        if isinstance(thing, Task):
            in_file = changed_row.wanted_of_task(thing)
        else:
            in_file = changed_row.wanted_of_todo(thing)
        wanted = {name: new for name, new in in_file.items() if _differs(here, name, new)}
        if wanted.get("schedule") and (cause := self._why_not_follow(thing, wanted)):
            remark = _(
                "{where}: its new schedule cannot be used, so that stays as it is. {cause}",
                where=item.where,
                cause=cause,
            )
            draft.remarks[remark] = 1
            del wanted["schedule"]
            wanted.pop("due", None)
        ids = ids_for_names(draft, self._lists, item, thing, wanted)
        if not wanted and not earlier.has_other_command:
            return False
        if not may(self._user, "write", thing):
            remark = _(
                "{where}: it has changed, but you can only check things off in its list.",
                where=item.where,
            )
            draft.remarks[remark] = 1
            return True

        # A to-do that gains a schedule is saved as a task.
        model = Task if "schedule" in wanted else earlier.model
        if not self._changes_left[model]:
            draft.remarks[_("More rows have changed. Import the file again to see them.")] = 1
            return True
        self._changes_left[model] -= 1

        is_chosen = draft.choices.takes_change(item.key)
        change = Change(item.key, item.where, thing.title, _differences(here, wanted), is_chosen)
        if earlier.has_other_command:
            change.differences.append(_commands(item, cast(Task, thing)))
        change.list_name = here.list or None
        change.is_shared = thing.user_id not in self._unshared
        draft.report.changes.append(change)
        if is_chosen:
            draft.changes.append(change_to_save(item, thing, wanted, ids, in_file.get("due")))
        return True

    def _why_not_follow(self, thing: Task | Todo, wanted: dict[str, str]) -> str | None:
        """Returns why a new schedule's leader cannot be followed. Returns None if all is well."""
        schedule = stored(wanted["schedule"])
        rule = schedule.rule
        if not isinstance(rule, AfterTask):
            return None
        # A leader that is new in this file is saved before the changes are.
        is_private = thing.user_id == self._user.id
        if is_private and called(str(rule.leader), self._new_private_tasks):
            return None
        follower_id = None
        preferred = []
        if isinstance(thing, Task):
            follower_id = thing.id
            preferred = [thing.after_task_id]
        try:
            with_leader(
                self._user, schedule, thing.user_id, follower_id=follower_id, preferred=preferred
            )
        except Invalid as error:
            return in_plain_words(error)
        return None

    def _row_to_compare(self, item: Item, thing: Task | Todo) -> Row:
        """Returns the current values of the task or to-do that the item was imported as."""
        list_name = ""
        members = {}
        if seen_list := self._lists.get(thing.list_id):
            list_name = seen_list.name
            members = {each.id: each.name for each in seen_list.members}
        if isinstance(thing, Todo):
            return row_of_todo(thing, list_name, [members.get(thing.assignee_id or 0, "")])
        row = row_of_task(thing, list_name, (members.get(id, "") for id in thing.turn_ids))
        # In another app's file, a series' date is that of its open to-do.
        if not (item.is_our_export or item.monitored) and (todo := latest_open(self._user, thing)):
            return row._replace(due=todo.due or "")
        return row


def _changed_in_file(item: Item, earlier: Earlier) -> set[str]:
    """Returns the names of the fields that may differ from the row's last import."""
    has_same_key = item.key in earlier.keys
    if earlier.digests is None and not has_same_key:
        # There are no digests to compare, so any field may have changed. But do not reopen an item
        # that was closed in Recurring just because the file still has it open.
        if item.monitored:
            # Only the schedule came from the crontab. The rest was set in Recurring.
            return {"schedule"}
        if item.state == "open" and not earlier.is_live:
            return set(Row._fields) - {"state"}
        return set(Row._fields)
    if earlier.digests is None:
        # The key is unchanged. For a row with no id, it hashes everything but a series' due date.
        if earlier.model is Task and not item.has_id:
            return {"due"}
        return set()
    fields = Digests(item.digests).differing(earlier.digests)
    has_only_had_this_key = item.key == earlier.keys[0] and len(earlier.keys) == 1
    is_unedited_todo = has_only_had_this_key and earlier.model is Todo and not item.has_id
    if is_unedited_todo and "notes" not in fields:
        # The key shows that the text is unchanged, and the notes that its columns are read as
        # before. The date can differ only because it is relative, like "tomorrow".
        fields.discard("due")
    return fields


def _differences(here: Row, wanted: dict[str, str]) -> list[Difference]:
    """Returns each wanted field's old and new text, cut short for the report."""
    return [
        Difference(name, getattr(here, name)[:_SHOWN], wanted[name][:_SHOWN])
        for name in Row._fields
        if name in wanted
    ]


def _commands(item: Item, task: Task) -> Difference:
    """Returns a job's old and new command, without the arguments, which can hold a password."""
    lines = (task.action["line"], cast(Monitored, item.monitored).line)
    old, new = (without_arguments(cast(CronJob, job_in(line)).command) for line in lines)
    return Difference("command", old, new)


def _differs(here: Row, field: str, new: str) -> bool:
    """Returns whether a field's new text differs by more than spaces or Unicode form."""
    old = getattr(here, field)
    if field in ("list", "who"):
        return as_it_reads(as_in_its_file(old)) != as_it_reads(new)
    return normalize("NFC", old).split() != normalize("NFC", new).split()
