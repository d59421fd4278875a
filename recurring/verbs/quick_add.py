"""One line of text that becomes a to-do or a task."""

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
    """Parses a quick-add line, using the calendar and members of the list that it is for.

    That is the list that the text names, or else `within`, the list whose page it was typed on.
    `meant` is the list that the person chose after an ambiguous name raised `WhichList`.
    """
    text = clean_line("text", text, name="The title")
    named = list_named_in(user, text, preferred=(meant, within))
    lists = {}
    list_id = within
    if named:
        lists[named.name] = named.id
        list_id = named.id
    place = calendar_for(user, list_id).place(zone)
    members = _member_ids_by_name(user, list_id) if "@" in text else {}
    try:
        found = line.read_line(text, place, now, lists, members)
    except ScheduleError as error:
        raise Invalid("text", str(error)) from None
    repeats = found.schedule and not found.schedule.is_once
    if len(found.turns) > 1 and not repeats:
        raise Invalid("text", "Turns need a schedule that repeats. A single to-do is one person’s.")
    clean_remind_before(found.remind_before)
    clean_nag_every(found.nag_every)
    tags = tags_in(clean_tags(found.tags))
    return found._replace(due_within=clean_due_within(found.due_within), tags=tags)


def _member_ids_by_name(user: User, list_id: int | None) -> dict[str, int]:
    """Returns member ids by the names that can follow an @ in this list, including "me"."""
    members = [each for each in members_of(list_id) if each.household_id]
    own = [("me", each.id) for each in members if each.user_id == user.id]
    return dict(own + [(each.name, each.id) for each in members])


def likely_readings(
    user: User, text: str, now: datetime, within: int | None = None, meant: int | None = None
) -> dict[str, Line]:
    """Returns "did you mean" suggestions for a mistyped, ambiguous or rejected line.

    Each key is a corrected wording that has a schedule, and its value is that wording parsed.
    """

    def read_if_scheduled(wording: str) -> Line | None:
        try:
            found = read_line(user, wording, now, within, meant=meant)
        except Invalid:
            return None
        return found if found.schedule else None

    as_typed = read_if_scheduled(text)
    corrected = respelled(text[:500])
    wordings = [corrected]
    if not as_typed:
        wordings.extend(rewordings(corrected))
    readings = {}
    for wording in wordings:
        reading = read_if_scheduled(wording)
        if reading is None or (as_typed and reading.schedule == as_typed.schedule):
            continue
        readings[wording] = reading
    return dict(list(readings.items())[:_MOST_READINGS])


def quick_add(
    user: User,
    text: str,
    now: datetime,
    plain: bool = False,
    list_id: int | None = None,
    meant: int | None = None,
    tag: str = "",
) -> Task | Todo:
    """Adds a task if the line has a repeating schedule, and otherwise a to-do.

    With `plain`, the whole line is the title. `list_id` and `tag` come from the page that the line
    was typed on.
    """
    if plain:
        read = Line(clean_line("text", text, name="The title"))
    else:
        read = read_line(user, text, now, list_id, meant=meant)
    read = read._replace(tags=[*read.tags, tag])
    fields: TodoFields = {
        "title": read.title,
        "flagged": read.flagged,
        "tags": read.tags,
        "list_id": read.list_id or list_id,
        "assignee_id": next(iter(read.turns), None),
    }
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
        # A schedule with a single date makes a to-do that is due then.
        occurrence = next(read.schedule.upcoming(now, place))
        wall = wall_of(occurrence.at, place.zone)
        day = due_day(wall.date(), read.due_within, place)
        fields["title"] = fill(read.title, wall, calendar.date_format)
        if read.schedule.rule.whole_day:
            fields["due"] = str(day)
        else:
            fields["due"] = f"{day}T{wall:%H:%M}"
        fields["remind_before"] = read.remind_before
        fields["nag_every"] = read.nag_every
        if read.days_early or read.due_within:
            fields["shows_on"] = wall.date() - timedelta(read.days_early)
    return todos.add(user, now, **fields)
