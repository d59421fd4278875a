"""Wordings for the confirmation messages shown beside the Undo button."""

from recurring.i18n import N_, deferred

WORDINGS: dict[str, str | tuple[str, str]] = {
    "change.several": "{parts:sentences}",
    "change.saved": N_("Saved."),
    "change.added": N_("Added “{title:short}”."),
    "change.added_for_each": N_("Added “{title:short}”, one each for {names:and}."),
    "change.added_for_many": deferred.ngettext(
        "Added “{title:short}” for {count} person.",
        "Added “{title:short}” for each of {count} people.",
    ),
    # Quick add
    "added.todo": N_("Added “{title:short}”."),
    "added.todo.to_list": N_("Added “{title:short}” to {list_id:label_of_list}."),
    "added.due": N_("Added “{title:short}”, due {day:day}."),
    "added.due.to_list": N_("Added “{title:short}” to {list_id:label_of_list}, due {day:day}."),
    "added.task": N_("Added “{title:short}”: {task_id:schedule_of_task}."),
    "added.task.to_list": N_(
        "Added “{title:short}” to {list_id:label_of_list}: {task_id:schedule_of_task}."
    ),
    "added.text": N_(
        "No schedule was understood. Added “{title:short}” as plain text: it does not repeat."
    ),
    "added.text.to_list": N_(
        "No schedule was understood. Added “{title:short}” to {list_id:label_of_list} as "
        "plain text: it does not repeat."
    ),
    "added.todos": deferred.ngettext("Added {count} to-do.", "Added {count} to-dos."),
    "added.tasks": deferred.ngettext(
        "Added {count} repeating to-do.", "Added {count} repeating to-dos."
    ),
    "added.some_repeat": deferred.ngettext("{count} of them repeats.", "{count} of them repeat."),
    "added.misread": deferred.ngettext(
        "No schedule was understood in “{title:short}”: it does not repeat.",
        "No schedule was understood in {count} of them, such as “{title:short}”.",
    ),
    # To-dos
    "change.saved_todo": N_("Saved: “{title:short}”"),
    "change.snooze_cleared": N_("It is no longer snoozed, and will show on the day it is due."),
    "change.saved_for_this_one": N_("Saved for this one only: “{title:short}”"),
    "change.saved_for_future": N_("Saved for future ones too: “{title:short}”"),
    "change.turns_ended": N_("People no longer take turns at it."),
    "change.repeats_no_more": N_("“{title:short}” no longer repeats."),
    "change.due_date_stays": N_("Its due date stays {day:day}."),
    "change.was_due": N_("It was due {day:day}."),
    "change.repeats": N_("“{title:short}” now repeats: {task_id:schedule_of_task}."),
    "change.repeats_next": N_("After this one, the next is {day:day}."),
    "change.repeats_first": N_("The next is {day:day}."),
    "change.ticked": N_("{ticked} of {total} checked off."),
    "change.moved": N_("Moved “{title:short}”."),
    "change.marked_done": deferred.ngettext("Marked {count} done.", "Marked {count} done."),
    "change.skipped_older": deferred.ngettext(
        "Skipped {count} older one.", "Skipped {count} older ones."
    ),
    "change.let_older_go": deferred.ngettext(
        "Marked {count} older one as missed.", "Marked {count} older ones as missed."
    ),
    "change.lapses_from_now_on": N_(
        "From now on, “{title:short}” counts as missed when the next one is due."
    ),
    "change.already_put_off": N_("“{title:short}” is already snoozed until later than that."),
    # Tasks
    "change.paused": N_("Paused until you resume it."),
    "change.paused_until": N_("Paused until {day:day}."),
    "change.resumed_and_queued": N_("Resumed “{title:short}”, and queued it to run."),
    "change.resumed": N_("Resumed “{title:short}”."),
    "change.skipped_occurrence": N_("Skipped the one for {day:day}."),
    "change.added_extra": N_("Added an extra one to your list."),
    "change.next_still_comes": N_("The one for {day:day} still comes."),
    "change.follows_pings": N_(
        "“{title:short}” now expects its pings as they come: {task_id:schedule_of_task}."
    ),
    "change.runs_late": N_("If Recurring was offline, it will now run once as soon as it can."),
    "change.keeps_going": N_("“{title:short}” now keeps going during vacations."),
    "change.record_goes": N_("Save its Record within 30 days, from “Recently deleted”."),
    "change.deleted_task": N_("Deleted “{title:short}”. Its to-dos are kept."),
    "change.restored": N_("Restored “{title:short}”."),
    "change.comes_again_today": N_("Today’s was already added. Another will be added later today."),
    "change.skips_unmatched": N_(
        "You had skipped {days:and}. The new schedule has nothing then, so nothing is skipped."
    ),
    "change.taken_unmatched": N_(
        "The new schedule has nothing on {days:and}. What was already added for then is kept."
    ),
    "days.date": "{day:long_date}",
    "days.more": deferred.ngettext("{count} more day", "{count} more days"),
    # Lists and settings
    "change.deleted_list": N_("Deleted “{title:short}”. What was in it is kept."),
    "change.paid_out": N_("Paid out {amount} to {name}."),
    "change.payout_taken_back": N_("The payout is taken back."),
    "change.member_removed": N_("Removed {name}."),
    "change.member_removed_for_heir": N_("Removed {name}. What was theirs is now {heir}’s."),
    "change.settings_saved": N_("Settings saved."),
    "change.summary_off": N_("The summary is off."),
    "change.summary_at": N_("The summary comes at {time:clock_time}."),
    "change.travelled": N_("Your time zone has changed."),
    "change.vacation_saved": N_("Vacation saved: {days}."),
    "change.vacation_takes_in": deferred.ngettext(
        "It includes another vacation ({others:and}).",
        "It includes {count} other vacations ({others:and}).",
    ),
    "change.vacation_ended": N_("Your vacation has ended."),
    "change.vacation_cancelled": N_("Vacation canceled: {days}."),
    "days.one": "{day:day}",
    "days.range": N_("{first:day} to {last:day}"),
}
