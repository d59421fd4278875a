"""Adding one of a file's items to the draft, as a task or as a to-do."""

from datetime import datetime, time

from recurring.accounts.users import clean_holidays
from recurring.i18n import N_, _
from recurring.invalid import clean_text
from recurring.jobs.cron_job import keep_line
from recurring.schedule import Schedule
from recurring.tasks.fields import TaskFields
from recurring.tasks.placeholders import escape
from recurring.todos.checklist import given_by_line
from recurring.todos.fields import TodoFields
from recurring.transfer.dates import REAL_YEARS
from recurring.transfer.extras import NO_HOLIDAYS, Extras, read_extras
from recurring.transfer.importing.draft import FILLED_ROOM, Draft, NewTask
from recurring.transfer.importing.item_keys import series_key
from recurring.transfer.importing.item_lists import ItemLists
from recurring.transfer.importing.open_occurrence import state_of
from recurring.transfer.importing.task_state import TaskState, give_turns
from recurring.transfer.items import Item
from recurring.transfer.our_words import our_text
from recurring.transfer.properties import place_line
from recurring.verbs.tasks import draft as draft_task


def add_task(
    draft: Draft, lists: ItemLists, item: Item, schedule: Schedule, list_id: int | None
) -> tuple[NewTask, TaskState]:
    """Adds a task to the draft, and returns it with the state in which it is to start."""
    if item.location:
        # Tasks have no location field, so keep the location in the notes.
        item.notes.append(our_text(N_("Place: {text}"), text=item.location))
    # In another app's file, "$date" is literal text and not a placeholder, so escape it.
    literal = str if item.has_placeholders else escape
    extras = read_extras(item.extras or {})
    order = lists.members_of(item)
    item.put_into(draft.user.language)
    given = TaskFields(
        title=literal(item.title),
        notes=literal(item.joined_notes),
        checklist=[literal(text) for text, _done in item.checklist],
        zone=item.zone,
        days_early=item.days_early,
        due_within=item.due_within,
        flagged=item.flagged,
        points=item.points,
        tags=item.tags,
        remind_before=item.remind_before,
        nag_every=item.nag_every,
    )
    if item.is_our_export:
        # There a blank is the task's own choice, which nagging must not overrule.
        given["essential"] = False
    if item.monitored:
        given["action"] = {"type": "monitor"}
        if item.monitored.grace:
            given["action"] = {"type": "monitor", "grace": item.monitored.grace}
    task = draft_task(draft.user, draft.now, given | extras.options, schedule)
    task.list_id = list_id
    give_turns(task, extras.turns._replace(order=tuple(order)))
    new = draft.add_task(task, item.keys.split())
    new.digests = item.digests
    if item.monitored and item.monitored.line:
        keep_line(task, item.monitored.line)
    if item.monitored and not item.paused:
        task.await_first_ping(draft.now)
    if not item.is_our_export:
        return new, state_of(draft, new, item)
    task.schedule_set_at = _past(extras.set_at, draft.now)
    return new, _exported_state(item, extras)


def _exported_state(item: Item, extras: Extras) -> TaskState:
    """Returns the state that a task has in our own CSV or iCalendar export."""
    if item.state != "open":
        state = "finished"
    elif item.stopped:
        state = "stopped"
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
    return task_state


def add_todo(draft: Draft, lists: ItemLists, item: Item, list_id: int | None) -> None:
    """Adds a to-do to the draft, and ties it to its series if it has one."""
    now = draft.now
    extras = read_extras(item.extras) if item.extras else None
    if item.due_within:
        item.notes.append(our_text(N_("Due within: {text}"), text=item.due_within))
        draft.remarks[_("With no repeat, “due within” is kept in the notes.")] += 1
    assignees = lists.members_of(item, only_one=True)
    steps = [given_by_line(text, done) for text, done in item.checklist]
    item.put_into(draft.user.language)
    given = TodoFields(
        title=item.title,
        notes=item.joined_notes,
        checklist=steps,
        flagged=item.flagged,
        points=item.points,
        tags=item.tags,
        state=item.state,
        due=item.due.isoformat() if item.due else None,
        shows_on=item.shows_on,
    )
    if any(each.keys() == {"text"} for each in steps):
        draft.remarks[_("An item that asks for a value is not checked off without one.")] += 1
    if extras and not item.shows_on:
        given["shows_on"] = extras.shows_on
    if item.remind_before is not None:
        given |= {"remind_before": item.remind_before, "nag_every": item.nag_every}
    key = series_key(item)
    task_id = draft.task_id_of(key)
    room = FILLED_ROOM if extras and key else 1
    todo = draft.add_todo(given, task_id, room, list_id)
    todo.import_key = item.keys
    todo.assignee_id = next(iter(assignees), None)
    todo.digests = item.digests
    todo.properties = place_line(clean_text("place", item.location))
    if extras:
        todo.take_exported(extras.options, extras.snoozed_until)
        draft.hold_open_if_unfinished(todo)
        todo.take_closer(extras.closed_by)
        if extras.done_by and todo.state == "done":
            todo.done_by_id = lists.doer_of(item, extras.done_by)
            if todo.done_by_id and (item.points or extras.options.get("points")):
                _settle(draft, todo.done_by_id)
    todo.created_at = _past(item.created_at, now)
    if todo.closed_at:
        todo.closed_at = _past(item.closed_at, now)
    if task_id and todo.due_date:
        todo.filled_for = datetime.combine(todo.due_date, todo.due_time or time())
    # Until it is saved, a task of this same import has a negative id.
    is_of_a_new_task = task_id is not None and task_id < 0
    if is_of_a_new_task and extras and extras.occurrence:
        todo.scheduled_for = extras.occurrence.at
        todo.filled_for = extras.occurrence.wall
        # A sheet does not say when a to-do came, so take it to have come on time.
        todo.created_at = _past(item.created_at or extras.occurrence.at, now)


def _settle(draft: Draft, member_id: int) -> None:
    """Has a new member's earnings arrive as paid out, since the file does not say which were."""
    draft.lists.new_member(member_id).balance = 0
    said = _(
        "This file has no payouts, so points that were already earned arrive as paid out. "
        "The JSON export keeps each balance."
    )
    draft.remarks[said] = 1


def _past(moment: datetime | None, now: datetime) -> datetime:
    """Returns `moment` if it is a plausible time in the past, and otherwise `now`."""
    if moment and moment.year in REAL_YEARS and moment <= now:
        return moment
    return now
