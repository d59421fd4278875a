"""Serves the style sheet, scripts and icons at an address that changes with every release.

So a browser keeps them for good, and a page costs it one request rather than one for each file.
"""

import gzip
import mimetypes
import os
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.local import LocalProxy
from werkzeug.wrappers import Request, Response

from recurring.i18n import LANGUAGES, Reader, reader, reading_as
from recurring.i18n.languages import ENGLISH, language_among
from recurring.web.editions import TRANSLATORS

FOLDER = "/assets/"
_PACKAGE = Path(__file__).parents[1]
_STATIC = _PACKAGE / "static"
_FOR_GOOD = "public, max-age=31536000, immutable"
_SHEET = "site.css"
# It declares the order of the layers.
_FIRST_SHEET = "base.css"
_FIRST_MODULE = "js/main.js"
_ICONS = ("icon.svg", "icon-192.png", "icon-512.png", "manifest.webmanifest")
_IMPORT = re.compile(r'^(?:import|export)\b[^;"]*"(\.[^"]+)";', re.MULTILINE)


def install(app: Flask) -> None:
    # Outside Flask, whose answers vary by the session's cookie, which every message rewrites.
    app.wsgi_app = _serving_assets(app.wsgi_app)  # type: ignore[method-assign, assignment]
    app.jinja_env.globals.update(ASSETS=LocalProxy(_prefix), MODULES=modules())


@cache
def digest() -> str:
    """Returns a digest of the release: its Python, templates, static files and data."""
    found = blake2b(digest_size=6)
    # In a checkout, `static` and `templates` are links.
    for folder, subfolders, names in os.walk(_PACKAGE, followlinks=True):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(names):
            found.update(name.encode())
            found.update(Path(folder, name).read_bytes())
    return found.hexdigest()


def edition() -> str:
    """Returns the name of the release in the reader's language, as in `3f2a` or `3f2a-de`.

    Each has its files at an address of its own, and an open page reloads when its edition changes.
    So a change of language reaches pages, scripts and offline copies just as a release does.
    """
    return _edition_in(reader().language)


def language_of(edition: str) -> str:
    return language_among(edition.split("-")[1:])


def _edition_in(language: str) -> str:
    return digest() if language == ENGLISH else f"{digest()}-{language}"


def addresses() -> list[str]:
    """Returns the address of every file that a page needs, except htmx, which is a setting."""
    return [address_of(name) for name in (_SHEET, *modules(), *_ICONS)]


def address_of(name: str) -> str:
    return f"{_prefix()}/{name}"


def _prefix() -> str:
    return FOLDER + edition()


@cache
def modules(first: str = _FIRST_MODULE) -> tuple[str, ...]:
    """Returns the first module and all that it leads to, so that a page can ask for all at once."""
    found = [first]
    for name in found:
        for imported in _IMPORT.findall((_STATIC / name).read_text("utf-8")):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), imported))
            if path not in found:
                found.append(path)
    return tuple(found)


@cache
def _files() -> dict[str, bytes]:
    """Returns the English contents by name: the static files, and the style sheets as one."""
    files = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*.*")}
    contents = {name: path.read_bytes() for name, path in files.items() if path.is_file()}
    sheets = sorted(_STATIC.glob("css/*.css"), key=lambda path: (path.name != _FIRST_SHEET, path))
    contents[_SHEET] = b"\n".join(path.read_bytes() for path in sheets)
    return contents


@cache
def _content(name: str, language: str) -> bytes:
    if language == ENGLISH or name not in TRANSLATORS:
        return _files()[name]
    with reading_as(Reader(language)):
        return TRANSLATORS[name](_files()[name])


@cache
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def _serving_assets(app: WSGIApplication) -> WSGIApplication:
    files = {
        f"{FOLDER}{_edition_in(language)}/{name}": (name, language)
        for name in _files()
        for language in LANGUAGES
    }

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        address = environ.get("PATH_INFO", "")
        if address not in files or environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            return app(environ, start_response)
        content = _content(*files[address])
        response = Response(content, mimetype=mimetypes.guess_type(address)[0])
        response.headers.update({"Cache-Control": _FOR_GOOD, "Vary": "Accept-Encoding"})
        if Request(environ).accept_encodings["gzip"] and not address.endswith(".png"):
            response.set_data(_gzipped(content))
            response.content_encoding = "gzip"
        return response(environ, start_response)

    return serve
