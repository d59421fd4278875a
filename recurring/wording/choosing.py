"""The codes that have several wordings, of which their values choose one.

A translator needs whole sentences, so a phrase that is a value of one of these is not written into
the sentence. Its code picks the sentence, and its values fill it.
"""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from recurring.i18n.messages import with_decimal_mark
from recurring.wording.formats import sentences

Say = Callable[..., str]
"""Returns the words for a code and its values."""


class Part(Protocol):
    code: str
    values: dict[str, Any]


SELECTORS = frozenset(
    {
        "action.done",
        "action.done_on",
        "action.done_yesterday",
        "action.flagged",
        "action.moved_to",
        "action.moved_to_monday",
        "action.moved_to_today",
        "action.moved_to_tomorrow",
        "action.reopened",
        "action.skipped",
        "action.skipped_on",
        "action.snooze_ended",
        "action.snoozed_for_an_hour",
        "action.snoozed_until",
        "action.snoozed_until_evening",
        "action.snoozed_until_time",
        "action.snoozed_until_tomorrow",
        "action.unflagged",
        "state.done",
        "state.missed",
        "state.skipped",
        "what.tasks",
        "what.title",
        "what.title_and_older",
        "what.title_to_list",
        "what.todos",
    }
)
"""The codes that only ever pick another's sentence, and so have no words of their own."""


def _reading(_say: Say, digits: str, unit: str) -> str:
    return f"{with_decimal_mark(str(digits))} {unit}".strip()


def _health(say: Say, title: str, health: Part) -> str:
    trouble = health.values.get("trouble")
    if trouble is None:
        return say(f"{health.code}.titled", title=title, **health.values)
    values = health.values | {"trouble": _health(say, title, trouble)}
    return say(health.code, **values)


def _added(say: Say, code: str, what: Part, **values: Any) -> str:
    if what.code == "what.title_to_list":
        code += ".to_list"
    return say(code, **what.values, **values)


def _added_lines(say: Say, what: list[Part]) -> str:
    counts = {each.code: each.values["count"] for each in what}
    total = sum(counts.values())
    repeating = counts.get("what.tasks", 0)
    if repeating == total:
        return say("added.tasks", count=total)
    added = say("added.todos", count=total)
    if not repeating:
        return added
    return sentences([added, say("added.some_repeat", count=repeating)])


def _added_lines_as_text(say: Say, what: list[Part], title: str, count: int) -> str:
    return sentences([_added_lines(say, what), say("added.misread", title=title, count=count)])


def _done_to(say: Say, code: str, what: Part, **values: Any) -> str:
    if what.code == "what.todos":
        return say(f"{code}.count", **what.values, **values)
    said = say(f"{code}.title", title=what.values["title"], **values)
    if what.code == "what.title":
        return said
    return sentences([said, say("rows.older_too", count=what.values["count"])])


def _acted(say: Say, action: Part, what: Part) -> str:
    return _done_to(say, action.code, what, **action.values)


def _acted_unticked(say: Say, action: Part, what: Part, count: int) -> str:
    return sentences([_acted(say, action, what), say("rows.unticked", count=count)])


def _already_closed(say: Say, title: str, state: Part) -> str:
    return say(f"{state.code}.already", title=title)


def _already_closed_by(say: Say, title: str, state: Part, name: str) -> str:
    return say(f"{state.code}.already_by", title=title, name=name)


def _imported(say: Say, tasks: Part, todos: Part, closed: int) -> str:
    finished = say("import.finished", count=closed)
    return say("import.counts", tasks=tasks, todos=todos, finished=finished)


CHOOSERS: Mapping[str, Callable[..., str]] = {
    "reading.number": _reading,
    "notice.task": _health,
    "change.added_todo": lambda say, what: _added(say, "added.todo", what),
    "change.added_todo_due": lambda say, what, day: _added(say, "added.due", what, day=day),
    "change.added_task": lambda say, what, task_id: _added(
        say, "added.task", what, task_id=task_id
    ),
    "change.added_as_text": lambda say, what: _added(say, "added.text", what),
    "change.added_lines": _added_lines,
    "change.added_lines_as_text": _added_lines_as_text,
    "change.deleted": lambda say, what: _done_to(say, "action.deleted", what),
    "change.acted": _acted,
    "change.acted_unticked": _acted_unticked,
    "change.already_closed": _already_closed,
    "change.already_closed_by": _already_closed_by,
    "import.added": _imported,
}
