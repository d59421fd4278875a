"""A list's activity page: who changed what, and how many to-dos each member completed."""

from datetime import timedelta
from itertools import groupby

from flask import Blueprint, Response, render_template, request, send_file

from recurring.accounts.ownership import find
from recurring.activity.entries import activity_in
from recurring.activity.tally import tally
from recurring.i18n.messages import decimal_mark
from recurring.todos.lists import TodoList
from recurring.transfer.exporting.activity_sheet import write_activity
from recurring.transfer.exporting.exporter import as_file
from recurring.web.htmx.replies import page_number
from recurring.web.templating.wording import today
from recurring.web.visitor import me, now

_SPANS = (7, 30, 365)
_USUAL_SPAN = 30
_ON_A_PAGE = 25

routes = Blueprint("activity", __name__, url_prefix="/lists/<int:id>")


@routes.get("/activity")
def show(id: int) -> str:
    todo_list = find(TodoList, me(), id)
    days = request.args.get("days", _USUAL_SPAN, type=int)
    if days not in _SPANS:
        days = _USUAL_SPAN
    page = activity_in(todo_list, page_number(), size=_ON_A_PAGE)
    calendar = me().calendar
    return render_template(
        "lists/activity.html",
        todo_list=todo_list,
        page=page,
        by_day=groupby(page.items, lambda entry: calendar.today(entry.at)),
        tally=tally(todo_list, now() - timedelta(days=days)),
        days=days,
        spans=_SPANS,
    )


@routes.get("/activity.csv")
def as_csv(id: int) -> Response:
    file = as_file(write_activity(find(TodoList, me(), id), decimal_mark()))
    name = f"recurring-activity-{today()}.csv"
    return send_file(file, "text/csv", as_attachment=True, download_name=name)
