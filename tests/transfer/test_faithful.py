"""An import, an export and the feed say what is so, and add nothing. Today is 2 March 2026."""

import json

import icalendar
import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.transfer import EXPORTS, preview_of

pytestmark = on_sqlite

SERIES = {
    "uuid": "s",
    "description": "Drops",
    "status": "recurring",
    "recur": "weekly",
    "due": "20260105T000000Z",
    "mask": "+",
}
CHILD = {"uuid": "c", "description": "Drops", "parent": "s", "imask": 0, "due": SERIES["due"]}


@pytest.mark.parametrize(
    "ending",
    [
        {"until": "20260110T000000Z"},
        {"until": "20260110T000000Z", "mask": ""},
        {"until": "20260110T000000Z", "recur": "lunar"},
        {"until": "20260401T000000Z", "recur": "annual"},
        {"status": "completed"},
    ],
)
@pytest.mark.parametrize(("status", "state"), [("completed", "done"), ("pending", "open")])
def test_an_ended_taskwarrior_series_brings_only_its_occurrences(ada, ending, status, state):
    report = ada.imports(json.dumps([SERIES | ending, CHILD | {"status": status}]))
    assert [todo["state"] for todo in ada.todos("all")] == [state]
    assert report["tasks"] == report["unread"] == []
    assert "Repeats that have ended are left out." in report["remarks"]


def test_a_taskwarrior_series_whose_last_was_done_early_has_ended(ada):
    last = CHILD | {"status": "completed", "imask": 9, "due": "20260309T000000Z"}
    series = SERIES | {"until": "20260310T000000Z", "due": last["due"]}
    ada.imports(json.dumps([series, last | {"imask": 0}]))
    assert [todo["state"] for todo in ada.todos("all")] == ["done"]


def test_a_taskwarrior_series_that_ends_today_brings_todays(ada):
    ada.imports(json.dumps([SERIES | {"until": "20260302T000000Z"}]))
    assert [todo["due"] for todo in ada.todos()] == ["2026-03-02"]


def test_a_taskwarrior_attribute_is_never_written_as_python(ada):
    entry = {"uuid": "a", "description": "Call", "status": "pending"}
    ada.imports(json.dumps([entry | {"more": {"é": None}, "project": None}]))
    [todo] = ada.todos()
    assert (todo["notes"], todo["list_id"]) == ('More: {"é": null}', None)


def colours(account):
    return {each["name"]: each["colour"] for each in account.every("/lists")}


def test_lists_keep_the_colours_that_nobody_chose(site, ada):
    for name in ("Work", "Home", "Garden"):
        ada.post("/lists", name=name)
    bob = site.account("bob")
    bob.imports(ada.export())
    assert colours(bob) == colours(ada)


def test_an_older_export_has_its_colours_in_its_ids(ada):
    export = json.loads((EXPORTS / "version-2.json").read_text())
    export["lists"].append({"id": 5, "name": "Fifth", "colour": None})
    ada.imports(json.dumps(export))
    assert colours(ada)["Fifth"] == "teal"


def test_a_script_that_cannot_be_run_is_described_in_words(site, ada):
    root = site.account("root", admin=True)
    home = root.post("/lists", name="Server")["id"]
    root.task("Dedupe", "every day", action=site.script("dedupe", ""), list_id=home, notes="Slow")
    [unread] = ada.imports(root.export())["unread"]
    [todo] = ada.todos()
    assert todo["notes"] == "Slow\n\nRepeats: every day\n\nRuns the script “dedupe”."
    assert todo["list_id"] == ada.every("/lists")[0]["id"] and unread["rule"] == "every day"


def feed_starts(site, url):
    feed = icalendar.Calendar.from_ical(site.app.test_client().get(url).text)
    return {str(each["UID"]): each.start for each in feed.walk("VEVENT")}


@pytest.mark.parametrize("schedule", ["every friday", "every friday at 9am"])
def test_the_feed_has_an_occurrence_on_its_due_day_before_and_after_it_arrives(site, ada, schedule):
    task = ada.task("Books", schedule)
    url = ada.post("/feed")["url"]
    feed_starts(site, url)
    ada.patch(task, due_within="2 workdays")
    before = feed_starts(site, url)
    site.tick("2026-03-06T12:00Z")
    assert str(min(before.values())).startswith("2026-03-10")
    assert before.items() <= feed_starts(site, url).items()


@pytest.mark.parametrize(
    ("schedule", "due"), [("every friday", "2026-03-09"), ("every last workday", "2026-04-03")]
)
def test_an_exported_series_is_due_when_its_todo_will_be(ada, schedule, due):
    ada.task("Books", schedule, due_within="3 days")
    [series] = icalendar.Calendar.from_ical(ada.export("ics")).walk("VTODO")
    assert str(series["DUE"].dt) == due


def test_the_report_says_where_each_item_goes(ada, visitor):
    ada.post("/lists", name="Home"), ada.post("/lists", name="Work")
    file = "title,schedule,list,who\nBins,every friday,Home,Mia\nCall,,work,\nMilk,,,\n"
    report = ada.imports(file, dry_run=True)
    lists = [each["list"] for each in report["tasks"] + report["todos"]]
    assert lists == ["Home (imported)", "Work", None]
    said = text_of(preview_of(visitor, file))
    assert "Bins In Home (imported)" in said and "Call In Work" in said
    assert "Milk" in said and "Milk In" not in said
