"""How large an import may be. Our own export may be larger, since it has years of history."""

import io
import re
import sys
from typing import IO, NamedTuple

from recurring.invalid import Invalid
from recurring.transfer.formats.account.entries import is_our_export
from recurring.transfer.formats.ical.lines import BEGINNING
from recurring.transfer.items import ITEM_LIMIT, SIZE_LIMIT

_START = 1000
_PIECE = 2**16
_OUR_SHEET = re.compile(r'\ufeff?"title",[^\r\n]*"recurring id"')


class Limits(NamedTuple):
    size: int
    items: int


USUAL = Limits(SIZE_LIMIT, ITEM_LIMIT)
# On the page, a preview and an import of a larger file would grow a process by over 200 MB.
OUR_JSON = Limits(30 * 2**20, 75_000)
OUR_OTHERS = Limits(22 * 2**20, ITEM_LIMIT)
UNLIMITED = Limits(sys.maxsize, sys.maxsize)
TOO_LARGE = (
    f"An import can be {USUAL.size // 2**20} MB at most. Recurring’s own export can be "
    f"{OUR_JSON.size // 2**20} MB as JSON and {OUR_OTHERS.size // 2**20} MB otherwise, "
    "and the command “recurring import” takes it at any size."
)


class TooLarge(Invalid):
    def __init__(self) -> None:
        super().__init__("file", TOO_LARGE)


def limits_for(data: bytes, any_size: bool) -> Limits:
    """Returns the limits of the file that begins so. With `any_size`, our exports have none."""
    start = data[:_START].decode(errors="ignore")
    is_json = is_our_export(start)
    if not (is_json or start.startswith(BEGINNING) or _OUR_SHEET.match(start)):
        return USUAL
    if any_size:
        return UNLIMITED
    # Our JSON is all ASCII. One wider character makes a whole text take four times its size.
    if is_json and data.isascii():
        return OUR_JSON
    return OUR_OTHERS


def read_within_limit(file: IO[bytes], any_size: bool = False) -> bytes:
    """Reads a file, unless it is too large for its kind, in which case it reads no further."""
    content = io.BytesIO()
    piece = file.read(_PIECE)
    limit = limits_for(piece, any_size).size
    while piece:
        content.write(piece)
        if content.tell() > limit:
            raise TooLarge
        piece = file.read(_PIECE)
    return content.getvalue()
