"""Detecting a file's encoding, and converting it to UTF-8."""

import codecs
import io

import chardet

from recurring.i18n import _
from recurring.transfer.items import Source, refusal

_WESTERN = "Windows-1252"
# Windows code pages other than 1252, with the time zone cities where each is used.
_CITIES = {
    "Windows-1250": "Bratislava Bucharest Budapest Ljubljana Prague Sarajevo Tirane Warsaw Zagreb",
    "Windows-1251": "Almaty Kiev Kyiv Minsk Moscow Novosibirsk Samara Skopje Sofia Yekaterinburg",
    "Windows-1253": "Athens Nicosia",
    "Windows-1254": "Baku Istanbul",
    "Windows-1255": "Jerusalem",
    "Windows-1256": "Amman Baghdad Beirut Cairo Dubai Riyadh Tehran",
    "Windows-1257": "Riga Tallinn Vilnius",
}
# A file with few accented letters gives weak evidence, so any encoding that scores at least this
# fraction of the best confidence is considered plausible.
_CLOSE = 0.4
_PIECE = 2**16


def as_utf8(data: bytes, source: Source) -> bytes:
    """Returns the file in UTF-8, with no byte order mark.

    It is decoded in chunks, because a single emoji makes a Python string take four bytes for every
    character.
    """
    pieces = (data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
    content = io.BytesIO()
    try:
        for text in codecs.iterdecode(pieces, _encoding_of(data, source)):
            if not content.tell():
                text = text.lstrip("\ufeff")
            content.write(text.encode())
    except UnicodeError:
        raise refusal(
            _("That is not a text file, or it is damaged or cut short. Export or save it again.")
        ) from None
    return content.getvalue().removesuffix(codecs.BOM_UTF8)


def _encoding_of(data: bytes, source: Source) -> str:
    """Returns the likeliest encoding.

    Among plausible Windows code pages, the one for the account's time zone is preferred. If they
    would decode the file differently, a remark says which was used.
    """
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )
    best = guesses[0]["encoding"] or "utf-8"
    enough = _CLOSE * guesses[0]["confidence"]
    plausible = (each["encoding"] or "" for each in guesses if each["confidence"] >= enough)
    code_pages = [each for each in plausible if each.startswith("Windows-")]
    if best not in code_pages:
        return best

    chosen = _local_code_page(source)
    if chosen not in code_pages:
        chosen = best
    accents = bytes(byte for byte in set(data) if byte > 127)
    readings = {accents.decode(each, "replace") for each in code_pages}
    if len(readings) > 1:
        shown = " ".join(accents.decode(chosen, "replace")[:12])
        remark = _(
            "The file is not UTF-8. It is read as {encoding}, which gives {letters}.",
            encoding=chosen,
            letters=shown,
        )
        source.remarks[remark] = 1
    return chosen


def _local_code_page(source: Source) -> str:
    """Returns the code page that Windows uses in the account's time zone."""
    city = source.place.zone.key.rpartition("/")[2]
    for code_page, cities in _CITIES.items():
        if city in cities.split():
            return code_page
    return _WESTERN
