"""Words of ours that an import writes among a file's own, such as the "Part of:" in a note.

They are English while keys and digests are made, so that those are the same in every language.
They are saved in the account's language, as plain text.
"""

from recurring.i18n import Reader, _, reading_as


class _OurWords(str):
    message: str
    values: dict[str, object]


def our_text(message: str, /, **values: object) -> str:
    """Returns a message in English, which `worded` can translate later."""
    text = _OurWords(message.format(**values))
    text.message = message
    text.values = values
    return text


def worded(text: str, language: str) -> str:
    """Returns what `our_text` gave in a language, and any other text as it is."""
    if not isinstance(text, _OurWords):
        return text
    with reading_as(Reader(language)):
        return _(text.message, **text.values)
