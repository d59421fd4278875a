"""The commands that add and list accounts, and let someone who is locked out back in."""

import click
import sqlalchemy as sa

from recurring import clock
from recurring.accounts.credentials.kinds import kinds_of
from recurring.accounts.credentials.links import make_sign_in_link
from recurring.accounts.user import User
from recurring.accounts.users import add_user
from recurring.cli.common import account, database, password_stdin_option, read_password
from recurring.config import settings
from recurring.storage.db import session


@click.command()
@click.argument("email")
@click.option("--zone", default="UTC", show_default=True, help="A name like Europe/Berlin.")
@click.option("--admin", is_flag=True)
@password_stdin_option
@click.option("--no-password", is_flag=True, help="Print a sign-in link, and set no password.")
def add(email: str, zone: str, admin: bool, password_stdin: bool, no_password: bool) -> None:
    if password_stdin and no_password:
        raise click.UsageError("Give --password-stdin or --no-password, not both.")
    with database():
        has_password = password_stdin or (settings().passwords and not no_password)
        password = read_password(password_stdin) if has_password else None
        made = add_user(email, password, clock.now(), zone, admin)
        url = None if has_password else _sign_in_url(made)
    click.echo(f"Added {made.email}.")
    if url:
        click.echo(f"It has no password. This link signs in to it once, within a day: {url}")


@click.command()
def list_users() -> None:
    with database():
        users = session.scalars(sa.select(User).order_by(User.email)).all()
        kinds = kinds_of(users)
        for each in users:
            role = "admin" if each.admin else "user"
            last_seen = each.last_seen_at.isoformat(timespec="seconds")
            ways = ",".join(kinds[each.id]) or "none"
            click.echo(f"{each.email}\t{each.zone}\t{role}\t{last_seen}\t{ways}")


@click.command()
@click.argument("email")
def link(email: str) -> None:
    with database():
        user = account(email)
        if user.disabled:
            raise click.ClickException(f"{user.email} is disabled. Have an admin enable it first.")
        url = _sign_in_url(user)
        is_trusted = user.email_trusted
    click.echo(url)
    what = "This link" if url.startswith("http") else "This path on the site"
    click.echo(f"{what} signs in as {user.email}, once, within a day.", err=True)
    if not is_trusted:
        click.echo(
            "Nobody has confirmed that email. Give the link only to whoever made the account, "
            "since its maker keeps their ways in.",
            err=True,
        )


def _sign_in_url(user: User) -> str:
    return f"{settings().base_url or ''}/login/link/{make_sign_in_link(user, clock.now())}"
