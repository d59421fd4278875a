"""Finds a follower's leader by the name that was typed, and says which tasks may follow which."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol, TypeVar

import sqlalchemy as sa

from recurring.accounts.access import hides_automations
from recurring.accounts.looks import split_picture
from recurring.accounts.members import distinct_from
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Invalid, WhichOne, id_meant
from recurring.schedule import Schedule, ScheduleError, stored
from recurring.schedule.english.after_task import read_undated
from recurring.schedule.kinds.after_task import FAILS, IS_DONE, SUCCEEDS, AfterTask
from recurring.schedule.reading import TEXT_LIMIT
from recurring.storage.db import session
from recurring.tasks.chains import links_of, require_sound_chain
from recurring.tasks.placeholders import could_read_as
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList

NO_LEADER = 0
"""An id that no task has, for an imported follower whose leader is not here."""
_ARTICLE = re.compile(r"^(?:the|my|our) ")
_QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')


class Leader(NamedTuple):
    """What is needed of a task to follow it."""

    id: int
    user_id: int
    title: str
    automation: bool
    schedule: str
    list_name: str | None


class _HasTitle(Protocol):
    @property
    def title(self) -> str: ...


_Titled = TypeVar("_Titled", bound=_HasTitle)


class WhichLeader(WhichOne):
    """A name matches several tasks that could be followed."""

    def __init__(self, name: str, choices: dict[int, str]) -> None:
        question = _("More than one schedule is called “{name}”. Which do you mean?", name=name)
        super().__init__("schedule", question, "leader", choices)


def in_plain_words(error: Invalid) -> str:
    """Returns an error's message, with how to answer it where there are no buttons to choose by."""
    if not isinstance(error, WhichLeader):
        return error.message
    answers = [
        _("For {label}, write “task {id}” in place of the name.", label=label, id=id)
        for id, label in error.choices.items()
    ]
    return " ".join([error.message, *answers])


def leaders_for(user: User, *which: sa.SQLColumnExpression[bool]) -> list[Leader]:
    """Returns the live tasks that the account can see, oldest first."""
    columns = (Task.id, Task.user_id, Task.title, Task.automation, Task.schedule, TodoList.name)
    query = sa.select(*columns).outerjoin(TodoList, TodoList.id == Task.list_id)
    query = query.where(visible_to(Task, user.id), Task.not_deleted(), *which)
    if hides_automations():
        query = query.where(Task.automation.is_(False))
    return list(map(Leader._make, session.execute(query.order_by(Task.id))))


def called(name: str, leaders: Sequence[_Titled]) -> list[_Titled]:
    """Returns the tasks with this title. Case, a "the" and a picture count only between namesakes.

    A title with placeholders, such as "Reconcile $month", is also called "Reconcile" and
    "Reconcile March", since that is how a person sees it.
    """
    for likeness in (str, _plain, _without_article, _without_picture):
        found = [each for each in leaders if likeness(each.title) == likeness(name)]
        if found:
            return found
    return [each for each in leaders if could_read_as(each.title, name)]


def _plain(name: str) -> str:
    return " ".join(name.translate(_QUOTES).casefold().split())


def _without_article(name: str) -> str:
    return _ARTICLE.sub("", _plain(name))


def _without_picture(name: str) -> str:
    return _without_article(split_picture(name)[1] or name)


def with_leader(
    user: User,
    schedule: Schedule,
    owner_id: int,
    *,
    automation: bool = False,
    follower_id: int | None = None,
    preferred: Sequence[int | None] = (),
) -> Schedule:
    """Returns the schedule with its leader's id and title. Any other kind is returned as it is.

    The follower belongs to `owner_id`, and is the task `follower_id` if it has been saved. Of
    several leaders with the name, it takes the first in `preferred`, or raises WhichLeader. Raises
    Invalid if there is none that may be followed.
    """
    rule = schedule.rule
    if not isinstance(rule, AfterTask):
        return schedule
    named = _named(user, rule.leader)
    # A task may be named like its leader.
    others = [each for each in named if each.id != follower_id] or named
    in_reach = [each for each in others if each.user_id == owner_id]
    if not in_reach:
        raise Invalid("schedule", _why_out_of_reach(user, others[0]))
    fitting = [each for each in in_reach if not _misfit(each, rule, automation)]
    if not fitting:
        raise Invalid("schedule", str(_misfit(in_reach[0], rule, automation)))
    leader = _chosen(user, fitting, preferred)
    require_sound_chain(links_of(owner_id), follower_id, leader.id)
    outcome = outcome_for(leader, rule)
    return Schedule(replace(rule, leader=leader.id, outcome=outcome, title=leader.title))


def outcome_for(leader: Leader, rule: AfterTask) -> str:
    """Returns the rule's outcome in the word that suits its leader: a job does not get "done"."""
    if rule.outcome == FAILS:
        return FAILS
    return SUCCEEDS if leader.automation else IS_DONE


def _named(user: User, leader: int | str) -> list[Leader]:
    """Returns the tasks that an id or a name could mean. Raises Invalid if there is none."""
    if isinstance(leader, int):
        found = leaders_for(user, Task.id == leader)
        missing = _(
            "What it should come after (task {id}) is not there. Choose another.", id=leader
        )
    else:
        found = called(leader, leaders_for(user))
        missing = _(
            "Nothing in Repeating is called “{name}”. Check the name of what it comes after.",
            name=leader,
        )
    if found:
        return found
    if hides_automations():
        # The words are the same whether or not there is such a job.
        missing = _(
            "No repeating to-do here is called “{name}”. Check the name. To come after an "
            "automation or a monitor, it must be set up on the pages.",
            name=f"task {leader}" if isinstance(leader, int) else leader,
        )
    raise Invalid("schedule", missing)


def _why_out_of_reach(user: User, leader: Leader) -> str:
    if leader.user_id == user.id:
        return _(
            "“{title}” is private, so nothing in a shared list can come after it.",
            title=leader.title,
        )
    return _(
        "“{title}” is in the shared list “{list}”. What comes after it must be in that list too.",
        title=leader.title,
        list=leader.list_name,
    )


def _misfit(leader: Leader, rule: AfterTask, automation: bool) -> str | None:
    """Returns why this kind of task cannot be followed in this way, or None if it can."""
    if leader.automation:
        return None
    if automation:
        return _(
            "“{title}” is a repeating to-do. An automation can come only after another "
            "automation or a monitor.",
            title=leader.title,
        )
    if rule.outcome == FAILS:
        return _(
            "“{title}” is a repeating to-do, which cannot fail. Write “is done”.",
            title=leader.title,
        )
    return None


def _chosen(user: User, leaders: list[Leader], preferred: Sequence[int | None]) -> Leader:
    by_id = {each.id: each for each in leaders}
    id = id_meant(by_id, preferred)
    if id is None:
        raise WhichLeader(leaders[0].title, labels_of(user, leaders))
    return by_id[id]


def with_choice(user: User, text: str, chosen_id: int) -> str:
    """Returns a typed schedule with the chosen task's id for its leader, if it has that name."""
    try:
        schedule = read_undated(text[:TEXT_LIMIT])
    except ScheduleError:
        return text
    rule = schedule.rule if schedule else None
    if not (isinstance(rule, AfterTask) and isinstance(rule.leader, str)):
        return text
    if all(each.id != chosen_id for each in called(rule.leader, leaders_for(user))):
        return text
    return Schedule(replace(rule, leader=chosen_id)).text


def labels_of(user: User, leaders: Sequence[Leader]) -> dict[int, str]:
    """Returns a label for each task that tells it from its namesakes, by its id."""
    labels = dict[int, str]()
    for each in leaders:
        try:
            when = stored(each.schedule).summary(user.calendar.place())
        except ScheduleError:
            when = each.schedule
        label = f"{each.title} ({when})"
        if each.list_name:
            label = _(
                "{title} in {list} ({when})", title=each.title, list=each.list_name, when=when
            )
        labels[each.id] = distinct_from(label, labels.values())
    return labels
