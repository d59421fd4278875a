"""What a person reads follows their clock and date order, and what a program reads does not."""

import html
import json
import re

import pytest

from recurring.i18n import Reader, reader, reading_as
from recurring.tasks.placeholders import could_read_as
from recurring.wording import Phrase, from_stored, to_stored
from tests.support import family
from tests.support.clients import text_of
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener
from tests.support.sharing import Home
from tests.support.transfer import preview_of

AMERICAN = {"clock": 12, "date_format": "mdy_slashes"}
MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
NOT_AMERICAN = re.compile(
    r"(?<![\d:])\d\d:\d\d(?!(?::\d\d)? [AP]M)"
    rf"|(?<!\S)(?<!(?:{MONTHS}) )(?<!April )\d\d? (?:{MONTHS})"
)


def words_on(page):
    """Returns a page's text, with its labels and what its text boxes hold."""
    labels = re.findall(r'aria-label="([^"]*)"', page.text)
    boxes = re.findall(r'class="time"[^>]*? value="([^"]*)"', page.text)
    return " | ".join([text_of(page), *map(html.unescape, labels + boxes)])


def test_the_clock_is_12_or_24(ada):
    assert ada.get("/me")["clock"] == 24
    assert ada.patch("/me", clock=12)["clock"] == 12
    for wrong in (13, "12", True, None):
        assert "clock" in ada.refusal("PATCH", "/me", clock=wrong)


@on_sqlite
def test_a_reader_does_not_outlast_their_request(site, ada, bob):
    ada.patch("/me", **AMERICAN)
    home = Home(ada, bob)
    home.todo("Dentist", due="2026-03-09T15:30")
    assert "Mon, Mar 9 3:30 PM" in site.visitor(ada).read(home.url)
    assert reader() == Reader()
    assert "Mon 9 Mar 15:30" in site.visitor(bob).read(home.url)


def test_a_stored_phrase_is_worded_for_each_reader():
    stored = to_stored(Phrase("change.summary_at", time="19:30"))
    assert "19:30" in from_stored(stored)
    with reading_as(Reader(clock=12)):
        assert "7:30 PM" in from_stored(stored)


@on_sqlite
def test_a_message_and_its_page_follow_their_recipient(ada, bob, receiver):
    bob.patch("/me", **AMERICAN)
    hers = Listener(ada, receiver)
    his = Listener(bob, receiver)
    Home(ada, bob).todo("Bins", due="2026-03-05T19:00", remind_before=[3 * 1440])
    hers.at("2026-03-02T19:00:01Z")
    assert hers.last["body"] == "Due Thu 5 Mar, 19:00"
    assert his.last["body"] == "Due Thu, Mar 5, 7 PM"
    assert his.last["todos"][0]["due"] == "2026-03-05T19:00"
    page = his.press("done", method="GET", headers={"Accept-Language": "de-DE"})
    assert "Due Thu, Mar 5, 7 PM" in text_of(page)


@on_sqlite
def test_the_activity_follows_its_reader(ada):
    home = Home(ada, names=["Mia"])
    ada.patch(home.todo(due="2026-03-05T19:00"), due="2026-03-06")
    ada.patch(home.task(schedule="every day at 8pm"), schedule="every friday at 9pm")
    ada.patch("/me", **AMERICAN)
    said = [each for entry in ada.get(f"{home.url}/activity")["items"] for each in entry["said"]]
    assert "moved it from Mar 5, 2026 at 7 PM to Mar 6, 2026" in said
    assert "changed its schedule from “Every day at 8 PM” to “Every Friday at 9 PM”" in said


@on_sqlite
def test_what_programs_read_is_the_same_for_every_reader(site, ada):
    site.stop_the_clock()
    home = Home(ada, names=["Mia"])
    ada.patch(home.todo(due="2026-03-05T19:00"), due="2026-03-06T20:00")
    ada.task("Tax", "every 15 april at 8pm until 1 may 2030")
    ada.task("Plants", "3 days after done at 6pm")
    ada.task("Bins", "every day at 1pm except from 24 dec to 2 jan")
    site.tick("2026-03-03T13:00:01Z")
    visitor = site.visitor(ada)

    def for_programs():
        tasks = ada.every("/tasks")
        descriptions = [task.pop("description") for task in tasks]
        exported = json.loads(ada.export())
        del exported["account"]
        return descriptions, {
            "tasks": tasks,
            "todos": ada.todos("all"),
            "typed": ada.post("/preview", schedule="every 4 july at 9pm")["schedule"],
            "keys": site.sql("SELECT occurrence_key FROM todos ORDER BY id"),
            "caldav": [file.text for file in Dav(ada).files()],
            "exports": [exported, ada.export("ics"), ada.export("csv")],
            "activity": visitor.get(f"{home.url}/activity.csv").text,
        }

    descriptions, before = for_programs()
    ada.patch("/me", **AMERICAN)
    american_descriptions, after = for_programs()
    assert after == before
    assert r"Repeats: At 18:00\, 3 days after the last one is done" in before["exports"][1]
    assert "2026-03-06 20:00" in before["activity"]
    assert "15 April at 20:00" in descriptions[0]
    assert "April 15 at 8 PM" in american_descriptions[0]


def test_time_in_a_todo_follows_its_account_or_its_shared_list(site, ada):
    home = Home(ada, names=["Mia"])
    ada.patch("/me", clock=12)
    ada.task("Mine $time", "every day at 8pm")
    home.task("Ours $time", "every day at 8pm")
    site.tick("2026-03-02T20:00:01Z")
    site.visitor(ada).post(f"{home.url}/place", clock="12")
    assert ada.get(home.url)["clock"] == 12
    site.tick("2026-03-03T20:00:01Z")
    assert sorted(site.stored_titles()) == ["Mine 8 PM", "Mine 8 PM", "Ours 20:00", "Ours 8 PM"]


@on_sqlite
def test_time_in_an_automation_stays_on_the_24_hour_clock(site, ada, receiver):
    ada.patch("/me", clock=12)
    ada.automation(f"{receiver.url}/ok", "every day at 8pm", {"body": "$time"})
    site.run("2026-03-02T20:00:01Z")
    assert [call.body for call in receiver.calls] == [b"20:00"]


@on_sqlite
def test_a_todo_that_was_made_on_the_other_clock_still_follows_its_task(site, ada):
    task = ada.task("Pills $time", "every day at 8pm")
    site.tick("2026-03-02T20:00:01Z")
    ada.patch("/me", clock=12)
    assert ada.titles() == ["Pills 20:00"]
    visitor = site.visitor(ada)
    saved = visitor.form(f"{task}/edit", button="Save").send(title="Tablets $time")
    assert ada.titles() == ["Tablets 8 PM"]
    visitor.undo(saved)
    assert ada.titles() == ["Pills 20:00"]


def test_a_leader_is_known_by_its_title_on_either_clock():
    assert could_read_as("Pills $time", "Pills 8:30 PM")


@on_sqlite
@pytest.mark.parametrize("clock", [12, 24])
def test_the_export_carries_the_clock(site, ada, bob, clock):
    home = Home(ada, names=["Mia"])
    ada.patch(home.url, clock=36 - clock)
    ada.patch("/me", clock=clock)
    bob.patch("/me", clock=36 - clock)
    bob.imports(ada.export())
    assert bob.get("/me")["clock"] == clock
    assert [each["clock"] for each in bob.every("/lists")] == [36 - clock]


@on_sqlite
def test_no_page_shows_an_american_a_24_hour_time_or_a_day_before_its_month(site):
    life = family.live_two_weeks(site)
    home = life.home.url
    dentist = life.parent.todo("Dentist", due="2037-04-20T15:30", remind_before=[30])
    paths = [
        "/",
        "/upcoming",
        "/upcoming?week=now",
        "/upcoming?day=2037-04-16",
        "/done",
        "/search?q=e",
        "/tasks",
    ]
    paths += [home, f"{home}/board", f"{home}/activity", dentist, "/tasks/new", "/vacations"]
    paths += [
        "/settings",
        "/settings/reminders",
        "/settings/summary",
        "/settings/tokens",
        "/admin/",
    ]
    for title in ("Take out the trash", "Grandma’s birthday", "Gym"):
        task = life.tasks[title]
        paths += [task, f"{task}/edit", f"{task}?day=2037-04-07"]
    visitor = site.visitor(life.parent)
    found = {}
    for path in paths:
        page = visitor.get(path)
        assert page.status_code == 200, path
        words = words_on(page)
        if wrong := NOT_AMERICAN.search(words):
            found[path] = words[max(wrong.start() - 40, 0) : wrong.end() + 20]
    assert found == {}
    assert "5:30 PM" in visitor.read("/")
    life.parent.patch("/me", clock=24, date_format="iso")
    assert {"17:30", "14 Apr"} <= set(NOT_AMERICAN.findall(words_on(visitor.get("/"))))


@on_sqlite
def test_an_imports_changed_row_is_shown_as_the_reader_writes_it(site, ada):
    ada.patch("/me", **AMERICAN)
    ada.imports("Title,Due\nDentist,2026-03-09 15:30\n", name="todos.csv")
    preview = preview_of(site.visitor(ada), "Title,Due\nDentist,2026-03-10 16:00\n")
    assert "from “Mon, Mar 9, 3:30 PM” to “Tue, Mar 10, 4 PM”" in text_of(preview)
