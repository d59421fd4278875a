"""The kinds of task that repeat after completion, with a module for each.

Such a task has either an open to-do or a next run, never both.
"""

from recurring.occurrences.after_completion.after_done import AfterDoneKind
from recurring.occurrences.after_completion.kind import Kind
from recurring.occurrences.after_completion.quota import QuotaKind
from recurring.occurrences.after_completion.window import WindowKind
from recurring.schedule import Schedule
from recurring.schedule.kinds.after_done import AfterDone
from recurring.schedule.kinds.quota import Quota
from recurring.schedule.kinds.rule import Rule
from recurring.schedule.kinds.window import Window

_KINDS: dict[type[Rule], Kind] = {
    AfterDone: AfterDoneKind(),
    Window: WindowKind(),
    Quota: QuotaKind(),
}


def kind_of(schedule: Schedule) -> Kind:
    """Returns the kind of a schedule that `waits_for_done`."""
    return _KINDS[type(schedule.rule)]
