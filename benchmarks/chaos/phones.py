"""The family's CalDAV apps, which send a write again until it is answered."""

import base64
from datetime import UTC
from functools import cached_property
from typing import NamedTuple
from xml.etree import ElementTree

import icalendar

from benchmarks.chaos.timeline import MINUTE
from benchmarks.chaos.users import User
from recurring import clock
from tests.support.dav import SPACES, XMLNS, vtodo

_STAMP = "%Y%m%dT%H%M%SZ"
_OPEN_BETWEEN = f"""<c:calendar-query {XMLNS}>
<d:prop><d:getetag/><c:calendar-data/></d:prop>
<c:filter><c:comp-filter name="VCALENDAR"><c:comp-filter name="VTODO">
<c:time-range start="{{:{_STAMP}}}" end="{{:{_STAMP}}}"/>
<c:prop-filter name="COMPLETED"><c:is-not-defined/></c:prop-filter>
</c:comp-filter></c:comp-filter></c:filter></c:calendar-query>"""


class File(NamedTuple):
    href: str
    etag: str
    calendar: icalendar.Calendar

    @property
    def todo(self):
        return self.calendar.walk("VTODO")[0]


class Phones(User):
    @property
    def acts(self):
        return self.add, self.tick_two

    @cached_property
    def _path(self):
        return f"/dav/list-{self.workload.phone_list.id}/"

    def add(self):
        title, at, family = self.unique("Phone"), self.soon(), self.workload.family
        uid = title.replace(" ", "-")
        text = vtodo(f"SUMMARY:{title}", f"DUE:{at:{_STAMP}}", uid=uid)
        href = f"{self._path}{uid}.ics"
        answer = self._put(self.rng.choice(family), href, text, {"If-None-Match": "*"})
        # Nobody else has that name, so it is there from an earlier try.
        if answer.worked or answer.status == 412:
            self.ledger.added["caldav"].add(title)
            self.note_timed(title, at, family)

    def tick_two(self):
        """The last occurrence within the hour, which is mostly still to come, and any other."""
        person = self.rng.choice(self.workload.family)
        files = sorted(self._open_files(person), key=lambda each: each.todo["SUMMARY"])
        if chores := [each for each in files if each.todo["SUMMARY"].startswith("Chore")]:
            self._tick(person, files.pop(len(chores) - 1))
        if files:
            self._tick(person, self.rng.choice(files))

    def _tick(self, person, file):
        title, todo = str(file.todo["SUMMARY"]), file.todo
        todo["STATUS"] = "COMPLETED"
        todo.add("COMPLETED", clock.now())
        self.ledger.ticking[title].add(person.name)
        if self._put(person, file.href, file.calendar.to_ical(), {"If-Match": file.etag}).worked:
            self.ledger.ticked["caldav"].add(title)
            if self.timeline.furthest < todo["DUE"].dt.astimezone(UTC):
                self.ledger.ticked_early.add(title)

    def _open_files(self, person):
        query = _OPEN_BETWEEN.format(clock.now() - 30 * MINUTE, clock.now() + 60 * MINUTE)
        answer = self.client.insist("REPORT", self._path, query, _login(person) | {"Depth": "1"})
        for each in ElementTree.fromstring(answer.body) if answer.worked else ():
            names = ("d:href", ".//d:getetag", ".//c:calendar-data")
            href, etag, text = (each.findtext(name, "", SPACES) for name in names)
            yield File(href, etag, icalendar.Calendar.from_ical(text))

    def _put(self, person, href, text, condition):
        """Some apps send no condition, and only the server keeps their retries from doubling."""
        headers = _login(person) | self.rng.choice([{}, condition])
        return self.insist("PUT", href, text, headers)


def _login(person):
    pair = f"{person.name}@example.com:{person.token}"
    return {"Authorization": f"Basic {base64.b64encode(pair.encode()).decode()}"}
