"""The colour and the emoji that a member can choose for their badge."""

import re

from recurring.i18n import _
from recurring.invalid import Invalid

# In the order of the style sheet's hues.
MEMBER_COLOURS = (
    *("blue", "green", "orange", "purple", "teal"),
    *("pink", "yellow", "red", "indigo", "grey"),
)

_PICTURE = "[©®‼⁉™ℹ〰〽㊗㊙\u2194-\u2bff\U0001f000-\U0001faff]"
# The emoji style, a skin tone, or the tags that spell a region's flag.
_VARIANT = "[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]{0,8}"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_KEYCAP = "[0-9#*]\ufe0f?\u20e3"
_EMOJI = re.compile(f"{_FLAG}|{_KEYCAP}|{_PICTURE}{_VARIANT}(\u200d{_PICTURE}{_VARIANT}){{0,4}}")


def is_emoji(text: str) -> bool:
    """Says whether the text is one emoji, which can be made of several characters."""
    return _EMOJI.fullmatch(text) is not None


def split_picture(title: str) -> tuple[str, str]:
    """Returns the emoji with which a title begins, or "", and the words that follow it."""
    found = _EMOJI.match(title)
    words = title[found.end() :].strip() if found else ""
    if found and words:
        return found[0], words
    return "", title


def clean_emoji(text: str | None) -> str | None:
    """Returns a member's emoji, or None if their badge is to show their initials."""
    emoji = (text or "").strip()
    if emoji and not is_emoji(emoji):
        raise Invalid("emoji", _("Give one emoji, such as 🦊, or leave this empty."))
    return emoji or None
