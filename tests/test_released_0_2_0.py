"""A database that 0.2.0 wrote, and all that it handed out, still mean the same.

released/0.2.0 holds dumps, a backup and Ada's export, made on 14 October 2026 at 17:10 UTC. Its
answers.json has what that release answered, and what it did in the next two weeks, in which the
clocks change and Austria has a holiday. Later code cannot make them again, so do not edit them.

- Home is shared by Ada in Vienna, Bob in New York, Dee in Tokyo, and Mia, who has no login. Cy has
  left. Dee is on vacation, and Bob soon will be. Its tasks have turns, with occurrences that were
  taken, skipped or added early, and its checklists were ticked by several people.
- Ada has private tasks, a deleted one, an import, and jobs in every state of health. She has
  retitled one notice. One of her channels is in trouble, and messages are waiting on another.
- Ada's phone and Bob's laptop hold files. Bob is told things by mail too.

The tests look only through the API, CalDAV, links and pages, so they hold under any schema.
"""

import gzip
import json
import os
import re
from contextlib import closing
from pathlib import Path

import icalendar
import pytest
import sqlalchemy as sa
from standardwebhooks import Webhook

from recurring.cli import main
from recurring.todos.caldav.synced import Resource
from tests.support.clients import Account, text_of
from tests.support.dav import Dav, File
from tests.support.fixtures import on_sqlite
from tests.support.listening import send_messages
from tests.support.mailbox import Mailbox
from tests.support.processes import clean_environment
from tests.support.released import differences, load_dump
from tests.support.site import Site
from tests.support.two_weeks import live_two_weeks, todo_lines, upcoming_lines

FOLDER = Path(__file__).parent / "released/0.2.0"
RELEASED = json.loads((FOLDER / "answers.json").read_bytes())
ACCOUNTS = RELEASED["accounts"]
HOME = "/lists/1"
# The CATEGORIES that apps gave to to-dos.
TAGS = {
    "Buy paint": ["Errands", "Garden shed", "Weekend"],
    "Choir": ["Music"],
    "Oat milk": ["Shopping"],
    "Pack for the trip": ["Travel"],
    "Return the drill": ["Errands"],
}
# The answers that are meant to differ, each as it was and as it is.
MEANT = {
    # The activity now says whom a tick counts for, if that is not who pressed.
    **{
        ("ada", "/lists/1/activity", place, "said", 0): ("marked it done", "marked it done for Mia")
        for place in (15, 31)
    },
    # A skip no longer counts against the rate of completion.
    ("ada", "/tasks/1/history", "completion"): (0.75, 1.0),
    ("ada", "/tasks/3/history", "completion"): (0.0, None),
}
# How the sentences of the activity and of a run's `why` began, and how they begin now.
REWORDED = {
    '"10 days after the last one is done at 12:00': '"At 12:00, 10 days after the last one is done',
    '"gave it to ': '"assigned it to ',
    '"made it anyone’s"': '"unassigned it"',
    '"marked it skipped"': '"skipped it"',
    '"ticked “': '"checked off “',
    '"unticked “': '"unchecked “',
    '"The server was down at': '"Recurring was offline at',
    '"No ping came within its grace': '"No ping came in time',
}


def read(name, receiver):
    """Returns a file's text with its URLs on this test's receiver. The old port is anyone's."""
    text = (FOLDER / name).read_bytes().decode()
    return text.replace(f":{RELEASED['port']}/", f":{receiver.port}/")


@pytest.fixture
def mailbox():
    with closing(Mailbox()) as mailbox:
        yield mailbox


@pytest.fixture
def new_site(tmp_path):
    with closing(Site(tmp_path)) as site:
        site.stop_the_clock()
        site.at(RELEASED["moment"])
        yield site


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path, receiver, mailbox):
    url = load_dump(read(f"{request.param}.sql", receiver), request, tmp_path)
    with closing(Site(tmp_path, DATABASE_URL=url, **mailbox.settings)) as site:
        site.stop_the_clock()
        site.at(RELEASED["moment"])
        site.migrate()
        yield site


def account(site, name):
    saved = ACCOUNTS[name]
    return Account(site, saved["id"], saved["email"], saved["token"])


@pytest.fixture
def ada(site):
    return account(site, "ada")


def browser(site, name):
    visitor = site.visitor()
    visitor.client.set_cookie("recurring", ACCOUNTS[name]["cookie"])
    return visitor


def device(site, name):
    return Dav(account(site, name), ACCOUNTS[name]["app_token"])


def held_file(dav, title, name="ada"):
    """Returns the file with that title, as 0.2.0 gave it to the account's device."""
    for calendar in ACCOUNTS[name]["calendars"].values():
        for href, text in calendar["files"].items():
            if f"SUMMARY:{title}" in text:
                return File(dav, href, calendar["etags"][href], text)
    raise AssertionError(f"{name} holds no file of {title}")


def todo_titled(account, title):
    [todo] = [each for each in account.todos("all") if each["title"] == title]
    return todo


def task_titled(account, title):
    [task] = [each for each in account.every("/tasks") if each["title"] == title]
    return f"/tasks/{task['id']}"


def changed_answers(site, answers_text):
    for old, new in REWORDED.items():
        answers_text = answers_text.replace(old, new)
    found = {}
    for name, saved in json.loads(answers_text)["accounts"].items():
        owner = account(site, name)
        for path, then in saved["answers"].items():
            now = owner.every(path) if isinstance(then, list) else owner.get(path)
            found.update(differences(then, now, (name, path)))
        found.update(differences(saved["upcoming"], upcoming_lines(owner), (name, "upcoming")))
        if "todos" in saved:
            found.update(differences(saved["todos"], todo_lines(owner), (name, "todos")))
    return found


def test_the_api_answers_as_it_did(site, receiver):
    assert changed_answers(site, read("answers.json", receiver)) == MEANT


def test_the_next_two_weeks_go_as_they_did(site, receiver):
    accounts = {name: account(site, name) for name in ("ada", "bob", "dee")}
    days = live_two_weeks(site, "2026-10-15", accounts, receiver)
    for day, then in RELEASED["two_weeks"].items():
        assert days[day] == then, day


def test_who_ticked_each_item_is_still_shown(site):
    page = text_of(browser(site, "ada").opened(HOME))
    assert "Paper Glass Ada, yesterday 19:02 Paper Bob, yesterday 19:01" in page
    assert "Buy a hinge Cy, Wed 7 Oct, 19:01 Fit it" in page
    assert "Passports Ada, today 07:01 Chargers Bob, today 07:02 Tickets Ada, today 19:03" in page
    assert not re.search("Snacks (Ada|Bob),", page)


@on_sqlite
def test_undo_is_not_offered_for_a_change_from_before_the_upgrade(site, ada):
    before = todo_lines(ada)
    for path in RELEASED["undo"].values():
        assert "That cannot be undone." in text_of(browser(site, "ada").post(path))
    assert todo_lines(ada) == before


def test_an_old_skip_can_be_taken_back_with_its_turn(ada):
    before = upcoming_lines(ada)
    ada.post(f"{task_titled(ada, 'Dishes $date')}/unskip")
    came_back = "2026-10-18T17:00:00+00:00 | Dishes 2026-10-18 | Mia"
    assert upcoming_lines(ada) == sorted([*before, came_back])
    assert "Dishes 2026-10-18" not in ada.titles("all")


def test_what_was_taken_follows_a_new_time_of_day(ada):
    def names(lines):
        return [line.split(" | ", 1)[1] for line in lines if "Dishes" in line]

    before = names(upcoming_lines(ada))
    ada.patch(task_titled(ada, "Dishes $date"), schedule="every day at 6pm")
    assert names(upcoming_lines(ada)) == before
    assert todo_titled(ada, "Dishes 2026-10-17")["due"] == "2026-10-17T18:00"


def test_links_in_sent_messages_still_work(site, ada):
    def press(title, button):
        answer = site.app.test_client().post(RELEASED["links"][title][button])
        assert answer.status_code == 200
        return todo_titled(ada, title)

    assert press("Post the parcel", "done")["state"] == "done"
    assert press("Pills 2026-10-14", "snooze")["snoozed_until"] == "2026-10-14T18:10:00+00:00"
    assert press("Book the sweep", "done")["closed_by"] == "Bob"
    assert press("Pills 2026-10-12", "done")["closed_at"].startswith("2026-10-12")
    assert todo_titled(ada, "Pills 2026-10-14")["state"] == "open"
    press("Book the sweep", "unsubscribe")
    assert [each["type"] for each in account(site, "bob").every("/channels")] == ["webhook"]


@on_sqlite
def test_what_was_waiting_is_sent_with_the_old_secrets(site, ada, receiver, mailbox):
    site.run()
    send_messages(site)
    calls = {call.path: call for call in receiver.calls}
    hook = calls["/ok/ada/hook"]
    message = Webhook(RELEASED["webhook_secret"]).verify(hook.body, dict(hook.headers))
    assert message["type"] == "test"
    assert calls["/ok/sync?day=2026-10-14"].headers["X-Key"] == "released-header-value"
    [subject] = mailbox.subjects
    assert "Sweep the yard" in subject


@on_sqlite
def test_logins_passwords_and_invitations_still_work(site):
    for name in ("bob", "dee"):
        returning = browser(site, name)
        new = site.visitor()
        new.post("/login", email=ACCOUNTS[name]["email"], password=RELEASED["password"])
        assert "Feed the cat" in returning.read("/tasks")
        assert "Feed the cat" in new.read("/tasks")
        again = returning.form("/settings/passkeys/new", "/login/again")
        assert again.send(password=RELEASED["password"]).request.path == "/settings/passkeys/new"
    assert account(site, "cy").post("/lists/join", code=RELEASED["invitation"])["name"] == "Home"


@on_sqlite
def test_the_feed_has_the_same_events(site):
    feed = icalendar.Calendar.from_ical(site.visitor().get(ACCOUNTS["ada"]["feed"]).text)
    lines = [f"{each.start} | {each['SUMMARY']}" for each in feed.walk("VEVENT")]
    now = sorted(line for line in lines if line < "2026-11-03")
    # An occurrence is now on the day that its to-do will be due, and the sheets have two days.
    then = [
        line.replace("10-23 | Change", "10-25 | Change").replace("10-30 | Change", "11-01 | Change")
        for line in RELEASED["feed_events"]
    ]
    # UIDs are now those of CalDAV, which travel leaves alone.
    assert now == sorted(line.rpartition(" | ")[0] for line in then)


def test_old_notices_close_when_their_trouble_ends(site, ada, receiver):
    for title in ("Stopped job", "Failing job", "Retitled job", "Missed job"):
        task = task_titled(ada, title)
        ada.patch(task, action={"type": "http", "url": f"{receiver.url}/ok"})
        ada.post(f"{task}/resume")
        ada.post(f"{task}/run")
    for title in ("Silent backup", "/usr/local/bin/vacuum"):
        url = ACCOUNTS["ada"]["answers"][f"{task_titled(ada, title)}/secret"]["ping_url"]
        assert site.app.test_client().post(url).status_code == 200
    ada.patch("/channels/4", url=f"{receiver.url}/ok")
    ada.post("/channels/4/test")
    site.run()
    send_messages(site)
    assert [title for title in ada.titles() if re.search("job|backup|Sam|server", title)] == []
    assert todo_titled(ada, "Ask Sam about the export")["state"] == "done"
    assert todo_titled(ada, "“Failing job” is working again")["state"] == "done"
    assert ada.get(task_titled(ada, "/usr/local/bin/vacuum"))["state"] == "active"
    assert ada.get(task_titled(ada, "/usr/local/bin/rotate-logs"))["state"] == "paused"


@on_sqlite
def test_a_deleted_task_comes_back_and_an_import_is_not_doubled(ada):
    assert ada.post(f"{RELEASED['deleted_task']}/restore")["title"] == "Old habit"
    before = todo_lines(ada) + upcoming_lines(ada)
    ada.imports(RELEASED["earlier_import"], name="papers.csv")
    assert todo_lines(ada) + upcoming_lines(ada) == before


def what_an_app_shows(file):
    names = ("UID", "SUMMARY", "DESCRIPTION", "DUE", "STATUS", "PRIORITY", "LOCATION")
    shown = {name: file[name].to_ical() for name in names if name in file.todo}
    shown["tags"] = sorted(file.todo.categories)
    shown["alarms"] = [alarm["TRIGGER"].to_ical() for alarm in file.todo.subcomponents]
    return shown


@pytest.mark.parametrize("name", ["ada", "bob"])
def test_a_device_finds_what_it_holds_and_its_sync_token_works(site, name):
    dav = device(site, name)
    for path, held in ACCOUNTS[name]["calendars"].items():
        files = {file.href: file for file in dav.files(path)}
        assert files.keys() == held["etags"].keys()
        assert sorted(str(file["UID"]) for file in files.values()) == held["uids"]
        for href, text in held["files"].items():
            then = what_an_app_shows(File(dav, href, "", text))
            assert what_an_app_shows(files[href]) == then
        _, changed = dav.sync(held["sync_token"], path)
        assert held["etags"] | changed == {href: file.etag for href, file in files.items()}
        # Only skipped and missed to-dos are written differently, so no offline tick is refused.
        assert {files[href]["STATUS"] for href in changed} <= {"CANCELLED"}


def test_the_repeats_that_apps_made_are_marked(site):
    with site.database() as session:
        rows = session.execute(sa.select(Resource.sent, Resource.repeated)).all()
    has_a_series = [any(write["series"] for write in sent.values()) for sent, _ in rows]
    assert has_a_series == [repeated for _, repeated in rows] and set(has_a_series) == {True, False}


def test_categories_have_become_tags(ada):
    tags = {each["title"]: each["tags"] for each in ada.todos("all") if each["tags"]}
    assert tags == TAGS


def test_ticks_made_offline_are_accepted_with_their_old_etags(site, ada):
    dav = device(site, "ada")
    titles = ("Bins", "Dishes 2026-10-15", "Dishes 2026-10-17", "Rent for November", "Choir")
    count = len(ada.todos("all"))
    for title in titles:
        file = held_file(dav, title)
        assert file.tick(headers={"If-Match": file.etag}) == 204, title
        assert dav.get(file.href)["STATUS"] == "COMPLETED"
    assert len(ada.todos("all")) == count + 2
    assert "Dishes 2026-10-15 | 2026-10-15T19:00 | done | Mia" in todo_lines(ada)
    assert dav.get(held_file(dav, "Choir").href).todo.categories == ["Music"]


@pytest.mark.parametrize("base", ["kept", "dropped"])
def test_an_old_file_changes_only_what_its_app_changed(site, ada, base):
    dav = device(site, "ada")
    file = File(dav, **RELEASED["stale_file"])
    if base == "dropped":
        del file.todo["X-RECURRING-BASE"]
    path = f"/todos/{todo_titled(ada, 'Buy paint')['id']}"
    before = ada.patch(path, due="2026-10-17T09:00")
    assert file.put(SUMMARY="Buy green paint") == 204
    assert ada.get(path) == before | {"title": "Buy green paint"}
    now = dav.get(file.href)
    assert sorted(now.todo.categories) == ["Errands", "Garden shed", "Weekend"]
    assert now["LOCATION"] == "Bauhaus, Wien"


def test_the_backup_restores(new_site, tmp_path, monkeypatch):
    """Nothing here ticks or sends, since the backup's URLs still have the old port."""
    backup = tmp_path / "backup.db"
    backup.write_bytes(gzip.decompress((FOLDER / "backup.db.gz").read_bytes()))
    for name in os.environ.keys() - clean_environment().keys():
        monkeypatch.delenv(name)
    for name, value in new_site.environ.items():
        monkeypatch.setenv(name, value)
    main(["restore", str(backup)])
    new_site.configure(RECURRING_BASE_URL="http://todo.example.com")
    assert changed_answers(new_site, (FOLDER / "answers.json").read_text()) == MEANT


def test_the_export_imports_as_it_did(new_site, receiver):
    new_site.migrate()
    eve = new_site.account("eve")
    assert eve.imports(read("export.json", receiver))["unread"] == []
    assert todo_lines(eve) == RELEASED["imported"]["todos"]
    assert upcoming_lines(eve) == RELEASED["imported"]["upcoming"]
