"""From bytes to text."""

import chardet

from recurring.transfer.items import refusal


def decoded(data: bytes) -> str:
    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )
    try:
        return data.decode(found["encoding"] or "utf-8").strip("\ufeff")
    except UnicodeDecodeError:
        raise refusal(
            "That is not a text file, or it is damaged or cut short. Export or save it again."
        ) from None
