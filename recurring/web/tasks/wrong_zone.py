"""The button that mends a monitor whose job runs in another time zone."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find
from recurring.i18n import _
from recurring.i18n.durations import in_hours
from recurring.i18n.places import zone_in_words
from recurring.jobs.wrong_zone import fix_for
from recurring.tasks.task import Task
from recurring.verbs.monitors import follow_pings
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.wording import Phrase

routes = Blueprint("wrong_zone", __name__)


@routes.post("/tasks/<int:id>/follow_pings")
def follow(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id)
    follow_pings(me(), task, request.form.get("offset", type=int), now())
    return undoable(Phrase("change.follows_pings", title=task.title, task_id=task.id))


@routes.app_template_global()
def zone_fix_label(task: Task) -> str | None:
    """Returns the words on the button, or None if no one edit would mend it."""
    if not (task.ping_offset and fix_for(task)):
        return None
    if task.ping_zone:
        return _("Switch it to {zone}", zone=zone_in_words(task.ping_zone))
    if task.ping_offset > 0:
        return _("Expect it {length} later", length=in_hours(task.ping_offset))
    return _("Expect it {length} earlier", length=in_hours(-task.ping_offset))
