"""An account's tokens, and what else would be revoked along with each."""

from recurring.accounts.credentials.tokens import Token
from recurring.accounts.ownership import visible
from recurring.schedule.words import listing, plural
from recurring.storage.db import session
from recurring.verbs.accounts.access import Made, made_by
from recurring.web.visitor import me, now


def token_list() -> list[tuple[Token, str]]:
    """Returns each token with a description of what else revoking it would remove."""
    tokens = session.scalars(visible(Token, me()).order_by(Token.id)).all()
    return [(token, in_words(made_by(token, now()))) for token in tokens]


def in_words(made: Made) -> str:
    """Describes the channels, feed and invitations that a token created, or returns "" if none."""
    parts = [channel.name for channel in made.channels]
    if made.has_feed:
        parts.append("the calendar feed")
    if made.invitations:
        parts.append(plural(made.invitations, "invitation"))
    return listing(parts) if parts else ""
