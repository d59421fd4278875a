"""Wordings for the titles and notes of notices. Alerts reuse the titles."""

from recurring.i18n import N_

WORDINGS: dict[str, str | tuple[str, str]] = {
    "notice.task": "“{title}” {health}",
    "notice.task_notes": "[See its log]({site}/tasks/{task_id})",
    "health.ok": "is working again",
    "health.ok_but_paused": "worked, but is still paused",
    "health.ok_but_stopped": "worked, but is still stopped",
    "health.runs_in_a_row": "{trouble} ({count:,} runs in a row have gone wrong)",
    "health.times_in_a_row": "{trouble} ({count:,} times in a row)",
    "health.and_paused": "{trouble}, and is paused",
    "health.and_stopped": "{trouble}, and is stopped",
    # One for each `Task.trouble`
    "trouble.failed": "failed",
    "trouble.outage": "did not run: the server was down",
    "trouble.queue_full": "did not run: too many runs were waiting",
    "trouble.silent": "has not reported in",
    "trouble.unheard": "has not reported in, but this site was down and may have missed it",
    # Release 0.1.0 did not always say why.
    "trouble.dropped": "did not run",
    "notice.no_leader": "“{title}” is stopped: it has no task to follow",
    "notice.no_leader_notes": "{why} [See the task]({site}/tasks/{task_id})",
    "notice.channel_failing": "Reminders: {name} cannot be reached",
    "notice.channel_gone": "Reminders: {name} has been removed",
    "notice.channel_working": "Reminders: {name} is working again",
    "notice.reminders_notes": N_("{why} [See where reminders go]({site}/settings/reminders)"),
    # Notices from release 0.2.0 have this one.
    "notice.channel_notes": "{why} [See your channels]({site}/settings)",
    "notice.channels_held": "Reminders are on hold: choose which channels to keep",
    "notice.channels_held_why": (
        "Your password was changed. Whoever knew the old one could have added a channel, "
        "so those on hold are told nothing until you keep them."
    ),
    "notice.backup_failing": "The daily backup failed",
    "notice.backup_working": "The daily backup is working again",
    "notice.backup_notes": "[See why]({site}/admin/#backups)",
    "backup.damaged": "the database is damaged",
}
