"""An account's tokens, and what would end with each."""

from recurring.accounts.credentials.tokens import Token
from recurring.accounts.ownership import visible
from recurring.schedule.words import listing, plural
from recurring.storage.db import session
from recurring.verbs.accounts.access import Made, made_by
from recurring.web.visitor import me, now


def token_list() -> list[tuple[Token, str]]:
    """Returns each token, with words for what revoking it would also end."""
    tokens = session.scalars(visible(Token, me()).order_by(Token.id)).all()
    return [(token, in_words(made_by(token, now()))) for token in tokens]


def in_words(made: Made) -> str:
    """Returns what a token made as a phrase, or "" if it made nothing."""
    parts = [channel.name for channel in made.channels]
    if made.has_feed:
        parts.append("the calendar feed")
    if made.invitations:
        parts.append(plural(made.invitations, "invitation"))
    return listing(parts) if parts else ""
