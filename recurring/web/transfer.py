"""Importing, exporting and the calendar feed."""

import io
from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from recurring.accounts.credentials.feeds import owner_of_feed
from recurring.accounts.ownership import find
from recurring.accounts.uploads import Upload, keep_upload
from recurring.admission import had_to_wait
from recurring.config import full_url
from recurring.engine.catch_up import catch_up_account
from recurring.i18n import _, set_reader
from recurring.i18n.messages import decimal_mark
from recurring.invalid import Invalid, clean_line
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList, lists_of, writable_lists_of
from recurring.transfer.choices import Choices, clean_list_name, clean_start
from recurring.transfer.columns import ColumnsNeeded, Role
from recurring.transfer.exporting.exporter import EXPORTS, export_file
from recurring.transfer.exporting.feed import Feed
from recurring.transfer.formats.names import Format
from recurring.transfer.importing.importer import import_file
from recurring.transfer.importing.new_pings import lines_to_paste, monitors_in, ping_urls
from recurring.transfer.importing.report import Report
from recurring.transfer.limits import read_within_limit
from recurring.web.htmx.form_values import id_in
from recurring.web.htmx.replies import refused
from recurring.web.undo import undoable
from recurring.web.visitor import me, now, public
from recurring.wording import Phrase

routes = Blueprint("transfer", __name__)

_DRY_RUN = Choices(dry_run=True)


@routes.get("/import")
def form(**values: Any) -> str:
    return render_template("transfer/import.html", **values)


@routes.post("/import")
def upload() -> ResponseReturnValue:
    """Shows what a file or pasted text would import, and keeps it until that is confirmed."""
    field = "pasted" if "pasted" in request.form else "file"
    try:
        file = _pasted_file() if field == "pasted" else request.files.get("file")
        if not file:
            raise Invalid("file", _("Choose a file."))
        name = clean_line("file", file.filename or "")
        report = _preview_of(name, read_within_limit(file.stream), _DRY_RUN)
    except Invalid as error:
        return refused(Invalid(field, error.message), form)
    file.seek(0)
    kept = io.BytesIO(report.without_secrets) if report.without_secrets else file.stream
    return _preview(report, keep_upload(me(), name, kept, now()))


def _pasted_file() -> FileStorage:
    return FileStorage(io.BytesIO(request.form["pasted"].encode()), "crontab")


@routes.post("/import/<int:id>")
def confirm(id: int) -> ResponseReturnValue:
    """Imports an uploaded file with the choices made on its preview, or previews those choices."""
    uploaded = find(Upload, me(), id)
    try:
        choices = _choices()
    except Invalid as error:
        return refused(error, _preview_again, uploaded)
    if choices.dry_run:
        return _preview_again(uploaded)
    try:
        if _has_unseen_questions(uploaded, choices):
            return _preview_again(uploaded)
        report = import_file(me(), uploaded.name, uploaded.take_content(), now(), choices=choices)
    except ColumnsNeeded:
        return _preview_again(uploaded), 422
    except Invalid as error:
        return refused(Invalid("file", error.message), form)
    uploaded.forget()
    there = _page_after(report)
    return undoable(Phrase("import.done", summary=report.summary), there)


def _has_unseen_questions(uploaded: Upload, choices: Choices) -> bool:
    """Returns whether a list or a machine chosen after the preview leaves something to choose."""
    if choices.into_id != id_in(request.form.get("previewed_into", "")):
        report = _preview_of(uploaded.name, uploaded.take_content(), _way_of_reading())
        # Changed rows are the same for any list, so they have been seen.
        seen = {each.key for each in report.changes}
        return any(each.key not in seen for each in report.duplicates)
    if choices.list_name == request.form.get("previewed_list", "").strip():
        return False
    for_it = replace(_way_of_reading(), list_name=choices.list_name)
    report = _preview_of(uploaded.name, uploaded.take_content(), for_it)
    return bool(report.changes or report.duplicates)


def _choices() -> Choices:
    starts = {
        name.removeprefix("start-"): clean_start(name, day)
        for name, day in request.form.items()
        if name.startswith("start-") and day
    }
    return replace(
        _way_of_reading(),
        dry_run="preview" in request.form,
        list_name=clean_list_name(request.form.get("list", "")),
        starts=starts,
        duplicates=frozenset(request.form.getlist("duplicate")),
        changes=frozenset(request.form.getlist("change")),
    )


def _way_of_reading() -> Choices:
    """Returns a dry run with only those of the form's choices that say how to read the file."""
    columns = {
        name.removeprefix("column-"): Role(role)
        for name, role in request.form.items()
        if name.startswith("column-") and role in set(Role)
    }
    return Choices(
        dry_run=True,
        columns=columns,
        evening_before="evening_before" in request.form,
        into_id=id_in(request.form.get("into", "")),
    )


def _preview_of(name: str, content: bytes, choices: Choices) -> Report:
    """Returns a dry run's report or, if other columns must be chosen, one with only those."""
    try:
        return import_file(me(), name, content, now(), choices=choices)
    except ColumnsNeeded as error:
        return Report(Format.SPREADSHEET, columns=error.columns, problem=error.message)


def _preview_again(uploaded: Upload, **values: Any) -> str:
    choices = _way_of_reading()
    # A name that is refused is shown again, with the error beside it.
    with suppress(Invalid):
        choices = replace(choices, list_name=clean_list_name(request.form.get("list", "")))
    try:
        report = _preview_of(uploaded.name, uploaded.take_content(), choices)
    except Invalid as error:
        return form(errors={"file": error.message})
    return _preview(report, uploaded, **values)


def _preview(report: Report, uploaded: Upload, **values: Any) -> str:
    if report.format.has_monitors:
        values["private_lists"] = [each for each in lists_of(me()) if each.user_id == me().id]
    if report.may_choose_list:
        values["lists_to_choose"] = writable_lists_of(me())
    return render_template(
        "transfer/preview.html", report=report, upload=uploaded, roles=Role, **values
    )


def _page_after(report: Report) -> str:
    """Returns the address of the page that best shows what was imported."""
    if report.monitor_ids:
        newest = find(Task, me(), max(report.monitor_ids))
        return url_for(".crontab", list=newest.list_id)
    if report.tasks:
        return "/tasks"
    if report.lists:
        return "/lists"
    return "/"


@routes.get("/import/crontab")
def crontab() -> str:
    """Shows how the jobs of one list, or of none, are to ping their monitors."""
    list_id = request.args.get("list", type=int)
    machine = None if list_id is None else find(TodoList, me(), list_id)
    monitors = monitors_in(me(), list_id)
    return render_template(
        "transfer/crontab.html",
        machine=machine,
        lines=lines_to_paste(monitors, full_url),
        pings=ping_urls(monitors, full_url),
    )


@routes.get("/export.<any(json, csv, ics):kind>")
def export(kind: str) -> Response:
    name = f"recurring-{me().calendar.today(now())}.{kind}"
    file = export_file(me(), kind, now(), decimal_mark())
    return send_file(file, EXPORTS[kind].media_type, as_attachment=True, download_name=name)


@routes.get("/feed/<secret>.ics")
@public
def feed(secret: str) -> Response:
    """Serves an account's calendar feed. Fetching it does not reactivate an inactive account."""
    user = owner_of_feed(secret)
    if had_to_wait(user.id):
        # The feed may have been revoked during the wait.
        user = owner_of_feed(secret)
    set_reader(user.calendar.reader)
    catch_up_account(user, now())
    contents = Feed(user, now())
    is_unchanged = request.if_none_match.contains_weak(contents.tag)
    answer = Response(status=304) if is_unchanged else Response(contents.written())
    answer.mimetype = "text/calendar"
    answer.set_etag(contents.tag, weak=True)
    answer.headers["Cache-Control"] = "private, no-cache"
    return answer
