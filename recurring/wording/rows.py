"""Wordings for what a button on a row did, to one to-do by its title or to a count of them."""

from recurring.i18n import N_, deferred

WORDINGS: dict[str, str | tuple[str, str]] = {
    "action.done.title": N_("Done: “{title:short}”"),
    "action.done.count": deferred.ngettext("Done: {count} to-do", "Done: {count} to-dos"),
    "action.done_on.title": N_("Done {day:day}: “{title:short}”"),
    "action.done_on.count": deferred.ngettext(
        "Done {day:day}: {count} to-do", "Done {day:day}: {count} to-dos"
    ),
    "action.done_yesterday.title": N_("Done yesterday: “{title:short}”"),
    "action.done_yesterday.count": deferred.ngettext(
        "Done yesterday: {count} to-do", "Done yesterday: {count} to-dos"
    ),
    "action.skipped.title": N_("Skipped: “{title:short}”"),
    "action.skipped.count": deferred.ngettext("Skipped: {count} to-do", "Skipped: {count} to-dos"),
    "action.skipped_on.title": N_("Skipped {day:day}: “{title:short}”"),
    "action.skipped_on.count": deferred.ngettext(
        "Skipped {day:day}: {count} to-do", "Skipped {day:day}: {count} to-dos"
    ),
    "action.reopened.title": N_("Reopened: “{title:short}”"),
    "action.reopened.count": deferred.ngettext(
        "Reopened: {count} to-do", "Reopened: {count} to-dos"
    ),
    "action.flagged.title": N_("Flagged: “{title:short}”"),
    "action.flagged.count": deferred.ngettext("Flagged: {count} to-do", "Flagged: {count} to-dos"),
    "action.unflagged.title": N_("Unflagged: “{title:short}”"),
    "action.unflagged.count": deferred.ngettext(
        "Unflagged: {count} to-do", "Unflagged: {count} to-dos"
    ),
    "action.moved_to.title": N_("Moved to {day:day}: “{title:short}”"),
    "action.moved_to.count": deferred.ngettext(
        "Moved to {day:day}: {count} to-do", "Moved to {day:day}: {count} to-dos"
    ),
    "action.moved_to_today.title": N_("Moved to today: “{title:short}”"),
    "action.moved_to_today.count": deferred.ngettext(
        "Moved to today: {count} to-do", "Moved to today: {count} to-dos"
    ),
    "action.moved_to_tomorrow.title": N_("Moved to tomorrow: “{title:short}”"),
    "action.moved_to_tomorrow.count": deferred.ngettext(
        "Moved to tomorrow: {count} to-do", "Moved to tomorrow: {count} to-dos"
    ),
    "action.moved_to_monday.title": N_("Moved to Monday: “{title:short}”"),
    "action.moved_to_monday.count": deferred.ngettext(
        "Moved to Monday: {count} to-do", "Moved to Monday: {count} to-dos"
    ),
    "action.snooze_ended.title": N_("No longer snoozed: “{title:short}”"),
    "action.snooze_ended.count": deferred.ngettext(
        "No longer snoozed: {count} to-do", "No longer snoozed: {count} to-dos"
    ),
    "action.snoozed_until.title": N_("Snoozed until {day:day}: “{title:short}”"),
    "action.snoozed_until.count": deferred.ngettext(
        "Snoozed until {day:day}: {count} to-do", "Snoozed until {day:day}: {count} to-dos"
    ),
    "action.snoozed_until_time.title": N_(
        "Snoozed until {day:day} at {time:clock_time}: “{title:short}”"
    ),
    "action.snoozed_until_time.count": deferred.ngettext(
        "Snoozed until {day:day} at {time:clock_time}: {count} to-do",
        "Snoozed until {day:day} at {time:clock_time}: {count} to-dos",
    ),
    "action.snoozed_until_tomorrow.title": N_("Snoozed until tomorrow: “{title:short}”"),
    "action.snoozed_until_tomorrow.count": deferred.ngettext(
        "Snoozed until tomorrow: {count} to-do", "Snoozed until tomorrow: {count} to-dos"
    ),
    "action.snoozed_for_an_hour.title": N_("Snoozed for an hour: “{title:short}”"),
    "action.snoozed_for_an_hour.count": deferred.ngettext(
        "Snoozed for an hour: {count} to-do", "Snoozed for an hour: {count} to-dos"
    ),
    "action.snoozed_until_evening.title": N_("Snoozed until this evening: “{title:short}”"),
    "action.snoozed_until_evening.count": deferred.ngettext(
        "Snoozed until this evening: {count} to-do", "Snoozed until this evening: {count} to-dos"
    ),
    "action.deleted.title": N_("Deleted “{title:short}”."),
    "action.deleted.count": deferred.ngettext("Deleted {count} to-do.", "Deleted {count} to-dos."),
    "rows.older_too": deferred.ngettext(
        "That includes {count} older one.", "That includes {count} older ones."
    ),
    "rows.unticked": deferred.ngettext(
        "{count} item on the checklist was not checked off.",
        "{count} items on the checklist were not checked off.",
    ),
    "change.left_open": deferred.ngettext(
        "“{title:short}” is not done, as it needs {count} more item: {items}.",
        "“{title:short}” is not done, as it needs {count} more items: {items}.",
    ),
    "change.left_open_with_more": deferred.ngettext(
        "“{title:short}” is not done, as it needs {count} more item, such as {items}.",
        "“{title:short}” is not done, as it needs {count} more items, such as {items}.",
    ),
    "change.left_open_too": deferred.ngettext(
        "{count} more is not done, as it needs every item.",
        "{count} more are not done, as they need every item.",
    ),
    "change.notices_stay": deferred.ngettext(
        "{count} notice stays, as its job is stopped.",
        "{count} notices stay, as their jobs are stopped.",
    ),
    "state.done.already": N_("“{title:short}” is already done."),
    "state.done.already_by": N_("“{title:short}” was already done by {name}."),
    "state.skipped.already": N_("“{title:short}” is already skipped."),
    "state.skipped.already_by": N_("“{title:short}” was already skipped by {name}."),
    "state.missed.already": N_("“{title:short}” is already marked as missed."),
    "state.missed.already_by": N_("“{title:short}” was already marked as missed by {name}."),
}
