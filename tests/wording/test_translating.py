"""Phrases are whole gettext messages, worded for whoever reads them."""

import gettext
import re
from io import BytesIO
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo

from recurring import wording
from recurring.i18n import Reader, messages, reading_as
from recurring.wording import Phrase, from_stored, to_stored
from recurring.wording.choosing import SELECTORS
from recurring.wording.phrase import WORDINGS

BINS = Phrase("what.title", title="Bins")
THREE = Phrase("what.todos", count=3)
WITH_OLDER = Phrase("what.title_and_older", title="Bins", count=2)
DONE = Phrase("action.done")


def test_pybabel_extracts_every_wording():
    extracted = {each[2] for each in extract_from_dir(Path(wording.__file__).parent)}
    left = set(WORDINGS.values()) - extracted
    assert [each for each in left if not re.fullmatch(r"\{[\w:]+\}", each)] == []


def test_one_stored_phrase_is_read_in_each_readers_language(monkeypatch):
    catalog = Catalog("fr")
    plurals = ["{count} choses faites"] * (catalog.num_plurals - 1)
    catalog.add(WORDINGS["action.done.count"], ("{count} chose faite", *plurals))
    compiled = BytesIO()
    write_mo(compiled, catalog)
    compiled.seek(0)
    catalogues = {"en": gettext.NullTranslations(), "fr": gettext.GNUTranslations(compiled)}
    monkeypatch.setattr(messages, "catalogue_of", catalogues.get)

    def read(count):
        what = Phrase("what.todos", count=count)
        return from_stored(to_stored(Phrase("change.acted", action=DONE, what=what)))

    assert [read(0), read(7200)] == ["Done: 0 to-dos", "Done: 7,200 to-dos"]
    with reading_as(Reader("fr")):
        assert [read(0), read(7200)] == ["0 chose faite", "7\u202f200 choses faites"]


@pytest.mark.parametrize("code", sorted(each for each in SELECTORS if each.startswith("action.")))
def test_every_button_has_a_sentence_for_a_title_and_for_a_count(code):
    action = Phrase(code, day="2026-03-09", time="08:00")
    assert Phrase("change.acted", action=action, what=BINS).endswith(": “Bins”")
    assert Phrase("change.acted", action=action, what=THREE).endswith(": 3 to-dos")


@pytest.mark.parametrize("state", ["done", "skipped", "missed"])
def test_every_closed_state_has_its_sentences(state):
    values = {"title": "Bins", "state": Phrase(f"state.{state}")}
    assert Phrase("change.already_closed", **values).endswith(f"{state}.")
    assert Phrase("change.already_closed_by", name="Bo", **values).endswith(f"{state} by Bo.")


def test_every_health_is_a_label_and_a_title():
    for code in WORDINGS:
        if re.fullmatch(r"trouble\.\w+|health\.ok\w*", code):
            title = Phrase("notice.task", title="Sync", health=Phrase(code, minutes=90))
            assert title.startswith("“Sync” ") and title.endswith(Phrase(code, minutes=90)[1:])


def test_what_is_added_to_a_sentence_is_a_sentence():
    assert Phrase("change.acted_unticked", action=DONE, what=WITH_OLDER, count=1) == (
        "Done: “Bins”. That includes 2 older ones. 1 item on the checklist was not checked off."
    )
    lines = [THREE, Phrase("what.tasks", count=1)]
    assert Phrase("change.added_lines", what=lines) == "Added 4 to-dos. 1 of them repeats."
    twice = Phrase("health.times_in_a_row", trouble=Phrase("trouble.silent"), count=2)
    paused = Phrase("health.and_paused", trouble=twice)
    assert Phrase("notice.task", title="{Sync}", health=paused) == (
        "“{Sync}” has not reported in (2 times in a row), and is paused"
    )
