"""Serves the style sheets and scripts at an address that changes whenever one of them does.

So a browser keeps them for good, and a page costs it one request rather than one for each file.
"""

from functools import cache
from hashlib import blake2b
from pathlib import Path

from flask import Flask
from werkzeug.middleware.shared_data import SharedDataMiddleware

_A_YEAR = 365 * 24 * 60 * 60
# It declares the order of the layers.
_FIRST_SHEET = "base.css"


def install(app: Flask) -> None:
    folder = Path(str(app.static_folder))
    prefix = f"/assets/{_digest_of(folder)}"
    # Outside Flask, whose answers vary by the session's cookie, which every message rewrites.
    app.wsgi_app = SharedDataMiddleware(  # type: ignore[method-assign]
        app.wsgi_app, {prefix: str(folder)}, cache_timeout=_A_YEAR
    )
    others = sorted(each.name for each in folder.glob("css/*.css") if each.name != _FIRST_SHEET)
    app.jinja_env.globals.update(ASSETS=prefix, STYLE_SHEETS=[_FIRST_SHEET, *others])


@cache
def _digest_of(folder: Path) -> str:
    digest = blake2b(digest_size=6)
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.name.encode())
        digest.update(path.read_bytes())
    return digest.hexdigest()
