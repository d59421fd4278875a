"""What several commands need: the database, and an account by its email."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from flask import Flask

from recurring.accounts.user import User
from recurring.accounts.users import with_email
from recurring.config import load_settings
from recurring.storage.db import create_app, session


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
