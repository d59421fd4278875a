"""Discovery, what a calendar holds, and sync tokens. The clock starts on Monday 2 March."""

import pytest

from tests.support.dav import SPACES, XMLNS, Dav
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


@on_sqlite
def test_a_client_finds_its_calendars_from_the_bare_address(site, ada, dav):
    home = Home(site.account("bob"), ada, name="A & <b>")
    assert dav.send("PROPFIND", "/.well-known/caldav").location == "/dav/"
    options = site.app.test_client().options("/dav/")
    assert options.headers["DAV"] == "1, 3, calendar-access" and "REPORT" in options.allow
    for path, name in (("/dav", "d:current-user-principal"), (dav.home, "c:calendar-home-set")):
        tree = dav.ask("PROPFIND", path, "d:propfind", f"<d:prop><{name}/></d:prop>", "0")
        assert tree.findtext(f".//{name}/d:href", "", SPACES) == dav.home
    calendars = {dav.inbox: "Inbox", dav.list(home.id): "A & <b>"}
    for root in ("/dav/", dav.home):
        assert dav.property(root, "d:displayname", "1") == {root: "ada"} | calendars


def test_it_holds_the_open_the_lately_closed_the_rest_of_today_and_each_next(site, ada, dav):
    ada.patch(ada.todo("Old"), state="done", closed_on="2026-01-30")
    ada.patch(ada.todo("Recent"), state="done", closed_on="2026-02-01")
    ada.delete(ada.todo("Deleted"))
    ada.todo("Elsewhere", list_id=ada.post("/lists", name="Work")["id"])
    ada.task("Pills $time", "every day at 8am, 2pm and 8pm")
    ada.task("Rent $month", "every 1st")
    ada.automation("http://127.0.0.1:9/")
    assert dav.titles() == ["Pills 14:00", "Pills 20:00", "Recent", "Rent April"]
    assert not any("RRULE" in each.todo for each in dav.files())


@pytest.mark.parametrize("schedule", ["every day at 8pm", "every tuesday", "every 9 hours"])
def test_an_occurrence_keeps_its_uid_href_and_etag_as_it_arrives(site, ada, dav, schedule):
    task = ada.task("Bins", f"{schedule} starting tomorrow")
    before = dav.only()
    site.tick(ada.next_run(task))
    after = dav.get(before.href)
    assert ada.titles() == ["Bins"] and (after.etag, after["UID"]) == (before.etag, before["UID"])
    ada.patch("/me", zone="Asia/Tokyo")
    ada.delete(task)
    assert dav.only().href == before.href and f"UID:{before['UID']}" in ada.export("ics")


@on_sqlite
def test_travel_and_a_new_time_leave_a_uid_alone(site, ada, dav):
    task = ada.task("Bins", "every tuesday at 7pm")
    uid = dav.only()["UID"]
    ada.patch("/me", zone="America/New_York")
    file = dav.only()
    assert (file["UID"], file["DUE"].dt.isoformat()) == (uid, "2026-03-03T19:00:00-05:00")
    assert "TZID:America/New_York" in file.text
    file.put(SUMMARY="Bins and glass")
    ada.patch(task, schedule="every tuesday at 8pm")
    assert (dav.only()["UID"], dav.only()["DUE"].dt.hour) == (uid, 20)


def test_deleting_the_rent_twice_does_not_skip_two_months(site, ada, dav):
    task = ada.task("Rent $month", "every 1st")
    rent = dav.only()
    assert (rent.delete(), dav.titles(), rent.delete()) == (204, [], 404)
    assert ada.outcomes(task) == [("skipped", "by_owner")]
    site.at("2026-03-03T00:00:01Z")
    assert dav.titles() == ["Rent May"]


def test_a_sync_names_what_changed_and_what_has_gone(site, ada, dav):
    milk, eggs, _ = (ada.todo(title) for title in ("Milk", "Eggs", "Tea"))
    hrefs = {str(each["SUMMARY"]): each.href for each in dav.files()}
    token, everything = dav.sync()
    assert set(everything) == set(hrefs.values()) and dav.sync(token) == (token, {})
    assert dav.property(dav.inbox, "d:sync-token")[dav.inbox] == token
    ada.patch(milk, title="Oat milk")
    ada.patch(eggs, list_id=ada.post("/lists", name="Shop")["id"])
    later, changed = dav.sync(token)
    assert changed == {hrefs["Milk"]: dav.get(hrefs["Milk"]).etag, hrefs["Eggs"]: None}
    assert dav.sync(token)[1] == changed and dav.sync(later)[1] == {}
    body = f"<d:sync-collection {XMLNS}><d:sync-token>x</d:sync-token></d:sync-collection>"
    refused = dav.send("REPORT", dav.inbox, body)
    assert refused.status_code == 403 and "valid-sync-token" in refused.text


def test_the_ctag_moves_with_all_that_shows_and_not_with_reads_or_other_owners(site, ada, bob, dav):
    task, todo, seen = ada.task("Bins", "every day at 8pm"), ada.todo(), set()
    work = Home(ada, bob, name="Work").id
    for change in (
        lambda: None,
        lambda: ada.patch(task, title="Trash"),
        lambda: ada.patch(todo, state="done"),
        lambda: dav.files()[0].delete(),
        lambda: dav.only().put(),
        lambda: ada.patch("/me", zone="Europe/London"),
        lambda: site.at("2026-03-02T20:00:01Z"),
        lambda: site.at("2026-03-03T00:00:01Z"),
    ):
        change()
        ctag = dav.ctag()
        bob.todo("Elsewhere", list_id=work)
        dav.sync()
        assert dav.ctag() == ctag and ctag not in seen
        seen.add(ctag)


@on_sqlite
def test_filters_and_multiget(ada, dav):
    ada.todo("Soon", due="2026-03-03T09:00")
    ada.patch(ada.todo("Done", due="2026-04-01"), state="done")
    odd = dav.add("SUMMARY:Odd", "DUE;VALUE=DATE:20260305", uid="a b/ü@x")
    by_uid = '<c:prop-filter name="UID"><c:text-match>a b/ü@x</c:text-match></c:prop-filter>'
    assert dav.titles(filter=by_uid) == ["Odd"] and odd.href in [each.href for each in dav.files()]
    not_done = '<c:prop-filter name="COMPLETED"><c:is-not-defined/></c:prop-filter>'
    assert dav.titles(filter=not_done) == ["Odd", "Soon"]
    assert dav.titles(filter='<c:time-range start="20260305T120000Z" end="20260310T000000Z"/>') == [
        "Odd"
    ]
    for more in (0, 20):
        hrefs = [f"http://localhost{odd.href}", *(f"{dav.inbox}{n}.ics" for n in range(more + 1))]
        asked = "<d:prop><d:getetag/></d:prop>" + "".join(f"<d:href>{n}</d:href>" for n in hrefs)
        tree = dav.ask("REPORT", dav.inbox, "c:calendar-multiget", asked)
        assert [n.findtext(".//d:getetag", None, SPACES) for n in tree] == [odd.etag] + [None] * (
            more + 1
        )


def test_an_account_that_an_app_reads_rests_as_one_with_a_channel_does(site, ada, dav):
    ada.task("Dishes $date", "every day at 7pm", if_open="replace")
    ada.task("Rent $month", "every 20th")
    assert site.tick("2026-03-12T19:00:01Z") == 0
    assert "Dishes 2026-03-12" in dav.titles()
    assert site.tick("2026-03-13T19:00:01Z") == 1
    site.at("2026-04-18T12:00Z")
    dav.ctag()
    assert (site.tick("2026-04-19T19:00:01Z"), site.tick("2026-04-20T00:00:01Z")) == (0, 1)
    assert dav.add("SUMMARY:A write is a visit") and "Dishes 2026-04-19" in dav.titles()


@on_sqlite
def test_members_share_uids_and_an_ex_member_finds_nothing(site, ada, dav):
    home = Home(ada, bob := site.account("bob"))
    home.task("Bins", "every tuesday at 7pm")
    bob.patch("/me", zone="Asia/Tokyo")
    theirs = Dav(bob)
    file, path = theirs.only(theirs.list(home.id)), theirs.list(home.id)
    assert (file["UID"], file["DUE"]) == tuple(
        dav.only(dav.list(home.id))[n] for n in ("UID", "DUE")
    )
    file.tick()
    theirs.only(path).delete()
    assert ada.todos("done")[0]["closed_by"] == "bob" and dav.titles(dav.list(home.id)) == ["Bins"]
    home.remove("bob")
    assert file.put(SUMMARY="Mine") == theirs.send("PROPFIND", path).status_code == 404
    file.put(f"{theirs.inbox}copy.ics")
    assert (ada.titles("all"), bob.titles("all")) == (["Bins"], ["Mine"])


@on_sqlite
@pytest.mark.parametrize("task", [{"days_early": 2}, {"if_open": "wait"}])
def test_the_ctag_moves_when_a_to_do_in_another_list_changes_what_is_to_come(site, ada, dav, task):
    work = ada.post("/lists", name="Work")["id"]
    ada.task("Bins", "every thursday at 7pm", **task)
    site.tick("2026-03-03T19:00:01Z" if "days_early" in task else "2026-03-05T19:00:01Z")
    todo = ada.only_todo()
    # Not through a verb, which would count as handling it.
    site.sql("UPDATE todos SET list_id = :work", work=work)
    ctag, titles = dav.ctag(), dav.titles()
    ada.patch(todo, state="done")
    assert {len(titles), len(dav.titles())} == {0, 1} and dav.ctag() != ctag


@on_sqlite
def test_a_file_is_sent_once_however_many_ways_it_is_asked_for(ada, dav):
    ada.todo()
    href = dav.only().href
    hrefs = "".join(f"<d:href>{href}?{n}</d:href>" for n in range(50))
    asked = f"<d:prop><c:calendar-data/></d:prop>{hrefs}"
    assert len(dav.ask("REPORT", dav.inbox, "c:calendar-multiget", asked)) == 1


def test_a_listing_reads_long_text_a_todo_at_a_time_and_serves_it_whole(site, ada, dav):
    notes = ["Short", "é" * 20_000, "a" * 20_000]
    for each in notes:
        ada.todo(notes=each)
    with site.statements() as statements:
        files = dav.files()
    assert sum(each.startswith("SELECT todos.notes, todos.checklist") for each in statements) <= 4
    assert [each["DESCRIPTION"] for each in files] == notes
    assert [each.etag for each in files] == [dav.get(each.href).etag for each in files]


@on_sqlite
def test_lists_of_one_name_are_told_apart(ada, bob, dav):
    ada.post("/lists", name="Home")
    ada.post("/lists", name="Work")
    Home(bob, ada)
    names = set(dav.property(dav.home, "d:displayname", "1").values())
    assert {"Home (private)", "Home (shared by bob)", "Work"} <= names
