"""The answer of Healthchecks' `/api/v3/checks/`. Each check becomes a monitor."""

import hashlib
import json
import math
import re
from contextlib import suppress
from typing import Any
from uuid import UUID

from recurring.i18n import N_, _
from recurring.schedule import Schedule, ScheduleError, zone_named
from recurring.schedule.kinds.since_ping import SincePing
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.apps.entries import Entry
from recurring.transfer.formats.healthchecks.on_calendar import NotConverted, converted
from recurring.transfer.items import Item, Monitored, Source, refusal, require_within_limit

_TEXTS = ("name", "slug", "desc", "tags", "schedule", "tz", "status", "methods")
_NUMBERS = ("timeout", "grace")
_FILTERS = ("filter_subject", "filter_body", "filter_http_body")
_FLAGS = ("manual_resume", *_FILTERS)
# Whoever has a check's UUID, or a URL with the project's ping key, can ping it. The third kind of
# secret is an API key.
_SECRET = re.compile(
    r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|(?:(?<=hc-ping\.com/)|(?<=/ping/))[\w-]{22,}|\bhc[rw]_\w{28}"
)
_LONGEST_TIMEOUT = 366 * 24 * 60 * 60


def is_healthchecks(values: list[Any]) -> bool:
    """Returns whether the JSON is one answer or several, or the checks taken out of one."""
    match values:
        case [{"checks": list()}, *_] | [{"grace": _, "n_pings": _}, *_]:
            return True
    return False


def read_healthchecks(values: list[Any], source: Source) -> None:
    """Adds an item to `source` for each check."""
    entries = []
    for answer in Entry(_("The file"), {"checks": values}).parts("checks"):
        entries += answer.parts("checks") if "checks" in answer.values else [answer]
    require_within_limit(len(entries))
    checks: dict[str | int, Entry] = {}
    for number, entry in enumerate(entries, 1):
        entry.where = _("Check {number}", number=number)
        check = _without_secrets(entry)
        # Answers for two tags can both list a check.
        checks.setdefault(check.text("unique_key") or number, check)
    for check in checks.values():
        source.add(_item(check, source))
    source.without_secrets = json.dumps({"checks": [c.values for c in checks.values()]}).encode()
    if checks:
        source.remarks[_("Each check becomes a monitor, paused until its first ping.")] = 1
        source.remarks[_("Integrations and past pings are not imported.")] = 1


def _without_secrets(entry: Entry) -> Entry:
    """Returns only the fields that are read, as a read-only key would have given them."""
    values: dict[str, Any] = {name: _SECRET.sub("…", entry.text(name)) for name in _TEXTS}
    values |= {name: entry.number(name) for name in _NUMBERS}
    values |= {name: entry.flag(name) for name in _FLAGS}
    values["unique_key"] = entry.text("unique_key")
    # The first version of the API has the UUID only at the end of a URL.
    with suppress(ValueError):
        code = UUID(entry.text("uuid") or entry.text("ping_url").rpartition("/")[2])
        # Healthchecks works it out like this, so a check is the same check by either kind of key.
        digest = hashlib.sha1(code.hex[:16].encode(), usedforsecurity=False)
        values["unique_key"] = digest.hexdigest()
    return Entry(entry.where, values)


def _item(check: Entry, source: Source) -> Item:
    title = check.text("name").strip() or check.text("slug") or "Unnamed check"
    item = Item(check.where, title, [check.text("desc")], has_placeholders=True)
    if key := check.text("unique_key"):
        item.id = f"healthchecks {key}"
    item.take_tags(check.text("tags").split(), source)
    period = None
    if check.text("schedule").strip():
        _set_schedule(item, check, source)
    else:
        period = _period(check)
        item.schedule = item.schedule_as_written = period.text
    item.monitored = Monitored(grace=check.number("grace") or None, period=period)

    # There, as here, any other paused check starts again at its next ping.
    item.paused = check.text("status") == "paused" and check.flag("manual_resume")
    differences = {
        N_("“{title}” stays paused until you resume it."): item.paused,
        N_("“{title}” loses its keyword filters."): any(map(check.flag, _FILTERS)),
        N_("“{title}” took only POST, and now takes any ping."): check.text("methods") == "POST",
    }
    source.remarks.update(_(said, title=title) for said, holds in differences.items() if holds)
    return item


def _period(check: Entry) -> Schedule:
    """Returns a simple check's schedule, rounded up to a minute so that no alarm is early."""
    seconds = check.number("timeout")
    if not 0 < seconds <= _LONGEST_TIMEOUT:
        raise refusal(
            _("{where} needs a “schedule”, or a “timeout” of up to a year.", where=check.where)
        )
    return Schedule(SincePing(math.ceil(seconds / 60)))


def _set_schedule(item: Item, check: Entry, source: Source) -> None:
    """Sets the schedule and zone from cron or OnCalendar, which the answer does not tell apart."""
    written = item.schedule_as_written = check.text("schedule").strip()
    zone = check.text("tz") or "UTC"
    if len(written.split()) == 5 and "\n" not in written:
        # The month's last Friday is 5L there, and L5 here.
        item.schedule = re.sub(r"(?i)\b([0-7])L\b", r"L\1", written)
    else:
        try:
            item.schedule, zone = converted(written, zone)
        except NotConverted as error:
            item.unreadable_because = str(error)
    try:
        item.zone = zone_named(zone).key
    except ScheduleError:
        remarks.note_unknown_zone(item, source)
