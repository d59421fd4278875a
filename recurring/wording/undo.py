"""Wordings for the confirmation messages shown beside the Undo button."""

WORDINGS: dict[str, str | tuple[str, str]] = {
    "change.several": "{parts:sentences}",
    "change.saved": "Saved.",
    "change.added": "Added “{title:short}”.",
    # Quick add. `what` is a "what.title" or "what.title_to_list" phrase, below.
    "change.added_todo": "Added {what}.",
    "change.added_todo_due": "Added {what}, due {day:day}.",
    "change.added_task": "Added {what}: {task_id:schedule_of_task}.",
    "change.added_as_text": (
        "No schedule was understood. Added {what} as plain text: it does not repeat."
    ),
    "what.title": "“{title:short}”",
    "what.title_to_list": "“{title:short}” to {list_id:label_of_list}",
    # To-dos
    "change.saved_todo": "Saved: “{title:short}”",
    "change.snooze_cleared": "It is no longer snoozed, and comes on its due day.",
    "change.repeats": "“{title:short}” now repeats: {task_id:schedule_of_task}.",
    "change.repeats_next": "After this one, the next is {day:day}.",
    "change.ticked": "{ticked} of {total} ticked.",
    "change.moved": "Moved “{title:short}”.",
    "change.marked_done": "Marked {count} done.",
    "change.skipped_older": "Skipped {count} older.",
    "change.deleted": "Deleted {what}.",
    "change.already_closed": "“{title:short}” is already {state}.",
    "change.already_closed_by": "“{title:short}” is already {state}, by {name}.",
    "change.already_put_off": "“{title:short}” is put off for longer already.",
    "state.done": "done",
    "state.skipped": "skipped",
    "state.missed": "missed",
    # The buttons on a row
    "change.acted": "{action}: {what}",
    "change.acted_unticked": (
        "{action}: {what}, with {count:,} item unticked",
        "{action}: {what}, with {count:,} items unticked",
    ),
    "what.title_and_older": "“{title:short}” and {count} older",
    "what.todos": ("{count:,} to-do", "{count:,} to-dos"),
    "action.done": "Done",
    "action.done_on": "Done {day:day}",
    "action.done_yesterday": "Done yesterday",
    "action.skipped": "Skipped",
    "action.skipped_on": "Skipped {day:day}",
    "action.reopened": "Reopened",
    "action.flagged": "Flagged",
    "action.unflagged": "Unflagged",
    "action.moved_to": "Moved to {day:day}",
    "action.moved_to_today": "Moved to today",
    "action.moved_to_tomorrow": "Moved to tomorrow",
    "action.moved_to_monday": "Moved to Monday",
    "action.snoozed_until_tomorrow": "Snoozed until tomorrow",
    "action.snoozed_for_an_hour": "Snoozed for an hour",
    "action.snoozed_until_evening": "Snoozed until this evening",
    # Tasks
    "change.paused": "Paused until you resume it.",
    "change.paused_until": "Paused until {day:day}.",
    "change.resumed": "Resumed “{title:short}”.",
    "change.skipped_occurrence": "Skipped the one for {day:day}.",
    "change.added_extra": "Added an extra one to your list.",
    "change.next_still_comes": "The one for {day:day} still comes.",
    "change.runs_late": "After an outage, it will now run once, late.",
    "change.deleted_task": "Deleted “{title:short}”. Its to-dos are kept.",
    "change.restored": "Restored “{title:short}”.",
    "change.comes_again_today": "Today’s has come already, and another now comes later today.",
    "change.skips_unmatched": (
        "You had skipped {days:and}, and the new schedule has nothing then, so nothing is skipped."
    ),
    "change.taken_unmatched": (
        "The new schedule has nothing to match {days:and}. What was added for then is kept."
    ),
    "days.date": "{day:long_date}",
    "days.more": "{count} more days",
    # Lists and settings
    "change.deleted_list": "Deleted “{title:short}”. What was in it is kept.",
    "change.settings_saved": "Settings saved.",
    "change.summary_off": "The summary is off.",
    "change.summary_at": "The summary comes at {time}.",
    "change.travelled": "Your time zone has changed.",
    "change.vacation_saved": "Vacation saved: {days}.",
    "change.vacation_replaces": (
        "It replaces another vacation ({others:and}).",
        "It replaces {count} other vacations ({others:and}).",
    ),
    "change.vacation_ended": "Your vacation has ended.",
    "change.vacation_cancelled": "Vacation cancelled: {days}.",
    "days.one": "{day:day}",
    "days.range": "{first:day} to {last:day}",
}
