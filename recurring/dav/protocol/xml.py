"""Reads and writes WebDAV's XML."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Collection, Iterable, Mapping
from http import HTTPStatus
from itertools import chain
from tempfile import SpooledTemporaryFile
from xml.etree.ElementTree import Element, ParseError
from xml.sax.saxutils import escape, quoteattr

from defusedxml import DefusedXmlException, ElementTree
from flask import Response, request
from werkzeug.exceptions import HTTPException
from werkzeug.wsgi import FileWrapper

DAV = "{DAV:}"
CALDAV = "{urn:ietf:params:xml:ns:caldav}"
APPLE = "{http://apple.com/ns/ical/}"
CALENDAR_SERVER = "{http://calendarserver.org/ns/}"

_IN_MEMORY = 2**18
_MOST_PROPERTIES = 100
_LONGEST_NAME = 300
_PREFIXES = {DAV: "d", CALDAV: "c", APPLE: "a", CALENDAR_SERVER: "s"}
_DECLARED = " ".join(f'xmlns:{prefix}="{space[1:-1]}"' for space, prefix in _PREFIXES.items())
_LONG_ATTRIBUTE = re.compile(r"""=\s*+(?:"[^"<]{301}|'[^'<]{301})""")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Refusal(HTTPException):
    """An error to answer with. `condition` is WebDAV's name for what failed, if it has one."""

    def __init__(
        self, code: int, message: str, condition: str | None = None, inside: str = ""
    ) -> None:
        super().__init__(message)
        self.code = code
        self.condition = tag(condition, inside) if condition else ""


def invalid_data(message: str) -> Refusal:
    return Refusal(403, message, f"{CALDAV}valid-calendar-data")


def only_todos() -> Refusal:
    condition = f"{CALDAV}supported-calendar-component"
    return Refusal(403, "These calendars hold only to-dos.", condition)


def body() -> Element | None:
    """Returns the root of the request's XML, or None if it has no body."""
    data = request.get_data()
    if not data.strip():
        return None
    encoding = "utf-16" if data.startswith((BOM_UTF16_BE, BOM_UTF16_LE)) else "utf-8-sig"
    try:
        given = data.decode(encoding)
        # The parser copies the namespace URI into every element name, so a long URI could exhaust
        # memory.
        if _LONG_ATTRIBUTE.search(given):
            raise Refusal(400, "An XML attribute can be 300 characters at most.")
        root: Element = ElementTree.fromstring(given, forbid_dtd=True)
    except DefusedXmlException:
        raise Refusal(400, "The XML may not have a DTD or entities.") from None
    except (ParseError, ValueError, LookupError) as error:
        raise Refusal(400, f"That is not valid XML: {error}.") from None
    return root


def require_few(names: Collection[str]) -> None:
    """Refuses a request that names too many properties, since an answer repeats each name."""
    if len(names) > _MOST_PROPERTIES or any(len(each) > _LONGEST_NAME for each in names):
        limit = f"{_MOST_PROPERTIES} properties at most, of {_LONGEST_NAME} characters"
        raise Refusal(400, f"A request can name {limit}.")


def text(value: str) -> str:
    """Escapes text for use in XML."""
    # A parser would drop a bare carriage return, which iCalendar needs.
    return escape(_NOT_XML.sub(" ", value)).replace("\r", "&#13;")


def tag(name: str, inside: str = "") -> str:
    """Returns an XML element. `name` has the form `{namespace}local`, and `inside` is raw XML."""
    space, _, local = name.rpartition("}")
    if prefix := _PREFIXES.get(f"{space}}}"):
        opening = closing = f"{prefix}:{local}"
    else:
        opening = f"{local} xmlns={quoteattr(space[1:])}"
        closing = local
    return f"<{opening}>{inside}</{closing}>" if inside else f"<{opening}/>"


def href(path: str) -> str:
    return f"<d:href>{text(path)}</d:href>"


def response(path: str, by_status: Mapping[int, Iterable[str]]) -> str:
    """Returns the response for one path, with its properties grouped by their status."""
    groups = ""
    for status, properties in by_status.items():
        if found := "".join(properties):
            groups += f"<d:propstat><d:prop>{found}</d:prop>{_status(status)}</d:propstat>"
    return f"<d:response>{href(path)}{groups or _status(200)}</d:response>"


def not_found(path: str) -> str:
    return f"<d:response>{href(path)}{_status(404)}</d:response>"


def multistatus(parts: Iterable[str]) -> Response:
    return _document("multistatus", parts, 207)


def error(code: int, message: str, condition: str = "") -> Response:
    description = tag(f"{DAV}responsedescription", text(message))
    return _document("error", [condition, description], code)


def _document(root: str, parts: Iterable[str], status: int) -> Response:
    """Returns an XML response. Large bodies are spooled to disk, as a listing can be many MB."""
    opening = f'<?xml version="1.0" encoding="utf-8"?>\n<d:{root} {_DECLARED}>'
    file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (the response closes it)
    for part in chain([opening], parts, [f"</d:{root}>"]):
        file.write(part.encode())
    headers = {"Content-Type": "application/xml; charset=utf-8", "Content-Length": str(file.tell())}
    file.seek(0)
    return Response(FileWrapper(file, _IN_MEMORY), status, headers)


def _status(code: int) -> str:
    return f"<d:status>HTTP/1.1 {code} {HTTPStatus(code).phrase}</d:status>"
