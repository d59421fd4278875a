"""A CalDAV client with no rules of its own, for tests of the bare protocol."""

from urllib.parse import quote
from xml.etree import ElementTree

import icalendar

SPACES = {"d": "DAV:", "c": "urn:ietf:params:xml:ns:caldav", "s": "http://calendarserver.org/ns/"}
SPACES["a"] = "http://apple.com/ns/ical/"
XMLNS = " ".join(f'xmlns:{name}="{uri}"' for name, uri in SPACES.items())


def vtodo(*lines, uid="new@phone"):
    inside = ["BEGIN:VTODO", f"UID:{uid}", "DTSTAMP:20260302T120000Z", *lines, "END:VTODO"]
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *inside, "END:VCALENDAR", ""])


class File:
    """As a client holds it: it is sent back as it was read, but for the changes."""

    def __init__(self, dav, href, etag, text):
        self.dav, self.href, self.etag, self.text = dav, href, etag, text
        self.calendar = icalendar.Calendar.from_ical(text)
        [self.todo] = self.calendar.walk("VTODO")

    def __getitem__(self, name):
        return self.todo[name]

    def put(self, href=None, headers=None, **changes):
        for name, value in changes.items():
            self.todo.pop(name := name.replace("_", "-"), None)
            if value is not None:
                self.todo.add(name, value)
        self.href = href or self.href
        return self.dav.put(self.href, self.calendar.to_ical(), headers).status_code

    def tick(self, **more):
        return self.put(STATUS="COMPLETED", **more)

    def delete(self):
        return self.dav.send("DELETE", self.href).status_code


class Dav:
    def __init__(self, account, token=None):
        self.client, self.auth = (
            account.site.app.test_client(),
            (account.email, token or account.token),
        )
        self.home = f"/dav/{account.id}/"
        self.inbox = f"{self.home}inbox/"

    def list(self, id):
        return f"{self.home}list-{id}/"

    def send(self, method, path, body=b"", headers=None):
        return self.client.open(path, method=method, data=body, headers=headers, auth=self.auth)

    def put(self, href, text, headers=None):
        return self.send("PUT", href, text, headers)

    def add(self, *lines, uid="new@phone", to=None):
        href = f"{to or self.inbox}{quote(uid, safe='')}.ics"
        answer = self.put(href, vtodo(*lines, uid=uid), {"If-None-Match": "*"})
        assert answer.status_code == 201, answer.text
        return self.get(href)

    def get(self, href):
        answer = self.send("GET", href)
        assert answer.status_code == 200, answer.text
        return File(self, href, answer.headers["ETag"], answer.text)

    def ask(self, method, path, element, inside, depth="1"):
        answer = self.send(
            method, path, f"<{element} {XMLNS}>{inside}</{element}>", {"Depth": depth}
        )
        assert answer.status_code == 207, answer.text
        return ElementTree.fromstring(answer.data)

    def property(self, path, name, depth="0"):
        """Each path's value."""
        tree = self.ask("PROPFIND", path, "d:propfind", f"<d:prop><{name}/></d:prop>", depth)
        return {
            n.findtext("d:href", "", SPACES): n.findtext(f".//{name}", "", SPACES) for n in tree
        }

    def ctag(self, path=None):
        return self.property(path := path or self.inbox, "s:getctag")[path]

    def files(self, path=None, filter=""):
        todos = f'<c:comp-filter name="VTODO">{filter}</c:comp-filter>'
        query = "<d:prop><d:getetag/><c:calendar-data/></d:prop>"
        query += f'<c:filter><c:comp-filter name="VCALENDAR">{todos}</c:comp-filter></c:filter>'
        tree = self.ask("REPORT", path or self.inbox, "c:calendar-query", query)
        names = ("d:href", ".//d:getetag", ".//c:calendar-data")
        return [File(self, *(each.findtext(name, "", SPACES) for name in names)) for each in tree]

    def titles(self, path=None, filter=""):
        return sorted(str(each["SUMMARY"]) for each in self.files(path, filter))

    def only(self, path=None):
        [file] = self.files(path)
        return file

    def sync(self, token="", path=None):
        """The new token, and each changed href's ETag, which is None if it has gone."""
        asked = f"<d:sync-token>{token}</d:sync-token><d:prop><d:getetag/></d:prop>"
        tree = self.ask("REPORT", path or self.inbox, "d:sync-collection", asked, "0")
        changed = {
            each.findtext("d:href", "", SPACES): each.findtext(".//d:getetag", None, SPACES)
            for each in tree.findall("d:response", SPACES)
        }
        return tree.findtext("d:sync-token", "", SPACES), changed
