"""CalDAV. Every occurrence is a plain VTODO, and the server does the repeating."""

from flask import Flask

from recurring.dav.routes import routes


def install(app: Flask) -> None:
    app.register_blueprint(routes)
