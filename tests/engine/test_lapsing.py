"""Under `if_open: auto`, yesterday's chore lapses, and everything else stays."""

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def days(account, state="open"):
    """The days of the month on which the account's to-dos are due."""
    return [int(todo["due"][8:10]) for todo in account.todos(state)]


def live(site, account, *march_days):
    for day in march_days:
        site.tick(f"2026-03-{day:02}T12:00Z")
        account.get("/me")


def test_yesterdays_lapses_when_todays_is_due_and_can_still_be_ticked(site, ada):
    task = ada.task("Bed", "every day at 1pm", remind_before=[0], if_open="auto")
    site.tick("2026-03-02T13:00Z")
    first = ada.only_todo()
    site.tick("2026-03-03T12:59Z")
    assert days(ada) == [2]
    site.tick("2026-03-03T13:00Z")
    assert (days(ada, "missed"), days(ada)) == ([2], [3])
    assert site.sql("SELECT id FROM reminders JOIN todos USING (id) WHERE state != 'open'") == []
    assert "It was missed" in site.visitor(ada).read(f"{task}?day=2026-03-02")
    ada.patch(first, state="done")
    assert (days(ada, "missed"), days(ada, "done")) == ([], [2])


@on_sqlite
def test_it_is_the_default_by_every_road(site, ada):
    visitor = site.visitor(ada)
    ada.post("/tasks", title="API", schedule="every day")
    visitor.form("/tasks/new", "/tasks/new").send(title="Form", kind="daily")
    todo = ada.todo("Repeat")
    visitor.form(todo, todo).send(repeat="every day")
    ada.imports("Task,Due,Repeat\nSheet,2026-03-02,every day\n", name="chores.csv")
    assert [task["if_open"] for task in ada.every("/tasks")] == ["auto"] * 4
    live(site, ada, 3, 4)
    assert set(ada.titles("missed")) == {"API", "Form", "Repeat", "Sheet"}


@on_sqlite
def test_only_rules_by_days_with_under_a_week_between_lapse(site, ada):
    missed_by_schedule = {
        "every 6 days": 2,
        "every 7 days": 0,
        "every monday": 0,
        "every monday and tuesday": 5,
        "every other week on monday and tuesday": 2,
        "every monday at 11am and 8pm": 2,
        "every 100 hours": 2,
        "every 168 hours": 0,
        "every workday": 11,
        "2 days on 7 days off": 2,
        "0 13 * * 2,3": 3,
        "0 13 3,4 * *": 0,
        "every 3rd and 4th": 0,
        "every year on march 3 and march 4": 0,
    }
    for schedule in missed_by_schedule:
        ada.task(schedule, schedule, if_open="auto")
    live(site, ada, *range(3, 18))
    missed = ada.titles("missed")
    assert {each: missed.count(each) for each in missed_by_schedule} == missed_by_schedule


@on_sqlite
def test_a_holiday_brings_no_two_paydays_close(site, ada):
    ada.patch("/me", holidays="DE")
    site.at("2026-03-26T12:00Z")
    ada.task("Pay", "every friday or the workday before", essential=True, if_open="auto")
    ada.task("Post", "every workday", essential=True, if_open="auto")
    for day in ("03-27", "04-02", "04-07"):
        site.tick(f"2026-{day}T12:00Z")
    assert [(todo["title"], todo["due"][5:]) for todo in ada.todos()] == [
        ("Pay", "03-27"),
        ("Pay", "04-02"),
        ("Post", "04-07"),
    ]


@on_sqlite
@pytest.mark.parametrize("zone", ["Pacific/Honolulu", "Pacific/Auckland"])
def test_travel_lapses_the_daily_and_not_the_weekly(site, ada, zone):
    ada.task("Bed", "every day", if_open="auto")
    ada.task("Pay", "every monday", if_open="auto")
    ada.patch("/me", zone=zone)
    live(site, ada, 3, 6, 10)
    assert sorted(ada.titles()) == ["Bed", "Pay", "Pay"]


@on_sqlite
def test_only_the_same_title_lapses(site, ada):
    for title in ("Notes $date", "Gym $weekday", "Log $month"):
        ada.task(title, "every day", if_open="auto")
    ada.task("Pills $time", "every day at 1am and 2am", if_open="auto")
    for day in range(3, 10):
        site.tick(f"2026-03-0{day}T01:00Z")
        site.tick(f"2026-03-0{day}T02:00Z")
    words = [title.split()[0] for title in ada.titles()]
    assert [words.count(each) for each in ("Notes", "Gym", "Log", "Pills")] == [8, 8, 1, 2]


@on_sqlite
def test_what_must_be_seen_to_stays(site, ada, bob):
    home = Home(ada, bob)
    for choice in ({"flagged": True}, {"nag_every": 60}, {"escalate_after": 60}, {"missed": "all"}):
        home.task("Pills", "every day", if_open="auto", **choice)
    live(site, ada, 3)
    assert (len(ada.todos()), ada.todos("missed")) == (8, [])


@on_sqlite
def test_work_keeps_a_to_do_until_it_is_undone(site, ada):
    visitor = site.visitor(ada)
    elsewhere = ada.post("/lists", name="Elsewhere")["id"]

    def saving(**fields):
        return lambda todo: visitor.form(todo, todo).send(**fields)

    def pressing(button):
        return lambda todo: visitor.post(f"{todo}/act", do=button)

    works = {
        "item": lambda todo: visitor.post(f"{todo}/items", tick=1),
        "notes": saving(notes="half written"),
        "list": saving(list_id=elsewhere),
        **{each: pressing(each) for each in ("flag", "tomorrow", "snooze", "hour")},
    }
    for name, work in works.items():
        for title in (name, f"{name} undone"):
            task = ada.task(title, "every day", checklist=["Sheets"], if_open="auto")
            [todo] = ada.every(f"/todos?task_id={task.split('/')[-1]}")
            answer = work(f"/todos/{todo['id']}")
            if title != name:
                visitor.undo(answer)
    live(site, ada, 3, 4)
    first = [todo for todo in ada.todos("all") if todo["scheduled_for"].startswith("2026-03-02")]
    assert [todo["state"] for todo in first] == ["open", "missed"] * len(works)


@on_sqlite
def test_being_ticked_and_reopened_is_no_work(site, ada):
    ada.task("Bed", "every day", if_open="auto")
    todo = ada.only_todo()
    ada.patch(todo, state="done")
    ada.patch(todo, state="open")
    live(site, ada, 3)
    assert days(ada) == [3]


@on_sqlite
def test_an_extra_or_an_imported_one_stays(site, ada):
    task = ada.task("Bed", "every day", if_open="auto")
    ada.post(f"{task}/run")
    ada.imports("Task,Due,Repeat\nDishes,2026-03-01,every day\n", name="chores.csv")
    assert ada.todos("missed") == []
    live(site, ada, 3)
    left = sorted((todo["title"], int(todo["due"][8:])) for todo in ada.todos())
    assert left == [("Bed", 2), ("Bed", 3), ("Dishes", 1), ("Dishes", 3)]


@pytest.mark.parametrize(("kind", "days"), [("json", [3]), ("csv", [2, 3])])
@on_sqlite
def test_a_json_export_lapses_as_its_account_does(site, ada, bob, kind, days):
    ada.task("Bed", "every day", if_open="auto")
    site.at("2026-03-02T13:00Z")
    bob.imports(ada.export(kind), name=f"export.{kind}")
    site.tick("2026-03-03T12:00Z")
    assert [int(todo["due"][8:]) for todo in bob.todos()] == days


@pytest.mark.parametrize("end", ["for 4 times", "until march 4"])
def test_the_last_of_a_course_lapses_when_another_would_have_come(site, ada, end):
    task = ada.task("Pills", f"every day at 8am and 8pm starting tomorrow {end}", if_open="auto")
    for moment in ("03T08:00", "03T20:00", "04T08:00", "04T20:00", "05T07:59"):
        site.tick(f"2026-03-{moment}Z")
    assert [todo["due"] for todo in ada.todos()] == ["2026-03-04T20:00"]
    assert (ada.get(task)["state"], ada.next_run(task), ada.expected()) == ("finished", None, [])
    site.tick("2026-03-05T08:00Z")
    assert (ada.todos(), len(ada.todos("missed"))) == ([], 4)
    assert site.sql("SELECT state, wake_at FROM tasks") == [("finished", None)]


@on_sqlite
def test_an_excepted_day_puts_it_off_but_the_end_of_a_season_does_not(site, ada):
    site.at("2026-03-30T12:00Z")
    ada.task("Bed", "every day except march 31", if_open="auto")
    ada.task("Sow", "every day in march", if_open="auto")
    site.tick("2026-03-31T12:00Z")
    assert (ada.titles(), ada.titles("missed")) == (["Bed", "Sow"], ["Sow"])
    site.tick("2026-04-01T00:00Z")
    assert [(todo["title"], todo["due"]) for todo in ada.todos()] == [("Bed", "2026-04-01")]


@on_sqlite
@pytest.mark.parametrize("gap", ["outage", "absence", "vacation", "pause"])
def test_a_long_gap_leaves_only_what_stays(site, ada, gap):
    bed = ada.task("Bed", "every day", if_open="auto")
    ada.task("Course", "every day for 3 times", if_open="auto")
    ada.task("Pay", "every monday", if_open="auto")
    if gap == "vacation":
        ada.patch("/me", away_from="2026-03-03", away_until="2026-03-15")
    elif gap == "pause":
        ada.post(f"{bed}/pause", until="2026-03-16")
    if gap != "outage":
        site.tick("2026-03-12T12:00Z")
    site.at("2026-03-16T12:00Z")
    left = sorted((todo["title"], int(todo["due"][8:])) for todo in ada.todos())
    assert left == [("Bed", 16), ("Pay", 2), ("Pay", 16)]


@on_sqlite
def test_an_early_one_waits_for_its_own_time(site, ada):
    ada.task("Bed", "every day at 6pm", days_early=2, if_open="auto")
    site.tick("2026-03-03T17:59Z")
    assert days(ada) == [2, 3, 4]
    site.tick("2026-03-03T18:00Z")
    assert (days(ada, "missed"), days(ada)) == ([2], [3, 4, 5])


@on_sqlite
def test_one_that_is_due_later_has_all_of_its_due_day(site, ada):
    ada.task("Bed", "every day for 3 times", due_within="2 days", if_open="auto")
    live(site, ada, 3, 4)
    assert days(ada) == [4, 5, 6]
    live(site, ada, 7)
    assert days(ada, "missed") == [4, 5, 6]


@on_sqlite
@pytest.mark.parametrize(("do", "missed"), [("done", [2]), ("flag", [2]), ("skip", [])])
def test_a_taken_occurrence_counts_at_its_time_unless_it_was_skipped(site, ada, do, missed):
    task = ada.task("Bed", "every day", if_open="auto")
    site.visitor(ada).post(f"{task}/at/1772496000/act", do=do)
    assert days(ada, "missed") == []
    live(site, ada, 3)
    assert days(ada, "missed") == missed
    live(site, ada, 4)
    assert days(ada, "missed") == [2]


@on_sqlite
def test_a_new_schedule_reaches_back_no_further_than_a_week(site, ada):
    task = ada.task("Report", "every 2nd", if_open="auto")
    site.at("2026-03-20T12:00Z")
    ada.patch(task, schedule="every day")
    live(site, ada, 21)
    assert days(ada) == [2, 21]


def test_a_tick_costs_the_same_statements_for_any_number_that_lapse(site, ada):
    counts = []
    for day, tasks in ((3, 1), (4, 1), (5, 8)):
        for number in range(tasks):
            ada.task(f"Bed {day} {number}", "every day", if_open="auto")
        site.tick(f"2026-03-0{day - 1}T23:59Z")
        with site.statements() as statements:
            site.tick(f"2026-03-0{day}T00:00Z")
        counts.append(len(statements))
    assert (counts[1], len(ada.todos("missed"))) == (counts[2], 13)


@on_sqlite
@pytest.mark.parametrize("first_day", ["02", "03"])
@pytest.mark.parametrize(
    ("schedule", "choices", "lapses"),
    [
        ("every day", {}, "03T00:00"),
        ("every day at 1pm", {}, "03T13:00"),
        ("every day", {"due_within": "2 days"}, "05T00:00"),
    ],
)
def test_it_lapses_in_a_vacation_with_one_wake(site, ada, first_day, schedule, choices, lapses):
    ada.task("Bed", schedule, if_open="auto", **choices)
    site.tick("2026-03-02T13:00Z")
    ada.patch("/me", away_from=f"2026-03-{first_day}", away_until="2026-03-15")
    site.tick("2026-03-02T23:59Z")
    assert ada.titles() == ["Bed"]
    site.tick(f"2026-03-{lapses}Z")
    assert (ada.titles(), ada.titles("missed")) == ([], ["Bed"])
    [(wake_at,)] = site.sql("SELECT wake_at FROM tasks")
    assert str(wake_at).startswith("2026-03-16")
    site.tick("2026-03-16T13:00Z")
    assert (ada.titles(), ada.titles("missed")) == (["Bed"], ["Bed"])
