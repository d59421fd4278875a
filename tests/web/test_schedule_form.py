from itertools import islice

import pytest
from hypothesis import assume, given

from recurring import clock
from recurring.schedule import Place, read, stored, zone_named
from recurring.web.tasks.schedule_controls import controls_of
from recurring.web.tasks.schedule_form import schedule_text
from tests.support.clients import text_of
from tests.support.examples import examples
from tests.support.fixtures import on_sqlite
from tests.support.phrases import by_controls, schedules
from tests.support.schedules import NEW_YORK, NOW
from tests.support.site import instant


@examples(300)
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


@on_sqlite
@pytest.mark.parametrize(
    ("text", "changes", "coming"),
    [
        ("every other tuesday", {"offset": "1"}, "03-30 04-13 04-27"),
        ("every other friday", {"weekday": "Thursday"}, "04-02 04-16 04-30"),
        ("every other tuesday starting 2026-04-07", {"offset": "1"}, "04-20 05-04 05-18"),
        ("every other tuesday starting 2026-04-07", {"weekday": "Monday"}, "04-20 05-04 05-18"),
        (
            "3 days before every other tue starting 1 apr",
            {"weekday": "Monday"},
            "04-03 04-17 05-01",
        ),
        ("every tuesday for 5 times", {"weekday": ["Tuesday", "Friday"]}, "03-24 03-27"),
        ("every sunday for 3 times", {"weekday": "Monday"}, "03-23"),
        ("every 15th for 3 times", {"offset": "10", "offset_side": "after"}, "03-25 04-25"),
        ("every other tue except 2026-03-17 for 3 times", {"weekday": "Wednesday"}, "04-01 04-15"),
        ("every tuesday for 5 times", {"weekday": "Friday", "count": "4"}, "03-27"),
        ("every 3 months on the 15th", {"month_nth": "10"}, "06-10 09-10 12-10"),
        ("every 3 months on the 15th", {"offset": "3"}, "06-12 09-12 12-12"),
        ("the day before every other tuesday for 3 times", {"weekday": "Monday"}, "03-29"),
        ("every tue and fri for 8 times", {"weekday": ["Monday", "Thursday"]}, "03-23 03-26"),
        ("2 days after every other friday for 3 times", {"offset": ""}, "04-03 04-17"),
        (
            "every other tuesday",
            {"weekday": "Monday", "start_date": "2026-03-23"},
            "03-23 04-06 04-20",
        ),
    ],
)
def test_other_days_keep_a_series_phase_and_its_count(site, ada, visitor, text, changes, coming):
    task = ada.task("Bins", text)
    site.tick("2026-03-21T06:00Z")
    visitor.form(f"{task}/edit", f"{task}/edit").send(**changes)
    series = stored(ada.get(task)["schedule"]).after(clock.now(), Place(zone_named("UTC")))
    assert " ".join(f"{each.wall:%m-%d}" for each in islice(series, 3)) == coming


@on_sqlite
def test_a_stale_form_keeps_the_phase_too(site, ada, visitor):
    task = ada.task("Bins", "every other tuesday")
    site.tick("2026-03-21T06:00Z")
    first, second = (visitor.form(f"{task}/edit", f"{task}/edit") for _ in range(2))
    first.send(weekday="Thursday")
    conflict = second.send(weekday="Monday")
    assert "every 2 weeks on Monday, counting from 2026-03-02" in conflict.text


@on_sqlite
def test_the_drawn_form_sends_back_every_schedule_as_it_was(ada, visitor):
    units = ("days", "weekdays", "workdays", "weeks", "months", "years")
    texts = [f"2 {unit} before every 5 years on 1 june" for unit in units]
    texts += [f"every 3 {unit}{done}" for unit in units for done in ("", " after done")]
    texts += ["every 1st and 4th last day", "every 5th last workday", "every 4th last friday"]
    texts += ["every year on the 4th last day of june and 1 may", "0 9 1,L-4 * *"]
    for text in texts:
        task = ada.task("Old", text)
        saved = ada.get(task)["schedule"]
        visitor.form(f"{task}/edit", action=f"{task}/edit").send(title="New")
        assert (ada.get(task)["title"], ada.get(task)["schedule"]) == ("New", saved)


@on_sqlite
@pytest.mark.parametrize(("hour", "is_said"), [("18:00", True), ("08:00", False)])
def test_a_new_time_says_if_today_gets_a_second(site, ada, visitor, hour, is_said):
    task = ada.task("Rent", "every 3rd at 9am")
    site.tick("2026-03-03T10:00Z")
    saved = visitor.form(f"{task}/edit", action=f"{task}/edit").send(time=hour)
    assert ("Another will be added later today" in text_of(saved)) == is_said
