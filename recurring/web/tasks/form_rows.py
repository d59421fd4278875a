"""Says in a few words what each closed row of the task form holds."""

from datetime import date

from recurring.i18n import _, ngettext, pgettext
from recurring.i18n.places import zone_in_words
from recurring.web.htmx.form_values import Form, lines_of
from recurring.web.reminder_form import nag_choices
from recurring.web.tasks.form import is_automation
from recurring.web.tasks.schedule_kinds import applies, kind_of
from recurring.web.templating.wording import day_name, shown_value
from recurring.web.visitor import me

_LONGEST = 60


def summaries(form: Form) -> dict[str, str]:
    """Returns the summary of each row that this form has, by the row's name."""
    rows = {
        "notes": _notes(form) or [pgettext("notes", "None")],
        "bounds": _bounds(form) or [_("Starts now, never ends")],
        "skips": _skips(form) or [pgettext("days to skip", "None")],
    }
    if not is_automation(form):
        rows["reminders"] = _reminders(form) or [_("At its time, if it has one")]
        rows["early"] = _early(form) or [_("Appears and is due on its day")]
        rows["if_open"] = [shown_value("if_open", form.get("if_open") or "auto")]
        rows["away"] = _away(form)
    else:
        rows["zone"] = [zone_in_words(_typed(form, "zone") or me().zone)]
    if form.get("action.type") in ("http", "script"):
        rows["request"] = _request(form) or [pgettext("headers and body", "None")]
        rows["failure"] = _failure(form)
    return {name: " · ".join(parts) for name, parts in rows.items()}


def _notes(form: Form) -> list[str]:
    parts = []
    if items := lines_of(form, "checklist"):
        parts.append(ngettext("{count} step", "{count} steps", len(items)))
    if form.get("flagged"):
        parts.append(_("Flagged"))
    parts += filter(None, (_typed(form, "tags"), _typed(form, "notes")))
    return parts


def _bounds(form: Form) -> list[str]:
    parts = []
    has_last_done = kind_of(form) == "after" and form.get("last_done")
    if form.get("start_date") and not has_last_done:
        parts.append(_("From {day}", day=_day(form["start_date"])))
    if form.get("until_date"):
        parts.append(_("Until {day}", day=_day(form["until_date"])))
    if applies(form, "count") and (count := _count(form, "count")):
        parts.append(ngettext("{count} time", "{count} times", count))
    return parts


def _skips(form: Form) -> list[str]:
    parts = []
    if "except_holidays" in form:
        parts.append(_("Not on public holidays"))
    if any(form.getlist("except_date") + form.getlist("except_from")):
        parts.append(_("Skips some dates"))
    if form.get("only_month"):
        parts.append(_("Only in some months"))
    if form.get("only_weeks") and applies(form, "only_weeks"):
        parts.append(_("Only in some weeks"))
    if form.get("only_weekday") and applies(form, "only_weekday"):
        parts.append(_("Only on some days"))
    if form.get("shift") and applies(form, "shift"):
        parts.append(_("Moves for holidays"))
    if _count(form, "offset") and applies(form, "offset"):
        is_earlier = form.get("offset_side") == "before"
        parts.append(_("Moved earlier") if is_earlier else _("Moved later"))
    return parts


def _reminders(form: Form) -> list[str]:
    parts = []
    if before := _typed(form, "remind_before"):
        parts.append(before)
    if nag := _typed(form, "nag_every"):
        parts.append(nag_choices(nag).get(nag, nag))
    if form.get("escalate_after") and applies(form, "escalate_after"):
        parts.append(_("The others too, if it’s late"))
    return parts


def _early(form: Form) -> list[str]:
    parts = []
    if applies(form, "days_early") and (days := _count(form, "days_early")):
        parts.append(ngettext("Appears {count} day early", "Appears {count} days early", days))
    if applies(form, "due_within") and (within := _typed(form, "due_within")):
        parts.append(_("Due within {length}", length=within))
    return parts


def _away(form: Form) -> list[str]:
    parts = [_("Keeps going") if form.get("essential") else _("Everyday chores pause")]
    if zone := _typed(form, "zone"):
        parts.append(zone_in_words(zone))
    if applies(form, "missed") and form.get("missed", "auto") != "auto":
        parts.append(shown_value("missed", _typed(form, "missed")))
    return parts


def _request(form: Form) -> list[str]:
    parts = []
    if names := [name for name in form.getlist("header_name") if name.strip()]:
        parts.append(ngettext("{count} header", "{count} headers", len(names)))
    if body := _typed(form, "action.body"):
        parts.append(body)
    return parts


def _failure(form: Form) -> list[str]:
    seconds = _count(form, "action.timeout") or 60
    parts = [ngettext("{count} second at most", "{count} seconds at most", seconds)]
    if form.get("stop_on_fail"):
        parts.append(_("Stops if it fails"))
    if form.get("missed") == "latest":
        parts.append(_("Runs late after an outage"))
    return parts


def _typed(form: Form, name: str) -> str:
    """Returns the beginning of a field's text, on one line."""
    return " ".join(form.get(name, "")[: 2 * _LONGEST].split())[:_LONGEST]


def _count(form: Form, name: str) -> int:
    text = _typed(form, name)
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def _day(text: str) -> str:
    try:
        return day_name(date.fromisoformat(text))
    except ValueError:
        return text[:_LONGEST]
