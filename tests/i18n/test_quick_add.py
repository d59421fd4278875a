"""What a line says beside its schedule, and what is offered for it, in each language."""

import re
from html import unescape

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

pytestmark = on_sqlite

OFFERS = {
    "de": {
        "Miete am 1.": ["Miete am 1. jeden Monat"],
        "Omas Geburtstag 3. Juni": ["Omas Geburtstag 3. Juni jedes Jahr"],
        "Omas Geburtstag am 03.06.": ["Omas Geburtstag am 03.06. jedes Jahr"],
        "Rent on the 1st": ["Rent on the 1st every month"],
        "Tasche packen morgen für Mia": ["Tasche packen morgen @Mia"],
        "Zähne täglich für Mia und Leo": ["Zähne täglich @Mia und @Leo"],
        "Müll montags für Mia und dann Leo": ["Müll montags @Mia dann @Leo"],
        "Spülen täglich, Mia und Leo wechseln sich ab": ["Spülen täglich, @Mia dann @Leo"],
        "Spülen täglich abwechselnd": ["Spülen täglich abwechselnd @"],
        "Eier, Brot, und Äpfel": ["Eier\nBrot\nÄpfel"],
        "Geschenke für Mia und Leo": [],
    },
    "fr": {
        "Loyer le 1er": ["Loyer le 1er tous les mois"],
        "Anniversaire de Mamie le 3 juin": ["Anniversaire de Mamie le 3 juin tous les ans"],
        "Faire le sac demain pour Mia": ["Faire le sac demain @Mia"],
        "Dents chaque jour pour Mia et Leo": ["Dents chaque jour @Mia et @Leo"],
        "Linge le lundi, Mia et Leo à tour de rôle": ["Linge le lundi, @Mia puis @Leo"],
        "Œufs, pain, et pommes": ["Œufs\npain\npommes"],
    },
    "es": {
        "Alquiler el día 1": ["Alquiler el día 1 cada mes"],
        "Cumple de la abuela el 3 de junio": ["Cumple de la abuela el 3 de junio cada año"],
        "Hacer la mochila mañana para Mia": ["Hacer la mochila mañana @Mia"],
        "Dientes cada día para Mia y Leo": ["Dientes cada día @Mia y @Leo"],
        "Platos cada día, Mia y Leo se turnan": ["Platos cada día, @Mia luego @Leo"],
        "Huevos, pan, y manzanas": ["Huevos\npan\nmanzanas"],
    },
}
# Each line, with the title, the points and the people of what it adds.
LINES = {
    "de": {
        "Klavier morgen @ich 2 Punkte": ("Klavier", 2, "ada"),
        "Zimmer aufräumen @alle 0,5 Punkte": ("Zimmer aufräumen", 0.5, "ada Mia Leo"),
        "Auto waschen, 2,50 € wert": ("Auto waschen", 2.5, "-"),
        "Piano @me 2 points": ("Piano", 2, "ada"),
        "Blumen 2,50 €": ("Blumen 2,50 €", None, "-"),
        "Sammle 10 Punkte": ("Sammle 10 Punkte", None, "-"),
        "10 Punkte sammeln": ("10 Punkte sammeln", None, "-"),
    },
    "fr": {
        "Piano demain @moi 2 points": ("Piano", 2, "ada"),
        "Ranger @tout le monde 0,5 point": ("Ranger", 0.5, "ada Mia Leo"),
        "Laver la voiture, vaut 2,50 €": ("Laver la voiture", 2.5, "-"),
        "Réviser les 3 points": ("Réviser les 3 points", None, "-"),
        "Marquer 10 points": ("Marquer 10 points", None, "-"),
    },
    "es": {
        "Piano mañana @yo 2 puntos": ("Piano", 2, "ada"),
        "Ordenar @todos 1 punto": ("Ordenar", 1, "ada Mia Leo"),
        "Lavar el coche, vale 2,50 €": ("Lavar el coche", 2.5, "-"),
        "Conseguir 10 puntos": ("Conseguir 10 puntos", None, "-"),
    },
}
VACATIONS = {
    "de": [
        "Urlaub 16.-23. Mai",
        "Urlaub vom 16. bis zum 23. Mai",
        "Ferien 16.5.-23.5.",
        "Urlaub 16.05. bis 23.05.2026",
        "Vacation May 16-23",
    ],
    "fr": ["Vacances du 16 au 23 mai", "Congés : 16-23 mai", "Vacances du 16 mai au 23 mai 2026"],
    "es": ["Vacaciones del 16 al 23 de mayo", "De vacaciones 16-23 de mayo"],
}
ON_A_DAY = {
    "de": ["Arzt um 15 Uhr", "Arzt 15:00", "Arzt at 3pm", "Arzt morgen um 15 Uhr"],
    "fr": ["Médecin à 15h", "Médecin 15:00", "Médecin at 3pm", "Médecin demain à 15h"],
    "es": ["Médico a las 3 de la tarde", "Médico 15:00", "Médico at 3pm", "Médico mañana 15:00"],
}


@pytest.fixture(params=OFFERS)
def language(request, ada):
    ada.patch("/me", language=request.param)
    return request.param


def preview(visitor, text, **fields):
    return visitor.post("/add/preview", {"HX-Request": "true"}, text=text, **fields).text


def test_an_offer_is_written_in_the_readers_language(language, ada, visitor):
    home = Home(ada, names=["Mia", "Leo"])
    previews = {text: preview(visitor, text, list_id=home.id) for text in OFFERS[language]}
    assert {
        text: [unescape(each) for each in re.findall('data-rewrite="([^"]*)"', page)]
        for text, page in previews.items()
    } == OFFERS[language]


def test_people_and_points_are_read_and_a_titles_number_stays(language, ada, visitor):
    home = Home(ada, names=["Mia", "Leo"])
    added = {}
    for text in LINES[language]:
        before = len(ada.todos())
        visitor.post("/add", text=text, list_id=home.id)
        made = sorted(ada.todos(), key=lambda each: each["id"])[before:]
        added[text] = made and (made[0]["title"], made[0]["points"], home.names(made))
    assert added == LINES[language]


def test_a_member_keeps_a_name_that_is_one_of_our_words(ada, visitor):
    ada.patch("/me", language="es")
    home = Home(ada, names=["Yo"])
    visitor.post("/add", text="Piano @yo", list_id=home.id)
    assert home.made() == "Yo"


def test_the_box_suggests_the_readers_word_for_everyone(language, ada, visitor):
    Home(ada, names=["Mia"])
    [home] = visitor.get("/add/completions").json["lists"]
    assert home["people"][-1]["text"] == {"de": "@alle", "fr": "@tous", "es": "@todos"}[language]


def test_a_usual_item_is_not_suggested_to_someone_for_whom_it_has_a_day(ada, visitor):
    home = Home(ada)
    home.todo("Brot morgen", state="done")
    address = f"/add/completions?list_id={home.id}"
    assert len(visitor.get(address).json["items"]) == 1
    ada.patch("/me", language="de")
    assert visitor.get(address).json["items"] == []


def test_a_vacation_is_offered_with_its_days(language, visitor):
    for text in VACATIONS[language]:
        days = re.findall(r"away_(?:from|until)=([\d-]+)", preview(visitor, text))
        assert days == ["2026-05-16", "2026-05-23"], text


def test_a_line_on_a_days_page_is_due_that_day_unless_it_names_another(language, ada, visitor):
    for text in ON_A_DAY[language]:
        visitor.post("/add", text=text, day="2026-04-20")
    todos = sorted(ada.todos(), key=lambda each: each["id"])
    assert [each["due"][:16] for each in todos[:3]] == ["2026-04-20T15:00"] * 3
    assert todos[3]["due"].startswith("2026-03")
    assert len({each["title"] for each in todos}) == 1


def test_pasted_dates_are_not_taken_for_numbering(ada, visitor):
    ada.patch("/me", language="de")
    visitor.post("/add", text="3. Mai Oma\n4. Mai: Opa\n1. Milch\n2. Brot")
    assert {each["title"]: each["due"] for each in ada.todos()} == {
        "Oma": "2026-05-03",
        "Opa": "2026-05-04",
        "Milch": None,
        "Brot": None,
    }
