"""What a person can do only to a monitor."""

from datetime import datetime

from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.jobs.wrong_zone import fix_for
from recurring.tasks.task import Task
from recurring.verbs import tasks
from recurring.verbs.acting import begin


def follow_pings(user: User, task: Task, offset: int | None, now: datetime) -> None:
    """Makes a monitor expect its pings as they come. `offset` is the one that the person saw."""
    begin(user, now)
    lock(user, task)
    fix = fix_for(task)
    if fix is None or offset != task.ping_offset:
        raise Invalid(
            "offset",
            _("Nothing was changed: its times or its pings have changed since that was offered."),
        )
    tasks.edit(user, task, now, **fix)
