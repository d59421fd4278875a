"""Says in a few words what each closed row of the task form holds."""

from datetime import date

from recurring.accounts.date_formats import sample_dates
from recurring.forecast.lapses import would_lapse
from recurring.forecast.preview import Preview
from recurring.i18n import _, ngettext
from recurring.i18n.dates import clock_time
from recurring.i18n.places import zone_in_words
from recurring.invalid import Invalid
from recurring.tasks.placeholders import has_date
from recurring.todos.points.amounts import clean_points, from_text
from recurring.todos.points.units import points_in_words
from recurring.web.htmx.form_values import Form, lines_of
from recurring.web.reminder_form import nag_choices
from recurring.web.tasks.form import is_automation
from recurring.web.tasks.schedule_kinds import applies, kind_of
from recurring.web.templating.lookups import points_name_of
from recurring.web.templating.wording import day_name, shown_value, today
from recurring.web.visitor import now

_LONGEST = 60
_USUAL_TIMEOUT = 60


def summaries(form: Form, preview: Preview | None) -> dict[str, str]:
    """Returns the summary of each row that this form has, by the row's name.

    A row that is at its defaults has an empty one, which leaves it under "More options".
    """
    rows = {"notes": _notes(form), "bounds": _bounds(form), "skips": _skips(form)}
    if is_automation(form):
        rows["zone"] = _zone(form)
    else:
        rows["reminders"] = _reminders(form) or _usual_reminder(preview)
        rows["points"] = _points(form)
        rows["early"] = _early(form)
        rows["if_open"] = _unless_auto(form, "if_open")
        rows["if_open_auto"] = _what_auto_does(preview)
        rows["away"] = _away(form)
    if form.get("action.type") in ("http", "script"):
        rows["request"] = _request(form)
        rows["date_format"] = _sent_date(form)
        rows["failure"] = _failure(form)
    return {name: " · ".join(parts) for name, parts in rows.items()}


def _notes(form: Form) -> list[str]:
    parts = []
    if items := lines_of(form, "checklist"):
        parts.append(ngettext("{count} step", "{count} steps", len(items)))
    if form.get("needs_every_item"):
        parts.append(_("Needs every item"))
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


def _usual_reminder(preview: Preview | None) -> list[str]:
    if preview is None or not preview.reminds:
        return []
    if preview.only_time is None:
        return [_("When it’s due")]
    return [_("At {time}", time=clock_time(preview.only_time))]


def _what_auto_does(preview: Preview | None) -> list[str]:
    """Says what becomes of this task's open to-do if that is left to Recurring."""
    if preview is None:
        return []
    if preview.lapses or would_lapse(preview.task, preview.calendar, now()):
        return [_("This one is replaced when the next is due, unless you flagged or started it.")]
    return [_("This one stays until it’s done.")]


def _points(form: Form) -> list[str]:
    try:
        points = clean_points(from_text(form.get("points", "")))
    except (ValueError, Invalid):
        return []
    if not points:
        return []
    return [points_in_words(points, points_name_of(form.get("list_id", type=int)))]


def _early(form: Form) -> list[str]:
    parts = []
    if applies(form, "days_early") and (days := _count(form, "days_early")):
        parts.append(ngettext("Shows {count} day early", "Shows {count} days early", days))
    if applies(form, "due_within") and (within := _typed(form, "due_within")):
        parts.append(_("Due within {length}", length=within))
    return parts


def _away(form: Form) -> list[str]:
    parts = []
    if form.get("essential"):
        parts.append(_("Keeps going"))
    if form.get("personal"):
        parts.append(_("Skipped when they’re away"))
    if cover := _typed(form, "cover_id"):
        parts.append(_("{name} covers", name=cover))
    return parts + _zone(form) + _unless_auto(form, "missed")


def _zone(form: Form) -> list[str]:
    zone = _typed(form, "zone")
    return [zone_in_words(zone)] if zone else []


def _unless_auto(form: Form, name: str) -> list[str]:
    chosen = _typed(form, name)
    if chosen in ("", "auto") or not applies(form, name):
        return []
    return [shown_value(name, chosen)]


def _request(form: Form) -> list[str]:
    parts = []
    if names := [name for name in form.getlist("header_name") if name.strip()]:
        parts.append(ngettext("{count} header", "{count} headers", len(names)))
    if body := _typed(form, "action.body"):
        parts.append(body)
    return parts


def _sent_date(form: Form) -> list[str]:
    """Says how `$date` is sent, once the request has one."""
    texts = [form.get("action.url", ""), form.get("action.body", ""), *form.getlist("header_value")]
    sample = sample_dates(today().year).get(form.get("date_format", ""))
    if sample and any(map(has_date, texts)):
        return [_("$date is sent like {date}", date=sample)]
    return []


def _failure(form: Form) -> list[str]:
    parts = []
    seconds = _count(form, "action.timeout")
    if seconds not in (0, _USUAL_TIMEOUT):
        parts.append(ngettext("{count} second at most", "{count} seconds at most", seconds))
    if retries := _count(form, "action.retries"):
        parts.append(ngettext("{count} retry", "{count} retries", retries))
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
