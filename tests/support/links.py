"""A link to a list, and a device that has opened it."""

import html
import re
import secrets
from urllib.parse import urlsplit

from recurring import clock
from tests.support.clients import Visitor, text_of
from tests.support.site import instant


class Link:
    def __init__(self, home, access="tick", by=None, who=None, task=None, **more):
        """`who` is a member's name, and `task` a task's path."""
        self.maker = by or home.owner
        self.site = self.maker.site
        if who:
            more["member_id"] = home.members[who]
        if task:
            more["task_id"] = int(task.rpartition("/")[2])
        self.made = self.maker.post(f"{home.url}/links", access=access, **more)
        self.url = f"{home.url}/links/{self.made['id']}"
        self.path = urlsplit(self.made["url"]).path
        self.folder, _, self.secret = self.path.rpartition("/")

    @property
    def works(self):
        return self.site.visitor().get(self.path).status_code == 200

    def open(self, client=None):
        return Device(self, client or self.site.app.test_client())


class Device(Visitor):
    """It has no scripts, but can also send what they would."""

    def __init__(self, link, client):
        super().__init__(client)
        self.link = link
        self.page = self.get(link.path)
        self.path = self.page.request.path
        self._tag = _first(r'data-tag="([^"]*)"', self.page.text)

    def reload(self):
        self.page = self.get(self.path)
        self._tag = _first(r'data-tag="([^"]*)"', self.page.text)
        return self

    @property
    def text(self):
        return text_of(self.page)

    def columns(self, day=0):
        """Returns each column's titles by its name. One that is done ends in a tick."""
        found = {}
        for column in re.findall(
            rf'id="d{day}-\d+" class="column.*?</section>', self.page.text, re.S
        ):
            tiles = re.findall(r'data-state="(\w+)".*?class="title">(.*?)<', column, re.S)
            titles = [html.unescape(title) + " ✓" * (state == "done") for state, title in tiles]
            found[_first(r"<h2.*?>(.*?)<", column)] = titles
        return found

    def press(self, label, of=None, **changes):
        """Presses the first button with that label, in the panel of the tile `of` if given."""
        form, button = self._find(label, of)
        form.buttons = [button]
        self.page = form.send(**changes)
        return self.page

    def entry(self, label, of=None, at=None):
        """Returns a function that sends a press as the queue would, as often as it is called."""
        form, button = self._find(label, of)
        fields = {button.get("name"): button.get("value")} if button.has("name") else {}
        headers = {
            "HX-Request": "true",
            "Recurring-Key": secrets.token_hex(14),
            "Recurring-Account": _first(r'data-account="([^"]+)"', self.page.text),
            "Recurring-Acted-At": str(int(1000 * (instant(at) if at else clock.now()).timestamp())),
        }
        return lambda: self.client.post(form.action, data=fields, headers=headers)

    def poll(self):
        headers = {
            "HX-Request": "true",
            "Recurring-Background": "true",
            "Recurring-Parts": " ".join(re.findall(r'data-part="([^"]+)"', self.page.text)),
            "Recurring-Tag": self._tag,
        }
        answer = self.client.get(self.path, headers=headers)
        self._tag = answer.headers.get("Recurring-Tag", self._tag)
        return answer

    def _find(self, label, of):
        for form in self.forms(self.page):
            for button in form.buttons:
                panels = [each.get("aria-label") for each in button.ancestors()]
                if button.label.endswith(label) and of in (None, *panels):
                    return form, button
        raise AssertionError(f"no button “{label}” in: {self.text}")


def _first(pattern, text):
    found = re.search(pattern, text)
    return html.unescape(found[1]) if found else ""
