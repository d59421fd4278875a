"""Finding the monitor that each job in a file already has.

A check from Healthchecks is known by its id. A cron job has none, and is known by its line and its
machine. The machine is the list that its monitor is in now, so renaming that list changes nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from recurring.i18n import _, ngettext
from recurring.jobs.cron_job import CronJob, job_in, job_of
from recurring.tasks.task import Task
from recurring.transfer.formats.names import Format
from recurring.transfer.importing.changed_rows.finding import Earlier, imported_monitors
from recurring.transfer.importing.draft import Draft
from recurring.transfer.importing.item_keys import give_keys
from recurring.transfer.items import Item, as_it_reads, fingerprint


class _Job(NamedTuple):
    """What tells a cron job from the others on its machine."""

    cron: CronJob
    title: str
    ping_path: str | None


class _Here(NamedTuple):
    """A cron job that has a monitor."""

    job: _Job
    task: Task
    earlier: Earlier


_Likeness = Callable[[_Job], object]


def _line(job: _Job) -> object:
    return job.cron.times, job.cron.command


# The surest comes first. Two identical lines that have their pings must not swap monitors.
_SAME: list[_Likeness] = [lambda job: (_line(job), job.ping_path), _line]
_CHANGED: list[_Likeness] = [
    lambda job: job.ping_path,
    lambda job: job.cron.command,
    lambda job: (job.title, job.cron.times),
    lambda job: job.title,
]


class EarlierMonitors:
    """Matches a file's jobs to the monitors that earlier imports made."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.found: dict[str, Earlier] = {}
        """The monitor that each job has already, by the job's key."""
        self.on_some_machine = set[str]()
        """The keys of jobs that were given no machine, and that a machine has already."""
        self._keys = set[str]()

    def place(self, items: list[Item]) -> None:
        """Gives each item its list and its key, and finds the monitor that it has."""
        draft = self._draft
        list_name = self._list_name()
        for item in items:
            item.list_name = list_name
        monitors = imported_monitors(draft.user)
        if draft.report.format is Format.CRONTAB:
            self._match_jobs(items, monitors, list_name)
        else:
            give_keys(items)
            by_key = {key: earlier for _task, earlier in monitors for key in earlier.keys}
            self.found = {item.key: by_key[item.key] for item in items if item.key in by_key}
        if list_name:
            ids = {earlier.id for earlier in self.found.values()}
            self._move([task for task, _earlier in monitors if task.id in ids], list_name)

    def _list_name(self) -> str:
        """Returns the name of the private list that takes the monitors, or "" for none."""
        chosen = self._draft.choices.list_name
        if not chosen:
            return ""
        name = self._draft.lists.private_name(chosen)
        if as_it_reads(name) != as_it_reads(chosen):
            remark = _(
                "“{shared}” is a shared list, which cannot hold monitors. They go in “{name}”.",
                shared=chosen,
                name=name,
            )
            self._draft.remarks[remark] = 1
        return name

    def _match_jobs(
        self, items: list[Item], monitors: Sequence[tuple[Task, Earlier]], machine: str
    ) -> None:
        by_list = defaultdict[int | None, list[_Here]](list)
        for task, earlier in monitors:
            if cron := job_of(task):
                here = _Here(_Job(cron, task.title, task.ping_path), task, earlier)
                by_list[task.list_id].append(here)
        with_none = by_list.pop(None, [])
        left = [(item, _job_of_item(item)) for item in items]

        if machine:
            its_list = self._draft.lists.existing_private(machine)
            its_own = by_list[its_list.id] if its_list else []
            left = self._pair(left, its_own, _SAME + _CHANGED)
            # A monitor with no machine is taken only on good evidence: its line, or its ping.
            left = self._pair(left, with_none, _SAME + _CHANGED[:1])
        else:
            left = self._pair(left, with_none, _SAME + _CHANGED)

        elsewhere = {_line(here.job) for each in by_list.values() for here in each}
        for item, job in left:
            item.keys = self._new_key(item)
            if not machine and _line(job) in elsewhere:
                self.on_some_machine.add(item.key)
                remark = _("A machine has some of these jobs already. Say which machine this is.")
                self._draft.remarks[remark] = 1

    def _pair(
        self, left: list[tuple[Item, _Job]], monitors: list[_Here], ways: list[_Likeness]
    ) -> list[tuple[Item, _Job]]:
        """Gives each job a monitor that is like it, and returns the jobs that get none."""
        for likeness in ways:
            waiting = defaultdict[object, list[_Here]](list)
            for here in reversed(monitors):
                waiting[likeness(here.job)].append(here)
            unmatched = []
            for item, job in left:
                if alike := waiting.get(likeness(job)):
                    self._take(item, job, alike.pop())
                else:
                    unmatched.append((item, job))
            left = unmatched
            monitors = [here for alike in waiting.values() for here in alike]
            monitors.sort(key=lambda here: here.task.id)
        return left

    def _take(self, item: Item, job: _Job, here: _Here) -> None:
        item.has_id = True
        if _line(job) == _line(here.job):
            item.keys = here.earlier.keys[0]
        else:
            item.keys = self._new_key(item, besides=here.earlier.keys)
        old = here.job.cron
        new = job.cron
        here.earlier.has_other_command = new.command != old.command or new.rest != old.rest
        self.found[item.key] = here.earlier

    def _new_key(self, item: Item, besides: Sequence[str] = ()) -> str:
        """Returns a key that no task has. It is the same in a preview as in the import."""
        parts = [item.id, as_it_reads(item.list_name)] if item.list_name else [item.id]
        key = fingerprint(*parts)
        numbers = count(2)
        # A job that was kept as a to-do has no task's id here, and so is known by its key again.
        while key in self._keys or key in besides or self._draft.known.keys.get(key):
            key = fingerprint(fingerprint(*parts), next(numbers))
        self._keys.add(key)
        return key

    def _move(self, monitors: list[Task], list_name: str) -> None:
        """Moves to the chosen list those of the file's monitors that are in none."""
        draft = self._draft
        moving = [task for task in monitors if task.list_id is None]
        if not moving:
            return
        list_id = draft.lists.private(list_name).id
        draft.moves = {task.id: list_id for task in moving}
        draft.report.moved = len(moving)
        remark = ngettext(
            "{count} monitor that had no list moves to “{list}”, and keeps its ping URL.",
            "{count} monitors that had no list move to “{list}”, and keep their ping URLs.",
            len(moving),
            list=list_name,
        )
        draft.remarks[remark] = 1


def _job_of_item(item: Item) -> _Job:
    assert item.monitored
    cron = job_in(item.monitored.line)
    assert cron
    return _Job(cron, item.title, item.monitored.ping_path)
