"""What several commands need: the database, an account by its email, and a password."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click
from flask import Flask

import recurring.changes  # noqa: F401 (a command that writes must raise revisions)
from recurring.accounts.credentials.first_admin import is_unclaimed, setup_notice
from recurring.accounts.user import User
from recurring.accounts.users import with_email
from recurring.config import load_settings, settings
from recurring.storage.db import create_app, session

password_stdin_option = click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input."
)


@contextmanager
def database() -> Iterator[Flask]:
    """Opens an up-to-date database, and commits if all goes well."""
    app = create_app(load_settings())
    with app.app_context():
        # The first use of a connection checks the database's version.
        session.connection()
        yield app
        session.commit()


def account(email: str) -> User:
    user = with_email(email)
    if user is None:
        raise click.ClickException(f"There is no account for {email}.")
    return user


def announce_setup() -> None:
    if is_unclaimed():
        click.echo(setup_notice())


def read_password(from_stdin: bool) -> str:
    if not settings().passwords:
        raise click.ClickException(
            "This site takes no passwords, since RECURRING_PASSWORDS is no. "
            "`recurring user link EMAIL` prints a link that signs in."
        )
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
