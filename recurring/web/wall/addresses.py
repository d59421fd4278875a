"""Where a link's pages are, and how a request carries its secret. It needs no Flask context.

A link is handed out as `/wall/ID/SECRET`. One that can tick moves the secret into a cookie whose
path is `/wall/ID/`, so a browser sends it to that link's pages and to nothing else.
"""

import re

from flask import Request

COOKIE = "recurring-link"
_LINKS_PAGE = re.compile(r"/wall/[0-9]+/(?P<secret>[\w-]{43}$)?", re.ASCII)


def folder_of(link_id: int) -> str:
    """Returns the path under which a link has its pages, its cookie and its service worker."""
    return f"/wall/{link_id}/"


def link_secret_in(request: Request) -> str | None:
    """Returns the secret that a request for a link's page gives, or "". Any other has None."""
    found = _LINKS_PAGE.match(request.path)
    if found is None:
        return None
    return found["secret"] or request.cookies.get(COOKIE, "")
