"""An import speaks its reader's language, and stores the same whoever reads it."""

import gettext
import json
from pathlib import Path

import pytest

from recurring import clock
from recurring.accounts.user import User
from recurring.i18n import LANGUAGES, Reader, messages, reading_as
from recurring.i18n.languages import catalogue_of
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.transfer.formats.account.phrases import phrases_in
from recurring.transfer.importing.importer import import_file
from recurring.wording import Phrase
from tests.support.fixtures import on_sqlite

FILES = {each.name: each.read_bytes() for each in Path(__file__).with_name("files").iterdir()}
FILES["no-headings.csv"] = (
    b"Mop,weekly,2020-01-05\nDust,weekly,2020-01-06\nWash,weekly,2099-01-01\n"
)
FILES["unread.csv"] = b"title,due,colour\nPaint,whenever it suits,blue\n,,\nSand,,\n"
OTHER = Reader(language="fr", clock=12, is_month_first=True)


class Bracketing(gettext.NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, count):
        return self.gettext(super().ngettext(singular, plural, count))

    def pgettext(self, context, message):
        # A sheet's vocabulary is cached for the whole process, so other tests need the real one.
        if context.startswith("sheet"):
            return catalogue_of("fr").pgettext(context, message)
        return message


@pytest.fixture(autouse=True)
def catalogues(monkeypatch):
    by_language = {each: catalogue_of(each) for each in LANGUAGES} | {"fr": Bracketing()}
    monkeypatch.setattr(messages, "catalogue_of", by_language.get)


def import_as(person, site, account, name, content):
    with site.app.app_context(), reading_as(person):
        report = import_file(session.get_one(User, account.id), name, content, clock.now())
        session.commit()
        return report


@on_sqlite
@pytest.mark.parametrize("name", sorted(FILES))
def test_the_report_is_translated_and_what_is_stored_is_not(site, ada, name):
    report = import_as(OTHER, site, ada, name, FILES[name])
    said = [*report.remarks, *(each.where for each in report.unread + report.questions)]
    assert [each for each in said if not each.startswith("⟦")] == []
    assert "⟦" not in json.dumps(json.loads(ada.export()), ensure_ascii=False)

    again = import_as(Reader(), site, ada, name, FILES[name])
    assert again.already_imported
    assert again.tasks == again.todos == again.changes == again.duplicates == []


@on_sqlite
@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'title\n"Mop',
        b"title,notes\n,Wet\n",
        b"BEGIN:VCALENDAR\nEND:VTODO\nEND:VCALENDAR",
        b'[{"frequencyType": "once", "name": 3}]',
        b'{"format": "recurring", "version": 3, "lists": [], "tasks": [], "todos": []}',
    ],
)
def test_a_refusal_is_translated(site, ada, content):
    with pytest.raises(Invalid, match=r"^⟦"):
        import_as(OTHER, site, ada, "file", content)


def test_an_exported_phrase_is_recognised_by_any_reader():
    phrase = Phrase("import.check_starts")
    entry = {"title": str(phrase), "phrases": {"title": phrase.as_data()}}
    with reading_as(OTHER):
        assert phrases_in(entry, "title")["title"].code == phrase.code
