"""Nothing that a person reads is left unmarked. Templates' own text is in `test_messages.py`."""

import ast
import re

import pytest

from recurring.i18n import messages
from recurring.i18n.languages import catalogue_of
from tests.support import marking
from tests.support.addresses import addresses
from tests.support.catalogues import PSEUDO, Pseudo
from tests.support.fixtures import on_sqlite
from tests.support.growing import Growing

# These have sentences for programs, models and operators, or that an import or export writes.
IN_ENGLISH = (
    *("api/pings", "api/records", "api/shapes", "api/todo_shapes", "todos/checklist_field"),
    *("cli/", "backups/making", "drivers/dyno/", "jobs/warden", "restoring/", "storage/"),
    *("dav/protocol/", "dav/routes", "dav/putting/conditions", "dav/putting/incoming"),
    *("dav/putting/kept", "dav/putting/removing", "dav/putting/trimming", "dav/putting/writing"),
    *("mcp/arguments", "mcp/tools", "web/health", "web/metrics"),
    "transfer/formats/account/tasks",
    *("transfer/importing/report", "transfer/importing/starts_to_check"),
)
NAMES = "Recurring PM UTC Deutsch English Español Français DELETE GET HEAD PATCH POST PUT"
# What the test's own people have typed, with their initials.
TYPED = """Ad ada Backup Child CN Deleted Dishes date Done Errands Follows For Home Late Later Note
    One Own Pack Paused Piles Shared Sticker Sync tests Theirs the trip Two up Wall"""
# An automation sends `$date` in English, and its form shows a sample.
SENT = "December"
KNOWN = {*NAMES.split(), *TYPED.split(), SENT}
ADDRESS = re.compile(r"\S*[/@]\S*")
# Two are for programs. The pseudo-language has no starter packs, and no browser asks for it.
LEFT_OUT = ("/api/", "/metrics", "/packs/", "/login")


@pytest.fixture
def pseudo(monkeypatch):
    catalogues = {PSEUDO: Pseudo()}
    monkeypatch.setattr(messages, "catalogue_of", lambda n: catalogues.get(n) or catalogue_of(n))


def english_in(page):
    # A schedule's box keeps its English, since the pseudo-language cannot be typed.
    page = re.sub(r'<textarea id="schedule".*?</textarea>', "", page, flags=re.DOTALL)
    words = re.findall(r"\w+", ADDRESS.sub("", " ".join(marking.texts_in(page))))
    return {word for word in words if re.search("[A-Za-z]{2}", word)} - KNOWN


@pytest.mark.long
@on_sqlite
def test_no_page_has_english_in_a_pseudo_language(site, receiver, pseudo):
    world = Growing(site, receiver)
    every = [each for each in addresses(world) if not each.startswith(LEFT_OUT)]
    assert "Settings" in english_in(world.visitor.get("/").text)
    site.sql("UPDATE users SET language = :language", language=PSEUDO)
    found = {}
    for address in every:
        # A copy holds the closed sections too.
        page = world.visitor.client.get(address, headers={"Recurring-Copy": "true"})
        assert page.status_code < 400, address
        if page.mimetype == "text/html" and page.status_code == 200:
            found[address] = english_in(page.text)
    assert len(found) > 80
    assert {address: words for address, words in found.items() if words} == {}


def test_every_sentence_in_python_is_marked():
    package = marking.ROOT / "recurring"
    found = {}
    for path in package.rglob("*.py"):
        name = path.relative_to(package).as_posix()
        if not name.startswith(IN_ENGLISH):
            found[name] = marking.unmarked_in_python(ast.parse(path.read_text("utf-8")))
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_the_check_of_python_finds_plain_and_formatted_sentences():
    source = '''
def check(name):
    """Checks a name."""
    log.info("It was checked.")
    say(_("This is fine."), f"Not {name} yet.")
    raise Invalid("name", "Nor is this.")
'''
    assert marking.unmarked_in_python(ast.parse(source)) == ["Not 0 yet.", "Nor is this."]


@pytest.mark.parametrize(
    ("files", "check", "sample"),
    [
        ("*.js", marking.unmarked_in_script, 'say(_("All is well."), "Saved");'),
        ("*.css", marking.words_in_style_sheet, 'a { content: "\\a0·"; } b { content: "Saved"; }'),
    ],
)
def test_scripts_and_style_sheets_have_no_unmarked_words(files, check, sample):
    paths = (marking.ROOT / "static").rglob(files)
    assert [text for path in paths for text in check(path.read_text("utf-8"))] == []
    assert [text.strip('"') for text in check(sample)] == ["Saved"]
