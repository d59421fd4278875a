"""The Model Context Protocol server, through which an assistant uses a person's lists."""

from flask import Flask, request

from recurring.mcp.routes import PATH, answer_error, routes

__all__ = ["answer_error", "install", "is_asked"]


def install(app: Flask) -> None:
    app.register_blueprint(routes)


def is_asked() -> bool:
    return request.path == PATH
