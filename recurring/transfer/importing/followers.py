"""Finding the leaders of a draft's followers, and naming in the report each that has none."""

from collections.abc import Container, Sequence

from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.schedule import stored
from recurring.schedule.kinds.after_task import FAILS, AfterTask
from recurring.tasks.chains import require_sound_chain
from recurring.tasks.leaders import NO_LEADER, Leader, called, leaders_for
from recurring.tasks.task import Task
from recurring.transfer.importing.draft import Draft, NewTask
from recurring.transfer.importing.saving.lists import owners_in


def namesakes(
    name: str, follower: Task | Leader, leaders: Sequence[Leader], new_ids: Container[int]
) -> list[Leader]:
    """Returns the tasks in the follower's reach with this name: its own file's, if it has any."""
    in_reach = [
        each for each in leaders if each.user_id == follower.user_id and each.id != follower.id
    ]
    return called(name, [each for each in in_reach if each.id in new_ids]) or called(name, in_reach)


def name_stopped_followers(draft: Draft) -> None:
    """Adds a remark for each new follower that will be stopped once it is saved."""
    rules = {new.id: stored(new.task.schedule).rule for new in draft.tasks}
    following = {id: rule for id, rule in rules.items() if isinstance(rule, AfterTask)}
    if not following:
        return
    links = _Links(draft)
    for new in draft.tasks:
        if new.id in following:
            links.add(new, following[new.id])
    for new in draft.tasks:
        if cause := links.problem_of(new.id):
            remark = _(
                "“{title}” arrives stopped, because it has nothing to follow. {cause}",
                title=new.task.title[:60],
                cause=cause,
            )
            draft.remarks[remark] = 1


class _Links:
    """The links that saving the draft will make. New tasks and households have provisional ids."""

    def __init__(self, draft: Draft) -> None:
        households = owners_in(draft.lists)
        self._tasks = {each.id: each for each in leaders_for(draft.user)}
        for new in draft.tasks:
            task = new.task
            owner_id = households.get(task.list_id, draft.user.id)
            self._tasks[new.id] = Leader(
                new.id, owner_id, task.title, bool(task.automation), task.schedule, None
            )
        self._new_ids = {new.id for new in draft.tasks}
        self._leader_ids: dict[int, int] = {}
        self._problems: dict[int, str] = {}

    def add(self, new: NewTask, rule: AfterTask) -> None:
        try:
            self._leader_ids[new.id] = self._leader_of(new, rule).id
        except Invalid as error:
            self._problems[new.id] = error.message

    def problem_of(self, id: int) -> str | None:
        if id in self._leader_ids:
            try:
                require_sound_chain(self._leader_ids, id, self._leader_ids[id])
            except Invalid as error:
                return error.message
        return self._problems.get(id)

    def _leader_of(self, new: NewTask, rule: AfterTask) -> Leader:
        """Returns the follower's leader. Raises Invalid, with the cause, if it has none."""
        follower = self._tasks[new.id]
        if isinstance(rule.leader, str):
            leader = self._only_one_called(rule.leader, follower)
        elif found := self._tasks.get(new.task.after_task_id or NO_LEADER):
            leader = found
        else:
            raise Invalid("schedule", _("What it comes after is not in the file."))
        if leader.user_id != follower.user_id:
            raise Invalid("schedule", _out_of_reach(leader.title))
        if not leader.automation and (follower.automation or rule.outcome == FAILS):
            raise Invalid(
                "schedule",
                _("“{title}” is not an automation or a monitor.", title=leader.title[:60]),
            )
        return leader

    def _only_one_called(self, name: str, follower: Leader) -> Leader:
        others = [each for each in self._tasks.values() if each.id != follower.id]
        found = namesakes(name, follower, others, self._new_ids)
        if len(found) == 1:
            return found[0]
        if found:
            raise Invalid(
                "schedule", _("More than one schedule is called “{name}”.", name=name[:60])
            )
        if called(name, others):
            raise Invalid("schedule", _out_of_reach(name))
        raise Invalid("schedule", _("No other schedule is called “{name}”.", name=name[:60]))


def _out_of_reach(title: str) -> str:
    return _(
        "It and “{title}” must be in one list, since one of them is in a list with people.",
        title=title[:60],
    )
