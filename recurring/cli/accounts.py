"""The commands that add and list accounts."""

import click
import sqlalchemy as sa

from recurring import clock
from recurring.accounts.user import User
from recurring.accounts.users import add_user
from recurring.cli.common import database, password_stdin_option, read_password
from recurring.storage.db import session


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
