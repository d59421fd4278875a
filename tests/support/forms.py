"""The forms of a page, to be sent as a browser would send them."""

import random
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from werkzeug.datastructures import MultiDict

from tests.support.examples import is_a_long_run

JUNK = ("", "\0", "-1", "9" * 30, "0001-01-01", "9999-12-31", "é\n" * 300)
# What PostgreSQL refuses and SQLite takes.
_JUNK_FOR_POSTGRESQL = ("\0", "9" * 30)
VOID = {"input", "br", "hr", "img", "link", "meta"}


def junk_for(site, target):
    """Returns the values to spoil a field or a route with: all in a long run, or else a sample.

    The sample is seeded by `target`, so a new form changes nothing for the others.
    """
    if is_a_long_run():
        return JUNK
    chance = random.Random(repr(target))
    if "DATABASE_URL" in site.environ:
        return [chance.choice(_JUNK_FOR_POSTGRESQL)]
    return chance.sample([each for each in JUNK if each not in _JUNK_FOR_POSTGRESQL], 2)


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict
    parent: "Element | None" = field(repr=False)
    text: str = ""

    def get(self, name, default=None):
        return self.attributes.get(name, default)

    def has(self, name):
        return name in self.attributes

    @property
    def label(self):
        return self.get("aria-label") or " ".join(self.text.split())

    def ancestors(self):
        return [self.parent, *self.parent.ancestors()] if self.parent else []


class Form:
    """A form with those of its buttons that lead to one place. It can be sent again and again."""

    def __init__(self, client, page, method, action, fields, values, buttons):
        self.client, self.page, self.method, self.action = client, page, method, action
        self.fields, self.values, self.buttons = fields, values, buttons

    def send(self, button=None, /, headers=None, follow=True, **changes):
        """Presses the button with that label, or else the first, as Enter does.

        A change is a value, a list of values, a file as `(stream, name)`, or None to untick.
        """
        data = self.values.copy()
        pressed = self.button(button)
        if pressed and pressed.get("name"):
            data.add(pressed.get("name"), pressed.get("value", ""))
        for name, value in changes.items():
            assert name in data or any(each.get("name") == name for each in self.fields), name
            data.setlist(name, value if isinstance(value, list) else [value] * (value is not None))
        return self.client.open(
            self.action,
            method=self.method,
            headers={"Referer": self.page, **(headers or {})},
            follow_redirects=follow,
            **{"query_string" if self.method == "GET" else "data": data},
        )

    def button(self, label=None):
        found = [each for each in self.buttons if label in (None, each.label)]
        assert found or label is None, f"no “{label}” in {[each.label for each in self.buttons]}"
        return found[0] if found else None


def forms_in(answer, client):
    elements, page = _Elements(answer.text), answer.request.url
    forms = []
    for form in elements.of("form"):
        method = form.get("method", "get").upper()
        if method == "DIALOG":
            continue
        fields = [
            each
            for each in elements.controls_of(form, "input", "select", "textarea")
            if each.get("name")
        ]
        values = MultiDict(
            (each.get("name"), value) for each in fields for value in elements.values(each)
        )
        targets = {}
        for button in elements.controls_of(form, "button"):
            if button.get("type", "submit") == "submit":
                targets.setdefault(button.get("formaction", form.get("action", "")), []).append(
                    button
                )
        if not targets and any(each.get("type") != "hidden" for each in fields):
            targets[form.get("action", "")] = []
        for target, buttons in targets.items():
            url = urlsplit(urljoin(page, target))
            action = f"{url.path}?{url.query}" if url.query and method != "GET" else url.path
            forms.append(Form(client, page, method, action, fields, values.copy(), buttons))
    return forms


class _Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.all, self.open = [], []
        self._found = {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        self.all.append(Element(tag, given, self.open[-1] if self.open else None))
        if tag not in VOID:
            self.open.append(self.all[-1])

    def handle_endtag(self, tag):
        while any(each.tag == tag for each in self.open) and self.open.pop().tag != tag:
            pass

    def handle_data(self, data):
        for each in self.open:
            if each.tag in ("button", "textarea", "option"):
                each.text += data

    def of(self, *tags):
        if tags not in self._found:
            usable = (each for each in self.all if each.tag in tags and not each.has("disabled"))
            self._found[tags] = list(usable)
        return self._found[tags]

    def controls_of(self, form, *tags):
        return [
            each
            for each in self.of(*tags)
            if (
                each.get("form") == form.get("id") if each.has("form") else form in each.ancestors()
            )
        ]

    def values(self, control):
        if control.tag == "textarea":
            return [control.text.removeprefix("\n").replace("\r\n", "\n").replace("\n", "\r\n")]
        if control.tag == "select":
            options = [
                each for each in self.of("option") if control in (each.parent, each.parent.parent)
            ]
            chosen = [each for each in options if each.has("selected")]
            if not control.has("multiple"):
                chosen = chosen[-1:] or options[:1]
            return [each.get("value", each.label) for each in chosen]
        if control.get("type") in ("checkbox", "radio"):
            return [control.get("value", "on")] if control.has("checked") else []
        return [] if control.get("type") == "file" else [control.get("value", "")]
