"""The names of the colours that a list or a member can have."""

from recurring.i18n import N_, _

_NAMES = {
    "blue": N_("Blue"),
    "green": N_("Green"),
    "orange": N_("Orange"),
    "purple": N_("Purple"),
    "teal": N_("Teal"),
    "pink": N_("Pink"),
    "yellow": N_("Yellow"),
    "red": N_("Red"),
    "indigo": N_("Indigo"),
    "grey": N_("Slate"),
}


def colour_name(colour: str) -> str:
    return _(_NAMES[colour]) if colour in _NAMES else colour


def with_colour_named(field: str, value: str) -> str:
    """Returns a form's value as a `Merge` is to show it."""
    return colour_name(value) if field == "colour" else value
