"""The `recurring` command."""

import sqlite3
import sys
from collections.abc import Sequence

import click
from sqlalchemy.exc import DBAPIError

from recurring import __version__
from recurring.backups.automatic import BackupFailed
from recurring.cli import accounts, backups, running, schedules, transfer
from recurring.config import SettingError
from recurring.invalid import Invalid
from recurring.storage.schema_version import WrongVersion


@click.group()
@click.version_option(__version__)
def recurring() -> None:
    """A self-hosted to-do list for everything that repeats."""


for command in (
    running.serve,
    running.worker,
    running.tick_once,
    running.migrate,
    accounts.user,
    accounts.token,
    schedules.next_times,
    transfer.import_,
    transfer.export,
    backups.backup,
    backups.restore,
    backups.after_restore,
):
    recurring.add_command(command)


def main(args: Sequence[str] | None = None) -> None:
    """Runs a command. Every expected error becomes one line on standard error."""
    try:
        recurring.main(args, prog_name="recurring", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        sys.exit(error.format_message())
    except click.ClickException as error:
        _fail(error.format_message())
    except click.Abort:
        _fail("Interrupted.")
    except DBAPIError as error:
        _fail(f"The database said: {error.orig}")
    except (sqlite3.Error, BackupFailed, Invalid, SettingError, WrongVersion, OSError) as error:
        _fail(str(error))


def _fail(message: str) -> None:
    sys.exit(f"recurring: {' '.join(message.split())}")
