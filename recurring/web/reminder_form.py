"""Fills and reads the controls for reminders, in a task's form and a to-do's editor."""

import re

from recurring.i18n import _
from recurring.i18n.alphabet import reads_the_same
from recurring.i18n.dates import clock_time
from recurring.i18n.durations import interval, span
from recurring.i18n.messages import decimal_mark
from recurring.invalid import Invalid
from recurring.schedule.quick_add.spans import WITH_NO_TIME, minutes_before
from recurring.schedule.typed_lengths import length_in_english
from recurring.schedule.words import sentence_case
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.reminding import minutes_in
from recurring.web.htmx.form_values import Form

LABELS = {name: TODO_FIELDS.labels[name] for name in ("remind_before", "nag_every")}
# The comma of "1,5 Stunden" starts no second reminder.
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=(?:[0-9]|[27]5)\s?[^\W\d])")
_NAGS = (5, 10, 15, 30, 60, 120, 1440)
_ESCALATIONS = (15, 30, 60, 180, 1440, 4320)


def as_typed(remind_before: str | None) -> str:
    """Returns stored reminders as a person would type them, such as "1 hour before, on time"."""
    minutes = minutes_in(remind_before)
    if minutes is None:
        return ""
    if not minutes:
        return _("never")
    return ", ".join(map(_how_long_before, minutes))


def _how_long_before(minutes: int) -> str:
    if minutes:
        return _("{span} before", span=span(minutes))
    return _("on time")


def remind_before_in(form: Form) -> list[int] | None:
    """Parses the typed reminders into minutes before the due time.

    Returns None for a blank field (use the default reminder), and [] for "never".
    """
    text = form.get("remind_before", "").strip()
    if not text:
        return None
    if text.lower() in ("never", "no", "none", "off") or reads_the_same(text, _("never")):
        return []
    if decimal_mark() == ",":
        text = _DECIMAL_COMMA.sub(".", text)
    parts = text[:500].split(",")
    in_english = [part if minutes_before(part) else length_in_english(part) for part in parts]
    minutes = minutes_before(",".join(in_english))
    if minutes is None:
        raise Invalid(
            "remind_before",
            _(
                "Say how long before, like “30 minutes before, on time”, or “never”. "
                "With no time of day, that counts from {time}.",
                time=clock_time(WITH_NO_TIME),
            ),
        )
    return minutes


def nag_choices(chosen: object) -> dict[str, str]:
    choices = {"": _("No")}
    for minutes in _with_chosen(_NAGS, chosen):
        choices[str(minutes)] = sentence_case(interval(minutes))
    return choices


def escalation_choices(chosen: object) -> dict[str, str]:
    choices = {"": _("No")}
    for minutes in _with_chosen(_ESCALATIONS, chosen):
        choices[str(minutes)] = _("When {span} late", span=span(minutes))
    return choices


def _with_chosen(usual: tuple[int, ...], chosen: object) -> list[int]:
    """Returns the preset minutes plus the current value, which the API may have set to anything."""
    minutes = set(usual)
    text = str(chosen)
    if text.isdecimal() and len(text) < 8:
        minutes.add(int(text))
    return sorted(minutes - {0})
