"""The examples in the schedule reference are true."""

import re
from itertools import islice

import pytest

from recurring.schedule import ScheduleError, read
from tests.support.processes import ROOT
from tests.support.schedules import NEW_YORK, NOW

ACCEPTED, REFUSED = (
    re.findall(r"(?m)^\| `(.*?)` \| (.*) \|$", part)
    for part in (ROOT / "docs/schedules.md").read_text().split("## What is refused")
)


def test_the_tables_were_found():
    assert len(ACCEPTED) > 40 and len(REFUSED) > 5


@pytest.mark.parametrize(("text", "shown"), ACCEPTED)
def test_an_example_gives_the_times_shown(text, shown):
    schedule = read(text, NEW_YORK, NOW)
    times = [
        each.at.astimezone(NEW_YORK.zone) for each in islice(schedule.upcoming(NOW, NEW_YORK), 3)
    ]
    form = "%d %b %Y" if schedule.rule.whole_day else "%d %b %Y %H:%M"
    assert ", ".join(at.strftime(form).lstrip("0").replace(" 2026", "") for at in times) == shown


@pytest.mark.parametrize("text", [text for text, _ in REFUSED])
def test_a_refused_example_is_refused(text):
    with pytest.raises(ScheduleError):
        read(text, NEW_YORK, NOW)
