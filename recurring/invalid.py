"""Exceptions and validators for bad input. Pages, the API and the CLI show the messages as is."""

from collections.abc import Collection, Iterable

from recurring.i18n import N_, _
from recurring.i18n.messages import number
from recurring.wording import MARK

TITLE_LIMIT = 500
NOTES_LIMIT = 20_000
YEARS = range(1970, 2200)
_LONGEST_FIELD = 100
_LONGEST_MESSAGE = 1000

# A refusal is not always shown beside its field, so the fields that people type in are named.
_TEXT_BLANK = N_("This cannot be blank.")
_BLANK = {
    "title": N_("The title cannot be blank."),
    "text": N_("The title cannot be blank."),
    "name": N_("The name cannot be blank."),
    "list": N_("A list’s name cannot be blank."),
    "email": N_("The email cannot be blank."),
    "checklist": N_("A checklist item cannot be blank."),
    "url": N_("The URL cannot be blank."),
    "action.url": N_("The URL cannot be blank."),
}
_TEXT_TOO_LONG = N_("This can be {limit} characters at most, not {length}.")
_TOO_LONG = {
    "title": N_("The title can be {limit} characters at most, not {length}."),
    "text": N_("The title can be {limit} characters at most, not {length}."),
    "name": N_("The name can be {limit} characters at most, not {length}."),
    "notes": N_("The notes can be {limit} characters at most, not {length}."),
    "schedule": N_("The schedule can be {limit} characters at most, not {length}."),
    "checklist": N_("A checklist item can be {limit} characters at most, not {length}."),
    "tags": N_("A tag can be {limit} characters at most, not {length}."),
    "q": N_("A search can be {limit} characters at most, not {length}."),
    "password": N_("The password can be {limit} characters at most, not {length}."),
}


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


def id_meant(ids: Collection[int], preferred: Iterable[int | None]) -> int | None:
    """Returns which of the things that a name fits is meant, or None if the person must choose.

    That is the only one, or else the first of them in `preferred`.
    """
    if len(ids) == 1:
        return next(iter(ids))
    return next((id for id in preferred if id in ids), None)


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


def clean_text(field: str, value: str, limit: int = NOTES_LIMIT) -> str:
    """Returns the text with plain line breaks, or raises Invalid if it cannot be stored."""
    # Browsers send each line break as two characters, but count it as one.
    value = value.replace("\r\n", "\n")
    if "\0" in value:
        raise Invalid(field, _("Text cannot hold a NUL character. Try typing it again."))
    if MARK in value:
        raise Invalid(field, _("Text cannot hold the reserved character U+FDD0 there."))
    if len(value) > limit:
        too_long = _TOO_LONG.get(field, _TEXT_TOO_LONG)
        raise Invalid(field, _(too_long, limit=number(limit), length=number(len(value))))
    try:
        value.encode()
    except UnicodeEncodeError:
        raise Invalid(field, _("Text cannot hold half of a Unicode surrogate pair.")) from None
    return value


def clean_line(field: str, value: str, limit: int = TITLE_LIMIT) -> str:
    """Returns the text trimmed and joined into one line.

    Raises Invalid if it is blank, or if `clean_text` rejects it.
    """
    text = clean_text(field, value.strip(), limit)
    line = " ".join(text.splitlines())
    if not any(char.isprintable() and not char.isspace() for char in line):
        raise Invalid(field, _(_BLANK.get(field, _TEXT_BLANK)))
    return line


def clean_choice(field: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise Invalid(field, _("Choose one of: {choices}.", choices=", ".join(choices)))
    return value
