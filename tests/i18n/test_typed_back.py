"""What a box shows is read back in each language, and search and sorting ignore accents."""

import pytest
from werkzeug.datastructures import MultiDict

from recurring.accounts.patterns import clean_pattern
from recurring.i18n import LANGUAGES, Reader, reading_as
from recurring.invalid import Invalid
from recurring.tasks.due_within import clean_due_within, within_in_words
from recurring.todos.checklist import Ask, Item, number_as_read
from recurring.todos.checklist.asking import ask_in
from recurring.todos.checklist.numbers import read_number
from recurring.todos.search_indexing import update_index
from recurring.web import reminder_form
from recurring.wording import from_stored, to_stored
from tests.support.fixtures import on_sqlite
from tests.support.schedules import NEW_YORK, NOW
from tests.support.sharing import Home

GERMAN = Reader("de")


@pytest.fixture(params=[*map(Reader, LANGUAGES), Reader("es", has_english_numbers=True)], ids=str)
def each_language(request):
    with reading_as(request.param):
        yield


@pytest.mark.parametrize("minutes", [[], [0], [1], [30, 0], [10080, 2880, 60], [1441]])
def test_reminders(each_language, minutes):
    shown = reminder_form.as_typed(" ".join(map(str, minutes)))
    assert reminder_form.remind_before_in(MultiDict({"remind_before": shown})) == minutes


@pytest.mark.parametrize(
    ("language", "typed", "minutes"),
    [
        ("de", "einen Tag davor, 2 Std. vorher und pünktlich", [1440, 120, 0]),
        ("de", "1,5 Stunden vorher, on time", [90, 0]),
        ("de", "10,30 Minuten vorher", [10, 30]),
        ("fr", "la veille, 1h30 avant et à l'heure", [1440, 90, 0]),
        ("fr", "1,5 heure avant", [90]),
        ("fr", "2 heures", [120]),
        ("en", "1 day, and 2 hours before", [1440, 120]),
        ("es", "media hora antes y a la hora", [30, 0]),
        ("es", "1,5 horas antes, 2 days before", [90, 2880]),
    ],
)
def test_reminders_in_other_words(language, typed, minutes):
    with reading_as(Reader(language)):
        assert reminder_form.remind_before_in(MultiDict({"remind_before": typed})) == minutes


@pytest.mark.parametrize(
    ("language", "typed"), [("de", "zwei Wochen"), ("fr", "quinze jours"), ("es", "dos semanas")]
)
def test_due_within_in_other_words(language, typed):
    with reading_as(Reader(language)):
        assert clean_due_within(typed) == "14 days"


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("de", "alle 2 Wochen ab 16.3."),
        ("de", "jede zweite Woche ab dem 16. März"),
        ("fr", "une semaine sur deux à partir du 16 mars"),
        ("es", "cada dos semanas desde el 16 de marzo"),
    ],
)
def test_someone_who_is_here_every_other_week_stays_for_the_week(language, typed):
    english = clean_pattern("7 days on 7 days off starting 16 march", None, NEW_YORK, NOW)
    with reading_as(Reader(language)):
        assert clean_pattern(typed, None, NEW_YORK, NOW) == english


@pytest.mark.parametrize("stored", ["1 day", "3 days", "1 workday", "365 workdays"])
def test_due_within(each_language, stored):
    assert clean_due_within(within_in_words(stored)) == clean_due_within(stored) == stored


def test_lengths_are_read_back_in_a_language_with_no_table(monkeypatch):
    monkeypatch.setattr("recurring.schedule.languages.small_words.table_for", lambda: None)
    with reading_as(GERMAN):
        shown = reminder_form.as_typed("1441 0")
        assert shown == "1441 Minuten vorher, pünktlich"
        assert reminder_form.remind_before_in(MultiDict({"remind_before": shown})) == [1441, 0]
        assert clean_due_within("5 Arbeitstage") == "5 workdays"
        with pytest.raises(Invalid):
            clean_due_within("5 Tage vorher")


@pytest.mark.parametrize("ends", [(2, 7.5), (-22, -18), (1.125, None), (None, 0.5), (None, None)])
def test_a_range_means_the_same_to_everyone(each_language, ends):
    ask = Ask("Fridge:", "°C", True, *ends)
    text = ask.text
    with reading_as(Reader()):
        assert ask_in(text) == ask


@pytest.mark.parametrize("number", [3.5, -0.25, 1.125, 1125])
def test_a_reading(each_language, number):
    assert read_number(number_as_read(number)) == number


def test_a_point_before_three_digits_is_in_doubt_where_the_mark_is_a_comma():
    with reading_as(GERMAN):
        assert [read_number(each) for each in ("1,125", "1.12", "0.125")] == [1.125, 1.12, 0.125]
        with pytest.raises(Invalid, match=r"1125.* 1,125"):
            read_number("1.125")


def test_a_stored_alarm_has_each_readers_decimal_mark():
    text = "Fridge: ___ °C (2 bis 7)"
    with reading_as(GERMAN):
        stored = to_stored(Item(1, text, value=8.5, asked=text).alarm)
        assert "8,5 °C" in from_stored(stored)
    assert from_stored(stored) == "Fridge is out of range: 8.5 °C"


@on_sqlite
def test_a_page_has_the_decimal_comma_and_a_spreadsheet_the_point(ada, visitor):
    ada.patch("/me", language="de")
    todo = ada.todo(points=0.5, checklist=["Fridge: ___ °C (2 bis 7)"])
    ada.post(f"{todo}/tick", id=1, value="3,5")
    page = visitor.get(todo).text
    assert 'value="0,50"' in page and 'value="3,5"' in page
    assert "0.50" in ada.export("csv") and "3.5" in ada.export("csv")


@on_sqlite
@pytest.mark.parametrize(
    ("settings", "is_english"),
    [
        ({"zone": "America/Mexico_City"}, True),
        ({"zone": "Europe/Madrid"}, False),
        ({"zone": "Europe/Madrid", "holidays": "MX"}, True),
        ({"zone": "America/Argentina/Buenos_Aires"}, False),
    ],
)
def test_spanish_numbers_follow_the_country(ada, visitor, settings, is_english):
    ada.patch("/me", language="es", **settings)
    todo = ada.todo(points=0.5, checklist=["Caja: ___ (número)"])
    sure, unsure = ("1.250", "1,250") if is_english else ("1,250", "1.250")
    assert ada.status("POST", f"{todo}/tick", id=1, value=unsure) == 422
    assert ada.post(f"{todo}/tick", id=1, value=sure)["checklist"][0]["value"] == 1.25
    page = visitor.get(todo).text
    assert ('value="0.50"' in page, "data-english-numbers" in page) == (is_english, is_english)


def test_search_ignores_accents_in_the_open_and_the_indexed(site, ada):
    titles = ["Straße fegen", "Rendez-vous à l’ÉCOLE", "Mu\u0308ll", "Œufs", "Cafe 100%"]
    for title in titles:
        ada.todo(title)
        ada.todo(title, state="done")
    with site.database():
        list(update_index())
    words = ["strasse", "l'ecole", "m%C3%BCll", "oeufs", "caf%C3%A9"]
    for word, title in zip(words, titles, strict=True):
        assert [each["title"] for each in ada.every(f"/todos?state=all&q={word}")] == [title] * 2


@on_sqlite
def test_lists_are_sorted_without_regard_to_accents(ada, visitor):
    for name in ("Zoo", "Ärzte", "Bad", "École"):
        ada.post("/lists", name=name)
    page = visitor.read("/lists")
    assert page.index("Ärzte") < page.index("Bad") < page.index("École") < page.index("Zoo")


@on_sqlite
def test_a_description_inside_a_sentence_has_no_capital_of_its_own(site, ada, visitor):
    ada.patch("/me", language="de")
    ada.task("Müll", "every weekday")
    site.tick("2026-03-11T09:00Z")
    assert "Wiederholung: montags bis freitags" in visitor.read(f"/todos/{ada.todos()[0]['id']}")


def test_a_sheet_saved_from_a_german_page_has_semicolons_and_imports_back(site, ada, bob):
    home = Home(ada, names=["Mia"])
    home.task("Müll; Glas, Papier", "every tue", "Mia", points=1.5)
    ada.patch(home.todo("Obst", points=0.5), state="done")
    ada.patch("/me", language="de")
    visitor = site.visitor(ada)
    sheet = visitor.get("/export.csv").text
    assert sheet.startswith('\ufeff"title";"schedule";') and ';"1,50";' in sheet
    assert ada.export("csv").startswith('\ufeff"title","schedule",')
    assert ';"Obst";"ada";"0,50"' in visitor.get(f"{home.url}/activity.csv").text
    bob.imports(sheet)
    [task] = bob.every("/tasks")
    assert (task["title"], task["points"]) == ("Müll; Glas, Papier", 1.5)
    assert [todo["points"] for todo in bob.todos("done")] == [0.5]
    before = ada.todos("all")
    ada.imports(sheet)
    assert ada.todos("all") == before and len(ada.every("/tasks")) == 1
