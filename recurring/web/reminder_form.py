"""Between `remind_before` and `nag_every` and their controls, in a task's form and the editor."""

from recurring.invalid import Invalid
from recurring.schedule.quick_add.spans import WITH_NO_TIME, minutes_before
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.reminding import minutes_in, span
from recurring.web.htmx.form_values import Form

LABELS = {name: TODO_FIELDS.labels[name] for name in ("remind_before", "nag_every")}
_NAGS = (5, 10, 15, 30, 60, 120, 1440)
_ESCALATIONS = (15, 30, 60, 180, 1440, 4320)


def as_typed(remind_before: str | None) -> str:
    if (minutes := minutes_in(remind_before)) is None:
        return ""
    return ", ".join(f"{span(n)} before" if n else "on time" for n in minutes) or "never"


def remind_before_in(form: Form) -> list[int] | None:
    if not (text := form.get("remind_before", "").strip()):
        return None
    if text.lower() in ("never", "no", "none", "off"):
        return []
    if (minutes := minutes_before(text[:500])) is None:
        raise Invalid(
            "remind_before",
            "Say how long before, like “30 minutes before, on time”, or “never”. "
            f"With no time of day, that counts from {WITH_NO_TIME:%H:%M}.",
        )
    return minutes


def nag_choices(chosen: object) -> dict[str, str]:
    every = {str(n): f"Every {span(n).removeprefix('1 ')}" for n in _with(_NAGS, chosen)}
    return {"": "No", **every}


def escalation_choices(chosen: object) -> dict[str, str]:
    return {"": "No"} | {str(n): f"When {span(n)} late" for n in _with(_ESCALATIONS, chosen)}


def _with(usual: tuple[int, ...], chosen: object) -> list[int]:
    """The API can choose any number, which the form must then keep."""
    own = [int(str(chosen))] if str(chosen).isdecimal() and len(str(chosen)) < 8 else []
    return sorted({*usual, *own} - {0})
