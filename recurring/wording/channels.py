"""Wordings for channel names and delivery results."""

from recurring.i18n import N_

WORDINGS: dict[str, str | tuple[str, str]] = {
    "channel.webpush": N_("a browser"),
    "channel.ntfy": N_("ntfy at {host}"),
    "channel.webhook": N_("the webhook at {host}"),
    "channel.discord": N_("Discord"),
    "channel.slack": N_("Slack"),
    "channel.mattermost": N_("Mattermost at {host}"),
    "channel.telegram": N_("Telegram"),
    "channel.gotify": N_("Gotify at {host}"),
    "channel.email": N_("mail to {address}"),
    "channel.numbered": N_("{name} ({number})"),
    "browser.unknown": N_("A browser"),
    "browser.on_system": N_("{browser} on {system}"),
    "delivery.why": N_("{reason}."),
    "delivery.why_with_result": N_("{reason} ({result})."),
    # One for each `Delivery.reason`
    "undelivered.closed": N_("The to-do was already done, skipped or deleted"),
    "undelivered.moved": N_("The to-do was moved or snoozed by then"),
    "undelivered.reassigned": N_("The to-do was given to someone else by then"),
    "undelivered.superseded": N_("A later message about the same to-do took its place"),
    "undelivered.too_late": N_("It was delayed for too long to be of use"),
    "undelivered.removed": N_("The place it was going to was removed"),
    "undelivered.suspended": N_(
        "The place it was going to was on hold, or the account was disabled"
    ),
    "undelivered.gone": N_("That browser no longer accepts notifications"),
    "undelivered.deleted": N_("Its webhook has been deleted"),
    "undelivered.busy": N_("The service is getting too many messages"),
    "undelivered.timeout": N_("No answer came in time"),
    "undelivered.private_address": N_("The URL leads to a private address"),
    "undelivered.refused": N_("The receiver refused it"),
    "undelivered.error": N_("It could not be delivered"),
    # Results of a send attempt. The HTTP results are in runs.py.
    "delivery.bad_address": N_("its address is not valid"),
    "delivery.fault": N_("Recurring could not send it: {error}"),
    "chat.bad_url": N_("the secret at the end of its URL is wrong, or has been revoked"),
    "chat.bad_token": N_("its token is wrong, or has been revoked"),
    "chat.archived": N_("the chat is archived"),
    "chat.not_found": N_("the chat no longer exists"),
    "chat.not_allowed": N_("the webhook is not allowed to post there"),
    "chat.blocked": N_("the bot is blocked, or may not write in that chat"),
    "chat.migrated": N_("the group has a new chat id, so add it again with that"),
    "chat.not_started": N_("the chat id is wrong, or nobody there has started the bot"),
    "mail.off": N_("mail is off"),
    "mail.status": N_("SMTP {status}"),
    "mail.login_refused": N_("the mail server refused the login in RECURRING_SMTP_URL"),
    "mail.unsupported": N_("the mail server offers no STARTTLS, or no login"),
    "mail.bad_certificate": N_("the mail server has a bad certificate: {error}"),
    "mail.error": N_("mail server: {error}"),
}
