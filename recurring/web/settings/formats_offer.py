"""The notice that offers an account its browser's language, formats and holidays, once."""

from datetime import time
from typing import NamedTuple, cast

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from recurring.accounts.calendar import WEEK_STARTS
from recurring.accounts.date_formats import format_date
from recurring.accounts.ownership import lock
from recurring.i18n import _, pgettext, reader, reading_as
from recurring.i18n.dates import time_on_clock, weekday_name
from recurring.i18n.languages import own_name
from recurring.i18n.messages import listed
from recurring.i18n.places import country_name
from recurring.verbs.accounts import customs
from recurring.verbs.accounts.preferences import Preferences
from recurring.web.browser_customs import browser_customs
from recurring.web.htmx.replies import done
from recurring.web.templating.wording import today
from recurring.web.undo import undoable
from recurring.web.visitor import me, now, read_as_me
from recurring.wording import Phrase

routes = Blueprint("formats_offer", __name__, url_prefix="/settings/formats")


class Offer(NamedTuple):
    proposal: Preferences
    question: str
    effects: list[str]
    """A sentence for each kind of date that accepting would move."""
    language: str
    accept: str
    decline: str


@routes.app_template_global()
def formats_offer() -> Offer | None:
    """Returns what to offer the account, or None if it has answered or its browser agrees."""
    user = me()
    if user.was_offered_formats:
        return None
    usual = browser_customs(user.zone)
    proposal = customs.proposal_for(user, usual) if usual else None
    if not proposal:
        return None
    # Whoever is offered a language may not read the present one.
    language = proposal.get("language", user.language)
    with reading_as(reader()._replace(language=language)):
        return _in_words(proposal)


def _in_words(proposal: Preferences) -> Offer:
    user = me()
    effects = []
    if "holidays" in proposal and customs.minds_holidays(user):
        effects.append(_("Dates that go by workdays may move."))
    if "week_starts" in proposal and customs.counts_by_weeks(user):
        first_day = weekday_name(WEEK_STARTS[proposal["week_starts"]])
        effects.append(_("“3 times a week” will count from {weekday}.", weekday=first_day))
    question = _("Switch to {formats}?", formats=listed(_examples(proposal)))
    return Offer(
        proposal, question, effects, reader().language, pgettext("button", "Switch"), _("No thanks")
    )


def _examples(proposal: Preferences) -> list[str]:
    examples = []
    if "language" in proposal:
        examples.append(own_name(proposal["language"]))
    if "clock" in proposal:
        evening = time_on_clock(time(20), int(proposal["clock"]))
        examples.append(_("times like {time}", time=evening))
    if "date_format" in proposal:
        # This day cannot be read in the wrong order.
        last_day = today().replace(month=12, day=31)
        examples.append(_("dates like {date}", date=format_date(last_day, proposal["date_format"])))
    if "week_starts" in proposal:
        first_day = weekday_name(WEEK_STARTS[proposal["week_starts"]])
        examples.append(_("weeks from {weekday}", weekday=first_day))
    if country := proposal.get("holidays"):
        examples.append(_("public holidays ({country})", country=country_name(country)))
    return examples


@routes.post("/accept")
def accept() -> ResponseReturnValue:
    """Applies the settings that the notice showed, but for any that have been chosen since."""
    lock(me())
    names = customs.open_to_change(me())
    shown = {name: request.form[name] for name in names if name in request.form}
    customs.answer_offer(me(), cast(Preferences, shown), now())
    read_as_me()
    return undoable(Phrase("change.settings_saved"))


@routes.post("/decline")
def decline() -> ResponseReturnValue:
    customs.answer_offer(me(), Preferences(), now())
    return done(_("Nothing changed. You can choose formats in Settings at any time."))
