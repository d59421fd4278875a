"""Between a schedule and the controls that build one."""

from contextlib import suppress
from datetime import time

from werkzeug.datastructures import MultiDict

from recurring.invalid import Invalid
from recurring.schedule import ScheduleError, stored
from recurring.schedule.cron_line import cron_weekday


def schedule_controls(text: str | None) -> MultiDict[str, str]:
    text = text or "0 9 * * 1,2,3,4,5"
    form = MultiDict({"kind": "text", "schedule": text, "time": "09:00"})
    with suppress(ScheduleError):
        line = stored(text).lines[0]
        weekly = MultiDict(form)
        weekly.setlist("weekday", [str(day) for day in line.weekdays])
        weekly["kind"], weekly["time"] = "weekly", f"{line.times[0]:%H:%M}"
        if line.weekdays and schedule_text(weekly) == text:
            return weekly
    return form


def schedule_text(form: MultiDict[str, str]) -> str:
    if form.get("kind") != "weekly":
        return form.get("schedule", "")
    days = sorted({cron_weekday(day) for day in form.getlist("weekday", type=int)})
    if not days:
        raise Invalid("schedule", "Choose at least one day.")
    try:
        at = time.fromisoformat(form.get("time", ""))
    except ValueError:
        raise Invalid("schedule", "Choose a time.") from None
    return f"{at.minute} {at.hour} * * {'*' if len(days) == 7 else ','.join(map(str, days))}"
