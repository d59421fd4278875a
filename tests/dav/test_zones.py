"""Time zones that a file defines for itself, over CalDAV and in an import."""

import pytest

from tests.support.dav import Dav, vtodo
from tests.support.fixtures import on_sqlite

pytestmark = on_sqlite
SECOND_SUNDAY = "BYDAY=SU;BYMONTHDAY=8,9,10,11,12,13,14"


def change(kind, to, rule):
    lines = ("DTSTART:16010101T020000", f"RRULE:{rule}", "TZOFFSETFROM:+0000", f"TZOFFSETTO:{to}")
    return [f"BEGIN:{kind}", *lines, f"END:{kind}"]


def in_zone(name, wall, winter="+0100", summer="+0200", often="YEARLY"):
    zone = [
        *("BEGIN:VTIMEZONE", f"TZID:{name}"),
        *change("STANDARD", winter, f"FREQ={often};BYMONTH=10;BYDAY=-1SU"),
        *change("DAYLIGHT", summer, f"FREQ={often};BYMONTH=3;{SECOND_SUNDAY}"),
        *("END:VTIMEZONE", "BEGIN:VTODO"),
    ]
    todo = vtodo(f"SUMMARY:Call {wall}", f"DUE;TZID={name}:{wall}", uid=wall)
    return todo.replace("BEGIN:VTODO", "\r\n".join(zone))


@pytest.fixture(params=["caldav", "import"])
def send(request):
    def by_caldav(account, text):
        dav = Dav(account)
        assert dav.put(f"{dav.inbox}{hash(text)}.ics", text).status_code == 201

    return by_caldav if request.param == "caldav" else lambda account, text: account.imports(text)


def dues(account):
    return sorted(each["due"] for each in account.todos())


def test_a_zone_of_its_own_is_followed_through_the_year(ada, send):
    for day in ("0307", "0308", "1024", "1025"):
        send(ada, in_zone("Custom", f"2026{day}T180000"))
    assert dues(ada) == [
        *("2026-03-07T17:00", "2026-03-08T16:00", "2026-10-24T16:00", "2026-10-25T17:00")
    ]


@pytest.mark.filterwarnings("ignore:.*globally unique")
@pytest.mark.parametrize("name", ["Custom", "W. Europe Standard Time", "/x.org/Europe/Berlin"])
def test_one_accounts_zone_moves_nothing_of_anothers(site, ada, send, name):
    send(site.account("bob"), in_zone(name, "20260305T180000", winter="+0900"))
    send(ada, in_zone(name, "20260305T180000"))
    assert dues(ada) == ["2026-03-05T17:00"]


def test_clocks_that_change_every_second_hold_nothing_up(ada, send):
    send(ada, in_zone("Restless", "22900105T180000", often="SECONDLY"))
    assert dues(ada) == ["2290-01-05T17:00"]
