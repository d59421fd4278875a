"""Importing the account's settings from our JSON export."""

from datetime import datetime
from typing import Any, cast

from recurring.accounts.calendar import Calendar
from recurring.accounts.date_formats import DATE_FORMATS
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.accounts.users import clean_holidays, clean_zone
from recurring.accounts.vacations import clean_days_away, with_vacation
from recurring.i18n import _
from recurring.invalid import clean_choice
from recurring.storage.db import count
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.transfer.formats.account import schema as parts
from recurring.transfer.formats.account.entries import reading
from recurring.transfer.importing.draft import Draft
from recurring.verbs.accounts.preferences import Preferences


def read_settings(draft: Draft, given: Any) -> Calendar:
    """Reads the export's settings, and returns a calendar with its zone, holidays and date format.

    The settings apply only to an empty account, and the zone never does.
    """
    user = draft.user
    with reading(_("The account")):
        settings = parts.AccountPart().load(given)
        their_zone = clean_zone(settings.pop("zone"))
        their_holidays = clean_holidays(settings["holidays"])
        their_date_format = clean_choice("date_format", settings["date_format"], DATE_FORMATS)
        with_vacations = _with_vacations_from(settings, user.calendar, draft.now)
        has_other_holidays = settings["holidays"] not in (None, user.holidays)
        if their_zone != user.zone:
            remark = _("It was made in another time zone. Yours stays {zone}.", zone=user.zone)
            draft.remarks[remark] += 1
        if _is_empty(user):
            draft.settings = cast(Preferences, settings)
            draft.calendar = with_vacations._replace(
                holidays=their_holidays,
                date_format=their_date_format,
                week_starts=settings.get("week_starts", user.week_starts),
                clock=settings.get("clock", user.clock),
                language=settings.get("language", user.language),
            )
        elif with_vacations != user.calendar or has_other_holidays:
            remark = _("Its holidays and vacations are not imported. Your own settings stay.")
            draft.remarks[remark] += 1
    return Calendar(their_zone, holidays=their_holidays, date_format=their_date_format)


def _with_vacations_from(settings: dict[str, Any], calendar: Calendar, now: datetime) -> Calendar:
    """Pops the vacations from `settings`. Returns the calendar with them added."""
    today = calendar.today(now)
    found = [(settings.pop("away_from"), settings.pop("away_until"))]
    found += [(each["first"], each["last"]) for each in settings.pop("vacations")]
    for first, last in found:
        if last and last >= today:
            calendar = with_vacation(calendar, clean_days_away(first, last, today), now)
    return calendar


def _is_empty(user: User) -> bool:
    """Returns whether the account sees no task and no to-do."""
    for model in (Task, Todo):
        if count(model, visible_to(model, user.id), model.not_deleted()):
            return False
    return True
