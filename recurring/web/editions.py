"""Writes the static files that have words in them, in the reader's language."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path

from babel import Locale

from recurring.i18n import _, reader
from recurring.i18n.messages import catalogue

_STATIC = Path(__file__).parents[1] / "static"
# Between them, these take every plural form that a language has for whole numbers.
_SAMPLE_COUNTS = (*range(120), 1_000_000)


def _script_messages(_english: bytes) -> bytes:
    """Returns the module of the scripts' messages. A plural has its forms by CLDR's category."""
    category_of = Locale.parse(reader().language).plural_form
    counts = {category_of(count): count for count in _SAMPLE_COUNTS}
    messages: dict[str, object] = {}
    for message in messages_in_scripts():
        if isinstance(message, str):
            messages[message] = catalogue().gettext(message)
        else:
            singular, plural = message
            messages[singular] = {
                category: catalogue().ngettext(singular, plural, count)
                for category, count in counts.items()
            }
    return f"export const MESSAGES = {json.dumps(messages, ensure_ascii=False)};\n".encode()


def _manifest(english: bytes) -> bytes:
    words = {
        "lang": reader().language,
        "description": _("A to-do list for everything that repeats."),
    }
    return json.dumps(json.loads(english) | words).encode()


@cache
def messages_in_scripts() -> list[str | tuple[str, ...]]:
    # This is imported late, since English has no need of it.
    from babel.messages.extract import extract_from_file

    scripts = [each for each in sorted(_STATIC.glob("js/*.js")) if b"i18n.js" in each.read_bytes()]
    return [found[1] for each in scripts for found in extract_from_file("javascript", each)]


TRANSLATORS: dict[str, Callable[[bytes], bytes]] = {
    "js/messages.js": _script_messages,
    "manifest.webmanifest": _manifest,
}
"""By a file's name, the function that turns its English contents into the reader's."""
