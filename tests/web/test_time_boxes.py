from datetime import time

import pytest
from flask import render_template_string

from recurring.i18n import Reader, reader, reading_as
from recurring.invalid import Invalid
from recurring.web.htmx.form_values import time_from, time_value
from tests.support.fixtures import on_sqlite

TWELVE = Reader(clock=12)


@pytest.mark.parametrize("clock", [12, 24])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("8pm", time(20)),
        ("8:30 PM", time(20, 30)),
        ("8:30\N{NARROW NO-BREAK SPACE}PM", time(20, 30)),
        ("8\N{NO-BREAK SPACE}p.m.", time(20)),
        ("830pm", time(20, 30)),
        ("8.30am", time(8, 30)),
        ("12 AM", time(0)),
        ("noon", time(12)),
        ("20:00", time(20)),
        ("07:30", time(7, 30)),
        ("0:15", time(0, 15)),
        (" ", None),
    ],
)
def test_a_plain_time_is_read_on_either_clock(clock, typed, meant):
    with reading_as(Reader(clock=clock)):
        assert time_from(typed, "at") == meant


@pytest.mark.parametrize(
    ("typed", "meant", "choices"),
    [
        ("8", time(8), "8 AM or 8 PM"),
        ("3:30", time(3, 30), "3:30 AM or 3:30 PM"),
        ("8.30", time(8, 30), "8:30 AM or 8:30 PM"),
        ("12:15", time(12, 15), "12:15 AM or 12:15 PM"),
    ],
)
def test_a_bare_hour_is_asked_about_only_on_the_12_hour_clock(typed, meant, choices):
    assert time_from(typed, "at") == meant
    with reading_as(TWELVE), pytest.raises(Invalid, match=f"Is that {choices}"):
        time_from(typed, "at")


@pytest.mark.parametrize("typed", ["25:00", "13pm", "7:61", "soon", "8 9", "9" * 5000, "7:30:15"])
def test_what_is_no_time_is_refused_with_an_example(typed):
    with reading_as(TWELVE), pytest.raises(Invalid, match="look like 7:30 AM"):
        time_from(typed, "at")


def test_times_are_compared_by_value():
    with reading_as(TWELVE):
        assert [time_value(each) for each in ("8 PM", "20:00", "8", "")] == [
            "20:00",
            "20:00",
            "8",
            "",
        ]


@on_sqlite
def test_a_box_shows_its_value_in_the_readers_clock_and_guesses_nothing_of_what_was_typed(site):
    source = """{% import "_parts.html" as ui %}{{ ui.time("at", "At", "10:30", required="") }}"""
    with site.app.test_request_context(), reading_as(TWELVE):
        assert 'value="10:30 AM"' in render_template_string(source)
    with site.app.test_request_context(method="POST", data={"at": "10:30"}), reading_as(TWELVE):
        assert 'value="10:30"' in render_template_string(source)
    assert reader() == Reader()
