"""What the wall shows, and what a press on it does."""

import re

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.sharing import Home
from tests.support.site import instant


def done_by(home):
    names = {id: name for name, id in home.members.items()}
    return {each["title"]: names.get(each["done_by_id"]) for each in home.owner.todos("done")}


def test_it_has_what_is_overdue_due_later_and_done_each_in_its_column(site, ada, bob, home):
    home.task("Teeth", "every day at 7pm", "Mia")
    home.task("🛏️ Bed", "every day", "Mia")
    home.todo("Library", who="Mia", due="2026-02-27")
    home.todo("Dentist", who="Mia", due="2026-03-20")
    home.todo("Tidy", who="Mia")
    home.task("Mop", "about every 10 days", "Mia")
    home.todo("Bins", due="2026-03-02")
    bob.patch(home.todo("Shop", who="ada"), state="done")
    ada.todo("Presents", due="2026-03-02")
    Home(ada, bob, name="Other").todo("Elsewhere")
    wall = Link(home).open()
    assert wall.columns() == {
        "ada": [],
        "bob": ["Shop ✓"],
        "Mia": ["Library", "Bed", "Teeth", "Tidy", "Mop"],
        "Leo": [],
        "Anyone": ["Bins"],
    }
    assert "Monday 2 March" in wall.text and "0 of 4" in wall.text
    assert '<span class="picture" aria-hidden="true">🛏️</span>' in wall.page.text
    assert not any(each in wall.page.text for each in ("Presents", "Elsewhere", "Other", ada.email))


def test_it_holds_the_next_days_with_their_turns_and_what_is_left_over(home):
    home.task("Dog", "every day at 6pm", "Mia Leo", if_open="auto")
    home.task("Bins", "every monday at 8pm", "Leo")
    home.todo("Dentist", who="Mia", due="2026-03-04")
    wall = Link(home).open()
    days = [wall.columns(day) for day in range(3)]
    assert [day["Mia"] for day in days] == [["Dog"], ["Dog"], ["Dentist", "Dog"]]
    assert [day["Leo"] for day in days] == [["Bins"], ["Bins", "Dog"], ["Bins", "Dog"]]
    # Each evening's stays until the next evening's is due.
    until = [int(instant(f"2026-03-0{day}T18:00Z").timestamp() * 1000) for day in (3, 4)]
    assert list(map(int, re.findall(r'data-gives-way="(\d+)"', wall.page.text))) == until
    assert Link(home, until="2026-03-03").open().columns(2) == {}


def test_it_keeps_its_lists_day_wherever_its_maker_is(ada, home):
    ada.patch(home.url, zone="Pacific/Auckland")
    home.task("Cat", "every tuesday at 7am", "Mia")
    wall = Link(home).open()
    assert "01:00 Tuesday 3 March" in wall.text and wall.columns()["Mia"] == ["Cat"]


def test_a_tick_counts_for_the_column_and_the_activity_names_the_link(ada, home):
    home.task("Teeth", "every day at 7pm", "Mia", points=2)
    home.todo("Shop", who="bob")
    ada.patch(home.url, points_name="$")
    wall = Link(home, name="Kitchen").open()
    wall.press("Mark done: Teeth")
    wall.press("Mark done: Shop")
    assert done_by(home) == {"Teeth": "Mia", "Shop": "bob"}
    assert wall.columns()["Mia"] == ["Teeth ✓"] and "Mia All done! $2" in wall.text
    assert ada.every(f"{home.url}/activity")[0]["said"] == ["did it, on Kitchen"]


def test_anyones_tile_asks_who_and_moves_to_them(home):
    home.todo("Bins")
    home.todo("Post")
    wall = Link(home).open()
    wall.press("Leo", of="Bins")
    wall.press("Someone else", of="Post")
    assert done_by(home) == {"Bins": "Leo", "Post": None}
    assert (wall.columns()["Leo"], wall.columns()["Anyone"]) == (["Bins ✓"], ["Post ✓"])


def test_it_takes_back_only_its_own_ticks_and_only_that_day(site, ada, home):
    home.todo("Bed", who="Mia")
    theirs = home.todo("Shop", who="Mia")
    wall, other = Link(home).open(), Link(home).open()
    stale = other.entry("Not done yet", of="Bed")
    too_late = wall.entry("Not done yet", of="Bed", at="2026-03-03T00:01Z")
    ada.patch(theirs, state="done")
    wall.press("Mark done: Bed")
    assert "ada marked it done at 12:00" in wall.text and stale().status_code == 403
    with pytest.raises(AssertionError, match="no button"):
        wall.press("Not done yet", of="Shop")
    wall.press("Not done yet", of="Bed")
    assert wall.columns()["Mia"] == ["Bed", "Shop ✓"]
    wall.press("Mark done: Bed")
    site.at("2026-03-03T00:02Z")
    assert too_late().status_code == 403 and wall.reload().columns()["Mia"] == []


def test_a_checklist_is_ticked_before_its_time_and_stays_open(ada, home):
    home.task("Bag", "every day at 7pm", "Leo", checklist=["Lunch", "Book for $weekday"])
    wall = Link(home).open()
    wall.press("Book for Monday")
    wall.press("Lunch")
    wall.press("Lunch")
    [todo] = ada.todos()
    assert [item["done"] for item in todo["checklist"]] == [False, True] and "1/2" in wall.text
    wall.press("I did it!", of="Bag")
    assert done_by(home) == {"Bag": "Leo"}


def test_queued_ticks_land_once_and_as_of_when_they_were_made(site, ada, home):
    home.task("Teeth", "every day at 7pm", "Mia", if_open="auto", points=1)
    home.todo("Gone", who="Leo")
    wall = Link(home).open()
    tick = wall.entry("Mark done: Teeth", at="2026-03-02T19:30Z")
    untick = wall.entry("Not done yet", of="Teeth", at="2026-03-02T19:31Z")
    again = wall.entry("Mark done: Teeth", at="2026-03-02T19:40Z")
    of_a_leaver = wall.entry("Mark done: Gone")
    home.remove("Leo")
    site.tick("2026-03-02T19:00Z")
    site.tick("2026-03-04T08:00Z")
    sent = (tick, untick, tick, again, untick, of_a_leaver)
    assert [each().status_code for each in sent] == [204] * len(sent)
    teeth = [each for each in ada.todos("done") if each["title"] == "Teeth"]
    assert [each["closed_at"][:16] for each in teeth] == ["2026-03-02T19:40"]
    assert done_by(home) == {"Teeth": "Mia", "Gone": None}


def test_a_queued_tick_leaves_what_someone_else_has_done_since(ada, bob, home):
    done, skipped, deleted = (home.todo(title, who="Mia") for title in "ABC")
    wall = Link(home).open()
    ticks = [wall.entry(f"Mark done: {title}") for title in "ABC"]
    bob.patch(done, state="done", done_by_id=home.members["Leo"])
    bob.patch(skipped, state="skipped")
    bob.delete(deleted)
    assert [each().status_code for each in ticks] == [204, 422, 410]
    assert done_by(home) == {"A": "Leo"}


def test_a_members_page_has_only_their_day(ada, home):
    home.task("Dog", "every day at 6pm", "Leo Mia")
    home.task("Teeth", "every day at 7pm", "Mia")
    home.todo("Bins")
    leos = home.todo("Fish", who="Leo", points=7)
    ada.patch(home.todo("Earned", who="Leo", points=41), state="done")
    page = Link(home, who="Mia").open()
    assert page.columns() == {"Mia": ["Teeth"]} and "Dog" in page.columns(1)["Mia"]
    assert not any(each in page.text for each in ("Leo", "Bins", "Fish", "41 points"))
    key = page.forms(page.page)[0].values["form_key"]
    tried = page.client.post(f"{page.path}tick/{leos[7:]}", data={"form_key": key})
    assert tried.status_code == 404 and "ada" not in tried.text
    page.press("Mark done: Teeth")
    assert done_by(home)["Teeth"] == "Mia" and "Fish" in ada.titles()


def test_a_private_list_has_one_column_and_asks_nothing(ada):
    health = Home(ada, name="Health")
    health.task("Pills", "every day at 8pm")
    wall = Link(health).open()
    wall.press("Mark done: Pills")
    assert wall.columns() == {"ada": ["Pills ✓"]}


@on_sqlite
def test_children_who_go_along_are_away_and_a_cover_is_not(ada):
    home = Home(ada, names=["Mia", "Gran"])
    home.task("Cat", cover_id=home.members["Gran"])
    ada.patch("/me", away_from="2026-03-03", away_until="2026-03-03")
    days = Link(home).open().page.text.split('class="day-page"')[1:4]
    away = [re.findall(r'class="column [^"]* away".*?<h2.*?>(\w+)', each, re.S) for each in days]
    assert away == [[], ["ada", "Mia"], []]


def test_it_says_who_is_away(bob, home):
    bob.patch("/me", away_from="2026-03-03", away_until="2026-03-09")
    days = Link(home).open().page.text.split('class="day-page"')[1:4]
    assert [" away" in each for each in days] == [False, True, True]


@on_sqlite
def test_a_column_that_is_too_long_counts_all_and_drops_done_tiles_first(ada, home, monkeypatch):
    monkeypatch.setattr("recurring.forecast.wall.MOST_IN_A_COLUMN", 2)
    ada.patch(home.todo("A", who="Mia"), state="done")
    for title in "BCD":
        home.todo(title, who="Mia")
    wall = Link(home, "read").open()
    assert wall.columns()["Mia"] == ["B", "C"]
    assert "1 of 4" in wall.text and "and 1 more" in wall.text


def test_ticks_alone_keep_a_list_awake_but_not_its_makers_account(site, ada, home):
    home.task("Bed", "every day", "Mia", if_open="auto")
    ada.task("Own", "every day")
    wall = Link(home).open()
    for day in (7, 12, 17):
        site.tick(f"2026-03-{day:02}T08:00Z")
        wall.reload().press("Mark done: Bed")
    site.tick("2026-03-20T08:00Z")
    latest = dict(site.sql("SELECT title, max(due_date) FROM todos GROUP BY title"))
    assert (str(latest["Bed"]), str(latest["Own"])) == ("2026-03-20", "2026-03-07")
    assert "resting" not in wall.reload().text


@pytest.mark.parametrize("names", [["Mia"], []], ids=["shared", "private"])
@pytest.mark.parametrize("press", ["Wake it up", "Mark done: Bed"])
def test_looking_is_no_visit_and_any_press_wakes_a_resting_list(site, ada, names, press):
    home = Home(ada, names=names)
    home.task("Bed", "every day", " ".join(names), if_open="auto")
    wall = Link(home).open()
    for day in (6, 11, 15):
        site.tick(f"2026-03-{day:02}T08:00Z")
        wall.reload()
    assert "resting" in wall.text
    assert site.sql("SELECT count(*) FROM todos WHERE due_date = '2026-03-15'") == [(0,)]
    wall.press(press)
    assert "resting" not in wall.text
    assert site.sql("SELECT count(*) FROM todos WHERE due_date = '2026-03-15'") == [(1,)]


def test_it_is_right_with_no_worker_while_its_maker_is_inactive(site, home):
    home.task("Bed", "every day", "Mia", if_open="auto")
    wall = Link(home).open()
    site.at("2026-03-08T08:00Z")
    wall.reload().press("Mark done: Bed")
    site.at("2026-03-13T08:00Z")
    assert wall.reload().columns()["Mia"] == ["Bed"]
    assert site.sql("SELECT count(*) FROM todos WHERE due_date = '2026-03-13'") == [(1,)]


@on_sqlite
def test_a_later_time_of_the_same_day_takes_a_second_press_until_it_is_near(site, home):
    site.at("2026-03-03T06:00Z")
    home.task("Pill", "every day at 8am and 8pm", "Mia")
    home.task("Table", "every day at 6pm", "Mia")
    wall = Link(home).open()

    def asking_first():
        today = wall.reload().page.text.partition('id="day-1"')[0]
        buttons = re.findall(r'class="hit if-open" (\w+)', today)
        assert today.count("is for later, at 20:00") == buttons.count("popovertarget")
        return [each == "popovertarget" for each in buttons]

    assert asking_first() == [False, False, True]
    site.tick("2026-03-03T08:05Z")
    wall.reload().press("Mark done: Pill")
    assert asking_first() == [False, False, True]
    site.tick("2026-03-03T19:05Z")
    assert asking_first() == [False, False, False]


@on_sqlite
def test_a_queued_tick_by_someone_since_removed_earns_their_heir_nothing(site, ada, home):
    home.todo("Table", who="Leo", points=1)
    send = Link(home).open().entry("Mark done: Table")
    site.at("2026-03-03T12:00Z")
    ada.delete(f"{home.url}/members/{home.members['Leo']}?heir_id={home.members['Mia']}")
    send()
    assert done_by(home) == {"Table": None}


def test_a_missed_dose_says_that_a_later_one_was_given(site, ada, visitor, home):
    home.task("Pill", "every day at 8am and 8pm", "Mia", nag_every=15)
    site.tick("2026-03-02T20:00Z")
    site.tick("2026-03-03T08:05Z")
    wall = Link(home).open()
    assert "later one" not in visitor.read("/") + wall.page.text
    wall.press("Mark done: Pill")
    assert "was due yesterday 20:00 a later one was done today 08:05" in visitor.read("/")
    [missed] = ada.todos()
    assert "Last done today 08:05" in visitor.read(f"/todos/{missed['id']}")
    today = wall.reload().page.text.partition('id="day-1"')[0]
    assert today.count("A later one was done today 08:05.") == 1
    assert re.search(r'class="hit if-open" (\w+)', today)[1] == "popovertarget"
    ada.patch(f"/todos/{ada.todos('done')[0]['id']}", state="open")
    assert "later one" not in visitor.read("/")
