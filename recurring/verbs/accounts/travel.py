"""Following the time zone that an account's browsers report."""

from datetime import datetime

from recurring.accounts.credentials.logins import Login
from recurring.accounts.user import User
from recurring.accounts.users import clean_zone
from recurring.changes import recording
from recurring.changes.record import UNDO_LASTS, latest_undoable
from recurring.verbs.accounts.preferences import change_preferences
from recurring.verbs.acting import begin
from recurring.verbs.undo.changes import undo
from recurring.wording import Phrase

_TRAVELLED = Phrase("change.travelled")
# The zones that a browser reports to resist fingerprinting, wherever it really is, with aliases.
_HIDING_ZONES = {
    *("UTC", "UCT", "Universal", "Zulu"),
    *("GMT", "GMT0", "GMT+0", "GMT-0", "Greenwich"),
    *("Atlantic/Reykjavik", "Iceland"),
}


def report_zone(login: Login, zone: str, now: datetime, is_new_account: bool = False) -> None:
    """Moves the account to the zone that its browser reports.

    If the browser may be hiding its real zone, the person is asked first. A report counts only if
    it differs from this browser's last, so two devices in different zones do not keep switching it.
    """
    zone = clean_zone(zone)
    if zone == login.zone:
        return
    user = login.user
    begin(user, now)
    login.zone = zone
    login.zone_asked_in = None
    if user.zone_fixed:
        return
    if not _may_be_hidden(zone):
        _move(user, zone, now)
    elif is_new_account or not _may_be_hidden(user.zone):
        login.zone_asked_in = user.zone


def answer_zone_question(login: Login, is_there: bool, now: datetime) -> None:
    """Applies the person's answer to whether they really are in their browser's zone."""
    begin(login.user, now)
    if is_there and login.asks_about_zone and login.zone:
        _move(login.user, login.zone, now)
    login.zone_asked_in = None


def undo_travel(user: User, now: datetime) -> None:
    """Restores the previous zone, even after Undo has expired, as the page still offers it."""
    begin(user, now)
    previous = user.previous_zone
    if not previous:
        return
    change = latest_undoable(user.id, now - UNDO_LASTS, said=_TRAVELLED)
    if change:
        undo(user, change, now)
    change_preferences(user, now, zone=previous)
    user.previous_zone = None


def _may_be_hidden(zone: str) -> bool:
    return zone.removeprefix("Etc/") in _HIDING_ZONES


def _move(user: User, zone: str, now: datetime) -> None:
    previous = user.zone
    if zone == previous:
        return
    change_preferences(user, now, zone=zone)
    user.previous_zone = previous
    recording.finish(said=_TRAVELLED)
