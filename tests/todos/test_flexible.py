"""Flexible chores, from their window to what other apps get. Today is Monday 2 March 2026."""

import re
from datetime import UTC, date, datetime

import icalendar
import pytest

from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener
from tests.support.sharing import Home
from tests.support.site import instant
from tests.support.transfer import KINDS

MOP = "about every 10 days"


def dates(account):
    [todo] = account.todos()
    assert todo["flexible"]
    return todo["shows_on"][5:], todo["due"][5:]


def tick_off(account):
    account.patch(account.only_todo(), state="done")


def sections(visitor, path="/"):
    """The page's headings and titles, in order."""
    found = re.findall(
        r'<(?:h[23] class="group[^>]*|span class="title")>([^<]*)', visitor.get(path).text
    )
    return [each.strip() for each in found]


def count_in_sidebar(visitor, path="/tasks", link="/"):
    pattern = rf'<a [^>]*href="{link}"[^>]*>(?:(?!</a>).)*?class="count">(\d*)'
    return re.search(pattern, visitor.get(path).text, re.DOTALL)[1]


def test_it_appears_when_its_window_opens_and_is_due_on_its_last_day(site, ada, visitor):
    task = ada.task("Mop", MOP)
    assert dates(ada) == ("03-02", "03-04")
    assert "not done yet" in visitor.read("/")
    tick_off(ada)
    assert ada.next_run(task) == instant("2026-03-10T00:00Z")
    site.tick("2026-03-10T00:00Z")
    assert dates(ada) == ("03-10", "03-12")
    assert "last done 8 days ago" in visitor.read("/")
    site.at("2026-03-14T12:00Z")
    page = visitor.get("/").text
    assert "last done 12 days ago" in page
    assert 'role="meter" aria-valuenow="80" aria-label="2 days more than its usual 10"' in page
    assert "late" not in re.findall(r"\w+", " ".join(re.findall(r'class="([^"]*)"', page)))


@on_sqlite
@pytest.mark.parametrize(
    ("last_done", "shown", "said"),
    [("feb 22", ("03-02", "03-04"), "8 days ago"), ("jan 1", ("01-11", "01-11"), "60 days ago")],
)
def test_last_done_places_the_first_window(ada, visitor, last_done, shown, said):
    ada.task("Mop", f"{MOP}, last done {last_done}")
    later = ada.task("Oven", "every 2 to 3 months, last done feb 1")
    assert dates(ada) == shown
    assert said in visitor.read("/")
    assert ada.next_run(later) == instant("2026-04-01T00:00Z")


def test_today_has_them_last_by_need_and_counts_none(site, ada, visitor, receiver):
    told = Listener(ada, receiver, summary_at="08:00")
    ada.task("Oven", "every 2 to 3 months, last done dec 1")
    ada.task("Mop", f"{MOP}, last done feb 22")
    ada.task("Fern", "every 5 to 7 days, last done feb 20")
    ada.task("Bins", "every monday at 7pm")
    ada.todo("Late", due="2026-03-01")
    ada.todo("Milk")
    assert sections(visitor) == [
        *("Overdue", "Late", "Today", "Milk", "Later today", "Bins"),
        *("When you have time", "Fern", "Oven", "Mop"),
    ]
    assert count_in_sidebar(visitor, "/") == count_in_sidebar(visitor) == "2"
    assert [row["can_wait"] for row in ada.get("/today")["items"]] == [False] * 2 + [True] * 3
    before = ada.todos()[:3]
    visitor.post("/todos/overdue")
    assert ada.todos()[:3] == before
    assert ("summary", ["Late", "Bins", "Milk"]) in told.at("2026-03-03T08:00:01Z")


@on_sqlite
def test_a_list_and_its_board_keep_them_apart(ada, bob, visitor):
    home = Home(ada, bob)
    home.task("Mop", f"{MOP}, last done jan 1", turns="bob ada")
    home.todo("Milk", who="bob")
    path = f"/lists/{home.id}"
    assert sections(visitor, path)[:3] == ["Milk", "When you have time", "Mop"]
    assert sections(visitor, f"{path}/board") == ["Milk", "When you have time", "Mop"]
    assert "0 of 1" in visitor.read(f"{path}/board")
    assert count_in_sidebar(visitor, link=path) == "1"
    assert "1 to-do " in visitor.read("/lists")


@on_sqlite
@pytest.mark.parametrize("page", ["task", "list"])
def test_it_can_be_done_before_it_appears(site, ada, visitor, page):
    home = ada.post("/lists", name="Home")["id"]
    task = ada.task("Mop", f"{MOP}, last done feb 27", list_id=home)
    text = visitor.get(task if page == "task" else f"/lists/{home}").text
    button = re.search(r'formaction="([^"]+/act)" name="do" value="done"', text)[1]
    answer = visitor.post(button, do="done")
    assert (ada.todos(), ada.next_run(task)) == ([], instant("2026-03-10T00:00Z"))
    visitor.undo(answer)
    assert (ada.todos("all"), ada.next_run(task)) == ([], instant("2026-03-07T00:00Z"))
    visitor.post(button, do="done")
    visitor.post(button, do="done")
    assert 'id="main-action"' not in visitor.get(task).text
    site.tick("2026-03-10T00:00Z")
    assert dates(ada) == ("03-10", "03-12")


def test_its_history_has_the_days_it_was_done_and_no_miss(site, ada):
    task = ada.task("Mop", MOP)
    site.at("2026-03-20T12:00Z")
    ada.post(f"{task}/run")
    _, extra = ada.todos()
    history = ada.get(f"{task}/history")
    assert "missed" not in history["days"].values()
    ada.patch(f"/todos/{extra['id']}", state="skipped")
    site.at("2026-03-25T12:00Z")
    tick_off(ada)
    assert ada.get(f"{task}/history")["days"] == {"2026-03-20": "skipped", "2026-03-25": "done"}


@on_sqlite
def test_a_skip_starts_the_count_again_but_is_not_doing_it(site, ada, visitor):
    ada.task("Mop", f"{MOP}, last done feb 20")
    ada.patch(ada.only_todo(), state="skipped")
    site.tick("2026-03-10T00:00Z")
    assert dates(ada) == ("03-10", "03-12")
    assert "last done 18 days ago" in visitor.read("/")


@on_sqlite
def test_a_snooze_hides_it_and_can_be_taken_back(ada, visitor):
    ada.task("Oven", "every 2 to 3 months")
    todo = ada.only_todo()
    ada.patch(todo, shows_on="2026-03-09")
    assert visitor.titles() == []
    assert [day["day"] for day in ada.get("/upcoming")["items"]] == ["2026-03-09"]
    assert ada.patch(todo, shows_on="2026-03-04")["shows_on"] == "2026-03-04"
    ada.patch(todo, shows_on=None)
    assert dates(ada) == ("03-02", "04-02")
    assert ada.get("/upcoming")["items"] == []


def test_moved_to_a_day_it_stands_with_that_days_to_dos_and_then_waits_again(site, ada, visitor):
    ada.task("Oven", "every 2 to 3 months")
    visitor.post(f"{ada.only_todo()}/act", do="tomorrow")
    assert sections(visitor) == []
    site.at("2026-03-03T12:00Z")
    assert (sections(visitor), count_in_sidebar(visitor)) == (["Oven"], "1")
    site.at("2026-03-04T12:00Z")
    assert (sections(visitor), count_in_sidebar(visitor)) == (["When you have time", "Oven"], "")


@on_sqlite
def test_a_new_schedule_changes_the_open_to_do_and_undo_changes_it_back(site, ada, visitor):
    task = ada.task("Dust", "every monday", due_within="1 day")
    site.at("2026-03-04T12:00Z")
    before = ada.todos()
    form = visitor.form(f"{task}/edit", button="Save")
    answer = form.send(kind="text", schedule=MOP)
    assert dates(ada) == ("03-04", "03-06")
    visitor.undo(answer)
    assert ada.todos() == before
    ada.patch(task, schedule=MOP)
    ada.patch(task, schedule="10 days after done")
    assert [todo["flexible"] for todo in ada.todos()] == [False]


@on_sqlite
def test_a_to_do_that_is_made_to_repeat_becomes_flexible(ada, visitor):
    todo = ada.todo("Mop", due="2026-02-20")
    visitor.form(todo, button="Save").send(repeat=MOP)
    assert dates(ada) == ("03-02", "03-04")
    assert "last day" in ada.refusal("POST", "/tasks", title="X", schedule=MOP, due_within="2 days")


@on_sqlite
@pytest.mark.parametrize("schedule", [MOP, "every 5 to 7 days"])
@pytest.mark.parametrize("interruption", ["vacation", "pause"])
def test_time_away_does_not_drop_it(site, ada, visitor, schedule, interruption):
    task = ada.task("Mop", schedule)
    tick_off(ada)
    if interruption == "vacation":
        ada.patch("/me", away_from="2026-03-04", away_until="2026-03-19")
    else:
        ada.post(f"{task}/pause", until="2026-03-20")
    for day in (7, 10, 20, 21):
        site.tick(f"2026-03-{day:02}T12:00Z")
    assert dates(ada)[1] == ("03-12" if schedule == MOP else "03-09")
    assert ada.titles("missed") == []
    assert "came due" not in visitor.read("/")


@on_sqlite
def test_it_reminds_only_if_asked_and_is_not_added_early_for_that(ada, receiver):
    told = Listener(ada, receiver)
    ada.task("Quiet", f"{MOP} at 9am, last done feb 24")
    ada.task("Asked", f"{MOP}, last done feb 24", remind_before=[1440])
    assert told.at("2026-03-03T12:00Z") == ada.todos() == []
    assert told.at("2026-03-04T09:00:01Z") == []
    assert told.at("2026-03-05T09:00:01Z") == [("reminder", ["Asked"])]
    assert told.at("2026-03-06T09:00:01Z") == []
    assert sorted(ada.titles()) == ["Asked", "Quiet"]


@on_sqlite
def test_a_tick_runs_no_more_statements_for_more_chores(site, ada):
    counts = []
    for day, tasks in ((3, 1), (4, 5)):
        for _ in range(tasks):
            ada.task("Mop", f"{MOP}, last done feb {20 + day}")
    for day, tasks in ((3, 1), (4, 5)):
        site.tick(f"2026-03-0{day - 1}T23:59Z")
        with site.statements() as seen:
            assert site.tick(f"2026-03-0{day}T00:00Z") == tasks
        counts.append(len(seen))
    assert counts[0] == counts[1]


@on_sqlite
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"DTSTART": None},
        {"DTSTART": datetime(2026, 3, 2, 9, tzinfo=UTC)},
        {"DUE": date(2026, 3, 2)},
        {"X_APPLE_SORT_ORDER": "7"},
    ],
    ids=str,
)
@pytest.mark.parametrize("is_snoozed_since", [False, True])
def test_a_phone_gets_a_start_and_its_write_back_changes_no_date(ada, changes, is_snoozed_since):
    ada.task("Mop", MOP, remind_before=[0])
    dav = Dav(ada)
    file = dav.only()
    assert (file["DTSTART"].dt, "DUE" in file.todo) == (date(2026, 3, 2), False)
    if is_snoozed_since:
        ada.patch(ada.only_todo(), shows_on="2026-03-03")
    [before] = ada.todos()
    assert file.put(SUMMARY="Mop up", **changes) == 204
    assert ada.todos() == [before | {"title": "Mop up"}]
    assert str(dav.only()["DTSTART"].dt) == before["shows_on"]
    assert "DUE" not in dav.only().todo


@on_sqlite
def test_a_phone_can_put_it_off_and_tick_it_before_it_appears(site, ada):
    task = ada.task("Mop", MOP)
    dav = Dav(ada)
    dav.only().put(DTSTART=date(2026, 3, 3))
    assert dates(ada) == ("03-03", "03-04")
    dav.only().put(DUE=date(2026, 3, 7))
    assert (ada.todos()[0]["due"], dav.only()["DTSTART"].dt) == ("2026-03-07", date(2026, 3, 7))
    dav.only().tick()
    site.at("2026-03-05T12:00Z")
    [coming] = [each for each in dav.files() if "COMPLETED" not in each.todo]
    assert (coming["DTSTART"].dt, "DUE" in coming.todo) == (date(2026, 3, 10), False)
    coming.tick()
    assert ada.next_run(task) == instant("2026-03-13T00:00Z")


@on_sqlite
def test_the_feed_has_it_on_its_first_day_before_and_after_it_appears(site, ada):
    ada.task("Mop", f"{MOP}, last done feb 27")
    url = ada.post("/feed")["url"]
    for day in (2, 7):
        site.tick(f"2026-03-0{day}T12:00Z")
        feed = icalendar.Calendar.from_ical(site.app.test_client().get(url).text)
        assert [each.start for each in feed.walk("VEVENT")] == [date(2026, 3, 7)]


@on_sqlite
@pytest.mark.parametrize("kind", KINDS)
def test_each_export_carries_its_window(site, ada, bob, kind):
    ada.task("Fern", "every 5 to 7 days")
    tick_off(ada)
    ada.task("Mop", f"{MOP}, last done feb 22")
    file = ada.export(kind)
    assert "\nDUE" not in file
    bob.imports(file.encode(), name=f"export.{kind}")
    site.tick("2026-03-07T12:00Z")
    stored = "SELECT title, flexible, due_date, shows_on, last_done_on, counted_from FROM todos"
    hers, his = (
        sorted(site.sql(f"{stored} WHERE user_id = {each.id}"), key=str) for each in (ada, bob)
    )
    assert his == hers
    assert len(his) == 3


@on_sqlite
def test_why_knows_the_days_on_which_it_waited_and_was_done(site, ada):
    task = ada.task("Mop", MOP)
    site.tick("2026-03-04T12:00Z")
    tick_off(ada)
    site.tick("2026-03-05T12:00Z")
    answers = [ada.get(f"{task}/why?day=2026-03-0{day}")["answer"] for day in (3, 4, 5)]
    assert answers == [
        "It was on the list, where it had been since 2 March 2026.",
        "It was done that day.",
        "It is not due that day. Each one is counted from when the last was done.",
    ]


@on_sqlite
@pytest.mark.parametrize("old", ["3 times a week", MOP])
@pytest.mark.parametrize("new", ["every day", "every day at 9am"])
@pytest.mark.parametrize("day", [2, 12])
def test_its_to_do_does_not_linger_under_a_daily_schedule(site, ada, visitor, old, new, day):
    task = ada.task("Gym", old, if_open="auto")
    site.at(f"2026-03-{day:02}T12:00Z")
    [before] = ada.todos()
    form = visitor.form(f"{task}/edit", button="Save")
    visitor.undo(form.send(kind="text", schedule=new))
    assert [(todo["due"], todo["flexible"]) for todo in ada.todos()] == [(before["due"], True)]
    ada.patch(task, schedule=new)
    assert [int(todo["due"][8:10]) for todo in ada.todos()] == [day]
    site.tick(f"2026-03-{day + 1:02}T12:00Z")
    assert [int(todo["due"][8:10]) for todo in ada.todos()] == [day + 1]


def test_one_that_joins_a_fixed_schedule_names_its_new_day_and_goes_on_following(site, ada):
    task = ada.task("Fern $date", "about every 10 days", notes="For $weekday", if_open="auto")
    site.tick("2026-03-10T12:00Z")
    ada.patch(task, schedule="every day at 8am")
    assert [(n["title"], n["notes"]) for n in ada.todos()] == [("Fern 2026-03-10", "For Tuesday")]
    ada.patch(task, notes="On $weekday")
    assert [n["notes"] for n in ada.todos()] == ["On Tuesday"]
