"""`recurring token`: makes an API token."""

import click

from recurring import clock
from recurring.accounts.access import ACCESSES
from recurring.accounts.credentials.tokens import make_token
from recurring.cli.common import account, database
from recurring.todos.list_names import list_called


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
