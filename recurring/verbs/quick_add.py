"""One line of text that becomes a to-do or a task."""

from contextlib import suppress
from datetime import datetime, timedelta

from recurring.accounts.members import members_of
from recurring.accounts.user import User
from recurring.invalid import Invalid, clean_line
from recurring.schedule import ScheduleError, wall_of
from recurring.schedule.quick_add import line
from recurring.schedule.quick_add.guesses import respelled, rewordings
from recurring.schedule.quick_add.line import Line
from recurring.tasks.due_within import clean_due_within, due_day
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.todos.fields import TodoFields
from recurring.todos.list_names import list_named_in
from recurring.todos.lists import calendar_for
from recurring.todos.reminding import clean_nag_every, clean_remind_before
from recurring.todos.tags import clean_tags, tags_in
from recurring.todos.todo import Todo
from recurring.verbs import tasks, todos

_MOST_READINGS = 3


def read_line(
    user: User,
    text: str,
    now: datetime,
    within: int | None = None,
    zone: str | None = None,
    meant: int | None = None,
) -> Line:
    """By the calendar and members of the list that it names, or else of the one it is `within`.

    `meant` is the person's answer to `WhichList`.
    """
    text = clean_line("text", text, name="The title")
    named = list_named_in(user, text, preferred=(meant, within))
    lists = {named.name: named.id} if named else {}
    list_id = named.id if named else within
    place = calendar_for(user, list_id).place(zone)
    try:
        found = line.read_line(
            text, place, now, lists, _names(user, list_id) if "@" in text else {}
        )
    except ScheduleError as error:
        raise Invalid("text", str(error)) from None
    if len(found.turns) > 1 and not (found.schedule and not found.schedule.is_once):
        raise Invalid("text", "Turns need a schedule that repeats. A single to-do is one person’s.")
    clean_remind_before(found.remind_before)
    clean_nag_every(found.nag_every)
    tags = tags_in(clean_tags(found.tags))
    return found._replace(due_within=clean_due_within(found.due_within), tags=tags)


def _names(user: User, list_id: int | None) -> dict[str, int]:
    members = [each for each in members_of(list_id) if each.household_id]
    own = [("me", each.id) for each in members if each.user_id == user.id]
    return dict(own + [(each.name, each.id) for each in members])


def likely_readings(
    user: User, text: str, now: datetime, within: int | None = None, meant: int | None = None
) -> dict[str, Line]:
    """Other lines that have a schedule, where this one is mistyped, ambiguous or refused."""

    def scheduled(other: str) -> Line | None:
        with suppress(Invalid):
            found = read_line(user, other, now, within, meant=meant)
            return found if found.schedule else None
        return None

    as_typed, mended = scheduled(text), respelled(text[:500])
    found = {each: scheduled(each) for each in (mended, *(() if as_typed else rewordings(mended)))}
    differing = [
        (other, each)
        for other, each in found.items()
        if each and each.schedule != (as_typed and as_typed.schedule)
    ]
    return dict(differing[:_MOST_READINGS])


def quick_add(
    user: User,
    text: str,
    now: datetime,
    plain: bool = False,
    list_id: int | None = None,
    meant: int | None = None,
    tag: str = "",
) -> Task | Todo:
    """Adds what a line says. `list_id` and `tag` are those of the page that it was typed on."""
    read = (
        Line(clean_line("text", text, name="The title"))
        if plain
        else read_line(user, text, now, list_id, meant=meant)
    )
    read = read._replace(tags=[*read.tags, tag])
    fields: TodoFields = {"title": read.title, "flagged": read.flagged, "tags": read.tags}
    fields["list_id"], fields["assignee_id"] = read.list_id or list_id, next(iter(read.turns), None)
    calendar = calendar_for(user, fields["list_id"])
    place = calendar.place()
    if read.schedule and not read.schedule.is_once:
        return tasks.add(
            user,
            now,
            title=read.title,
            schedule=read.schedule.text,
            list_id=fields["list_id"],
            flagged=read.flagged,
            tags=read.tags,
            days_early=read.days_early,
            due_within=read.due_within,
            remind_before=read.remind_before,
            nag_every=read.nag_every,
            turns=read.turns,
            turn_by=read.turn_by,
        )
    if read.schedule:
        wall = wall_of(next(read.schedule.upcoming(now, place)).at, place.zone)
        day = due_day(wall.date(), read.due_within, place)
        fields["title"] = fill(read.title, wall, calendar.date_format)
        fields["due"] = str(day) if read.schedule.rule.whole_day else f"{day}T{wall:%H:%M}"
        fields["remind_before"], fields["nag_every"] = read.remind_before, read.nag_every
        if read.days_early or read.due_within:
            fields["shows_on"] = wall.date() - timedelta(read.days_early)
    return todos.add(user, now, **fields)
