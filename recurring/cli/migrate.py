"""`recurring migrate`: creates or upgrades the database."""

import click

from recurring.backups.making import back_up_before_migration
from recurring.cli.common import announce_setup
from recurring.config import load_settings
from recurring.storage import migrations
from recurring.storage.db import create_app


@click.command()
def migrate() -> None:
    with create_app(load_settings()).app_context():
        migrations.migrate(back_up_before_migration)
        click.echo("The database is up to date.")
        announce_setup()
