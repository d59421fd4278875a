"""The kind of task that is a flexible chore: an after-done task whose to-do has a window."""

from datetime import date
from typing import Any

from recurring.occurrences.after_completion.after_done import AfterDoneKind, counts_from
from recurring.occurrences.after_completion.earlier import Earlier
from recurring.occurrences.after_completion.kind import Facts
from recurring.schedule import Place, Schedule, stored
from recurring.schedule.kinds.window import Window
from recurring.tasks.task import Task


class WindowKind(AfterDoneKind):
    def facts(self, task: Task, earlier: Earlier) -> Facts:
        """Returns when the task was last done, and when its count began, which a skip moves too."""
        if task.id is None:
            return {}
        place = stored(task.schedule).where(earlier.calendar.place(task.zone))
        done = earlier.done_last.get(task.id)
        times = {
            "last_done_on": done.closed_at if done else None,
            "counted_from": counts_from(task, earlier),
        }
        return {name: str(place.day_of(at)) for name, at in times.items() if at}

    def todo_values(
        self, schedule: Schedule, place: Place, day: date, facts: Facts
    ) -> dict[str, Any]:
        rule = schedule.rule
        assert isinstance(rule, Window)
        counted_from = _later_of(facts.get("counted_from"), rule.last_done)
        if counted_from:
            due = rule.last_day(counted_from, place, schedule.bounds)
        else:
            counted_from, due = rule.first_window(day, place)
        last_done_on = _later_of(facts.get("last_done_on"), rule.last_done)
        return {"due_date": due, "counted_from": counted_from, "last_done_on": last_done_on}


def _later_of(fact: str | None, said: date | None) -> date | None:
    """Returns the later of a day from the task's to-dos and the day that its schedule gives."""
    if fact is None:
        return said
    return max(date.fromisoformat(fact), said or date.min)
