"""Upcoming's week, month and day. It is noon on Monday 2 March 2026."""

import re

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

WEEK = "/upcoming?week=now"
MONTH = "/upcoming?month=now"


def days(visitor, path=MONTH):
    """The HTML of each day that can be dropped on, by its month and day."""
    cells = visitor.get(path).text.partition("</main>")[0].split('<div id="on-')[1:]
    dates = [re.search(r'data-date="\d+-([^"]+)"', cell) for cell in cells]
    return {date[1]: cell for date, cell in zip(dates, cells, strict=True) if date}


def titles(cell):
    return re.findall(r'<span class="title">([^<]*?) ?<', cell)


def days_with(visitor, title, path=MONTH):
    return [day for day, cell in days(visitor, path).items() if title in titles(cell)]


def first_pick(visitor, title):
    return re.search(f'value="([^"]+)" aria-label="Select: {title}"', visitor.get(MONTH).text)[1]


def drop(visitor, pick, day):
    return visitor.post("/todos/act", do="date", pick=pick, date=f"2026-{day}", back=MONTH)


def test_the_month_names_the_rarest_first_and_counts_the_chores(ada, visitor):
    for title in "ABCDE":
        ada.task(f"Chore {title}", "every day at 4am")
    ada.task("Bins", "every wednesday")
    ada.task("Rent", "every 18th")
    ada.todo("Dentist", due="2026-03-18")
    ada.task("Birthday", "every year on 18 march")
    month = days(visitor)
    assert titles(month["03-18"]) == ["Birthday", "Dentist", "Rent", "Bins"]
    assert '<a href="/upcoming?day=2026-03-18">5 daily</a>' in month["03-18"]
    assert titles(month["03-19"]) == [] and "5 daily" in month["03-19"]
    assert "<b>18</b> <span>Birthday</span>" in visitor.get(MONTH).text
    assert days_with(visitor, "Birthday", "/upcoming?month=2027-03-01") == ["03-18"]
    assert len(visitor.titles("/upcoming?day=2026-03-18")) == 9


@on_sqlite
def test_a_month_of_nothing_but_chores_names_them(ada, visitor):
    for title in "ABC":
        ada.task(f"Chore {title}", "every day at 4am")
    day = days(visitor)["03-19"]
    assert titles(day) == ["Chore A", "Chore B"] and "+1 more" in day


@on_sqlite
def test_the_week_says_whose_each_of_two_like_chores_is(ada, visitor):
    home = Home(ada, names=["Liam", "Lily"])
    for title, name in (("Bed", "Liam"), ("Bed", "Lily"), ("Cat", "Lily")):
        home.task(title, "every day at 7pm", name)
    assert "Bed (Liam) · Bed (Lily) · Cat Bed" in visitor.read(WEEK)


@on_sqlite
def test_a_birthday_that_appeared_early_still_comes_first(site, ada, visitor):
    ada.task("Birthday", "every year on 4 march", days_early=5)
    site.tick()
    for number in range(5):
        ada.todo(f"Errand {number}", due="2026-03-04")
    [birthday] = [each["id"] for each in ada.todos() if each["title"] == "Birthday"]
    assert titles(days(visitor)["03-04"])[0] == "Birthday"
    ada.patch(f"/todos/{birthday}", notes="Tulips")
    ada.todo("Errand 5", due="2026-03-04T08:00")
    assert titles(days(visitor)["03-04"])[0] == "Birthday"


@on_sqlite
def test_the_week_has_every_title_in_order_of_time(ada, visitor):
    ada.task("Dinner", "every day at 6pm")
    ada.task("Pills", "every day at 8am")
    ada.task("Bins", "every friday at 7pm")
    week = days(visitor, WEEK)
    assert list(week) == [f"03-0{day}" for day in range(2, 9)]
    assert titles(week["03-06"]) == ["Bins", "Pills", "Dinner"] and "19:00" in week["03-06"]


@on_sqlite
def test_a_crowded_day_keeps_the_birthday_in_view_and_the_rest_within_reach(ada, visitor):
    lines = [f"Weekly {n},,every wednesday" for n in range(60)]
    lines += [f"Errand {n},2026-03-18," for n in range(70)]
    ada.imports("\n".join(["title,due,schedule", *lines, "Birthday,,every year on 18 march"]))
    crowded = days(visitor)["03-18"]
    assert titles(crowded)[0] == "Birthday" and "+127 more" in crowded
    pages = [visitor.titles(f"/upcoming?day=2026-03-18&page={n}") for n in (1, 2)]
    assert len({*pages[0], *pages[1]}) == len(pages[0] + pages[1]) == 131
    ada.todo("Late addition", due="2026-03-03")
    drop(visitor, first_pick(visitor, "Late addition"), "03-18")
    assert days_with(visitor, "Late addition") == ["03-18"]


@on_sqlite
@pytest.mark.parametrize(
    ("start", "last"), [("monday", "03-08"), ("sunday", "03-07"), ("saturday", "03-06")]
)
def test_weeks_start_on_the_readers_day_and_past_days_are_no_targets(ada, visitor, start, last):
    ada.patch("/me", week_starts=start)
    week = list(days(visitor, WEEK))
    assert (week[0], week[-1]) == ("03-02", last)
    assert f"Month {start[:3].title()} " in visitor.read(MONTH)
    august = list(days(visitor, "/upcoming?month=2026-08-15"))
    assert {"08-01", "08-31"} < set(august) and len(august) % 7 == 0


@on_sqlite
def test_the_arrows_step_from_now_and_back(visitor):
    def follow(page, rel):
        return visitor.get(re.search(f'rel="{rel}" href="([^"]+)"', page.text)[1])

    for path, name in ((WEEK, "Next week"), (MONTH, "April 2026")):
        later = follow(visitor.get(path), "next")
        assert f"{name} Back to today" in text_of(later)
        assert 'rel="prev"' not in follow(later, "prev").text
    assert visitor.get("/upcoming?week=9999-12-31").status_code == 422
    assert "This week" in visitor.read("/upcoming?week=0001-01-01")


@on_sqlite
def test_the_last_view_is_remembered_but_changes_no_open_page(visitor):
    stamps = re.findall(r'data-part="([^"]+)"', visitor.get("/upcoming").text)
    visitor.get(WEEK)
    assert "This week" in visitor.read("/upcoming")
    poll = {"HX-Request": "true", "Recurring-Parts": " ".join(stamps)}
    assert visitor.get("/upcoming", headers=poll).status_code == 204
    visitor.get(MONTH)
    assert "March 2026" in visitor.read("/upcoming")


@on_sqlite
def test_it_shows_everyone_unless_asked_for_mine(site, ada, visitor):
    home = Home(ada, site.account("bob"))
    home.todo("Dentist", who="bob", due="2026-03-04")
    assert visitor.titles(MONTH) == ["Dentist"]
    assert visitor.titles(f"{MONTH}&who=mine") == []
    assert "month=2026-04-01&amp;who=mine" in visitor.get(f"{MONTH}&who=mine").text


@on_sqlite
def test_a_vacation_is_named_on_each_of_its_days(ada, visitor):
    ada.patch("/me", away_from="2026-03-10", away_until="2026-03-11")
    away = [day for day, cell in days(visitor).items() if "Vacation" in cell]
    assert away == ["03-10", "03-11"]


@pytest.mark.parametrize("day", ["03-02", "03-04", "03-10", "03-25"])
@on_sqlite
def test_any_todo_lands_on_the_day_where_it_is_dropped(ada, visitor, day):
    kinds = {
        "Timed": {"due": "2026-03-10T15:30"},
        "Snoozed": {"due": "2026-03-04", "shows_on": "2026-03-12"},
        "Undated": {"shows_on": "2026-03-12"},
        "Hushed": {"due": "2026-03-02", "snoozed_until": "2026-03-12T09:00Z"},
        "Early": {"due": "2026-03-10", "shows_on": "2026-03-03"},
        "Reminded": {"due": "2026-03-10T09:00", "remind_before": [2880]},
    }
    for title, fields in kinds.items():
        todo = ada.todo(title, **fields)
        drop(visitor, first_pick(visitor, title), day)
        assert days_with(visitor, title) == [day], title
        assert ada.get(todo)["due"][10:] == fields.get("due", "")[10:]
        ada.delete(todo)


@pytest.mark.parametrize(
    ("schedule", "more"),
    [
        ("every year on 10 march at 3pm", {}),
        ("every year on 10 march", {"days_early": 5}),
        ("every year on 10 march", {"due_within": "3 days"}),
        ("about every 10 days", {"remind_before": [2880]}),
        ("about every 10 days", {}),
        ("3 times a week", {}),
    ],
    ids=str,
)
@on_sqlite
def test_any_repeat_lands_where_it_is_dropped_and_undo_returns_it(ada, visitor, schedule, more):
    ada.task("It", schedule, **more)
    before = days_with(visitor, "It")
    for day in ("03-08", "03-13", "03-20"):
        dropped = drop(visitor, first_pick(visitor, "It"), day)
        [todo] = ada.todos()
        assert f'id="todo-{todo["id"]}"' in days(visitor)[day]
        visitor.undo(dropped)
        assert days_with(visitor, "It") == before


@on_sqlite
def test_only_the_latest_of_a_fold_shows_and_moves(site, ada, visitor):
    ada.task("Stretch", "every monday at 1pm, 2pm and 3pm", missed="all")
    site.tick("2026-03-02T16:00Z")
    assert titles(days(visitor)["03-02"]) == ["Stretch"]
    drop(visitor, first_pick(visitor, "Stretch"), "03-04")
    dues = [todo["due"] for todo in ada.todos()]
    assert dues == ["2026-03-02T13:00", "2026-03-02T14:00", "2026-03-04T15:00"]


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_drop_lands_in_a_shared_list_that_has_another_date(site, visitor, ada, zone):
    site.at("2026-03-03T10:30Z")
    home = Home(site.account("bob", zone), ada)
    home.task("Bins", "every year on 10 march at 7pm")
    for day in ("03-04", "03-03", "03-05"):
        drop(visitor, first_pick(visitor, "Bins"), day)
        assert days_with(visitor, "Bins") == [day]
        assert ada.todos()[0]["due"] == f"2026-{day}T19:00"


@on_sqlite
def test_a_drop_after_someone_elses_change_keeps_that_change(site, ada, visitor):
    bob = site.account("bob")
    home = Home(ada, bob)
    home.task("Bins", "every year on 10 march at 7pm")
    pick = first_pick(visitor, "Bins")
    drop(site.visitor(bob), pick, "03-11")
    bob.patch(bob.only_todo(), due="2026-03-12T20:00")
    drop(visitor, pick, "03-05")
    assert [todo["due"] for todo in ada.todos()] == ["2026-03-05T20:00"]
    bob.patch(bob.only_todo(), state="done")
    assert "already done" in text_of(drop(visitor, pick, "03-06"))


@on_sqlite
def test_a_lone_row_that_changes_day_is_sent_to_its_new_day(ada, visitor):
    todo = ada.todo(due="2026-03-03")
    stamps = re.findall(r'data-part="([^"]+)"', visitor.get(WEEK).text)
    ada.patch(todo, due="2026-03-05")
    poll = {"HX-Request": "true", "Recurring-Parts": " ".join(stamps)}
    swaps = visitor.get(WEEK, headers=poll).text
    assert "delete:" in swaps and "afterbegin:#special-4" in swaps


@on_sqlite
def test_what_is_added_on_a_days_page_is_for_that_day_unless_it_names_another(ada, visitor):
    page = "/upcoming?day=2026-03-18"
    lines = "Cake\nDentist 3pm\nCall tomorrow\nParty friday 7pm\nBins every tuesday"
    added = visitor.form(page, action="/add").send(text=lines)
    visitor.post("/add", text="Buy The Sunday Times", plain="on", day="2026-03-18")
    assert added.request.full_path == page
    assert {todo["title"]: todo["due"] for todo in ada.todos()} == {
        "Cake": "2026-03-18",
        "Dentist": "2026-03-18T15:00",
        "Call": "2026-03-03",
        "Party": "2026-03-06T19:00",
        "Buy The Sunday Times": "2026-03-18",
    }
    refused = visitor.form(page, action="/add").send(text="Pay on 31 february")
    assert refused.status_code == 422
    assert "18 March 2026" in refused.text and "Pay on 31 february" in refused.text


@on_sqlite
@pytest.mark.parametrize("day", ["soon", "9999-12-31"])
def test_adding_for_an_impossible_day_is_refused(ada, visitor, day):
    assert visitor.post("/add", text="Cake", day=day).status_code == 422
    assert ada.todos() == []
