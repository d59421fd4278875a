"""Files in German, French and Spanish. Today is Monday 2 March 2026."""

import csv
import io

import pytest

from recurring.i18n import LANGUAGES
from recurring.transfer.formats.sheets import vocabulary
from recurring.transfer.formats.sheets.vocabulary import as_listed
from tests.support.fixtures import on_sqlite
from tests.support.transfer import FILES, KINDS, bring, by_title, workbook

CAFE = """Reinigungsplan Café Sonne;;;;;;;
Bereich;Tätigkeit;Wie oft?;Tag;Uhrzeit;Zuständig;Letzte Reinigung;Priorität
Theke;Siebträger spülen;täglich;Mo–Sa;18:30 Uhr;alle;;hoch
Küche;Boden wischen;2x pro Woche;Mo, Do;;Anna und Ben;;niedrig
Küche;Kühlschrank;alle 3 Monate;;;Ben;10.02.;
Lager;Inventur;monatlich;31.;;ich;;
Gastraum;Fenster;bei Bedarf;;;;;
"""
FAMILY = """Tâche;Fréquence;Jour;Qui ?;Argent de poche;Échéance;Fait
Draps;tous les 15 jours;le samedi;Léa et Tom;0,50 €;;non
Cantine;mensuel;le 5;moi;;;
Poubelles;hebdo;mar., ven.;à tour de rôle;;;
Vaccin;une fois;;;;10-févr.-26;oui
"""
OFFICE = """Actividad,Periodicidad,Fecha límite,Responsable,Estatus,Observaciones
Declaración,Mensual,día 17,Contador,Pendiente,Con acuse
Nómina,Quincenal,15 y 28,Ana y Luis,,
Extintores,Anual,30 de marzo de 2026,,En proceso,
Posada,Única vez,18/12/2026,Todos,Cancelado,
"""
ROTA = "Tâches;L;M;M;J;V;S;D\nTable;Léa;Tom;Léa;Tom;;;\nPoubelle;;oui;;non;x;;\n"


def speaking(site, language, name="ada"):
    account = site.account(name)
    account.patch("/me", language=language, date_format="dmy_dots")
    return account


def schedules(report):
    return [task["schedule"] for task in report["tasks"]]


def as_sheet(header, rows):
    return "".join(f"{row}\n" for row in (header, *(f"T{n};{r}" for n, r in enumerate(rows))))


def names_by_title(account):
    names = {each["id"]: each["name"] for each in account.every("/lists/1/members")}
    return {each["title"]: [names[id] for id in each["turns"]] for each in account.every("/tasks")}


@on_sqlite
def test_a_german_cleaning_plan(site):
    ada = speaking(site, "de")
    report = ada.imports(CAFE)
    assert schedules(report) == [
        "every Monday to Saturday at 18:30",
        "every Monday and Thursday",
        "3 months after done starting 2026-05-10",
        "every month on the last day",
    ]
    assert [(each["title"], each["rule"]) for each in report["unread"]] == [
        ("Fenster", "bei Bedarf")
    ]
    tasks = by_title(ada.every("/tasks"))
    assert [title for title, each in tasks.items() if each["flagged"]] == ["Siebträger spülen"]
    assert tasks["Boden wischen"]["notes"] == "Priorität: niedrig"
    assert tasks["Boden wischen"]["tags"] == ["Küche"]
    assert names_by_title(ada)["Boden wischen"] == ["Anna", "Ben"]
    assert [each["name"] for each in ada.every("/lists/1/members")] == ["ada", "Anna", "Ben"]


@on_sqlite
def test_a_german_heading_keeps_its_capitals_in_the_notes(site):
    ada = speaking(site, "de")
    report = ada.imports("Aufgabe;Preis pro Stück\nFilter;4,50\n")
    assert ada.todos()[0]["notes"] == "Preis pro Stück: 4,50"
    assert "„Preis pro Stück“" in report["remarks"][0]


@on_sqlite
def test_a_french_familys_planning(site):
    ada = speaking(site, "fr")
    assert schedules(ada.imports(FAMILY)) == [
        "every 2 weeks on Saturday starting 2026-03-07",
        "every month on the 5th",
        "every Tuesday and Friday",
    ]
    assert by_title(ada.every("/tasks"))["Draps"]["points"] == 0.5
    assert names_by_title(ada)["Draps"] == ["Léa", "Tom"]
    assert [(each["title"], each["due"]) for each in ada.todos(state="done")] == [
        ("Vaccin", "2026-02-10")
    ]


@on_sqlite
def test_a_mexican_offices_calendar(site):
    ada = speaking(site, "es")
    report = ada.imports(OFFICE)
    assert schedules(report) == [
        "every month on the 17th",
        "every month on the 15th and 28th",
        "every year on 30 March starting 2026-03-30",
    ]
    assert report["todos"] == report["unread"] == []
    assert by_title(ada.every("/tasks"))["Declaración"]["notes"] == "Con acuse"
    book = workbook(Hoja1=csv.reader(io.StringIO(OFFICE)))
    assert ada.imports(book)["already_imported"] == 3


@pytest.mark.parametrize(
    ("language", "header", "cases"),
    [
        (
            "de",
            "Aufgabe;Turnus;Wochentag",
            {
                "wöchentlich;Mo, Do": "every Monday and Thursday",
                "wöchentlich (Sa);": "every Saturday",
                "wöchentlich;WE": "every Saturday and Sunday",
                "Mo-Fr;": "every weekday",
                "14-tägig;Di": "every 2 weeks on Tuesday starting 2026-03-03",
                "1x im Monat;1. Montag": "every month on the 1st Monday",
                "jährlich;15.03.": "every year on 15 March",
                "2x pro Woche;": "twice a week starting 2026-03-02",
                "Weekly;Tue": "every Tuesday",
                "nachdem T0 erledigt ist;": 'after "T0" is done',
            },
        ),
        (
            "fr",
            "Corvée;Périodicité;Jour(s)",
            {
                "quotidien;du lundi au vendredi": "every weekday",
                "2 fois par semaine;mer/sam": "every Wednesday and Saturday",
                "Hebdomadaire;L": "every Monday",
                "mensuelle;dernier vendredi": "every month on the last Friday",
                "trimestriel;le 10": "every 3 months on the 10th starting 2026-03-10",
            },
        ),
        (
            "es",
            "Tarea;Frecuencia;Día",
            {
                "Semanal;L, X, V": "every Monday, Wednesday and Friday",
                "Semanal;Mar": "every Tuesday",
                "Diario;L-V": "every weekday",
                "Mensual;último día hábil": "every month on the last workday",
                "Bimestral;10": "every 2 months on the 10th starting 2026-03-10",
            },
        ),
        ("es", "Tarea;Frecuencia;Hora", {"Diario;tarde": "every day at 16:00"}),
        ("de", "Aufgabe;Wie oft;Uhrzeit", {"täglich;nachmittags": "every day at 15:00"}),
        ("de", "Was;Intervall (Wochen);Tag", {"1;Fr": "every Friday"}),
        ("es", "Tarea;Veces a la semana", {"3": "3 times a week starting 2026-03-02"}),
        ("fr", "Task;Frequency", {"MWF": "every Monday, Wednesday and Friday"}),
        ("fr", "Task;Frequency", {"We": "every Wednesday", "le lundi": "every Monday"}),
        ("es", "Tarea;L;M;X;J;V", {"x;;sí;no;": "every Monday and Wednesday"}),
        ("de", "Aufgabe;Mo;Di;Mi;Do;Fr", {";x;;ja;nein": "every Tuesday and Thursday"}),
    ],
)
@on_sqlite
def test_how_often_and_which_day(site, language, header, cases):
    report = speaking(site, language).imports(as_sheet(header, cases), dry_run=True)
    assert schedules(report) == list(cases.values())


@pytest.mark.parametrize(
    ("language", "header", "rows"),
    [
        ("de", "Aufgabe;Wie oft;Tag", ["werktags;", "W;", "wöchentlich;M", "täglich nach Plan;"]),
        ("fr", "Tâche;Fréquence;Jour", ["bimensuel;", "hebdo;M", "M;"]),
        ("es", "Tarea;Frecuencia;Día", ["Semanal;L-M-V", "D;", "S;", "cada tercer día;"]),
    ],
)
@on_sqlite
def test_a_cell_with_two_meanings_is_named_as_it_was_written(site, language, header, rows):
    report = speaking(site, language).imports(as_sheet(header, rows), dry_run=True)
    assert report["tasks"] == []
    written = [row.rstrip(";").replace(";", ", ") for row in rows]
    assert [each["rule"] for each in report["unread"]] == written


@pytest.mark.parametrize(
    ("language", "header", "cells"),
    [
        ("de", "Aufgabe;Fällig", ["10.03.", "10.03.2026", "10. März", "10-Mrz-26", "10 March"]),
        ("fr", "Tâche;Échéance", ["10/03/2026", "le 10 mars", "10-mars-26", "mardi 10 mars 2026"]),
        ("es", "Tarea;Fecha", ["10/03/2026", "10 de marzo de 2026", "10-mar-26", "10/mar/2026"]),
    ],
)
@on_sqlite
def test_dates(site, language, header, cells):
    report = speaking(site, language).imports(as_sheet(header, cells), dry_run=True)
    assert [each["due"] for each in report["todos"]] == ["2026-03-10"] * len(cells)


@on_sqlite
@pytest.mark.parametrize("date_format", ["iso", "mdy_slashes"])
def test_a_german_sheets_dates_are_day_first_for_any_account(ada, date_format):
    ada.patch("/me", date_format=date_format)
    report = ada.imports("Aufgabe;Fällig\nSteuer;03.04.2026\n", dry_run=True)
    assert [each["due"] for each in report["todos"]] == ["2026-04-03"]


@pytest.mark.parametrize("language", ["de", "es"])
@on_sqlite
def test_english_words_that_the_language_has_too_stay_english(site, language):
    ada = speaking(site, language)
    assert ada.imports("Task,Tag,Frequency\nMop,kitchen,once\n")["tasks"] == []
    assert [(each["tags"], each["notes"]) for each in ada.todos()] == [(["kitchen"], "")]


@pytest.mark.parametrize(
    ("language", "sheet"),
    [("de", CAFE), ("fr", FAMILY), ("fr", ROTA), ("es", OFFICE), ("de", "Aufgabe\nMilch\nBrot\n")],
    ids=["cafe", "family", "rota", "office", "list"],
)
@on_sqlite
def test_a_change_of_language_doubles_and_changes_nothing(site, language, sheet):
    ada = speaking(site, language)
    first = ada.imports(sheet)
    for other in LANGUAGES:
        ada.patch("/me", language=other)
        again = ada.imports(sheet)
        assert again["already_imported"] >= max(len(first["tasks"]), 1)
        assert again["tasks"] == again["todos"] == again["changes"] == again["duplicates"] == []


@pytest.mark.parametrize("kind", KINDS)
@on_sqlite
def test_an_export_reads_back_in_another_language(site, kind):
    ada = speaking(site, "de")
    ada.imports(FAMILY)
    bob = speaking(site, "es", "bob")
    assert bob.imports(ada.export(kind))["unread"] == []
    fields = ("title", "schedule", "notes", "points")
    hers, his = ([[t[f] for f in fields] for t in each.every("/tasks")] for each in (ada, bob))
    assert his == hers != []
    ada.patch("/me", language="fr")
    again = ada.imports(ada.export(kind))
    assert again["tasks"] == again["todos"] == again["changes"] == []


@on_sqlite
def test_an_exported_phrase_is_worded_for_whoever_imports_it(site):
    ada = speaking(site, "de")
    ada.imports("Aufgabe;Wie oft\nBad;alle 2 Wochen\n")
    bob = speaking(site, "fr", "bob")
    bob.imports(ada.export())
    in_german = ada.titles()
    bob.patch("/me", language="de")
    assert bob.titles() == in_german
    bob.patch("/me", language="en")
    assert bob.titles()[0].startswith("Check when")


@pytest.mark.parametrize("language", ["en", "fr"])
@on_sqlite
def test_todoists_dates_are_read_in_their_own_language(site, language):
    cases = {
        "jeden Montag um 9:00,de": "every Monday at 09:00",
        "jeden Werktag,de": "every weekday",
        "alle! 3 Tage,de": "3 days after done starting 2026-03-02",
        "tous les lundis,fr": "every Monday",
        "cada día laborable,es": "every weekday",
        "every day,es": "every day",
    }
    dates = [*cases, "10 abr,es", "ogni giorno,it", "bei Bedarf,de"]
    rows = "".join(f"task,T{number},{date}\n" for number, date in enumerate(dates))
    report = speaking(site, language).imports(f"TYPE,CONTENT,DATE,DATE_LANG\n{rows}", dry_run=True)
    assert schedules(report) == list(cases.values())
    assert report["todos"][0]["due"] == "2026-04-10"
    assert [each["rule"] for each in report["unread"]] == ["ogni giorno", "bei Bedarf"]


@on_sqlite
def test_what_an_import_adds_in_its_own_words_is_in_the_accounts_language(site):
    ada = speaking(site, "de")
    sheet = "Aufgabe;Wie oft;Wer\nBad;täglich;Anna\nFenster;bei Bedarf;beide\n"
    ada.imports(sheet)
    ada.imports("Aufgabe;Wer\nFlur;Ben\n")
    assert [each["name"] for each in ada.every("/lists")] == [
        "Zugewiesen",
        "Zugewiesen (importiert)",
    ]
    notes = by_title(ada.todos())["Fenster"]["notes"]
    assert notes == "Wer: beide\n\nWiederholung: bei Bedarf"

    ada.patch("/me", language="fr")
    edited = ada.imports(sheet.replace("täglich", "montags"), dry_run=True)
    assert [each["title"] for each in edited["changes"]] == ["Bad"]
    assert (edited["already_imported"], edited["tasks"], edited["todos"]) == (1, [], [])


@on_sqlite
@pytest.mark.parametrize("file", sorted(FILES.iterdir()), ids=lambda file: file.name)
def test_another_apps_file_is_known_again_in_another_language(site, file):
    ada = speaking(site, "de")
    bring(ada, file.name)
    ada.patch("/me", language="en")
    again = bring(ada, file.name)
    assert again["already_imported"]
    assert again["tasks"] == again["todos"] == again["changes"] == again["duplicates"] == []


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_word_is_listed_with_two_meanings(language):
    for messages in (vocabulary.HEADINGS, vocabulary.ANSWERS, vocabulary.TIMES, vocabulary.PEOPLE):
        apart = [word for each in messages for word in vocabulary.words_in(language, (each,))]
        assert len(apart) == len(set(map(as_listed, apart))) >= len(messages)
