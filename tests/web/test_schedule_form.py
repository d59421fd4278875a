from hypothesis import assume, given, settings

from recurring.schedule import read, stored
from recurring.web.schedule_controls import controls_of
from recurring.web.schedule_form import schedule_text
from tests.support.phrases import by_controls, schedules
from tests.support.schedules import NEW_YORK, NOW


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
