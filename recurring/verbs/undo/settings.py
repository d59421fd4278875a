"""Undo's work on the account's own settings."""

from recurring.accounts.user import User
from recurring.accounts.vacations import with_change_undone
from recurring.changes.reversal import Reversal
from recurring.i18n import N_, _
from recurring.verbs.undo.reach import CALENDAR_COLUMNS

# By column, what is said of a setting that cannot be restored.
_CHANGED_AGAIN = {
    "zone": N_("Your time zone stays, since it has been changed again."),
    "zone_fixed": N_("Your choice of a fixed zone stays, since it has been changed again."),
    "date_format": N_("Your date format stays, since it has been changed again."),
    "week_starts": N_("Your first day of the week stays, since it has been changed again."),
    "clock": N_("Your clock stays, since it has been changed again."),
    "language": N_("Your language stays, since it has been changed again."),
    "summary_at": N_("Your summary stays, since it has been changed again."),
    "holidays": N_("Your public holidays stay, since they have been changed again."),
}


class SettingsUndo:
    """Restores the settings that a change altered."""

    def __init__(self, user: User, reversal: Reversal) -> None:
        self._user = user
        self._reversal = reversal
        self.keeps_new_calendar = False
        """Whether the zone, holidays or vacations could not be restored."""

    def put_back(self) -> list[str]:
        """Restores the settings, and returns a sentence for each that could not be restored."""
        left = self._put_back_vacations()
        user = self._user
        for name, value in self._reversal.before(user, _CHANGED_AGAIN).items():
            if self._reversal.is_overtaken(user, [name]):
                left.append(_(_CHANGED_AGAIN[name]))
                if name in CALENDAR_COLUMNS:
                    self.keeps_new_calendar = True
                continue
            setattr(user, name, value)
            if name == "zone":
                user.previous_zone = None
        return left

    def _put_back_vacations(self) -> list[str]:
        """Reverses this change to the vacations, and keeps later ones."""
        user = self._user
        texts = self._reversal.fields(user).get("vacations")
        if texts is None:
            return []
        before = user.calendar._replace(vacations=texts[0])
        after = user.calendar._replace(vacations=texts[1])
        calendar = with_change_undone(before, after, user.calendar)
        if calendar is None:
            self.keeps_new_calendar = True
            return [_("Your vacation stays, since it has been changed again.")]
        user.vacations = calendar.vacations
        homecoming = ("left_at", "returned_at")
        if not self._reversal.is_overtaken(user, homecoming):
            for name, value in self._reversal.before(user, homecoming).items():
                setattr(user, name, value)
        return []
