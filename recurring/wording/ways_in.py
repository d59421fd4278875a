"""Wordings for the alerts that say that a way to sign in was added or removed."""

from recurring.i18n import N_

WORDINGS: dict[str, str | tuple[str, str]] = {
    "way.password_added": N_("A password was added to your account"),
    "way.password_changed": N_("Your password was changed"),
    "way.password_removed": N_("Your password was removed"),
}
