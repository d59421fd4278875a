"""Exceptions and validators for bad input. Pages, the API and the CLI show the messages as is."""

from collections.abc import Collection

from recurring.wording import MARK

TITLE_LIMIT = 500
NOTES_LIMIT = 20_000
YEARS = range(1970, 2200)
_LONGEST_FIELD = 100
_LONGEST_MESSAGE = 1000


class Invalid(Exception):
    """The input is refused. `field` names the part that is wrong, and `message` says why."""

    def __init__(self, field: str, message: str) -> None:
        # The field and the message may both quote the input, which can be megabytes long.
        self.field = shortened(field, _LONGEST_FIELD)
        self.message = shortened(message, _LONGEST_MESSAGE)
        super().__init__(self.message)


class WhichOne(Invalid):
    """A name fits several things of one `kind`, such as "list", and the person must choose."""

    def __init__(self, field: str, message: str, kind: str, choices: dict[int, str]) -> None:
        super().__init__(field, message)
        self.kind = kind
        self.choices = choices
        """A label that tells each apart, by its id."""


class Missing(Exception):
    """There is no such object, or it is another account's. The user must not learn which."""


class Forbidden(Exception):
    """The user can see the object, but may not do this to it."""


def shortened(text: str, limit: int) -> str:
    """Returns the text with its middle cut out, if it is longer than `limit`.

    The end stays because a message often gives its cause after a long quotation.
    """
    if len(text) <= limit:
        return text
    half = (limit - 1) // 2
    return f"{text[:half]}…{text[-half:]}"


def clean_text(field: str, value: str, limit: int = NOTES_LIMIT, name: str = "") -> str:
    """Returns the text with plain line breaks, or raises Invalid if it cannot be stored.

    `name` is the field's label in error messages.
    """
    name = name or f"The {field}"
    # Browsers send each line break as two characters, but count it as one.
    value = value.replace("\r\n", "\n")
    if "\0" in value:
        raise Invalid(field, f"{name} cannot hold a NUL character.")
    if MARK in value:
        raise Invalid(field, f"{name} cannot hold the reserved character U+FDD0 there.")
    if len(value) > limit:
        raise Invalid(field, f"{name} can be {limit:,} characters at most, not {len(value):,}.")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise Invalid(field, f"{name} cannot hold half of a Unicode surrogate pair.") from None
    return value


def clean_line(field: str, value: str, limit: int = TITLE_LIMIT, name: str = "") -> str:
    """Returns the text trimmed and joined into one line.

    Raises Invalid if it is blank, or if `clean_text` rejects it.
    """
    name = name or f"The {field}"
    text = clean_text(field, value.strip(), limit, name)
    line = " ".join(text.splitlines())
    if not any(char.isprintable() and not char.isspace() for char in line):
        raise Invalid(field, f"{name} cannot be blank.")
    return line


def clean_choice(field: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise Invalid(field, f"Choose one of: {', '.join(choices)}.")
    return value
