"""The tools that act on rows of the list: `complete`, `skip` and `move`."""

from collections.abc import Sequence
from datetime import date, datetime

from recurring.accounts.members import members_by_list
from recurring.accounts.ownership import calendar_of, find_each, visible
from recurring.api.blueprint import caller
from recurring.i18n import _
from recurring.invalid import YEARS, Forbidden, Invalid, Missing
from recurring.mcp.finding import find_task, member_called, require_no_job
from recurring.mcp.ids import clean_id, todo_id
from recurring.mcp.protocol import Json, quoted
from recurring.mcp.results import Refused, finished
from recurring.mcp.rows import View, filled
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.task import Task
from recurring.todos import folds
from recurring.todos.checklist import Entry, Item
from recurring.todos.fields import TodoFields, moved_to
from recurring.todos.finishing import Unfinished
from recurring.todos.scope import Scope
from recurring.todos.todo import Todo
from recurring.verbs import occurrences, rows, todos
from recurring.verbs.acting import begin
from recurring.verbs.snoozing import Snooze
from recurring.verbs.telling import already_closed
from recurring.wording import Phrase, several

_MOST_NAMED = 10


def complete(given: Json, now: datetime) -> Json:
    if "item" in given:
        return _check_item(given, now)
    if "value" in given:
        raise Invalid("value", _("Say which checklist item the value is for, in “item”."))
    picked = _picked(given["ids"], now)
    if "day" in given:
        _require_that_days(picked, given["day"], now)
    members = members_by_list({todo.list_id for todo in picked if todo.list_id})

    def changes(todo: Todo) -> TodoFields:
        if todo.state == "done":
            return {}
        fields: TodoFields = {"state": "done", "closed_on": given.get("day")}
        if "by" in given:
            fields["done_by_id"] = member_called("by", given["by"], members[todo.list_id or 0])
        return fields

    action = Phrase("action.done")
    if "day" in given:
        action = Phrase("action.done_on", day=str(given["day"]))
    # As on the pages, a tick is for one repeat, and the next of its fold then takes its place.
    older = _older_than(picked, now)
    try:
        answer = _apply(picked, changes, action, now)
    except Unfinished as error:
        advice = _("Check each off with “item”, and then complete it.")
        raise Invalid("ids", f"{error.message} {advice}") from None
    return answer | filled(older_still_open=list(map(todo_id, older[:_MOST_NAMED])))


def skip(given: Json, now: datetime) -> Json:
    def changes(todo: Todo) -> TodoFields:
        return {"state": "skipped"} if todo.state == "open" else {}

    picked = _picked(given["ids"], now)
    return _apply(picked, changes, Phrase("action.skipped"), now, _older_than(picked, now))


def move(given: Json, now: datetime) -> Json:
    day = given["day"]
    hour = given.get("time")
    snooze = Snooze(day, hour) if given.get("snooze") else None
    picked = _picked(given["ids"], now)
    # As on the pages, a shared to-do goes by its list's date.
    todays = {calendar_of(todo).today(now) for todo in picked}
    if day < max(todays) or day.year not in YEARS:
        raise Invalid("day", _("Pick a day from today to the end of 2199."))

    def changes(todo: Todo) -> TodoFields:
        if todo.state != "open":
            return {}
        if snooze is None:
            return moved_to(todo, day, hour)
        snooze.require_later(todo, calendar_of(todo).today(now), "day", date.isoformat)
        return snooze.fields(caller())

    action = snooze.said if snooze else Phrase("action.moved_to", day=str(day))
    # As on the pages, moving a repeat to today does not keep the next one from folding it.
    may_fold = todays == {day}
    return _apply(picked, changes, action, now, _older_than(picked, now), may_fold)


def _require_that_days(picked: Sequence[Todo], day: date, now: datetime) -> None:
    """Raises Refused if a later repeat would be used up for a day that had its own.

    Told "Leo did the dishes yesterday", a model has only today's dishes in front of it.
    """
    task_ids = {
        todo.task_id
        for todo in picked
        if todo.task_id and todo.state != "done" and todo.due_date and todo.due_date > day
    }
    task_ids -= {todo.task_id for todo in picked if todo.due_date == day}
    if not task_ids or day >= caller().calendar.today(now):
        return
    query = visible(Todo, caller()).where(among(Todo.task_id, task_ids), Todo.due_date == day)
    ids = session.scalars(query.with_only_columns(Todo.id).limit(_MOST_NAMED)).all()
    if ids:
        message = _(
            "Nothing was changed, since that day had its own to-do. Send that one’s id or, if the "
            "person means the later one, leave out “day”."
        )
        raise Refused("day", message, todos=View(caller(), now).todos(ids))


def _picked(texts: Sequence[str], now: datetime) -> list[Todo]:
    """Locks the account, and returns the to-dos with these ids. Occurrences are taken.

    Raises unless every one is there, and is for an assistant to change.
    """
    ids = list(dict.fromkeys(clean_id("ids", text) for text in texts))
    user = caller()
    begin(user, now)
    for id in ids:
        if id.kind == "task" and id.at is None:
            message = _(
                "“{title}” repeats. Say which one: search for {id}, and send the id of its next.",
                title=quoted(find_task(id.number).title),
                id=id,
            )
            raise Invalid("ids", message)

    stored = find_each(Todo, user, [id.number for id in ids if id.kind == "todo"])
    for id in ids:
        if id.kind == "todo" and id.number not in stored:
            message = _("The id {id} names nothing that is here. It may have been deleted.", id=id)
            raise Invalid("ids", message)
    found = list(stored.values())
    times = [(id.number, id.at) for id in ids if id.at]
    if times:
        found += occurrences.take_each(user, times, now, lambda _todo: True)
    if len(found) < len(ids):
        raise Missing
    if any(todo.notice_about for todo in found):
        raise Forbidden(
            _("That is a notice of trouble. Only the person can deal with it, in Recurring.")
        )
    # A task can become an automation while to-dos that it made are still there.
    require_no_job(among(Task.id, {todo.task_id for todo in found if todo.task_id}))
    return sorted(set(found), key=lambda todo: todo.id)


def _older_than(picked: Sequence[Todo], now: datetime) -> list[int]:
    """Returns the ids of the other repeats that are folded behind these to-dos."""
    heads = {todo.id: todo.task_id for todo in picked if todo.task_id and todo.state == "open"}
    if not heads:
        return []
    older = folds.older_than(heads, Scope.of(caller(), now))
    return list(dict.fromkeys(id for ids in older.values() for id in ids if id not in heads))


def _apply(
    picked: Sequence[Todo],
    changes: rows.Changes,
    action: Phrase,
    now: datetime,
    folded: Sequence[int] = (),
    may_fold: bool = False,
) -> Json:
    """Changes the to-dos, and any that are `folded` behind them, and says what that did."""
    ids = [todo.id for todo in picked]
    left = [todo for todo in picked if not changes(todo)]
    why_not = several(*map(already_closed, left[:_MOST_NAMED]))
    applied = rows.apply(caller(), ids, now, changes, action, folded=folded, may_fold=may_fold)
    answer = finished(several(applied.said, why_not), now, otherwise=why_not)
    return answer | {"todos": View(caller(), now).todos(ids)}


def _check_item(given: Json, now: datetime) -> Json:
    if len(given["ids"]) > 1 or "day" in given or "by" in given:
        raise Invalid("item", _("An item is checked off in one to-do, with no “day” or “by”."))
    [todo] = _picked(given["ids"], now)
    entry = Entry(done=True)
    if "value" in given:
        entry["value"] = given["value"]
    todos.enter(caller(), todo, {_item_called(given["item"], todo.items).id: entry}, now)
    items = todo.items
    said = Phrase("change.ticked", ticked=sum(item.done for item in items), total=len(items))
    return finished(said, now) | {"todo": View(caller(), now).whole_todo(todo)}


def _item_called(text: str, items: Sequence[Item]) -> Item:
    """Returns the item with this text or label. Of namesakes, that is the first not yet done."""
    wanted = text.strip().casefold()
    fitting = [item for item in items if wanted in (item.text.casefold(), item.label.casefold())]
    if not fitting:
        message = _(
            "It has no item called “{text}”. Search for its id to see its checklist.",
            text=quoted(text),
        )
        raise Invalid("item", message)
    return min(fitting, key=lambda item: item.done)
