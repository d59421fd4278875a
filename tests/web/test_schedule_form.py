import pytest
from hypothesis import assume, given, settings

from recurring.schedule import read, stored
from recurring.web.schedule_controls import controls_of
from recurring.web.schedule_form import schedule_text
from tests.support.fixtures import on_sqlite
from tests.support.phrases import by_controls, schedules
from tests.support.schedules import NEW_YORK, NOW
from tests.support.site import instant


@settings(max_examples=max(300, settings.default.max_examples))
@given(schedules(by_controls))
def test_a_saved_schedule_opens_in_the_controls_that_build_it(case):
    schedule, place, now = case
    # One checkbox says what happens in short months, for all of a schedule's days.
    late_days = [day for day in getattr(schedule.rule, "month_days", ()) if day.nth > 28]
    assume(len({day.or_last for day in late_days}) < 2)
    form = controls_of(schedule.text, place, now)
    assert form["kind"] != "text"
    assert read(schedule_text(form), place, now) == schedule


def test_what_the_controls_cannot_say_opens_as_text():
    text = stored("every day except on 25 December").text
    assert controls_of(text, NEW_YORK, NOW).to_dict() == {"kind": "text", "schedule": text}


@on_sqlite
@pytest.mark.parametrize("start", ["", " starting 2026-03-03"])
@pytest.mark.parametrize("offset", ["1 day before", "2 workdays after"])
def test_an_offset_can_be_changed_or_removed_with_no_change_of_phase(
    site, ada, visitor, offset, start
):
    task = ada.task("Bins", f"{offset} every 2 weeks on wednesday{start}")
    site.tick("2026-03-07T06:00Z")
    for changes, day in (({"offset": "2", "offset_side": "before"}, 16), ({"offset": ""}, 18)):
        visitor.form(f"{task}/edit", f"{task}/edit").send(**changes)
        assert ada.next_run(task) == instant(f"2026-03-{day}T00:00Z")
