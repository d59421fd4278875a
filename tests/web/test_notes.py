import re

import pytest

from recurring.invalid import NOTES_LIMIT
from recurring.web.templating import markdown as module
from recurring.web.templating.markdown import LONGEST_HTML, markdown


@pytest.mark.parametrize(
    "notes",
    ["<script>x()</script>", "[a](javascript:x())", "![a](http://example.com/a)", "<img src=a>"],
)
@pytest.mark.parametrize("rest", ["", "[" * 1000], ids=["rendered", "plain"])
def test_they_run_nothing_and_load_nothing(notes, rest):
    assert not re.search("<script|<img|href=.javascript", markdown(notes + rest))


def test_they_are_markdown():
    assert markdown("**a** https://example.com") == (
        '<p><strong>a</strong> <a href="https://example.com">https://example.com</a></p>\n'
    )


def test_a_long_ordinary_note_is_still_markdown():
    section = "## Step\n\nMix *well*, then wait. See [this](https://example.com/a).\n\n- a\n- b\n\n"
    table = "| a | b |\n|-|-|\n" + "| 1 | 2 |\n" * 100
    assert all(tag in markdown(section * 80 + table) for tag in ("<em>", "<table>"))


@pytest.mark.parametrize(
    "notes",
    [
        "|a" * 1000 + "|\n" + "|-" * 1000 + "|\n" + "b\n" * 900,
        "[" * 19_000,
        "*a " * 6000,
        "a@b." * 5000,
    ],
    ids=["wide table", "brackets", "emphasis", "addresses"],
)
def test_a_costly_one_is_shown_as_typed_without_being_parsed(notes, monkeypatch):
    monkeypatch.delattr(module, "_reader")
    assert len(notes) <= NOTES_LIMIT and markdown(notes) == f'<p class="plain">{notes}</p>'


def test_a_reference_is_not_repeated():
    notes = f"[a]: https://example.com/{'x' * 10_000}\n\n" + "[a] " * 150
    assert len(markdown(notes)) <= LONGEST_HTML


def test_notes_and_checklists_are_sent_only_once_opened(ada, visitor):
    ada.todo(notes="A *secret* plan", checklist=[{"text": "Sock", "done": True}, {"text": "Hat"}])
    closed = visitor.read("/")
    assert "1/2" in closed and "plan" not in closed and "Sock" not in closed
    assert "A secret plan Sock Hat" in visitor.read("/?open=inside-1")
