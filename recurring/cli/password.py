"""`recurring user password`: sets a password, and ends what the old one gave access to."""

import click

from recurring import clock
from recurring.accounts.credentials.authenticators import authenticator_of
from recurring.cli.common import account, database, password_stdin_option, read_password
from recurring.verbs.accounts.access import reset_password


@click.command()
@click.argument("email")
@password_stdin_option
def password(email: str, password_stdin: bool) -> None:
    with database():
        chosen = read_password(password_stdin)
        user = account(email)
        lost_ways = reset_password(user, chosen, clock.now())
        has_app = authenticator_of(user) is not None
    click.echo("Password changed. Its logins, tokens and feed are ended.")
    click.echo("Its channels, other than mail, are on hold until its owner keeps them in Settings.")
    if lost_ways:
        click.echo("Its passkeys and links to a provider are removed.")
    if has_app:
        click.echo("It still needs its authenticator's code. `recurring user link` needs none.")
