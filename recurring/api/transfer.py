"""The routes for import, export and the calendar feed."""

from typing import Any

from flask import Response, abort, request, send_file
from marshmallow import Schema, fields

from recurring import clock
from recurring.accounts.credentials.feeds import close_feed, open_feed
from recurring.api.blueprint import caller, topic
from recurring.api.reach import calling_token
from recurring.api.shapes import choice
from recurring.config import full_url
from recurring.invalid import clean_text
from recurring.transfer.choices import Choices
from recurring.transfer.columns import Role
from recurring.transfer.exporting.exporter import EXPORTS, export_file
from recurring.transfer.importing.importer import import_file
from recurring.transfer.importing.new_pings import add_pings
from recurring.transfer.importing.report import Report
from recurring.transfer.importing.report_schema import ReportSchema
from recurring.transfer.limits import TooLarge, read_within_limit

routes = topic("transfer", "Import, export and the calendar feed.", json_only=False)

_FILE = {"schema": {"type": "string", "format": "binary"}}


class ImportOptions(Schema):
    name = fields.String(load_default="", metadata={"description": "Names a Todoist project."})
    dry_run = fields.Boolean(load_default=False)
    start = fields.List(
        fields.String(),
        load_default=list,
        metadata={"description": "KEY=2026-03-09 answers one of the report’s questions."},
    )
    duplicate = fields.List(
        fields.String(),
        load_default=list,
        metadata={"description": "The key of a likely duplicate to bring anyway, or “all”."},
    )
    change = fields.List(
        fields.String(),
        load_default=list,
        metadata={"description": "The key of a changed row whose change to take, or “all”."},
    )
    column = fields.List(
        fields.String(),
        load_default=list,
        metadata={"description": f"HEADING=ROLE reads a sheet’s column as: {', '.join(Role)}."},
    )
    evening_before = fields.Boolean(
        load_default=False,
        metadata={"description": "Brings a calendar’s events at 19:00 on the day before."},
    )
    list_name = fields.String(
        data_key="list",
        load_default="",
        metadata={"description": "Names a crontab’s machine, or a list for Healthchecks’ checks."},
    )


class ExportOptions(Schema):
    format = choice(EXPORTS, load_default="json")


class FeedSchema(Schema):
    url = fields.String()


@routes.post("/import")
@routes.doc(requestBody={"content": {"application/octet-stream": _FILE}})
@routes.arguments(ImportOptions, location="query")
@routes.response(200, ReportSchema)
def upload(options: dict[str, Any]) -> Report:
    """Import the file that is the request's body"""
    name = clean_text("name", options["name"], 500)
    choices = Choices.given(
        dry_run=options["dry_run"],
        starts=options["start"],
        duplicates=options["duplicate"],
        changes=options["change"],
        columns=options["column"],
        evening_before=options["evening_before"],
        list_name=options["list_name"],
    )
    now = clock.now()
    report = import_file(caller(), name, _body(), now, choices=choices)
    add_pings(report, caller(), full_url)
    return report


def _body() -> bytes:
    """Returns the request's body. It answers 413 to one that is too large to import."""
    try:
        return read_within_limit(request.stream)
    except TooLarge:
        abort(413)


@routes.get("/export")
@routes.doc(
    responses={
        "200": {"description": "OK", "content": {each.media_type: {} for each in EXPORTS.values()}}
    }
)
@routes.arguments(ExportOptions, location="query")
def export(options: dict[str, str]) -> Response:
    """Export the account"""
    kind = options["format"]
    return send_file(export_file(caller(), kind, clock.now()), EXPORTS[kind].media_type)


@routes.post("/feed")
@routes.response(201, FeedSchema)
def new_feed() -> dict[str, str]:
    """Make the calendar feed's URL, revoking any earlier one"""
    path = open_feed(caller(), clock.now(), by=calling_token())
    return {"url": full_url(path)}


@routes.delete("/feed")
@routes.response(204)
def revoke_feed() -> None:
    """Revoke the calendar feed"""
    close_feed(caller())
