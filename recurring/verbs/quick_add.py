"""One line of text that becomes a to-do or a task."""

from datetime import datetime

from recurring.accounts.user import User
from recurring.invalid import Invalid, clean_line
from recurring.schedule import Place, ScheduleError, wall_of
from recurring.schedule.quick_add import Split, split
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs import tasks, todos


def read_line(text: str, place: Place, now: datetime) -> Split:
    try:
        return split(clean_line("text", text, name="The title"), place, now)
    except ScheduleError as error:
        raise Invalid("text", str(error)) from None


def quick_add(
    user: User, text: str, now: datetime, plain: bool = False, list_id: int | None = None
) -> Task | Todo:
    place = user.calendar.place()
    line = (
        Split(clean_line("text", text, name="The title")) if plain else read_line(text, place, now)
    )
    if line.schedule is None:
        return todos.add(user, now, title=line.title, list_id=list_id)
    if not line.schedule.is_once:
        return tasks.add(user, now, title=line.title, schedule=line.schedule.text, list_id=list_id)
    wall = wall_of(next(line.schedule.upcoming(now, place)).at, place.zone)
    due = wall.date().isoformat() if line.schedule.rule.whole_day else wall.isoformat()
    return todos.add(
        user, now, title=fill(line.title, wall, user.date_format), due=due, list_id=list_id
    )
