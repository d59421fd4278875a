"""Size limits for imports. Our own exports get higher limits, as they hold years of history."""

import io
import re
import sys
from typing import IO, NamedTuple

from recurring.i18n import _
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
# With a larger file, a web preview followed by the import would grow the process by over 200 MB.
OUR_JSON = Limits(30 * 2**20, 75_000)
OUR_OTHERS = Limits(22 * 2**20, ITEM_LIMIT)
UNLIMITED = Limits(sys.maxsize, sys.maxsize)


class TooLarge(Invalid):
    def __init__(self) -> None:
        super().__init__(
            "file",
            _(
                "An import can be {usual} MB at most. "
                "Recurring’s own export can be {json} MB as JSON and {others} MB otherwise, and "
                "the command “recurring import” takes it at any size.",
                usual=USUAL.size // 2**20,
                json=OUR_JSON.size // 2**20,
                others=OUR_OTHERS.size // 2**20,
            ),
        )


def limits_for(data: bytes, any_size: bool) -> Limits:
    """Returns the limits for a file, given its content or just its first bytes.

    With `any_size`, our own exports are unlimited.
    """
    start = data[:_START].decode(errors="ignore")
    is_json = is_our_export(start)
    if not (is_json or start.startswith(BEGINNING) or _OUR_SHEET.match(start)):
        return USUAL
    if any_size:
        return UNLIMITED
    # We write JSON as ASCII. Other JSON gets the lower limit, because a single wide character can
    # make the decoded string four times as large.
    if is_json and data.isascii():
        return OUR_JSON
    return OUR_OTHERS


def read_within_limit(file: IO[bytes], any_size: bool = False) -> bytes:
    """Reads a file. Stops and raises TooLarge as soon as it exceeds the limit for its format."""
    content = io.BytesIO()
    piece = file.read(_PIECE)
    limit = limits_for(piece, any_size).size
    while piece:
        content.write(piece)
        if content.tell() > limit:
            raise TooLarge
        piece = file.read(_PIECE)
    return content.getvalue()
