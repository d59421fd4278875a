"""What a tool that changes things answers, whether it did so or not."""

from datetime import date, datetime

from recurring.api.blueprint import caller
from recurring.changes import recording
from recurring.i18n import _
from recurring.i18n.dates import short_date
from recurring.invalid import Invalid
from recurring.mcp.protocol import Json
from recurring.verbs.telling import in_words_for
from recurring.wording import Phrase


class Refused(Invalid):
    """A refusal that comes with what the next call needs, such as a question's choices."""

    def __init__(self, field: str, message: str, **details: object) -> None:
        super().__init__(field, message)
        self.details = details


def finished(said: Phrase | None, now: datetime, otherwise: Phrase | None = None) -> Json:
    """Ends the change, and returns what it did with the id that undoes it."""
    said = said or Phrase("change.saved")
    change = recording.finish(said=said)
    if change is None or change.said is None:
        why = in_words(otherwise, now) if otherwise else _("Nothing changed.")
        return {"changed": False, "said": why}
    return {"said": in_words(said, now), "change_id": change.id}


def in_words(said: Phrase, now: datetime) -> str:
    today = caller().calendar.today(now)
    return in_words_for(caller(), said, lambda day: short_date(date.fromisoformat(day), today))
