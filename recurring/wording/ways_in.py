"""Wordings for the alerts that say that a way to sign in was added or removed."""

from recurring.i18n import N_, deferred

WORDINGS: dict[str, str | tuple[str, str]] = {
    "way.provider_linked": N_("Signing in with {name} was added to your account"),
    "way.provider_unlinked": N_("Signing in with {name} was removed from your account"),
    "way.passkey_added": N_("The passkey “{name}” was added to your account"),
    "way.passkey_removed": N_("The passkey “{name}” was removed from your account"),
    "way.password_added": N_("A password was added to your account"),
    "way.password_changed": N_("Your password was changed"),
    "way.password_removed": N_("Your password was removed"),
    "way.reset": N_("Your password was reset"),
    "way.reset_and_removed": N_(
        "Your password was reset, and your passkeys and single sign-on were removed"
    ),
    "way.authenticator_added": N_("An authenticator app was added to your account"),
    "way.authenticator_removed": N_("Your authenticator app was turned off"),
    "way.recovery_renewed": N_("Your recovery codes were replaced"),
    "way.recovery_used": deferred.ngettext(
        "A recovery code was used, and {count} is left",
        "A recovery code was used, and {count} are left",
    ),
    "way.wrong_codes": N_("Someone with your password or a reset link is entering wrong codes"),
    "way.link_used": N_("A sign-in link for your account was used"),
}
