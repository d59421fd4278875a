"""Follows the redirect that answers a script's form, which saves the browser a round trip.

The page that it leads to is drawn by a request of its own, as if the browser had sent that. So the
change is committed first, and nothing that was read before it is reused.
"""

from collections.abc import Iterable
from io import BytesIO
from urllib.parse import unquote_to_bytes, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.wrappers import Response


def install(app: Flask) -> None:
    app.wsgi_app = _following(app.wsgi_app)  # type: ignore[method-assign, assignment]


def _following(app: WSGIApplication) -> WSGIApplication:
    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "POST" or "HTTP_RECURRING_PARTS" not in environ:
            return app(environ, start_response)
        as_it_came = dict(environ)
        # `from_app` makes a copy of the environment, and the access log reads the original.
        response = Response.from_app(lambda _, start: app(environ, start), environ, buffered=True)
        if response.status_code == 303:
            page = Response.from_app(app, _asking_for_the_page(as_it_came, response), buffered=True)
            # After an error or another redirect, the browser must still learn that the form worked.
            if page.status_code < 300:
                cookies = _cookies_of(response) + _cookies_of(page)
                page.headers.setlist("Set-Cookie", cookies)
                response = page
        return response(environ, start_response)

    return answer


def _asking_for_the_page(environ: WSGIEnvironment, redirect: Response) -> WSGIEnvironment:
    address = urlsplit(redirect.headers["Location"])
    # Of two cookies with one name, the first is read.
    cookies = [each.partition(";")[0] for each in _cookies_of(redirect)]
    return environ | {
        "REQUEST_METHOD": "GET",
        "PATH_INFO": unquote_to_bytes(address.path).decode("latin-1"),
        "QUERY_STRING": address.query,
        "CONTENT_TYPE": "",
        "CONTENT_LENGTH": "0",
        "HTTP_COOKIE": "; ".join([*cookies, environ.get("HTTP_COOKIE", "")]),
        "wsgi.input": BytesIO(),
    }


def _cookies_of(response: Response) -> list[str]:
    return response.headers.getlist("Set-Cookie")
