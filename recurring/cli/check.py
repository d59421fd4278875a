"""`recurring check`: tries every setting, and says what to change."""

import click
from flask import Flask

from recurring.checks.running import check_everything
from recurring.config import Settings, load_settings
from recurring.config.sqlite import missing_sqlite_file
from recurring.storage.db import create_app

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}


@click.command()
@click.option("--mail-to", metavar="EMAIL", help="Also send a test message to this address.")
def check(mail_to: str | None) -> None:
    app = _app_for(load_settings(may_write=False))
    with app.app_context():
        lines = check_everything(app, mail_to)
    width = max(len(line.topic) for line in lines)
    for line in lines:
        level = click.style(f"{line.level:7}", fg=_COLOURS.get(line.level))
        click.echo(f"{level}  {line.topic:{width}}  {line.text}")
    if topics := dict.fromkeys(line.topic for line in lines if line.level == "failed"):
        raise click.ClickException(f"These checks failed: {', '.join(topics)}.")


def _app_for(settings: Settings) -> Flask:
    """Returns an application with no database if opening one would create it."""
    if not missing_sqlite_file(settings.database_url):
        return create_app(settings)
    app = Flask("recurring")
    app.config["SETTINGS"] = settings
    return app
