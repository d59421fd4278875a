"""CalDAV. Every occurrence is a plain VTODO, and the server does the repeating."""

from flask import Flask

from recurring.dav.routes import answer_error, is_asked, routes

__all__ = ["answer_error", "install", "is_asked"]


def install(app: Flask) -> None:
    app.register_blueprint(routes)
