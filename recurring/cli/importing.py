"""`recurring import`: brings a file into an account."""

import json
from pathlib import Path

import click

from recurring import clock
from recurring.cli.common import account, database
from recurring.cli.import_report import lines_of
from recurring.config import settings
from recurring.transfer.choices import Choices
from recurring.transfer.importing.importer import import_file
from recurring.transfer.importing.new_pings import add_pings
from recurring.transfer.importing.report_schema import ReportSchema
from recurring.transfer.limits import read_within_limit

_USUAL_ADDRESS = "http://localhost:8000"


@click.command()
@click.argument("email")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Show what it would do, and change nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--start", multiple=True, metavar="KEY=DATE", help="When a series is next due.")
@click.option("--duplicate", multiple=True, metavar="KEY", help="Bring a likely duplicate, or all.")
@click.option("--change", multiple=True, metavar="KEY", help="Take a row’s change, or all.")
@click.option("--column", multiple=True, metavar="HEADING=ROLE", help="What a column holds.")
@click.option("--evening-before", is_flag=True, help="Bring events at 19:00 on the day before.")
@click.option(
    "--list",
    "list_name",
    default="",
    metavar="NAME",
    help="A crontab’s machine, or the list for Healthchecks’ checks.",
)
def import_(
    email: str,
    file: Path,
    dry_run: bool,
    as_json: bool,
    start: list[str],
    duplicate: list[str],
    change: list[str],
    column: list[str],
    evening_before: bool,
    list_name: str,
) -> None:
    with database(), file.open("rb") as opened:
        choices = Choices.given(
            dry_run=dry_run,
            starts=start,
            duplicates=duplicate,
            changes=change,
            columns=column,
            evening_before=evening_before,
            list_name=list_name,
        )
        report = import_file(
            account(email),
            file.name,
            read_within_limit(opened, any_size=True),
            clock.now(),
            any_size=True,
            choices=choices,
        )
        if report.monitor_ids:
            base = settings().base_url or _USUAL_ADDRESS
            add_pings(report, account(email), lambda path: base + path)
            if not settings().base_url:
                report.remarks.append(f"RECURRING_BASE_URL is not set, so the pings go to {base}.")
    if as_json:
        click.echo(json.dumps(ReportSchema().dump(report)))
        return
    verb = "Would import" if dry_run else "Imported"
    for line in (*lines_of(report), f"{verb} {report.summary}."):
        # Replace control characters, so that an imported title cannot inject terminal escapes.
        click.echo("".join(char if char.isprintable() else " " for char in line))
