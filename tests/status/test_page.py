"""The Status page, the mark in the navigation, and the top of a job's own page."""

import html
import re

from recurring.web.htmx import parts
from tests.support.fixtures import on_sqlite
from tests.support.lab import rows_in
from tests.support.links import Link
from tests.support.statements import growth, kinds_of
from tests.support.tabs import OpenPage, is_short_cut


def headings_in(answer):
    found = re.findall(r'class="job-heading"><h2>(.*?)</h2>', answer.text, re.S)
    return [" ".join(html.unescape(re.sub("<.*?>", "", each)).split()) for each in found]


def test_each_job_says_how_it_stands_by_list_and_failing_first(lab, visitor):
    backup = lab.monitor("Backup", lab.nas)
    lab.monitor("Certificates", lab.pi)
    lab.monitor("Archive", lab.pi, "0 3 * * 0")
    sync = lab.automation("Sync <b>", "/fail", stop_on_fail=True)
    for day in (3, 4):
        lab.ping(backup, "/start", f"2026-03-0{day}T03:00Z")
        lab.ping(backup, "/2" if day == 3 else "", f"2026-03-0{day}T03:04Z")
    lab.site.tick("2026-03-04T08:00Z")
    lab.owner.post(f"{sync}/run")
    lab.site.run()
    page = visitor.get("/status")
    assert "2 of 4 jobs are failing" in page.text
    assert headings_in(page) == ["Pi 1 failing 1 new", "No list 1 stopped", "nas 1 OK"]
    rows = rows_in(page)
    assert list(rows) == ["Certificates", "Archive", "Sync <b>", "Backup"]
    assert rows["Backup"] == (
        "OK Backup Every day at 03:00 Last run Today, 03:04 Took 4 minutes Next Tomorrow, 03:00"
    )
    assert rows["Certificates"].endswith(
        "Last run Not yet Next Tomorrow, 03:00 No ping came in time. "
        "Recurring was offline, and may have missed the ping. 2 failures in a row"
    )
    assert "Last run Not yet Next Sun 8 Mar, 03:00" in rows["Archive"]
    assert rows["Sync <b>"].startswith("Stopped") and "It failed: HTTP 500." in rows["Sync <b>"]
    strips = re.findall(r'aria-label="(Latest runs: .*?)".*?>(.*?)</span>', page.text)
    assert strips[0] == ("Latest runs: 2 failed", '<i class="failed"></i>' * 2)
    assert strips[-1] == ("Latest runs: 1 succeeded and 1 failed", '<i class="failed"></i><i></i>')


@on_sqlite
def test_it_keeps_itself_current_as_time_passes_and_pings_come(lab, visitor):
    backup = lab.monitor("Backup", schedule="0 13 * * *")
    lab.site.tick("2026-03-02T12:59:30Z")
    # A visit in a new minute is itself a write, which would end the tag.
    visitor.get("/")
    tab = OpenPage(visitor.client, "/status")
    assert is_short_cut(tab.poll())
    lab.site.at("2026-03-02T13:00:01Z")
    assert "Waiting for a ping until today 13:30." in rows_in(tab.poll())["Backup"]
    tab.reload()
    lab.ping(backup, "/start")
    assert "Running now" in rows_in(tab.poll())["Backup"]
    tab.reload()
    lab.ping(backup, "/1")
    changed = tab.poll()
    assert "It failed: exit status 1." in rows_in(changed)["Backup"]
    assert 'aria-label="1 failing"' in changed.text


@on_sqlite
def test_a_start_with_no_end_is_not_running_for_ever(lab, visitor):
    lab.ping(lab.monitor("Backup", grace=600), "/start")
    tab = OpenPage(visitor.client, "/status")
    assert "Running now" in visitor.read("/status") and is_short_cut(tab.poll())
    lab.site.at("2026-03-02T12:10:30Z")
    assert "Next Tomorrow, 03:00" in rows_in(tab.poll())["Backup"]


@on_sqlite
def test_the_navigation_has_it_only_with_jobs_and_counts_those_in_trouble(lab, ada, visitor):
    ada.task("Bins")
    assert 'href="/status"' not in visitor.get("/").text
    assert "Watch a job that runs elsewhere" in visitor.read("/status")
    backup = lab.monitor("Backup")
    page = visitor.get("/").text
    assert 'href="/status"' in page and 'class="alarm"' not in page
    lab.ping(backup, "/fail")
    assert 'aria-label="1 failing">1<' in visitor.get("/upcoming").text
    ada.delete(backup)
    assert 'href="/status"' not in visitor.get("/").text


def test_one_list_can_be_asked_for_and_only_ones_own(site, lab, bob, visitor):
    lab.monitor("Backup", lab.nas)
    lab.monitor("Loose")
    assert list(rows_in(visitor.get(f"/status?list={lab.nas.id}"))) == ["Backup"]
    assert list(rows_in(visitor.get("/status?list=none"))) == ["Loose"]
    assert "This list has no jobs yet" in visitor.read(f"/status?list={lab.pi.id}")
    assert visitor.get("/status?list=junk").status_code == 404
    stranger = site.visitor(bob)
    assert stranger.get(f"/status?list={lab.nas.id}").status_code == 404
    assert rows_in(stranger.get("/status")) == {}


@on_sqlite
def test_what_is_failing_is_on_the_first_page_and_all_are_counted(lab, visitor, monkeypatch):
    monkeypatch.setattr("recurring.forecast.status.PAGE_SIZE", 2)
    for title in "ABC":
        lab.monitor(title, lab.nas)
    lab.ping(lab.monitor("Z", lab.pi), "/fail")
    first = visitor.get("/status")
    assert list(rows_in(first)) == ["Z", "A"]
    assert "1 of 4 jobs is failing" in first.text and "See all its 3 jobs" in first.text
    assert list(rows_in(visitor.get("/status?page=2"))) == ["B", "C"]


@on_sqlite
def test_a_thousand_jobs_take_no_more_statements_than_a_few(site, lab, ada, visitor):
    sync = lab.automation("Sync", "/fail", lab.nas)
    lab.automation("After", on=lab.nas, schedule=f"after task {ada.get(sync)['id']} fails")
    lab.monitor("Backup", lab.nas)
    site.run("2026-03-03T09:00:05Z")
    addresses = ["/status", Link(lab.nas, "read").path, "/api/v1/tasks", "/metrics"]

    def statements(address):
        parts._cache.clear()
        site.sql("UPDATE list_links SET last_used_at = NULL")
        with site.statements() as seen:
            answer = visitor.client.get(address, headers=ada.headers)
        assert answer.status_code == 200 and "Backup" in answer.text
        assert address == "/metrics" or len(answer.data) < 150_000
        return kinds_of(seen)

    few = {each: statements(each) for each in addresses}
    lab.multiply(333)
    assert "of 1002 jobs" in visitor.read("/status").replace(",", "")
    many = {each: statements(each) for each in addresses}
    assert not growth(few, many), growth(few, many)


@on_sqlite
def test_a_jobs_page_leads_with_its_last_result_and_output_once(lab, visitor):
    backup = lab.monitor("Backup")
    lab.ping(backup, "/start", "2026-03-03T03:00Z")
    lab.ping(backup, "/2", "2026-03-03T03:05Z", output="<no space> left")
    page = visitor.get(backup).text
    marks = ["Failed at 03:05 with exit status 2", "Took 5 minutes", "&lt;no space&gt; left"]
    places = [page.index(each) for each in (*marks, "Ping URL")]
    assert places == sorted(places) and page.count("no space") == 1


@on_sqlite
def test_a_failing_job_leads_its_lists_page_and_looks_failing_in_search(lab, visitor):
    lab.monitor("Sooner", lab.nas, "0 13 * * *")
    lab.ping(lab.monitor("Backup", lab.nas), "/fail")
    page = visitor.read(lab.nas.url)
    assert page.index("Backup") < page.index("Failing") < page.index("Sooner")
    assert "Failing" in visitor.read("/search?q=backup")


def test_a_job_that_waits_to_retry_says_why_and_when(lab, visitor):
    lab.automation("Sync", "/fail", lab.nas, action={"retries": 1})
    lab.site.run("2026-03-03T09:00:05Z")
    page = visitor.get("/status")
    assert "Nothing is failing" in page.text and headings_in(page) == ["nas 1 retrying"]
    row = rows_in(page)["Sync"]
    assert row.startswith("Retrying")
    assert row.endswith("Next Today, 09:01 Attempt 1 failed: HTTP 500.")
    lab.site.run("2026-03-03T09:01:10Z")
    row = rows_in(visitor.get("/status"))["Sync"]
    assert row.startswith("Failing") and row.endswith("Next Tomorrow, 09:00 It failed: HTTP 500.")


@on_sqlite
def test_a_monitor_in_the_wrong_zone_is_mended_from_its_row(lab, ada, visitor):
    backup = lab.monitor("Backup", lab.nas)
    for day in (3, 4):
        lab.site.tick(f"2026-03-0{day}T03:31Z")
        lab.ping(backup, at=f"2026-03-0{day}T05:00:10Z")
    diagnosis = "Pings 2 hours late: its machine is probably in another time zone"
    assert diagnosis in rows_in(visitor.get("/status"))["Backup"]
    display = Link(lab.nas, "read").open()
    assert diagnosis in display.text and "follow_pings" not in display.page.text
    visitor.form("/status", action=f"{backup}/follow_pings").send()
    assert "Next Tomorrow, 05:00" in rows_in(visitor.get("/status"))["Backup"]


def test_a_monitor_that_counts_from_its_ping_has_its_pings_and_no_notes(lab, visitor):
    laptop = lab.monitor("Laptop", schedule="at least every 3 days")
    lab.ping(laptop, at="2026-03-03T10:00Z")
    lab.ping(laptop, at="2026-03-04T10:00Z")
    lab.ping(laptop, "/log", "2026-03-04T11:00Z", output="Half way")
    page = visitor.get("/status")
    assert "Last run Today, 10:00 Next Sat 7 Mar, 10:00" in rows_in(page)["Laptop"]
    assert "Latest runs: 2 succeeded" in page.text


def test_a_chain_is_held_up_while_its_first_job_fails(lab, visitor):
    dump = lab.monitor("Dump")
    action = {"type": "http", "url": "https://example.com/never-run"}
    lab.owner.task("Upload", '1 day after "Dump" succeeds', action=action)
    lab.owner.task("Prune", 'after "Upload" succeeds', action=action)
    lab.owner.task("Page me", '1 day after "Dump" fails', action=action)

    def held():
        rows = rows_in(visitor.get("/status"))
        return [title for title, row in rows.items() if row.startswith("Held up")]

    assert held() == []
    lab.ping(dump, "/1")
    assert held() == ["Prune", "Upload"]
    assert "1 failing 2 held up 1 new" in visitor.read("/status")
    lab.ping(dump)
    assert held() == []


def test_a_todo_from_a_failure_says_when_the_job_works_again(lab, visitor):
    dump = lab.monitor("Dump")
    lab.owner.task("Look into it", 'after "Dump" fails')
    lab.owner.task("Check the copy", 'after "Dump" succeeds')
    lab.ping(dump, "/1")
    page = visitor.read("/")
    assert "Look into it" in page and "the job is working again" not in page
    lab.ping(dump)
    assert sorted(lab.owner.titles()) == ["Check the copy", "Look into it"]
    assert visitor.read("/").count("the job is working again") == 1
