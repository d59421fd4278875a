"""Writing a list's answer an item at a time, since one item can be 280 kB."""

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Any

from flask import Response
from flask.json.provider import DefaultJSONProvider
from werkzeug.sansio import response
from werkzeug.wsgi import FileWrapper

# The members that can be long. They may be given as iterators.
_LONG = {"items", "todos"}


class ItemByItem(DefaultJSONProvider):
    def response(self, *args: Any, **kwargs: Any) -> response.Response:
        whole = self._prepare_response_obj(args, kwargs)
        if not (isinstance(whole, dict) and "items" in whole):
            return super().response(whole)
        # Written whole before it is sent, so that a slow reader holds no transaction open.
        file = SpooledTemporaryFile(2**20)  # noqa: SIM115 (the response closes it)
        for piece in self._pieces(whole):
            file.write(piece.encode())
        file.write(b"\n")
        length = {"Content-Length": str(file.tell())}
        file.seek(0)
        return Response(FileWrapper(file, 2**16), headers=length, mimetype=self.mimetype)

    def _pieces(self, value: Any) -> Iterator[str]:
        if not (isinstance(value, dict) and _LONG & value.keys()):
            yield self.dumps(value, separators=(",", ":"))
            return
        for place, name in enumerate(sorted(value)):
            yield f'{"," if place else "{"}"{name}":'
            yield from self._each(value[name]) if name in _LONG else self._pieces(value[name])
        yield "}"

    def _each(self, items: Any) -> Iterator[str]:
        yield "["
        for place, item in enumerate(items):
            yield "," if place else ""
            yield from self._pieces(item)
        yield "]"
