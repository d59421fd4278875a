"""`recurring user password`: sets a password, and ends what the old one gave access to."""

import click

from recurring import clock
from recurring.cli.common import account, database, password_stdin_option, read_password
from recurring.verbs.accounts.access import reset_password


@click.command()
@click.argument("email")
@password_stdin_option
def password(email: str, password_stdin: bool) -> None:
    with database():
        chosen = read_password(password_stdin)
        reset_password(account(email), chosen, clock.now())
    click.echo("Password changed. Its logins, tokens and feed are ended.")
    click.echo("Its channels, other than mail, are on hold until its owner keeps them in Settings.")
