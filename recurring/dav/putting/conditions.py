"""If-Match and If-None-Match."""

from flask import request

from recurring.dav.entries import Entry
from recurring.dav.protocol.xml import Refusal


def check_conditions(entry: Entry | None) -> bool:
    """Raises 412 if the request's If-Match or If-None-Match fails.

    Returns whether the client is "current": its If-Match names the entry's present ETag.
    """
    etag = entry.etag.strip('"') if entry else None
    has_if_match = "If-Match" in request.headers
    if has_if_match and not (etag and request.if_match.contains_weak(etag)):
        raise Refusal(412, "It has changed since that ETag was given. Get it again.")
    if etag and request.if_none_match.contains_weak(etag):
        raise Refusal(412, "There is a file of that name already.")
    return has_if_match and not request.if_match.star_tag
