"""The database holds codes and values, and none of our sentences."""

import ast
import json
import re
from inspect import signature
from pathlib import Path
from string import Formatter
from urllib.parse import urlsplit

import pytest

import recurring
from recurring import clock
from recurring.notices import backups
from recurring.storage.model import Base
from recurring.verbs.accounts import admin
from recurring.wording import MARK, Phrase, from_stored, to_stored
from recurring.wording.choosing import CHOOSERS, SELECTORS
from recurring.wording.phrase import WORDINGS
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener, send_messages
from tests.support.sharing import Home
from tests.support.transfer import import_by_page

TWO_WORDS = re.compile(r"\b[A-Za-z][a-z]+ [A-Za-z][a-z]+\b")
# A schedule's canonical text is its format. The others are a program's or a browser's words.
NOT_OURS = {
    "tasks.schedule",
    "runs.output",
    "deliveries.output",
    "logins.browser",
    "dav_resources.kept",
}
# An edit's kind, a recorded schedule, and an import's remarks, which become the person's notes.
EXCUSED = re.compile(
    r'moved (in|out)|"schedule": ?\[.*?\]|(The file did not say|Repeats:).*', re.DOTALL
)


def sentences_in(site):
    found = set()
    for table in Base.metadata.tables.values():
        for row in site.sql(str(table.select())):
            for name, value in zip(table.c.keys(), row, strict=True):
                column = f"{table.name}.{name}"
                text = json.dumps(value) if isinstance(value, dict | list) else value
                if column in NOT_OURS or not isinstance(text, str):
                    continue
                if TWO_WORDS.search(EXCUSED.sub("", text)):
                    found.add((column, text))
    return found


def use_many_features(site, ada, bob, receiver):
    """Everything that is typed here is one word, so two words together are ours."""
    site.sql("UPDATE users SET admin = TRUE WHERE id = :id", id=ada.id)
    Listener(ada, receiver, summary_at="08:00")
    Listener(ada, receiver, how="moved")
    ada.automation(f"{receiver.url}/fail", stop_on_fail=True)
    ada.task("Script", "0 9 * * *", action=site.script("job", "exit 3"))
    visitor = site.visitor(ada)
    monitor = ada.task("Backup", "0 9 * * *", action={"type": "monitor"})
    ping = urlsplit(ada.get(f"{monitor}/secret")["ping_url"]).path
    chore = ada.task("Bins", "0 9 * * *")
    Home(ada, bob).task("Dishes", "0 9 * * *")
    bob.task("Rent", "0 9 1 * *")
    site.run("2026-03-03T09:00Z")
    send_messages(site)
    for ending in ("/fail", ""):
        assert visitor.get(ping + ending).status_code == 200
    visitor.post("/add", text="Milk tomorrow")
    visitor.post("/add", text="Plants every 3 days")
    visitor.post(f"{ada.todo('Tea')}/act", do="snooze")
    visitor.post(f"{chore}/skip")
    visitor.post(f"{chore}/pause", until="2026-03-10")
    visitor.post("/settings/vacation", away_from="2026-04-01", away_until="2026-04-05")
    visitor.post("/settings/zone/report", zone="Europe/Paris")
    import_by_page(visitor, "title,repeat\nFilter,every 2 weeks\n")
    with site.database() as session:
        accounts = [session.get_one(admin.User, each.id) for each in (ada, bob)]
        admin.disable(*accounts, clock.now())
    with site.database():
        backups.failed(Phrase("backup.damaged"), clock.now())
    site.run("2026-05-20T09:00Z")
    send_messages(site)


def test_no_sentence_of_ours_is_stored(site, ada, bob, receiver):
    use_many_features(site, ada, bob, receiver)
    assert {"“Sync” failed, and is stopped", "The daily backup failed"} <= set(ada.titles())
    site.account("cy").imports(ada.export())
    assert sentences_in(site) == set()
    site.sql("UPDATE runs SET result = 'it went wrong'")
    assert sentences_in(site) == {("runs.result", "it went wrong")}


@pytest.fixture
def notice(site, ada, receiver):
    ada.patch(ada.automation(f"{receiver.url}/fail"), title='Sync "it"')
    site.run("2026-03-03T09:00Z")
    return ada.only_todo()


def test_a_notice_is_found_by_the_words_that_it_shows(ada, notice):
    def found(words):
        return [each["title"] for each in ada.get(f"/todos?q={words}")["items"]]

    assert found('"it" FAILED') == ['“Sync "it"” failed']
    assert found("health") == []


@on_sqlite
def test_a_notice_is_worded_in_the_feed_and_every_export(site, ada, notice):
    feed = urlsplit(ada.post("/feed")["url"]).path
    for exported in (site.visitor().get(feed).text, *map(ada.export, ("json", "csv", "ics"))):
        assert "See its log" in exported and "\ufdd0" not in exported


@on_sqlite
def test_an_imported_notice_is_still_one(site, ada, bob, notice):
    bob.imports(ada.export())
    cy = site.account("cy")
    refusal = bob.refusal("PATCH", bob.only_todo(), list_id=Home(bob, cy).id)
    assert "A notice is private" in json.dumps(refusal)


def test_a_rewritten_title_stays_until_that_is_undone(site, ada, visitor, notice):
    renamed = visitor.post(notice, title="Ask Bob")
    site.run("2026-03-03T09:30Z")
    assert ada.get(f"{notice}/activity")["items"][0]["changes"]["title"] == [
        '“Sync "it"” failed',
        "Ask Bob",
    ]
    visitor.undo(renamed)
    site.run("2026-03-04T09:00Z")
    assert ada.titles() == ['“Sync "it"” failed (2 runs in a row have gone wrong)']
    # It is theirs even if it looks like ours.
    ada.patch(notice, title="“Mine” failed")
    site.run("2026-03-05T09:00Z")
    assert ada.titles() == ["“Mine” failed"]


@on_sqlite
def test_a_notice_cannot_be_made_to_repeat(site, ada, visitor):
    site.sql("UPDATE users SET admin = TRUE")
    with site.database():
        backups.failed("Disk full", clock.now())
    answer = visitor.post(ada.only_todo(), repeat="every day")
    assert "A notice cannot repeat" in text_of(answer) and ada.every("/tasks") == []


@on_sqlite
def test_the_backups_notice_goes_with_being_an_admin(site, ada, bob, visitor):
    site.sql("UPDATE users SET admin = TRUE")
    with site.database():
        backups.failed("Disk full", clock.now())
    visitor.post(f"/admin/accounts/{bob.id}/demote")
    assert (ada.titles(), bob.titles()) == (["The daily backup failed"], [])


@on_sqlite
def test_an_earlier_change_is_worded_for_the_day_that_it_is_read(site, ada, visitor):
    task = ada.task(schedule="0 4 1 * *")
    site.at("2026-03-02T23:58Z")
    assert "Paused until Wed 4 Mar." in text_of(visitor.post(f"{task}/pause", until="2026-03-04"))
    site.at("2026-03-03T00:01Z")
    assert "Before that: Paused until tomorrow." in text_of(visitor.post("/todos/overdue"))


@on_sqlite
def test_a_persons_text_is_never_taken_for_a_phrase(ada):
    stored = to_stored(Phrase("change.saved"))
    assert "reserved" in json.dumps(ada.refusal("POST", "/todos", title=stored))
    ada.todo(stored[1:])
    assert ada.titles() == [stored[1:]]


def test_a_damaged_phrase_is_still_shown():
    for damaged in (f"{MARK}{{", f'{MARK}{{"code":"unknown"}}', f"{MARK}[]"):
        assert from_stored(damaged) == damaged


def test_each_phrase_in_the_source_is_given_the_values_that_its_wording_needs():
    calls = []
    for path in Path(recurring.__file__).parent.rglob("*.py"):
        if "Phrase(" in (source := path.read_text()):
            calls += [each for each in ast.walk(ast.parse(source)) if isinstance(each, ast.Call)]
    checked = 0
    for call in calls:
        if getattr(call.func, "id", "") == "Phrase" and isinstance(call.args[0], ast.Constant):
            code = call.args[0].value
            if code not in SELECTORS:
                assert {each.arg for each in call.keywords} == values_needed_by(code), code
                checked += 1
    assert checked > 100


def values_needed_by(code):
    if code in CHOOSERS:
        _say, *values = signature(CHOOSERS[code]).parameters
        return set(values)
    return {name for _, name, _, _ in Formatter().parse("".join(WORDINGS[code])) if name}
