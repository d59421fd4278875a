import json
from datetime import datetime
from itertools import islice
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from recurring.schedule import Place, read

NEW_YORK = Place(ZoneInfo("America/New_York"))
NOW = datetime.fromisoformat("2026-03-04T10:30-05:00")  # a Wednesday

# Gaps of half an hour, two hours and a day; changes at midnight; negative summer time.
AWKWARD_ZONES = [
    *("America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "America/Santiago"),
    *("America/Havana", "Antarctica/Troll", "Pacific/Apia", "Africa/Casablanca"),
    *("Europe/Dublin", "Pacific/Chatham", "America/St_Johns", "Asia/Kathmandu"),
]


def cases(name):
    lines = (Path(__file__).parents[1] / "schedule/cases" / name).read_text().splitlines()
    rows = [json.loads(line) for line in lines]
    ids = [row.get("schedule") or row["text"] for row in rows]
    return pytest.mark.parametrize("case", rows, ids=ids)


def instants(schedule, place, after, count):
    return [each.at for each in islice(schedule.after(after, place), count)]


def described(text, place=NEW_YORK, now=NOW):
    return read(text, place, now).summary(place)


def pairs(name):
    lines = (Path(__file__).parents[1] / "schedule/cases" / name).read_text().splitlines()
    rows = [line.split(" => ") for line in lines if not line.startswith("#")]
    return pytest.mark.parametrize(("text", "expected"), rows, ids=[text for text, _ in rows])
