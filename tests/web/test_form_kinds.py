"""The task form's controls for schedules that bend."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite

BUILT = [
    ({"kind": "daily", "time": "8pm"}, "every day at 20:00"),
    ({"kind": "flexible"}, "about every 10 days"),
    (
        {"kind": "flexible", "about": "5", "about_to": "7", "last_done": "2026-03-01"},
        "every 5 to 7 days last done 2026-03-01",
    ),
    ({"kind": "quota", "count": "4", "start_time": "10:00", "due_within": "x"}, "3 times a week"),
    (
        {"kind": "quota", "visits": "2", "visits_unit": "month", "only_weekday": "Friday"},
        "twice a month only on Friday",
    ),
    ({"kind": "cycle", "cycle_from": "2026-02-20"}, "21 days on 7 days off at 09:00 starting"),
    (
        {"kind": "cycle", "cycle_from": "2026-02-20", "start_date": "2026-03-04", "time": ""},
        "21 days on 7 days off counting from 2026-02-20 starting 2026-03-04",
    ),
    ({"weekday": "Tuesday", "only_weeks": "odd"}, "every Tuesday at 09:00 only in odd weeks"),
    (
        {"weekday": "Monday", "only_weeks": "numbered", "week_numbers": "12, 30 to 33"},
        "every Monday at 09:00 only in weeks 12 and 30 to 33",
    ),
    ({"weekday": "Thursday", "shift": "slip"}, "every Thursday, a day later after a holiday"),
    ({"kind": "range", "range_first": "10", "range_last": "15"}, "every month on the 10th"),
    ({"kind": "range", "range_unit": "week", "weeks": "2"}, "every 2 weeks on Monday"),
    ({"kind": "follow", "leader": "1 is done"}, 'after "Laundry" is done'),
    (
        {"kind": "follow", "leader": "2 fails", "wait": "2", "wait_unit": "hour"},
        '2 hours after "Sync" fails',
    ),
    (
        {"kind": "follow", "leader": "1 is done", "wait": "1", "wait_time": "07:00"},
        '1 day after "Laundry" is done at 07:00',
    ),
    ({"kind": "request"}, "only when I run it"),
]


def form_at(visitor, path):
    return visitor.form(path, action=path)


def leaders_offered(visitor, path):
    page = visitor.get(path).text
    menu = page.partition('name="leader"')[2].partition("</select>")[0]
    return [each.partition('"')[0] for each in menu.split('<option value="')[1:]]


@on_sqlite
def test_each_kind_is_built_and_opens_in_its_controls_and_saves_unchanged(site, ada, visitor):
    ada.task("Laundry", "every monday")
    ada.automation("https://example.com")
    new = form_at(visitor, "/tasks/new")
    for controls, schedule in BUILT:
        added = new.send(title="Chore", follow=False, **{"time": "9am"} | controls)
        assert added.status_code == 303, (schedule, text_of(added))
        saved = ada.every("/tasks")[-1]
        assert saved["schedule"].startswith(schedule)
        path = f"/tasks/{saved['id']}"
        form = form_at(visitor, f"{path}/edit")
        assert form.values["kind"] == controls.get("kind", "weekly")
        form.send(follow=False)
        assert ada.get(path) == saved


@on_sqlite
def test_a_range_sets_the_due_day_and_takes_it_away_when_it_goes(ada, visitor):
    form_at(visitor, "/tasks/new").send(title="Bill", kind="range", time="")
    assert [each["due"] for each in ada.todos()] == ["2026-03-05"]
    form_at(visitor, "/tasks/1/edit").send(range_last="8")
    assert ada.get("/tasks/1")["due_within"] == "7 days"
    form_at(visitor, "/tasks/1/edit").send(kind="monthly", month_nth="1")
    assert ada.get("/tasks/1")["due_within"] is None


@on_sqlite
def test_a_range_that_begins_earlier_keeps_its_months(site, ada, visitor):
    task = ada.task("Bill", "every 3 months between the 10th and the 15th")
    site.tick("2026-03-21T06:00Z")
    form_at(visitor, f"{task}/edit").send(range_first="5")
    assert ada.get(task)["next_run_at"].startswith("2026-06-05")
    assert form_at(visitor, f"{task}/edit").values["range_last"] == "15"


@on_sqlite
def test_a_choice_that_is_hidden_does_not_stand_in_the_way(ada, visitor):
    task = ada.task("Mop", "every day", due_within="2 workdays", days_early=1)
    form_at(visitor, f"{task}/edit").send(kind="flexible")
    saved = ada.get(task)
    assert saved["schedule"].startswith("about every 10 days")
    assert (saved["due_within"], saved["days_early"]) == (None, 0)


@on_sqlite
def test_the_menu_has_only_the_tasks_that_can_be_followed(ada, bob, visitor):
    assert "After another one" not in visitor.read("/tasks/new")
    wash = ada.task("Wash", "every monday")
    dry = ada.task("Dry", 'after "Wash" is done')
    ada.task("Fold", 'after "Dry" is done')
    ada.automation("https://example.com")
    bob.task()
    assert leaders_offered(visitor, f"{dry}/edit") == ["4 succeeds", "4 fails", "1 is done"]
    assert leaders_offered(visitor, "/tasks/new?automation") == ["4 succeeds", "4 fails"]
    assert leaders_offered(visitor, "/tasks/new?monitor") == []
    ada.delete(wash)
    form_at(visitor, f"{dry}/edit").send(title="Tumble")
    assert (ada.get(dry)["title"], ada.get(dry)["after_task_id"]) == ("Tumble", 1)


@on_sqlite
@pytest.mark.parametrize(
    ("repeat", "said"),
    [
        ("about every 10 days", "About every 10 days"),
        ("3 times a week", "3 times a week"),
        ("after laundry is done", "After “Laundry” is done"),
        ("only when I run it", "Only when I need it"),
        ("4 on 4 off", "4 days on 4 days off"),
        ("between the 1st and the 5th of every month", "Every month on the 1st"),
    ],
)
def test_a_to_do_can_be_made_to_repeat_in_each_way(ada, visitor, repeat, said):
    ada.task("Laundry", "every sunday")
    todo = ada.todo("Mop", due="2026-03-05T10:00")
    assert said in text_of(visitor.post(f"{todo}/repeat/preview", repeat=repeat, title="Mop"))
    assert said in text_of(visitor.form(todo, action=todo).send(repeat=repeat))
    assert [each["task_id"] for each in ada.todos()] == [2]
