"""The commands for accounts, passwords and tokens."""

import sys

import click
import sqlalchemy as sa

from recurring import clock
from recurring.accounts.credentials.tokens import make_token
from recurring.accounts.user import User
from recurring.accounts.users import add_user
from recurring.cli.common import account, database
from recurring.storage.db import session
from recurring.verbs.accounts.access import reset_password

_password_stdin = click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input."
)


@click.group()
def user() -> None:
    """Add and list accounts, and set passwords."""


@user.command()
@click.argument("email")
@click.option("--zone", default="UTC", show_default=True, help="A name like Europe/Berlin.")
@click.option("--admin", is_flag=True)
@_password_stdin
def add(email: str, zone: str, admin: bool, password_stdin: bool) -> None:
    """Make an account."""
    with database():
        made = add_user(email, _read_password(password_stdin), clock.now(), zone, admin)
    click.echo(f"Added {made.email}.")


@user.command("list")
def list_users() -> None:
    """Print each account's email, zone, role and last visit."""
    with database():
        for each in session.scalars(sa.select(User).order_by(User.email)):
            role = "admin" if each.admin else "user"
            last_seen = each.last_seen_at.isoformat(timespec="seconds")
            click.echo(f"{each.email}\t{each.zone}\t{role}\t{last_seen}")


@user.command()
@click.argument("email")
@_password_stdin
def password(email: str, password_stdin: bool) -> None:
    """Set an account's password, end its logins, tokens and feed, and hold its channels."""
    with database():
        chosen = _read_password(password_stdin)
        reset_password(account(email), chosen, clock.now())
    click.echo("Password changed. Its logins, tokens and feed are ended.")
    click.echo("Its channels, other than mail, are on hold until its owner keeps them in Settings.")


@click.command()
@click.argument("email")
@click.option("--name", default="Command line", help="What settings will list it as.")
def token(email: str, name: str) -> None:
    """Print a new API token."""
    with database():
        secret = make_token(account(email), name, clock.now())
    click.echo(secret)


def _read_password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
