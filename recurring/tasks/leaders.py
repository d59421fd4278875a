"""Finds a follower's leader by the name that was typed, and says which tasks may follow which.

A follower's stored schedule names its leader by id, as in `after task 12 is done`. Everything that
is shown has the leader's present title instead.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol, TypeVar

import sqlalchemy as sa

from recurring.accounts.members import distinct_from
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.i18n import _, ngettext
from recurring.invalid import Invalid, WhichOne
from recurring.schedule import Schedule, ScheduleError, stored
from recurring.schedule.english.after_task import read_undated
from recurring.schedule.kinds.after_task import FAILS, IS_DONE, SUCCEEDS, UNNAMED, AfterTask
from recurring.schedule.reading import TEXT_LIMIT
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.session_state import state_of
from recurring.tasks.placeholders import could_read_as
from recurring.tasks.task import Task, many_tasks
from recurring.todos.lists import TodoList

CHAIN_LIMIT = 20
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
    if state_of(session).hides_automations:
        query = query.where(Task.automation.is_(False))
    return list(map(Leader._make, session.execute(query.order_by(Task.id))))


def called(name: str, leaders: Sequence[_Titled]) -> list[_Titled]:
    """Returns the tasks with this title. Case, spacing and a "the" count only between namesakes.

    A title with placeholders, such as "Reconcile $month", is also called "Reconcile" and
    "Reconcile March", since that is how a person sees it.
    """
    for likeness in (str, _plain, _without_article):
        found = [each for each in leaders if likeness(each.title) == likeness(name)]
        if found:
            return found
    return [each for each in leaders if could_read_as(each.title, name)]


def _plain(name: str) -> str:
    return " ".join(name.translate(_QUOTES).casefold().split())


def _without_article(name: str) -> str:
    return _ARTICLE.sub("", _plain(name))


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
    if not found:
        raise Invalid("schedule", missing)
    return found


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
    if len(leaders) == 1:
        return leaders[0]
    by_id = {each.id: each for each in leaders}
    for id in preferred:
        if id in by_id:
            return by_id[id]
    raise WhichLeader(leaders[0].title, labels_of(user, leaders))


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


def links_of(owner_id: int) -> dict[int, int]:
    """Returns the id of the leader of each of an owner's live followers, by the follower's id."""
    query = sa.select(Task.id, Task.after_task_id).where(
        Task.user_id == owner_id, Task.after_task_id.is_not(None), Task.not_deleted()
    )
    return {id: leader_id for id, leader_id in session.execute(query) if leader_id}


def require_sound_chain(links: Mapping[int, int], follower_id: int | None, leader_id: int) -> None:
    """Raises Invalid if this link, beside the others, would close a circle or overrun a chain."""
    ahead = [leader_id]
    while ahead[-1] in links and ahead[-1] != follower_id and len(ahead) <= CHAIN_LIMIT:
        ahead.append(links[ahead[-1]])
    if follower_id == leader_id:
        raise Invalid(
            "schedule", _("It cannot come after itself. Write it like “3 days after done”.")
        )
    if follower_id in ahead:
        raise Invalid(
            "schedule", _("That would make a circle, in which each one waits for another.")
        )

    followers = defaultdict[int | None, list[int]](list)
    for each, its_leader in links.items():
        followers[its_leader].append(each)
    length = len(ahead)
    behind: Sequence[int | None] = [follower_id]
    while behind and length <= CHAIN_LIMIT:
        length += 1
        behind = [each for id in behind for each in followers[id]]
    if length > CHAIN_LIMIT:
        raise Invalid(
            "schedule",
            ngettext(
                "A chain can have {count} schedule at most, one after another.",
                "A chain can have {count} schedules at most, one after another.",
                CHAIN_LIMIT,
            ),
        )


def leader_of(task: Task) -> Task | None:
    """Returns the task's leader, even a deleted one, if whoever sees the task may see that too."""
    return _leader_in_sight(task.after_task_id, task.user_id)


def _leader_in_sight(leader_id: int | None, owner_id: int) -> Task | None:
    if leader_id is None:
        return None
    leader = session.get(Task, leader_id)
    if leader is None or leader.user_id != owner_id:
        return None
    if leader.automation and state_of(session).hides_automations:
        return None
    return leader


def load_leaders(tasks: Iterable[Task]) -> list[Task]:
    """Reads these tasks' leaders at once. Until the next lock, `leader_of` needs no query."""
    ids = {task.after_task_id for task in tasks if task.after_task_id}
    if not ids:
        return []
    leaders = many_tasks(sa.select(Task).where(bulk.among(Task.id, ids)))
    state_of(session).uncommitted.rows_read.extend(leaders)
    return leaders


def titled(task: Task, unsaved_leader: Task | None = None) -> Schedule:
    """Returns the task's schedule, with its leader's present title if it has one to show."""
    return _titled(stored(task.schedule), unsaved_leader or leader_of(task))


def _titled(schedule: Schedule, leader: Task | None) -> Schedule:
    if leader is None or not isinstance(schedule.rule, AfterTask):
        return schedule
    return Schedule(replace(schedule.rule, title=leader.title))


def shown_text(schedule: Schedule) -> str:
    """Returns a schedule as a person would type it, with its leader's title in place of its id."""
    rule = schedule.rule
    if not isinstance(rule, AfterTask) or isinstance(rule.leader, str):
        return schedule.text
    return rule.naming(f'"{rule.title}"' if rule.title else UNNAMED)


def schedule_text(task: Task, unsaved_leader: Task | None = None) -> str:
    """Returns the task's schedule as it is shown. Saving that text again changes nothing."""
    if task.after_task_id is None:
        return task.schedule
    try:
        return shown_text(titled(task, unsaved_leader))
    except ScheduleError:
        return task.schedule


def past_schedule(text: str, owner_id: int) -> Schedule:
    """Returns a schedule that one of this owner's tasks has had, with its leader's title."""
    schedule = stored(text)
    if schedule.leader_id is None:
        return schedule
    return _titled(schedule, _leader_in_sight(schedule.leader_id, owner_id))


def past_schedule_text(text: str, owner_id: int) -> str:
    """Returns such a schedule as a person would type it."""
    try:
        schedule = past_schedule(text, owner_id)
    except ScheduleError:
        return text
    if schedule.leader_id is None:
        return text
    return shown_text(schedule)
