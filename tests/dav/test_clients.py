"""Real clients against a real server."""

from contextlib import closing, suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection

import pytest

from tests.support.dav import vtodo
from tests.support.dav_clients import Laptop, Library, install
from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.servers import NotInstalled, wait_until
from tests.support.sharing import Home


@pytest.fixture(scope="module", autouse=True)
def clients():
    try:
        install()
    except NotInstalled as error:
        pytest.skip(str(error))


@pytest.fixture
def home(ada, bob):
    """From noon on Monday 2 March."""
    home = Home(ada, bob)
    ada.task("Pills $date", "every day at 8pm")
    ada.task("Plants $date", "3 days after done")
    home.task("Dishes $date", "every tuesday, thursday and saturday at 8am", turns="ada bob")
    return home


@pytest.fixture
def noon_on(site, processes, home):
    processes.serve()

    def day_there():
        connection = HTTPConnection("127.0.0.1", processes.port, timeout=20)
        # The server drops one that the jump makes look idle.
        with closing(connection), suppress(ConnectionError):
            connection.request("OPTIONS", "/dav/")
            return parsedate_to_datetime(connection.getresponse().getheader("Date")).day

    def move(day):
        site.at(f"2026-03-{day:02}T12:00Z")
        wait_until(lambda: day_there() == day)
        site.tick()

    return move


def of(what, *days):
    return [f"{what} 2026-03-{day:02}" for day in days]


def close(account, title, state="done"):
    [id] = [each["id"] for each in account.todos() if each["title"] == title]
    account.patch(f"/todos/{id}", state=state)


@pytest.mark.long
@on_sqlite
@pytest.mark.thorough
def test_a_week_with_the_caldav_library(ada, bob, processes, noon_on):
    with closing(Library(processes.url + "/dav/", ada)) as app:
        assert app.calendars() == ["Home", "Inbox"]
        assert (app.titles("Inbox"), app.sync("Inbox")) == (of("Pills", 2) + of("Plants", 2), 2)
        app.tick("Inbox", *of("Pills", 2))
        app.tick("Inbox", *of("Plants", 2))

        noon_on(3)
        assert app.titles("Inbox") == of("Pills", 3) + of("Plants", 5)
        assert app.titles("Home") == of("Dishes", 3, 5)
        close(bob, *of("Dishes", 3))
        app.delete("Inbox", *of("Pills", 3))
        assert (app.titles("Home"), app.sync("Inbox")) == (of("Dishes", 5), 3)

        noon_on(4)
        app.tick("Inbox", *of("Plants", 5))
        app.add("Home", "Shop", "2026-03-06", "WEEKLY")
        assert bob.titles() == ["Shop"]

        noon_on(5)
        assert app.titles("Inbox") == of("Pills", 4, 5) + of("Plants", 7)
        close(ada, *of("Pills", 4))
        app.tick("Home", *of("Dishes", 5))

        noon_on(6)
        app.tick("Inbox", *of("Pills", 5))
        close(bob, "Shop")

        noon_on(7)
        close(ada, *of("Plants", 7))
        app.tick("Inbox", *of("Pills", 6))

        noon_on(8)
        assert app.titles("Inbox") == of("Pills", 7, 8) + of("Plants", 10)
        assert app.titles("Home") == [*of("Dishes", 7, 10), "Shop"]
        assert app.sync("Inbox") == 10
    assert sorted(ada.titles()) == of("Dishes", 7) + of("Pills", 7)
    assert ada.titles("skipped") == of("Pills", 3)
    assert sorted(ada.titles("done")) == [
        *(*of("Dishes", 3, 5), *of("Pills", 2, 4, 5, 6), *of("Plants", 2, 5, 7), "Shop")
    ]


@pytest.mark.long
@on_sqlite
@pytest.mark.thorough
def test_a_week_with_vdirsyncer_and_todoman(ada, bob, home, processes, noon_on):
    laptop = Laptop(processes.url, ada)
    laptop.sync()
    numbers = laptop.open()
    assert sorted(numbers) == of("Dishes", 3) + of("Pills", 2) + of("Plants", 2)

    # It is offline from Monday until Thursday.
    noon_on(3)
    laptop.todo("done", *numbers.values())
    laptop.todo("new", "--list", "Home", "--due", "2026-03-06", "--priority", "high", "Milk")
    noon_on(4)
    close(ada, *of("Pills", 3))
    noon_on(5)
    laptop.sync()
    assert sorted(bob.titles()) == [*of("Dishes", 5), "Milk"]
    [milk] = [each for each in bob.todos() if each["title"] == "Milk"]
    assert (milk["due"][:10], milk["flagged"]) == ("2026-03-06", True)
    bob.patch(f"/todos/{milk['id']}", title="Oat milk")
    close(bob, *of("Dishes", 5), "skipped")

    noon_on(6)
    laptop.sync()
    numbers = laptop.open()
    assert sorted(numbers) == [
        *of("Dishes", 7),
        "Oat milk",
        *of("Pills", 4, 5, 6),
        *of("Plants", 6),
    ]
    laptop.todo("done", *(numbers[each] for each in of("Pills", 4, 5) + of("Plants", 6)))
    laptop.todo("delete", "--yes", numbers["Pills 2026-03-06"])
    laptop.todo("move", "--list", "Inbox", numbers["Oat milk"])
    laptop.sync()
    noon_on(7)
    assert bob.titles() == of("Dishes", 7)

    noon_on(8)
    laptop.sync()
    assert sorted(laptop.open()) == [
        *(*of("Dishes", 7, 10), "Oat milk", *of("Pills", 7, 8), *of("Plants", 9))
    ]
    assert laptop.sync() == []
    assert sorted(ada.titles()) == [*of("Dishes", 7), "Oat milk", *of("Pills", 7)]
    assert sorted(ada.titles("skipped")) == of("Dishes", 5) + of("Pills", 6)
    assert sorted(ada.titles("done")) == of("Dishes", 3) + of("Pills", 2, 3, 4, 5) + of(
        "Plants", 2, 6
    )
    assert home.names(bob.todos()) == "ada"


def dues_and_states(account):
    return sorted((each["due"][5:10], each["state"]) for each in account.todos("all"))


@on_sqlite
def test_the_caldav_library_ticks_a_repeat_of_its_own_once(site, ada, processes):
    processes.serve()
    with closing(Library(processes.url + "/dav/", ada)) as app:
        app.add_and_tick_a_repeat("Inbox", "Fern", "2026-03-02T18:00Z", {"FREQ": "WEEKLY"}, 1)
        twice_a_week = {"FREQ": "WEEKLY", "BYDAY": ["TU", "TH"]}
        app.add_and_tick_a_repeat("Inbox", "Bins", "2026-03-03T08:00Z", twice_a_week, 2)
    site.tick("2026-03-10T12:00Z")
    assert dues_and_states(ada) == [
        *(("03-02", "done"), ("03-03", "done"), ("03-05", "done")),
        *(("03-09", "open"), ("03-10", "open")),
    ]
    assert len(ada.every("/tasks")) == 2


@on_sqlite
def test_todoman_ticks_a_repeat_of_its_own_once(site, ada, processes):
    processes.serve()
    laptop = Laptop(processes.url, ada, wins_conflicts=True)
    laptop.write("fern.ics", vtodo("SUMMARY:Fern", "DUE:20260302T180000Z", "RRULE:FREQ=WEEKLY"))
    laptop.sync()
    laptop.todo("done", laptop.open()["Fern"])
    laptop.sync()
    laptop.sync()
    site.tick("2026-03-09T18:00:01Z")
    assert dues_and_states(ada) == [("03-02", "done"), ("03-09", "open")]
    assert len(ada.every("/tasks")) == 1


@on_sqlite
def test_todoman_renames_a_repeat_and_its_tick_meets_a_conflict(site, ada, processes):
    """Only the next instance arrives: vdirsyncer leaves the ticked original for its user."""
    processes.serve()
    laptop = Laptop(processes.url, ada)
    fern = vtodo("SUMMARY:Fern", "DUE:20260302T180000Z", "RRULE:FREQ=WEEKLY")
    laptop.write("fern.ics", fern)
    laptop.sync()
    site.at("2026-03-02T12:00:30Z")
    laptop.write("fern.ics", fern.replace("Fern", "Ivy"))
    laptop.todo("done", laptop.open()["Ivy"])
    with pytest.raises(AssertionError, match="changed on both sides"):
        laptop.sync()
    assert [each["title"] for each in ada.every("/tasks")] == ["Ivy"]
    assert dues_and_states(ada) == [("03-02", "done")]


@on_postgresql
def test_through_gunicorn_as_a_web_dyno_runs(ada, processes):
    ada.task("Pills $date", "every day at 8pm")
    processes.web()
    with closing(Library(processes.url + "/dav/", ada)) as app:
        app.make_calendar("Shop")
        app.add("Shop", "Milk", "2026-03-04")
        app.tick("Inbox", *of("Pills", 2))
        assert (app.titles("Inbox"), app.titles("Shop"), app.sync("Shop")) == ([], ["Milk"], 1)
    assert (ada.titles(), ada.titles("done")) == (["Milk"], of("Pills", 2))
