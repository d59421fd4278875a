"""Naming an account from a form that asks "Your name"."""

from flask import request

from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.invalid import Invalid
from recurring.verbs.lists.members import rename


def take_typed_name(user: User, field: str = "name") -> None:
    """Gives an account that has no name the one in the form. A program may send none."""
    name = request.form.get(field, "").strip()
    if not name or user.chosen_name:
        return
    lock(user)
    try:
        rename(user, name)
    except Invalid as error:
        raise Invalid(field, error.message) from None
