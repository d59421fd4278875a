"""Sheets with the headings that people use, or with none. Today is Monday 2 March 2026."""

import csv
import io

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.transfer import FILES, bring, by_title, preview_of, workbook

pytestmark = on_sqlite


def schedules(report):
    return [task["schedule"] for task in report["tasks"]]


def roles(report):
    return [column["role"] for column in report["columns"]]


def test_a_chore_sheet(ada):
    report = bring(ada, "chores.csv")
    assert roles(report) == ["title", "tags", "schedule", "day", "who", "last_done", "due"]
    assert schedules(report) == [
        "every Thursday",
        "30 days after done starting 2026-03-22",
        "every month on the 2nd Sunday",
        "90 days after done starting 2026-02-18",
    ]
    assert {todo["title"]: todo["due"] for todo in ada.todos()} == {
        "Clean the filter": "2026-02-18",
        "Clear the gutters": None,
    }
    car = by_title(ada.every("/tasks"))["Wash the car"]
    assert (len(car["turns"]), car["tags"]) == (2, ["Yard"])
    assert [each["rule"] for each in report["unread"]] == ["As needed"]
    assert "counts from when it is done, since the sheet records that" in str(report["remarks"])
    assert bring(ada, "chores.csv")["already_imported"] == 5


def test_a_workbook_reads_as_its_csv_does(ada):
    text = (FILES / "chores.csv").read_text()
    book = workbook(Chores=csv.reader(io.StringIO(text)))
    assert ada.imports(book, dry_run=True) == ada.imports(text, dry_run=True)


def test_a_row_that_is_not_active_arrives_paused(ada):
    ada.imports("name,frequency,isActive\nMop,Daily,true\nMow,Daily,false\nDust,Daily,\n")
    states = {task["title"]: task["state"] for task in ada.every("/tasks")}
    assert states == {"Mop": "active", "Mow": "paused", "Dust": "active"}
    assert sorted(todo["title"] for todo in ada.todos()) == ["Dust", "Mop"]


def test_how_often_and_which_day(ada):
    cases = {
        "Monday,": "every Monday",
        "MWF,": "every Monday, Wednesday and Friday",
        "Mon 7pm,": "every Monday at 19:00",
        "Weekly - Sat,": "every Saturday",
        "15th,": "every month on the 15th",
        "3 months,": "every 3 months on the 2nd starting 2026-03-02",
        "2x/year,": "every 6 months on the 2nd starting 2026-03-02",
        "7,": "every 7 days starting 2026-03-02",
        "14,Tue": "every 2 weeks on Tuesday starting 2026-03-03",
        "10,Tue": "every 10 days starting 2026-03-02",
        "Twice a week,Mon/Thu": "every Monday and Thursday",
        "Monthly,1": "every month on the 1st",
        "Monthly,Last Friday": "every month on the last Friday",
        ",Friday": "every Friday",
    }
    doubtful = ["Bi-monthly,", "Monthly,Sunday", "Weekly,3", ",5"]
    rows = [f"Job,{cells}" for cells in [*cases, *doubtful, "Once,Friday"]]
    report = ada.imports("\n".join(["Job,Frequency,Day", *rows]), dry_run=True)
    assert schedules(report) == list(cases.values())
    assert len(report["unread"]) == len(doubtful)
    assert report["todos"][len(doubtful)]["due"] == "2026-03-06"
    assert "“every 10 days” cannot keep to a day" in str(report["remarks"])


def test_last_done_and_next_due_set_the_phase(ada):
    cases = {
        "Weekly,2026-02-27,,7pm": "1 week after done at 19:00 starting 2026-03-06 at 19:00",
        "Yearly,Jun 5,,": "1 year after done starting 2026-06-05",
        "Monthly,2026-02-20,2026-03-05,": "every month on the 5th starting 2026-03-05",
        "Daily,2026-03-02,,": "every day starting 2026-03-03",
        "every other monday,2026-02-24,,": "every 2 weeks on Monday starting 2026-03-09",
        "Once a week,2026-02-28,,": "1 week after done starting 2026-03-07",
        "2-3 months,2026-02-01,,": "every 2 to 3 months last done 2026-02-01 starting 2026-03-02",
        "2x/week,,,": "twice a week starting 2026-03-02",
        "only when I run it,2026-02-01,,": "only when I run it",
        "30,3/4/2026,,": "30 days after done starting 2026-03-02",
    }
    rows = [f"Job {number},{cells}" for number, cells in enumerate(cases)]
    report = ada.imports("\n".join(["job,how_often,last_done,next_due,time", *rows]), dry_run=True)
    assert schedules(report) == list(cases.values())
    assert [each["title"] for each in report["questions"]] == ["Job 9"]
    assert "could be 3 April or 4 March" in str(report["remarks"])


def test_a_flexible_chore_does_not_arrive_overdue(ada):
    ada.imports("Chore,How often,Next due\nMop,about every 10 days,2026-02-11\n")
    assert [todo["flexible"] for todo in ada.todos()] == [True]


def test_a_row_with_no_frequency_is_named(ada):
    [said] = ada.imports("Chore,Frequency\nMop,Daily\nDust,\n")["remarks"]
    assert "nothing under “Frequency” arrives as a to-do" in said


def test_done_beside_last_done_leaves_the_next_one_open(ada):
    ada.imports("Chore,Frequency,Status,Last done\nMop,7,Done,2026-02-20\n")
    assert [todo["due"] for todo in ada.todos()] == ["2026-02-27"]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Bins,Weekly,Monday\nOven,Monthly,1\nMop,Weekly,Friday\n", ("Bins", "every Monday")),
        ("Aufgabe;Wie oft\nBad;Daily\nFlur;Weekly\n", ("Bad", "every day")),
        ("Plant,Water every (weeks),Last watered\nFern,2,2026-03-01\n", ("Fern", "2 weeks after")),
        ("task_name,interval,unit\nOil,3,months\n", ("Oil", "every 3 months")),
        ("Chore,Room\nDaily,\nBeds,Attic\n", ("Beds", "every day")),
        ("Name:,Mia,Date:,\nChore,M,T,W,T,F\nBed,x,,✓,,\n", ("Bed", "every Monday and Wed")),
        (",Mon,Tue,Wed\nDishes,Mia,Leo,Mia\n", ("Dishes", "every Monday and Wednesday")),
        ("Name,Monday,Tuesday\nMia,Dishes,Dishes\n", ("Dishes", "every Monday and Tuesday")),
        ("Daily,Weekly,Monthly\nBeds,Mop,Oven\n", ("Beds", "every day")),
    ],
)
def test_other_shapes_of_sheet(ada, sheet, expected):
    first = ada.imports(sheet, dry_run=True)["tasks"][0]
    assert (first["title"], first["schedule"][: len(expected[1])]) == expected


def test_what_only_looks_like_a_time_or_a_date_stays_in_the_notes(ada):
    ada.imports("Chore,Time,Bought,Last modified\nMop,0:20,2026-01-05,2026-01-06\n")
    [todo] = ada.todos()
    assert todo["due"] is None and "Time: 0:20" in todo["notes"]


@pytest.mark.parametrize(
    ("sheet", "columns", "cause"),
    [
        (
            "Date,Hall,Bins,Kind\n2026-03-04,Mia,Leo,A\n2026-03-11,Leo,Mia,B\n",
            [],
            "holds the titles",
        ),
        ("Chore,Pts\nMop,3\n", ["points=schedule"], "no column “points”. It has “chore”, “pts”"),
        ("Chore,Pts\nMop,3\n", ["pts=often"], "cannot be “often”"),
        ("Chore,Pts\nMop,3\n", ["pts=title", "chore=title"], "cannot both be"),
    ],
)
def test_columns_that_cannot_be_read_are_refused(ada, sheet, columns, cause):
    answer = ada.upload(sheet, column=columns)
    assert answer.status_code == 422 and cause in answer.json["message"]


def test_chosen_columns_survive_importing_again(ada):
    sheet = "Was,Takt,Preis\nMop,10,3\n"
    chosen = ["Was=title", "takt=schedule", "Preis=ignore"]
    assert schedules(ada.imports(sheet, column=chosen)) == ["every 10 days starting 2026-03-02"]
    assert ada.imports(sheet, column=chosen)["already_imported"] == 1
    report = ada.imports(sheet.replace("10", "12"), column=chosen, change="all")
    [task] = ada.every("/tasks")
    assert len(report["changes"]) == 1 and task["schedule"].startswith("every 12 days")


def test_reading_a_sheet_another_way_is_a_change_and_no_new_item(ada):
    sheet = "Chore,Target\nTax,2026-04-15\n"
    ada.imports(sheet)
    ada.imports(sheet, column="target=due", change="all")
    assert [(todo["due"], todo["notes"]) for todo in ada.todos()] == [("2026-04-15", "")]


def test_columns_are_chosen_on_the_page(visitor, ada):
    page = preview_of(visitor, "Mop,10\nDust,20\n")
    assert "Choose the column that holds the titles" in text_of(page)
    action = visitor.form(page, button="Update the preview").action
    chosen = {"column-column 1": "title", "column-column 2": "schedule"}
    twice = visitor.post(action, **chosen | {"column-column 2": "title"})
    assert twice.status_code == 422 and "cannot both be" in text_of(twice)
    assert "Every 20 days" in text_of(visitor.post(action, preview="again", **chosen))
    assert ada.every("/tasks") == []
    visitor.post(action, **chosen)
    assert sorted(by_title(ada.every("/tasks"))) == ["Dust", "Mop"]


@pytest.mark.parametrize("heading", ["Room", "Person", "Notes"])
def test_an_edit_goes_to_the_right_one_of_two_chores_with_one_title(ada, heading):
    ada.imports(f"Chore,Frequency,{heading}\nMop,7,Kit\nMop,14,Hall\n")
    report = ada.imports(f"Chore,Frequency,{heading}\nMop,21,Hall\n", change="all")
    assert [each["field"] for each in report["changes"][0]["differences"]] == ["schedule"]
    intervals = sorted(task["schedule"].split()[1] for task in ada.every("/tasks"))
    assert intervals == ["21", "7"]


def test_a_follower_gets_its_leader_or_the_preview_says_why_not(ada):
    sheet = (
        "Chore,Frequency,Person,List\nDry,after Wash is done,\nWash,Saturday,\n"
        "Iron,after Starch is done,\nFold,after Dry is done,Leo,Attic\n"
        "Hen,after Egg is done,\nEgg,after Hen is done,\n"
        "Mop,Monday,\nMop,Friday,\nWax,after Mop is done,\n"
    )
    report = ada.imports(sheet, dry_run=True)
    stops = " arrives stopped, because it has nothing to follow. "
    said = [each.split(stops) for each in report["remarks"]]
    causes = {each[0].strip("“”"): each[1] for each in said if len(each) == 2}
    ada.imports(sheet)
    stopped = {task["title"] for task in ada.every("/tasks") if task["state"] == "stopped"}
    assert stopped == set(causes) == {"Iron", "Fold", "Hen", "Egg", "Wax"}
    assert "Starch" in causes["Iron"] and "one list" in causes["Fold"]
    assert "circle" in causes["Hen"] and "More than one" in causes["Wax"]


def test_an_edit_that_names_no_leader_does_not_refuse_the_file(ada):
    ada.imports("Chore,Frequency\nDry,Monday\nIron,Monday\n")
    edited = "Chore,Frequency\nDry,after Wash is done\nIron,after Starch is done\nWash,Friday\n"
    report = ada.imports(edited, change="all")
    tasks = by_title(ada.every("/tasks"))
    assert tasks["Dry"]["schedule"] == 'after "Wash" is done'
    assert tasks["Iron"]["schedule"] == "every Monday" and "Starch" in str(report["remarks"])


def test_a_date_to_be_decided_is_asked_for_and_either_person_takes_a_turn(ada):
    report = ada.imports("Chore,Frequency,Next due,Person\nOven,Quarterly,TBD,Mia or Leo\n")
    assert [each["title"] for each in report["questions"]] == ["Oven"]
    assert len(ada.every("/tasks")[0]["turns"]) == 2


def test_a_letter_is_a_period_among_periods_and_otherwise_a_weekday(ada):
    codes = ada.imports("Chore,Frequency\nDishes,D\nOven,M\n", dry_run=True)
    assert schedules(codes) == ["every day", "every month on the 2nd"]
    days = ada.imports("Chore,Frequency\nDishes,F\nOven,M\n", dry_run=True)
    assert schedules(days) == ["every Friday", "every Monday"]
    assert "“M” under “Frequency” is taken as “every " in str(days["remarks"])


def test_the_31st_misses_no_month_and_a_stretch_of_days_is_named(ada):
    report = ada.imports("Chore,Frequency,Day\nRent,Monthly,31\nCar,Weekly,Fri-Sun\n")
    assert schedules(report)[0] == "every month on the last day"
    assert "“Weekly” with “Fri-Sun” repeats on each of those days only." in report["remarks"]


def test_rows_of_rooms_and_totals_do_not_refuse_the_sheet(ada):
    sheet = "Room,Chore,Frequency,Cost\nHall,,,\n,Mop,Daily,5\nYard,,,\n,Rake,Daily,7\n,,,12\n"
    report = ada.imports(sheet)
    tags = {task["title"]: task["tags"] for task in ada.every("/tasks")}
    assert tags == {"Mop": ["Hall"], "Rake": ["Yard"]}
    assert "Row 6 has only numbers, and is left out." in report["remarks"]


def test_an_apps_unix_times_and_nulls(ada):
    sheet = "name,frequency,lastCompleted,nextDue\nMop,14,1772100000000,\nWax,30,1772100000,null\n"
    starts = [each[-10:] for each in schedules(ada.imports(sheet))]
    assert starts == ["2026-03-12", "2026-03-28"]
