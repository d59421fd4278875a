"""Wordings for the titles and notes of notices. Alerts reuse the titles."""

from recurring.i18n import N_, deferred

_NO_PING = N_(
    "A ping was expected on {day:long_date} at {time:clock_time}, and none had come "
    "{minutes:about} later."
)

WORDINGS: dict[str, str | tuple[str, str]] = {
    "notice.task_notes": N_("[See its log]({site}/tasks/{task_id})"),
    "notice.task_notes_with_how": N_("{how} [See its log]({site}/tasks/{task_id})"),
    # How a job went wrong, or that it no longer does
    "how.failed": N_("Its result: {result}."),
    "how.silent": _NO_PING,
    # The notice's title says that this site was down. A message counts these apart by their code.
    "how.unheard": _NO_PING,
    "how.at_another_time": N_("A ping was expected on {day:long_date} at {time:clock_time}."),
    "how.dropped": N_("It was due on {day:long_date} at {time:clock_time}."),
    "how.worked": N_("Its latest run succeeded."),
    "how.in_list": N_("{how} It is in the list “{list:in_markdown}”."),
    # As a label. A `trouble` is one of the whole labels or titles below.
    "health.ok": N_("Working again"),
    "health.ok_but_paused": N_("Worked, but is still paused"),
    "health.ok_but_stopped": N_("Worked, but is still stopped"),
    "health.runs_in_a_row": deferred.ngettext(
        "{trouble} ({count} run in a row has gone wrong)",
        "{trouble} ({count} runs in a row have gone wrong)",
    ),
    "health.times_in_a_row": deferred.ngettext(
        "{trouble} ({count} time in a row)", "{trouble} ({count} times in a row)"
    ),
    "health.and_paused": N_("{trouble}, and is paused"),
    "health.and_stopped": N_("{trouble}, and is stopped"),
    # One for each `Task.trouble`
    "trouble.failed": N_("Failed"),
    "trouble.outage": N_("Did not run: the server was down"),
    "trouble.queue_full": N_("Did not run: too many runs were waiting"),
    "trouble.silent": N_("Has not reported in"),
    "trouble.unheard": N_("Has not reported in, but this site was down and may have missed it"),
    "trouble.late": N_(
        "Pings {minutes:in_hours} late: its machine is probably in another time zone"
    ),
    "trouble.early": N_(
        "Pings {minutes:in_hours} early: its machine is probably in another time zone"
    ),
    # Release 0.1.0 did not always say why.
    "trouble.dropped": N_("Did not run"),
    # The same, as the title of a notice
    "health.ok.titled": N_("“{title}” is working again"),
    "health.ok_but_paused.titled": N_("“{title}” worked, but is still paused"),
    "health.ok_but_stopped.titled": N_("“{title}” worked, but is still stopped"),
    "trouble.failed.titled": N_("“{title}” failed"),
    "trouble.outage.titled": N_("“{title}” did not run: the server was down"),
    "trouble.queue_full.titled": N_("“{title}” did not run: too many runs were waiting"),
    "trouble.silent.titled": N_("“{title}” has not reported in"),
    "trouble.unheard.titled": N_(
        "“{title}” has not reported in, but this site was down and may have missed it"
    ),
    "trouble.late.titled": N_(
        "“{title}” pings {minutes:in_hours} late: its machine is probably in another time zone"
    ),
    "trouble.early.titled": N_(
        "“{title}” pings {minutes:in_hours} early: its machine is probably in another time zone"
    ),
    "trouble.dropped.titled": N_("“{title}” did not run"),
    "reading.out_of_range": N_("{item} is out of range: {reading}"),
    "notice.no_leader": N_("“{title}” is stopped: it has nothing to come after"),
    "notice.no_leader_notes": N_("{why} [See its schedule]({site}/tasks/{task_id})"),
    "notice.channel_failing": N_("Reminders: {name} cannot be reached"),
    "notice.channel_gone": N_("Reminders: {name} has been removed"),
    "notice.channel_working": N_("Reminders: {name} is working again"),
    "notice.reminders_notes": N_("{why} [See where reminders go]({site}/settings/reminders)"),
    # Notices from release 0.2.0 have this one. It reads as it did, since CalDAV apps hold copies.
    "notice.channel_notes": N_("{why} [See your channels]({site}/settings)"),
    "notice.channels_held": N_("Reminders are on hold: check where they go"),
    "notice.channels_held_why": N_(
        "Your password was changed. Anyone who knew the old one could have sent your "
        "reminders somewhere else, so check each place that is on hold, and keep those that "
        "are yours."
    ),
    "notice.backup_failing": N_("The daily backup failed"),
    "notice.backup_working": N_("The daily backup is working again"),
    "notice.backup_notes": N_("[See why]({site}/admin/#backups)"),
    "backup.damaged": N_("the database is damaged"),
}
