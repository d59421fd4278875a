"""A piece of a page that is drawn once can hold nothing of the request that drew it."""

import re

import pytest
from flask import render_template_string
from jinja2 import ChoiceLoader, DictLoader

from recurring.i18n import Reader, reading_as
from tests.support.fixtures import on_sqlite


@on_sqlite
def test_it_follows_its_values_and_the_reader_but_cannot_read_the_request(site):
    pieces = {"clock.html": "<b>{{ word }} {{ reader().clock }}</b>", "nosy.html": "{{ here() }}"}
    environment = site.app.jinja_env
    environment.loader = ChoiceLoader([DictLoader(pieces), environment.loader])

    def drawn(clock, word):
        with reading_as(Reader(clock=clock)):
            return render_template_string("{{ fixed('clock.html', word=word) }}", word=word)

    with site.app.test_request_context("/private"):
        assert drawn(24, "a") == "<b>a 24</b>"
        assert drawn(12, "a") == "<b>a 12</b>"
        assert drawn(12, "<") == "<b>&lt; 12</b>"
        with pytest.raises(RuntimeError, match="outside of"):
            render_template_string("{{ fixed('nosy.html') }}")


@on_sqlite
def test_the_more_menu_marks_only_the_section_that_is_open(site, ada):
    client = site.visitor(ada).client

    def marked(path):
        return re.findall(r'<a href="([^"]+)" data-go="." aria-current', client.get(path).text)

    paths = ("/settings/reminders", "/done?state=missed", "/", "/settings")
    assert list(map(marked, paths)) == [["/settings"], ["/done"], ["/"], ["/settings"]]
