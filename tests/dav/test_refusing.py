"""Bad input gets the right error, and changes nothing."""

from hypothesis import given
from hypothesis import strategies as st

from tests.support.dav import XMLNS, Dav, vtodo
from tests.support.fixtures import on_sqlite
from tests.support.site import PASSWORD

BOMB = '<!DOCTYPE d [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><d>&b;</d>'
WIDE = f'<a xmlns="{"n" * 9000}">{"".join(f"<a{n}/>" for n in range(9000))}</a>'
GOOD = vtodo("SUMMARY:Milk")
TABLES = ("todos", "tasks", "lists", "dav_resources", "dav_calendars")


def stored(site):
    return [site.sql(f"SELECT * FROM {table}") for table in TABLES]


@on_sqlite
def test_each_gets_its_error(site, ada, dav):
    taken, new = dav.add("SUMMARY:Tea", uid="tea").href, f"{dav.inbox}new.ics"
    before = stored(site)
    for method, path, body, status, said in (
        ("PROPFIND", dav.inbox, "<a", 400, "not valid XML"),
        ("PROPFIND", dav.inbox, BOMB, 400, "entities"),
        ("PROPFIND", dav.inbox, "<a>" * 100_000 + "</a>" * 100_000, 400, "propfind"),
        ("PROPFIND", dav.inbox, WIDE, 400, "300 characters at most"),
        ("PROPFIND", dav.inbox, WIDE.encode("utf-16"), 400, "300 characters at most"),
        ("REPORT", dav.inbox, f"<d:expand-property {XMLNS}/>", 403, "supported-report"),
        ("PUT", new, "hello", 403, "valid-calendar-data"),
        ("PUT", new, GOOD[:-16], 403, "valid-calendar-data"),
        ("PUT", new, GOOD.replace("END:VTODO", "END:VALARM"), 403, "valid-calendar"),
        ("PUT", new, GOOD.replace("VTODO", "VEVENT"), 403, "supported-calendar-component"),
        ("PUT", new, GOOD.replace("UID:", "X-UID:"), 403, "valid-calendar-object-resource"),
        ("PROPFIND", dav.inbox, " " * 2**21, 413, "1 MB"),
        ("PUT", new, bytes(2**26 + 1), 413, "64 MB"),
        ("PUT", new, vtodo(*["X-A:a"] * 101_000), 403, "max-resource-size"),
        ("PUT", new, vtodo("RRULE:BYDAY=" + "MO," * 40_000), 403, "max-resource-size"),
        ("PUT", new, vtodo(*["BEGIN:X"] * 2000, *["END:X"] * 2000), 403, "3 deep"),
        ("PUT", new, vtodo("BEGIN:X", "END:Y"), 403, "valid-calendar-data"),
        ("PUT", taken, GOOD, 409, "no-uid-conflict"),
        ("PUT", f"{dav.list(99)}a.ics", GOOD, 404, "nothing here"),
        ("MOVE", taken, "", 400, "Destination"),
        ("DELETE", dav.inbox, "", 403, "need-privileges"),
        ("MKCALENDAR", f"{dav.home}list-7/", "", 403, "location-ok"),
    ):
        answer = dav.send(method, path, body)
        assert (answer.status_code, said in answer.text) == (status, True), (method, answer.text)
    assert stored(site) == before


def test_another_accounts_paths_and_uids_lead_nowhere(site, ada, dav):
    work = ada.post("/lists", name="Work")["id"]
    ada.todo("Secret")
    file, bob = dav.only(), Dav(site.account("bob"))
    own = bob.add("SUMMARY:Own")
    before = ada.todos()
    paths = (
        dav.home,
        dav.inbox,
        file.href,
        dav.list(work),
        bob.list(work),
        bob.inbox + file.href.split("/")[-1],
    )
    for path in paths:
        for method in ("GET", "PROPFIND", "DELETE", "MOVE"):
            answer = bob.send(method, path, headers={"Destination": f"{bob.inbox}a.ics"})
            assert answer.status_code == 404, (method, path)
    assert (
        bob.send("MOVE", own.href, headers={"Destination": f"{dav.inbox}a.ics"}).status_code == 404
    )
    bob.put(paths[-1], file.text.replace("Secret", "Mine"))
    assert ada.todos() == before


@on_sqlite
def test_only_the_accounts_own_token_signs_in_and_wrong_ones_shut_nobody_out(
    site, ada, dav, caplog
):
    nobody = site.app.test_client()
    for _ in range(12):
        answer = nobody.open("/dav/", method="PROPFIND")
        assert answer.status_code == 401 and "Basic" in answer.headers["WWW-Authenticate"]
    assert dav.send("PROPFIND", "/dav/").status_code == 207 and "ERROR" not in caplog.text
    guesses = [PASSWORD, site.account("bob").token, *["wrong"] * 9]
    assert {Dav(ada, each).send("PROPFIND", "/dav/").status_code for each in guesses} == {401}
    assert dav.send("PROPFIND", "/dav/").status_code == 207


LINES = [
    "SUMMARY:a",
    "DUE:20260305T180000",
    "DUE;VALUE=DATE:20260305",
    "DUE;TZID=Nowhere:20260305T180000",
    "DTSTART:00010101T000000Z",
    "DTSTART;TZID=Asia/Tokyo:20260301T010000",
    "DUE:99991231T235959Z",
    "DTSTART;VALUE=DATE:19020101",
    "DURATION:P1D",
    "DURATION:-P99999999D",
    "DUE;VALUE=PERIOD:20260305T180000Z/PT1H",
    "RRULE:FREQ=DAILY",
    "RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30",
    "EXDATE:20260306T180000",
    "RDATE:x",
    "STATUS:COMPLETED",
    "STATUS:CANCELLED",
    "COMPLETED:19500101T000000Z",
    "COMPLETED:20260301",
    "PRIORITY:x",
    "BEGIN:VALARM\r\nTRIGGER:-PT5M\r\nREPEAT:2\r\nDURATION:PT5M\r\nEND:VALARM",
    "BEGIN:VALARM\r\nEND:VALARM",
    "BEGIN:VALARM\r\nTRIGGER;VALUE=DATE-TIME:19760401T005545Z\r\nEND:VALARM",
    "BEGIN:VALARM\r\nTRIGGER:x\r\nEND:VALARM",
    "BEGIN:X",
    "BEGIN:X\r\nPRIORITY:1\r\nDTSTART:20260301T010000Z\r\nEND:X",
    "END:VTODO\r\nBEGIN:VTIMEZONE\r\nTZID:Nowhere\r\nBEGIN:STANDARD\r\nDTSTART:16010101T020000"
    "\r\nRRULE:FREQ=YEARLY;BYDAY=-1SU\r\nTZOFFSETTO:+0100\r\nEND:STANDARD\r\nEND:VTIMEZONE"
    "\r\nBEGIN:VTODO\r\nUID:new@phone\r\nRECURRENCE-ID:20260305T180000",
    "END:X",
    "END:VTODO\r\nBEGIN:VTODO\r\nUID:new@phone\r\nRECURRENCE-ID:20260305T180000",
    "UID:b",
    "X-RECURRING-BASE:1.2.3",
    "dtstart:20260301",
    "LAST-MODIFIED:22981231T235959Z",
    "GEO:x",
    " folded",
    "",
]
PARTS = [
    "<d:prop><d:getetag/><c:calendar-data/><x xmlns='a&quot;b'/><y/></d:prop>",
    "<d:allprop/>",
    "<d:propname/>",
    "<d:href>//[</d:href>",
    "<d:href>%00</d:href>",
    "<d:href>new.ics</d:href>",
    "<d:sync-token>é</d:sync-token>",
    "<d:set><d:prop><d:displayname> </d:displayname></d:prop></d:set>",
    "<d:remove><d:prop><a:x/></d:prop></d:remove>",
    *(
        f"<c:filter><c:comp-filter name='VCALENDAR'><c:comp-filter name='VTODO'>{each}"
        "</c:comp-filter></c:comp-filter></c:filter>"
        for each in (
            "<c:time-range start='x'/>",
            "<c:time-range end='00010101T000000Z'/>",
            "<c:prop-filter name='('><c:text-match/></c:prop-filter>",
            "<c:prop-filter name='DUE'><c:time-range/></c:prop-filter>",
        )
    ),
]
ROOTS = {
    "PROPFIND": ["d:propfind"],
    "REPORT": ["c:calendar-query", "c:calendar-multiget", "d:sync-collection"],
    "PROPPATCH": ["d:propertyupdate"],
    "MKCOL": ["d:mkcol"],
    "MKCALENDAR": ["c:mkcalendar"],
}


@st.composite
def requests(draw):
    method = draw(st.sampled_from([*["PUT"] * 6, *ROOTS, "GET", "DELETE", "MOVE"]))
    junk = st.text(max_size=12).filter(lambda each: each.encode(errors="ignore").decode() == each)
    if method in ROOTS:
        root, parts = (
            draw(st.sampled_from(ROOTS[method])),
            draw(st.lists(st.sampled_from(PARTS), max_size=3)),
        )
        body, path = (
            f"<{root} {XMLNS}>{''.join(parts)}</{root}>",
            draw(st.sampled_from(["inbox/", "made/", ""])),
        )
    else:
        body = vtodo(*draw(st.lists(st.sampled_from(LINES) | junk, max_size=6)))
        path = draw(st.sampled_from(["inbox/new.ics", "made/new.ics", "inbox/%00", "inbox//"]))
    cut, length = draw(st.integers(0, len(body))), draw(st.sampled_from([0, 0, 0, 1, 9]))
    return method, path, body[:cut] + body[cut + length :]


def test_any_request_is_answered_and_leaves_a_calendar_that_clients_can_read(site, ada, dav):
    ada.patch("/me", zone="Europe/Berlin")

    @given(st.lists(requests(), min_size=1, max_size=3))
    def check(sent):
        for method, path, body in sent:
            before = stored(site)
            answer = dav.send(
                method, dav.home + path, body, {"Destination": f"{dav.home}made/new.ics"}
            )
            assert answer.status_code < 400 or (answer.status_code < 500 and stored(site) == before)
        assert all("RRULE" not in each.todo for each in dav.files())
        for table in ("todos", "tasks"):
            site.sql(f"DELETE FROM {table}")

    check()


@on_sqlite
def test_a_proppatch_of_very_many_properties_gets_a_short_answer(dav):
    properties = "".join(f"<a:p{n}/>" for n in range(70_000))
    update = f"<d:set><d:prop>{properties}</d:prop></d:set>"
    body = f"<d:propertyupdate {XMLNS}>{update}</d:propertyupdate>"
    for path in (dav.home, dav.inbox):
        answer = dav.send("PROPPATCH", path, body)
        assert answer.status_code == 400 and "100 properties at most" in answer.text
        assert len(answer.data) < 1000


@on_sqlite
def test_an_error_from_outside_its_views_is_xml_too(site, dav):
    assert dav.send("LOCK", dav.inbox).mimetype == "application/xml"
    site.sql("DROP TABLE dav_calendars")
    answer = dav.send("PROPFIND", dav.inbox)
    assert (answer.status_code, answer.mimetype) == (503, "application/xml")
    assert "The database did not answer" in answer.text
