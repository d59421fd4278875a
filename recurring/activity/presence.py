"""Describes an edit of the days on which a member is here."""

from collections.abc import Iterator

from recurring.activity.values import Times, new_value
from recurring.changes.record import Edit
from recurring.i18n import _


def of_presence(edit: Edit, times: Times) -> Iterator[str]:
    if edit.kind != "changed":
        return
    fields = edit.fields
    name = edit.title
    if pattern := new_value(fields, "here"):
        days = times.schedule(pattern, edit.user_id)
        yield _("set the days when {name} is here: {days}", name=name, days=days)
    elif "here" in fields:
        yield _("said that {name} is here every day", name=name)
    if new_value(fields, "work_goes_on"):
        yield _("said that work goes on during {name}’s vacations", name=name)
    elif "work_goes_on" in fields:
        yield _("said that work no longer goes on during {name}’s vacations", name=name)
    if "away_until" in fields and not new_value(fields, "away_until"):
        yield _("cleared {name}’s days away", name=name)
    elif last := times.recorded(new_value(fields, "away_until")):
        yield _("marked {name} as away until {day}", name=name, day=last)
    elif first := times.recorded(new_value(fields, "away_from")):
        yield _("marked {name} as away from {day}", name=name, day=first)
