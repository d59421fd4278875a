"""Each catalogue has every message of the source, whole. `make catalogues` updates them."""

from io import BytesIO, StringIO

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from recurring.i18n import LANGUAGES, languages
from tests.support.catalogues import faults_in, messages_in_the_source

SAVED = 'msgid "<b>{title:short}</b> is saved for $month."\n'
DAYS = 'msgid "a day"\nmsgid_plural "{count} days"\n'
WHOLE = f"""{SAVED}msgstr "<b>{{title:short}}</b> ist für $month gespeichert."

{DAYS}msgstr[0] "ein Tag"
msgstr[1] "{{count}} Tage"
"""
SOURCE = {(None, "<b>{title:short}</b> is saved for $month."), (None, ("a day", "{count} days"))}


def kinds_of_fault(text, source=SOURCE):
    return [kind for kind, _ in faults_in(read_po(StringIO(text), locale="de"), source)]


def test_every_catalogue_is_whole():
    found = {}
    for language in LANGUAGES[1:]:
        with (languages.CATALOGUES / f"{language}.po").open("rb") as file:
            catalog = read_po(file, abort_invalid=True)
        found[language] = faults_in(catalog, messages_in_the_source())[:20]
    assert {"de", "fr", "es"} <= found.keys()
    assert {language: faults for language, faults in found.items() if faults} == {}


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ('"ein Tag"', '""', "untranslated"),
        ('"<b>{title:short}</b> ist für $month gespeichert."', '""', "untranslated"),
        (SAVED, f"#, fuzzy\n{SAVED}", "fuzzy"),
        (SAVED, f'msgid "Gone"\nmsgstr "Weg"\n\n{SAVED}', "obsolete"),
        (SAVED, f'#~ msgid "Gone"\n#~ msgstr "Weg"\n\n{SAVED}', "obsolete"),
        ("{count} Tage", "Tage", "placeholder"),
        ("{count} Tage", "{count} {Tage}", "placeholder"),
        ("{count} Tage", "{count Tage", "placeholder"),
        ("{title:short}</b> ist", "{title}</b> ist", "placeholder"),
        ("</b> ist", "</i> ist", "markup"),
        ("für $month", "für $monat", "markup"),
        ("ein Tag", 'ein \\"Tag\\"', "markup"),
    ],
)
def test_the_check_finds_each_kind_of_fault(old, new, kind):
    assert kinds_of_fault(WHOLE) == []
    assert kinds_of_fault(WHOLE.replace(old, new)) == [kind]


def test_the_check_finds_a_message_that_was_never_extracted():
    assert kinds_of_fault(WHOLE, SOURCE | {("button", "New")}) == ["missing"]


def test_a_checkouts_source_wins_over_a_compiled_catalogue(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "CATALOGUES", tmp_path)
    load = languages.catalogue_of.__wrapped__
    assert load("de").ngettext("a day", "{count} days", 1) == "a day"
    compiled = BytesIO()
    write_mo(compiled, read_po(StringIO(WHOLE), locale="de"))
    (tmp_path / "de.mo").write_bytes(compiled.getvalue())
    assert load("de").ngettext("a day", "{count} days", 1) == "ein Tag"
    (tmp_path / "de.po").write_text(WHOLE.replace("ein Tag", "1 Tag"), "utf-8")
    assert load("de").ngettext("a day", "{count} days", 1) == "1 Tag"
