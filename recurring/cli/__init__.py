"""The `recurring` command. This module loads only click, and each command loads what it uses."""

import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from recurring import __version__
from recurring.cli.loading import LazyGroup, Listed

COMMANDS = {
    "serve": Listed("serve:serve", "Run the site and the clock in one process."),
    "worker": Listed("worker:worker", "Run rq-scheduler and the RQ workers."),
    "tick": Listed(
        "tick:tick_once",
        "Handle what is due, once, wait for the automations that it starts, and send messages.",
    ),
    "migrate": Listed("migrate:migrate", "Create or upgrade the database."),
    "check": Listed("check:check", "Try every setting for real, and say what to change."),
    "token": Listed("token:token", "Print a new API token."),
    "next": Listed("schedules:next_times", "Describe a schedule and print its next times."),
    "import": Listed(
        "importing:import_",
        "Bring in another app's export, a spreadsheet, a crontab or Recurring's own export.",
    ),
    "export": Listed("exporting:export", "Write an account to standard output."),
    "backup": Listed(
        "backup:backup", "Copy the SQLite database, consistently, even while it runs."
    ),
    "restore": Listed(
        "restoring:restore", "Replace the SQLite database with a backup. Stop the server first."
    ),
    "after-restore": Listed(
        "restoring:after_restore",
        "Make a database safe to use after pg_restore, or after its files were put back by hand.",
    ),
}
USER_COMMANDS = {
    "add": Listed("accounts:add", "Make an account."),
    "list": Listed(
        "accounts:list_users", "Print each account's email, zone, role, last visit and ways in."
    ),
    "link": Listed("accounts:link", "Print a one-time sign-in link for someone who is locked out."),
    "password": Listed(
        "password:password",
        "Set an account's password, end its logins, tokens and feed, and hold its channels.",
    ),
}


@click.group(cls=LazyGroup, listed=COMMANDS)
@click.version_option(__version__)
def recurring() -> None:
    """A self-hosted to-do list for everything that repeats."""


@recurring.group(cls=LazyGroup, listed=USER_COMMANDS)
def user() -> None:
    """Add and list accounts, set passwords, and make sign-in links."""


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
    except Exception as error:
        # Imported here, because the errors' classes bring in the database's libraries.
        from recurring.cli.errors import message_for

        message = message_for(error)
        if message is None:
            raise
        _fail(message)


def _fail(message: str) -> NoReturn:
    sys.exit(f"recurring: {' '.join(message.split())}")
