"""A page that is open in a browser, which polls as static/js/parts.js does."""

import re
from datetime import UTC, datetime

_STAMPS = re.compile(r'data-part="([^"]+)"')


class OpenPage:
    def __init__(self, client, path):
        self.client, self.path = client, path
        self.reload()

    def reload(self):
        page = self.client.get(self.path)
        self.stamps = _STAMPS.findall(page.text)
        found = re.search(r'data-tag="([^"]*)"', page.text)
        self.tag = found[1] if found else ""

    @property
    def until(self):
        """When the tag expires, once a poll has finished it."""
        answer = self.poll()
        tag = answer.headers["Recurring-Tag"] if is_short_cut(answer) else self.tag
        return datetime.fromtimestamp(int(tag.split(".")[1]), UTC)

    def poll(self, **headers):
        return self._ask({"Recurring-Background": "true"} | headers)

    def refresh(self):
        return self._ask({"HX-Source": "div#refresh"})

    def drawn(self):
        """What a poll gets without the short cut."""
        return self.poll(**{"Recurring-Tag": ""})

    def _ask(self, headers):
        showing = {"Recurring-Parts": " ".join(self.stamps), "Recurring-Tag": self.tag}
        return self.client.get(self.path, headers={"HX-Request": "true"} | showing | headers)


def is_short_cut(answer):
    """Whatever is drawn for a script comes with a CSRF token."""
    return answer.status_code == 204 and "Recurring-Token" not in answer.headers


def every_page(list_id, task):
    of_list = [f"/lists/{list_id}{each}" for each in ("", "/board", "/activity?days=7", "/people")]
    upcoming = ["/upcoming?month=now", "/upcoming?week=now", "/upcoming?day=now"]
    return ["/", "/?who=everyone", *upcoming, *of_list, "/tasks", "/status", task]
