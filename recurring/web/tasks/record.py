"""A task's Record: its page, which is also what is printed, and its sheet."""

from datetime import date, timedelta
from typing import Any

from flask import Blueprint, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import calendar_of, find
from recurring.i18n import _, reader
from recurring.i18n.dates import date_as, date_range, long_date
from recurring.invalid import YEARS, Invalid
from recurring.records.days import ON_A_PAGE, Days, TooManyRows, clean_days
from recurring.records.record import record_of
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.checklist import ask_in, number_as_read
from recurring.todos.lists import TodoList
from recurring.transfer.exporting.exporter import as_file
from recurring.transfer.exporting.record_sheet import name_of, write_record
from recurring.web.htmx.form_values import date_in
from recurring.web.htmx.replies import refused
from recurring.web.tasks.record_chart import HEIGHT, charts_of
from recurring.web.tasks.record_table import Table
from recurring.web.visitor import me, now

routes = Blueprint("record", __name__, url_prefix="/tasks")


@routes.get("/<int:id>/record")
def show(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id, deleted_too=True)
    today = calendar_of(task).today(now())
    days = Days.month_of(today)
    is_for_a_sheet = request.args.get("format") == "csv"
    try:
        days = _days_asked_for(today)
        if is_for_a_sheet:
            record = record_of(me(), task, days, now())
            file = as_file(write_record(record), reader())
            return send_file(file, "text/csv", as_attachment=True, download_name=name_of(record))
        record = record_of(me(), task, days, now(), most=ON_A_PAGE)
    except Invalid as error:
        may_fit_a_sheet = isinstance(error, TooManyRows) and not is_for_a_sheet
        return refused(error, _page, task, days, may_fit_a_sheet=may_fit_a_sheet)
    table = Table(record)
    return _page(task, days, table, record=record, charts=charts_of(table))


def _days_asked_for(today: date) -> Days:
    """Returns the days of `from` and `to`, or the month of `day`, which a to-do links to."""
    if day := date_in(request.args, "day"):
        return Days.month_of(clean_days(day, day, today).first)
    return clean_days(date_in(request.args, "from"), date_in(request.args, "to"), today)


def _page(task: Task, days: Days, table: Table | None = None, **values: Any) -> str:
    calendar = calendar_of(task)
    zone = table.zone if table else calendar.place().zone
    earlier = Days.month_of(days.first - timedelta(days=1))
    later = Days.month_of(days.last + timedelta(days=1))
    has_later = later.first <= calendar.today(now())
    return render_template(
        "tasks/record.html",
        task=task,
        todo_list=task.list_id and session.get(TodoList, task.list_id),
        table=table,
        zone=str(zone),
        days=days,
        span=_in_words(days),
        as_of=now().astimezone(zone),
        earlier=earlier.first.year in YEARS and _address(task, earlier),
        later=has_later and _address(task, later),
        sheet=_address(task, days, format="csv"),
        height=HEIGHT,
        ask_in=ask_in,
        date_range=date_range,
        number_as_read=number_as_read,
        **values,
    )


def _in_words(days: Days) -> str:
    if days.is_a_month:
        return date_as("yMMMM", days.first)
    if days.first == days.last:
        return long_date(days.first)
    return _("{first} – {last}", first=long_date(days.first), last=long_date(days.last))


def _address(task: Task, days: Days, **more: Any) -> str:
    query: dict[str, Any] = {"from": days.first, "to": days.last}
    return url_for("record.show", id=task.id, **query, **more)
