"""Draws once the pieces of a page that are the same for everyone who reads alike."""

from collections.abc import Hashable
from contextvars import Context
from functools import lru_cache

from flask import Flask
from markupsafe import Markup

from recurring.i18n import Reader, reader, reading_as


def install(app: Flask) -> None:
    def draw(name: str, person: Reader, values: dict[str, Hashable]) -> Markup:
        with reading_as(person):
            return Markup(app.jinja_env.get_template(name).render(values))

    @lru_cache(maxsize=256)
    def drawn(name: str, person: Reader, **values: Hashable) -> Markup:
        # An empty context has no request, so a template that looks at one fails. Otherwise it would
        # show one person's page to the next.
        return Context().run(draw, name, person, values)

    @app.template_global()
    def fixed(name: str, **values: Hashable) -> Markup:
        """Returns a template that reads nothing but `values` and the reader."""
        return drawn(name, reader(), **values)
