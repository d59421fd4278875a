"""Wordings for the alerts that say that a way to sign in was added or removed."""

from recurring.i18n import N_

WORDINGS: dict[str, str | tuple[str, str]] = {
    "way.provider_linked": N_("Signing in with {name} was added to your account"),
    "way.provider_unlinked": N_("Signing in with {name} was removed from your account"),
    "way.passkey_added": N_("The passkey “{name}” was added to your account"),
    "way.passkey_removed": N_("The passkey “{name}” was removed from your account"),
    "way.password_added": N_("A password was added to your account"),
    "way.password_changed": N_("Your password was changed"),
    "way.password_removed": N_("Your password was removed"),
}
