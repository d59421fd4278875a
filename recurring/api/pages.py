"""Serialises list responses one item at a time to save memory, since an item can be 280 kB."""

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Any

from flask import Response
from flask.json.provider import DefaultJSONProvider
from werkzeug.sansio import response
from werkzeug.wsgi import FileWrapper

# The JSON keys whose arrays can be long. Their values may be iterators.
_LONG = {"items", "todos"}


class ItemByItem(DefaultJSONProvider):
    """Flask's JSON provider, changed so that an answer with `items` is never whole in memory."""

    def response(self, *args: Any, **kwargs: Any) -> response.Response:
        whole = self._prepare_response_obj(args, kwargs)
        if not (isinstance(whole, dict) and "items" in whole):
            return super().response(whole)
        # All is written to a file before any is sent, so a slow reader holds no transaction open.
        file = SpooledTemporaryFile(2**20)  # noqa: SIM115 (the response closes it)
        for piece in self._pieces(whole):
            file.write(piece.encode())
        file.write(b"\n")
        length = {"Content-Length": str(file.tell())}
        file.seek(0)
        return Response(FileWrapper(file, 2**16), headers=length, mimetype=self.mimetype)

    def _pieces(self, value: Any) -> Iterator[str]:
        """Yields a value's JSON in pieces, with one item of a `_LONG` array at a time."""
        if not (isinstance(value, dict) and _LONG & value.keys()):
            yield self.dumps(value, separators=(",", ":"))
            return
        yield "{"
        for index, name in enumerate(sorted(value)):
            if index > 0:
                yield ","
            yield f'"{name}":'
            if name in _LONG:
                yield from self._array_pieces(value[name])
            else:
                yield from self._pieces(value[name])
        yield "}"

    def _array_pieces(self, items: Any) -> Iterator[str]:
        yield "["
        for index, item in enumerate(items):
            if index > 0:
                yield ","
            yield from self._pieces(item)
        yield "]"
