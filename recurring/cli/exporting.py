"""`recurring export`: writes an account to standard output."""

import shutil
import sys

import click

from recurring import clock
from recurring.cli.common import account, database
from recurring.transfer.exporting.exporter import export_file


@click.command()
@click.argument("email")
@click.option("--format", "kind", type=click.Choice(["json", "csv", "ics"]), default="json")
def export(email: str, kind: str) -> None:
    with database():
        file = export_file(account(email), kind, clock.now())
    with file:
        shutil.copyfileobj(file, sys.stdout.buffer)
