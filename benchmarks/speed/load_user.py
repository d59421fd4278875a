"""A signed-in person with Today open in a tab, and a phone that syncs. Light on the processor."""

import asyncio
import gzip
import re
import secrets
from base64 import b64encode
from urllib.parse import urlencode

from recurring import clock
from tests.support.dav import XMLNS

_ALWAYS = {"Host": "127.0.0.1", "Accept-Encoding": "gzip"}
_IN_BACKGROUND = {"Recurring-Background": "true"}
_SWAP = re.compile(
    r"data-part\^='(?P<gone>[\w-]{6})'"
    r'|hx-swap-oob="after\w+:#(?P<after>[^"]+)"'
    r'|data-part="(?P<stamp>[\w-]{6}\.[\w-]{6})"[^>]*? id="(?P<id>[^"]+)"'
)


class Refused(Exception):
    pass


class Router:
    """Keeps connections open and makes one whenever none is free, as a proxy in front does."""

    def __init__(self, port):
        self._port, self._free = port, []

    async def send(self, method, path, headers, body=""):
        streams = self._free.pop() if self._free else None
        reader, writer = streams = streams or await asyncio.open_connection("127.0.0.1", self._port)
        headers = _ALWAYS | {"Content-Length": len(body.encode())} | headers
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        try:
            writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode())
            first, *rest = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            said = {name.lower(): value for name, _, value in (n.partition(": ") for n in rest)}
            data = await reader.readexactly(int(said.get("content-length", 0)))
        except BaseException:
            writer.close()
            raise
        writer.close() if said.get("connection") == "close" else self._free.append(streams)
        if int(first.split()[1]) >= 400:
            raise Refused(f"{method} {first}")
        return said, (gzip.decompress(data) if "content-encoding" in said else data).decode()

    def close(self):
        while self._free:
            self._free.pop()[1].close()


class Person:
    def __init__(self, router, email, cookie, token, todo_ids):
        self._router, self._cookie, self._todo_ids = router, f"recurring={cookie}", todo_ids
        self._login = "Basic " + b64encode(f"{email}:{token}".encode()).decode()
        self._parts, self._account, self._tag = [], "", ""
        self._ctag, self._sync_token = None, ""
        self._frame = None
        self.must_keep = False

    async def open_tab(self):
        if not self._parts:
            text = await self._ask("GET", "/", {})
            self._swap(text)
            self._account = re.search(r'data-account="([^"]+)"', text)[1]
            self._tag = re.search(r'data-tag="([^"]*)"', text)[1]

    def tag_ends_before(self, moment):
        return not self._tag or int(self._tag.split(".")[1]) < moment.timestamp()

    async def redraw(self):
        """A poll whose tag has expired."""
        self._tag = ""
        await self.poll()

    async def poll(self):
        await self._ask("GET", "/", self._as_htmx() | _IN_BACKGROUND)

    async def tick(self):
        """It is sent from the queue, and answered with the parts that changed."""
        headers = self._as_htmx() | {
            "Content-Type": "application/x-www-form-urlencoded",
            "Recurring-Key": secrets.token_hex(14),
            "Recurring-Account": self._account,
            "Recurring-Acted-At": int(clock.now().timestamp() * 1000),
        }
        form = {"do": "done", "pick": self._todo_ids.pop(), "back": "/"}
        if "Undo" not in await self._ask("POST", "/todos/act", headers, urlencode(form)):
            raise Refused("a tick changed nothing")

    async def keep(self, paths=("/",)):
        """The browser fetches its copy of Today after an answer that could not patch it."""
        self.must_keep = False
        await self._ask("GET", "/offline/pages", _IN_BACKGROUND)
        for path in paths:
            await self._ask("GET", path, _IN_BACKGROUND | {"Recurring-Copy": "true"})

    async def keep_others(self):
        await self.keep(("/offline/days", "/offline/none", "/lists"))

    async def sync(self):
        """Asks whether the calendar has changed, then what has, and then for those."""
        text = await self._dav("PROPFIND", "d:propfind", "<d:prop><s:getctag/></d:prop>")
        if (ctag := re.search(r"getctag>(\w+)", text)[1]) == self._ctag:
            return
        since = f"<d:sync-token>{self._sync_token}</d:sync-token><d:prop><d:getetag/></d:prop>"
        text = await self._dav("REPORT", "d:sync-collection", since)
        self._ctag, self._sync_token = ctag, re.search(r"sync-token>([^<]+)", text)[1]
        if changed := "".join(re.findall(r"<d:href>[^<]+</d:href>", text)):
            asked = "<d:prop><d:getetag/><c:calendar-data/></d:prop>"
            await self._dav("REPORT", "c:calendar-multiget", asked + changed)

    def _as_htmx(self):
        stamps = " ".join(stamp for _, stamp in self._parts)
        showing = {"Recurring-Parts": stamps, "Recurring-Open": "", "Recurring-Tag": self._tag}
        return {"HX-Request": "true", **showing}

    async def _ask(self, method, path, headers, body=""):
        headers = headers | {"Cookie": self._cookie, "Sec-Fetch-Site": "same-origin"}
        said, text = await self._router.send(method, path, headers, body)
        self._tag = said.get("recurring-tag", self._tag)
        self._cookie = said.get("set-cookie", self._cookie).partition(";")[0]
        if text and "HX-Request" in headers:
            self._swap(text)
        is_from_its_tag = not text and "recurring-tag" in said and "recurring-frame" not in said
        if "HX-Request" in headers and not is_from_its_tag:
            self.must_keep |= not self._can_patch(said.get("recurring-frame"), text)
        return text

    def _can_patch(self, frame, text):
        """As in `static/js/patching.js`. The first copy has the frame of the page as it opened."""
        was, self._frame = self._frame, frame
        return frame is not None and was in (None, frame) and "data-lazy" not in text

    def _swap(self, text):
        place = 0
        for found in _SWAP.finditer(text):
            ids = [id for id, _ in self._parts]
            if gone := found["gone"]:
                self._parts = [each for each in self._parts if not each[1].startswith(gone)]
            elif after := found["after"]:
                place = ids.index(after) + 1 if after in ids else 0
            elif found["id"] in ids:
                self._parts[ids.index(found["id"])] = found["id"], found["stamp"]
            else:
                self._parts.insert(place, (found["id"], found["stamp"]))
                place += 1

    async def _dav(self, method, element, inside):
        headers = {"Authorization": self._login, "Depth": "0"}
        body = f"<{element} {XMLNS}>{inside}</{element}>"
        return (await self._router.send(method, "/dav/inbox/", headers, body))[1]
