"""From bytes to text."""

import codecs
import io

import chardet

from recurring.transfer.items import Source, refusal

_WESTERN = "Windows-1252"
# Where Windows uses another code page, by the city in a zone's name.
_CITIES = {
    "Windows-1250": "Bratislava Bucharest Budapest Ljubljana Prague Sarajevo Tirane Warsaw Zagreb",
    "Windows-1251": "Almaty Kiev Kyiv Minsk Moscow Novosibirsk Samara Skopje Sofia Yekaterinburg",
    "Windows-1253": "Athens Nicosia",
    "Windows-1254": "Baku Istanbul",
    "Windows-1255": "Jerusalem",
    "Windows-1256": "Amman Baghdad Beirut Cairo Dubai Riyadh Tehran",
    "Windows-1257": "Riga Tallinn Vilnius",
}
# With only a few accents to go by, scores within this share of the best say nothing.
_CLOSE = 0.4
_PIECE = 2**16


def as_utf8(data: bytes, source: Source) -> bytes:
    """Returns the file in UTF-8, with no byte order mark.

    It is never held as one string, which takes four bytes a character if it has a single emoji.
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
            "That is not a text file, or it is damaged or cut short. Export or save it again."
        ) from None
    return content.getvalue().removesuffix(codecs.BOM_UTF8)


def _encoding_of(data: bytes, source: Source) -> str:
    found = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )
    best, enough = found[0]["encoding"] or "utf-8", _CLOSE * found[0]["confidence"]
    pages = (each["encoding"] or "" for each in found if each["confidence"] >= enough)
    close = [each for each in pages if each.startswith("Windows-")]
    if best not in close:
        return best
    city = source.place.zone.key.rpartition("/")[2]
    local = next((page for page, cities in _CITIES.items() if city in cities.split()), _WESTERN)
    chosen, accents = local if local in close else best, bytes(n for n in set(data) if n > 127)
    if len({accents.decode(each, "replace") for each in close}) > 1:
        shown = " ".join(accents.decode(chosen, "replace")[:12])
        source.remarks[f"The file is not UTF-8. It is read as {chosen}, which gives {shown}."] = 1
    return chosen
