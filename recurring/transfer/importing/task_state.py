"""Setting an imported task going from where it stood, before it is saved."""

from dataclasses import dataclass, field
from datetime import date, datetime, time

from recurring.engine.claimed import Claimed, due_of
from recurring.engine.next_run import NextRuns
from recurring.engine.plan import plan
from recurring.engine.writes import Writes, run_values
from recurring.invalid import Invalid
from recurring.occurrences.moving import Counterparts, Logged
from recurring.schedule import JUST, Occurrence, instants_of, resolve, stored, wall_of
from recurring.schedule.kinds.rule import LONGEST_SHIFT
from recurring.schedule.moved_ends import keeping_its_ends
from recurring.schedule.warnings import uses_holidays
from recurring.tasks.fields import set_turns
from recurring.tasks.task import Task
from recurring.tasks.turns import TURNS_LIMIT, Turns
from recurring.transfer.dates import REAL_YEARS
from recurring.transfer.importing.draft import Arrivals, NewTask, NewTodo
from recurring.transfer.items import ITEM_LIMIT, SIZE_LIMIT


@dataclass
class Standing:
    state: str = "active"
    halted_at: datetime | None = None
    paused_until: date | None = None
    pending: Occurrence | None = None
    """The first that was not yet handled. With none, the task carries on from now."""
    taken: list[Occurrence] = field(default_factory=list)
    """Handled ahead of their time, whether or not their to-dos are in the file."""


def give_turns(task: Task, turns: Turns) -> None:
    """Its members are those of the import, so the checks of a form do not apply."""
    if len(turns.order) > TURNS_LIMIT:
        raise Invalid("turns", f"A task can have {TURNS_LIMIT} turns at most.")
    if turns.order and not task.automation:
        set_turns(task, turns._replace(by=task.turn_by, place=turns.place % len(turns.order)))


def seen_here(arrivals: Arrivals, task: Task, each: Occurrence) -> Occurrence:
    """An occurrence from another zone keeps its local date and time, as it does in travel."""
    schedule = stored(task.schedule)
    zone = schedule.where(arrivals.calendar_in(task.list_id).place(task.zone)).zone
    if schedule.rule.keeps_instant:
        return Occurrence(each.at, wall_of(each.at, zone))
    is_same = each.at.replace(second=0) in instants_of(each.wall, zone)
    return each if is_same else Occurrence(resolve(each.wall, zone), each.wall)


def on_its_rule(arrivals: Arrivals, task: Task, pending: Occurrence) -> Occurrence | None:
    """A schedule can be edited in a spreadsheet, and workdays differ between accounts."""
    schedule = stored(task.schedule)
    if schedule.waits_for_done:
        return pending
    place = arrivals.calendar_in(task.list_id).place(task.zone)
    named = next(schedule.after(pending.at - JUST, place), None)
    if named and named.at == pending.at:
        return pending
    return next(schedule.after(min(pending.at, arrivals.now), place), None)


def follow_holidays(arrivals: Arrivals, task: Task, standing: Standing, theirs: str | None) -> None:
    """From an account with `theirs`, a payday that was taken or pending is so on its day here."""
    schedule, calendar = stored(task.schedule), arrivals.calendar_in(task.list_id)
    if theirs == calendar.holidays or not uses_holidays(schedule):
        return
    if schedule.moves_for_holidays:
        here = schedule.where(calendar.place(task.zone))
        old = schedule, here._replace(holidays=theirs)
        if (kept := keeping_its_ends(*old, here)) != schedule:
            task.schedule = kept.text
        moved = Counterparts(old, (kept, here), LONGEST_SHIFT).of
        standing.taken += [to for each in standing.taken if (to := moved(each)) and to != each]
        standing.pending = standing.pending and (moved(standing.pending) or standing.pending)
    standing.pending = standing.pending and on_its_rule(arrivals, task, standing.pending)


def carry_on(arrivals: Arrivals, new: NewTask, standing: Standing) -> None:
    """Logs the occurrences that were taken, and sets the task's state and next run."""
    task, now, calendar = new.task, arrivals.now, arrivals.calendar_in(new.task.list_id)
    schedule, until = stored(task.schedule), standing.paused_until
    logged = {run["scheduled_for"] for run in new.runs}
    standing.taken += [
        Occurrence(at, wall_of(at, schedule.where(calendar.place(task.zone)).zone))
        for todo in new.adopted
        if (at := todo.scheduled_for) and all(each.at != at for each in standing.taken)
    ]
    new.runs += [
        run_values(calendar, task, each, schedule.rule.whole_day, "succeeded", now)
        for each in dict.fromkeys(standing.taken)
        if each.at not in logged
    ]
    task.clear_next_run()
    if not task.is_halted:
        task.state = "finished" if standing.state == "finished" else "active"
    if standing.state in ("paused", "stopped") and not (until and until <= calendar.today(now)):
        task.halt("paused", standing.halted_at or now)
        task.paused_until = until if until and until.year in REAL_YEARS else None
    is_waiting = schedule.waits_for_done and new.open_todos
    log = [Logged(0, each, None, each.wall, True, False, now) for each in standing.taken]
    next_runs = NextRuns([task], calendar, now, log)
    if task.state == "finished":
        pass
    elif is_waiting:
        next_runs.wait_for_its_todo(task)
    elif standing.pending and not task.is_halted and not task.automation:
        is_today = standing.pending.wall.date() == calendar.today(now) and schedule.rule.whole_day
        next_runs.wait_for(task, standing.pending, owed=is_today or schedule.waits_for_done)
    else:
        next_runs.start_from(task, now, standing.pending)
    with arrivals.supposing(calendar):
        arrivals.report.note_task(task, arrivals.lists.name_of(task.list_id), now)


def add_what_is_due(arrivals: Arrivals) -> None:
    """What the tick would do next, including whatever fell due since the file was made."""
    now = arrivals.now
    if arrivals.user.is_inactive(now):
        return
    room, text_room = len(arrivals.todos) + ITEM_LIMIT // 10, SIZE_LIMIT // 10
    for new in arrivals.tasks:
        task, calendar = new.task, arrivals.calendar_in(new.task.list_id)
        if task.automation or task.is_halted or not (task.wake_at and task.wake_at <= now):
            continue
        due = due_of(task, calendar, None, now)._replace(open_since=_open_since(arrivals, new))
        planned = plan(due, now)
        text_room -= len(planned.run) * len(task.title + task.notes + task.checklist)
        if len(arrivals.todos) > room or text_room < 0:
            # The next look at the list catches up the rest, in batches.
            return
        writes = Writes(now, None)
        claimed = Claimed._make(getattr(task, name) for name in Claimed._fields)
        writes.follow(calendar, claimed._replace(id=new.id), planned)
        logged = {run["scheduled_for"] for run in new.runs}
        made = {todo.scheduled_for for todo in new.todos} | logged
        new.runs += [run for run in writes.runs if run["scheduled_for"] not in logged]
        new.held_days += writes.held_days
        new.replacing_since = writes.replacing_since.get(new.id)
        for row in writes.todos:
            if row["scheduled_for"] not in made:
                arrivals.keep(NewTodo(**{k: v for k, v in row.items() if k != "user_id"}), new.id)
        for name, value in writes.moved[0].items():
            if name != "id":
                setattr(task, name, value)


def _open_since(arrivals: Arrivals, new: NewTask) -> datetime | None:
    if new.task.if_open != "wait":
        return None
    walls = (
        datetime.combine(todo.due_date or date(1970, 1, 1), todo.due_time or time())
        for todo in new.open_todos
    )
    oldest = min(walls, default=None)
    return oldest and resolve(oldest, arrivals.calendar_in(new.task.list_id).place().zone)
