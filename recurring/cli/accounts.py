"""The commands that add and list accounts, and make tokens."""

import click
import sqlalchemy as sa

from recurring import clock
from recurring.accounts.access import ACCESSES
from recurring.accounts.credentials.tokens import make_token
from recurring.accounts.user import User
from recurring.accounts.users import add_user
from recurring.cli.common import account, database, password_stdin_option, read_password
from recurring.storage.db import session
from recurring.todos.list_names import list_called


@click.command()
@click.argument("email")
@click.option("--zone", default="UTC", show_default=True, help="A name like Europe/Berlin.")
@click.option("--admin", is_flag=True)
@password_stdin_option
def add(email: str, zone: str, admin: bool, password_stdin: bool) -> None:
    with database():
        made = add_user(email, read_password(password_stdin), clock.now(), zone, admin)
    click.echo(f"Added {made.email}.")


@click.command()
def list_users() -> None:
    with database():
        for each in session.scalars(sa.select(User).order_by(User.email)):
            role = "admin" if each.admin else "user"
            last_seen = each.last_seen_at.isoformat(timespec="seconds")
            click.echo(f"{each.email}\t{each.zone}\t{role}\t{last_seen}")


@click.command()
@click.argument("email")
@click.option("--name", default="Command line", help="What settings will list it as.")
@click.option("--access", type=click.Choice(ACCESSES), help="What it may do in its lists.")
@click.option("--list", "lists", multiple=True, metavar="NAME", help="A list that it reaches.")
@click.option("--days", type=int, help="How long it lasts. Otherwise it does not expire.")
def token(
    email: str, name: str, access: str | None, lists: tuple[str, ...], days: int | None
) -> None:
    with database():
        user = account(email)
        list_ids = [list_called(user, each).id for each in lists] if lists else None
        secret = make_token(user, name, clock.now(), access=access, list_ids=list_ids, days=days)
    click.echo(secret)
