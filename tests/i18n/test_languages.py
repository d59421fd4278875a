"""Who reads which language, on every road. No test depends on a translation's exact words."""

import json
import re
from functools import partial
from urllib.parse import urlsplit

import pytest

from recurring.accounts.customs import Browser, customs_of
from recurring.i18n import LANGUAGES, Reader, _, reading_as
from recurring.i18n.messages import in_every_language
from recurring.tasks.placeholders import could_read_as
from recurring.web import assets
from tests.support.clients import text_of
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.listening import Listener
from tests.support.sharing import Home
from tests.support.site import PASSWORD


def said_in(language, message, **values):
    with reading_as(Reader(language)):
        said = _(message, **values)
    assert said != _(message, **values)
    return said


german = partial(said_in, "de")


def speaking(visitor, languages):
    visitor.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = languages
    return visitor


def language_of(page):
    return re.search(r'<html lang="(\w+)"', page.text)[1]


def test_the_language_is_one_that_has_a_catalogue(ada):
    assert ada.get("/me")["language"] == "en"
    for wrong in ("xx", "de-DE", "", None):
        assert "language" in ada.refusal("PATCH", "/me", language=wrong)
    assert ada.patch("/me", language="de")["language"] == "de"


@pytest.mark.parametrize(
    ("browser", "language"),
    [
        (Browser(["de-AT", "en"]), "de"),
        (Browser(["nl-BE", "FR", "en"]), "fr"),
        (Browser(["en-GB", "de"], "Europe/Berlin", locale="de-DE"), "en"),
        (Browser(["es-419"], locale="en-US"), "es"),
        (Browser(["ja"]), "en"),
    ],
)
def test_a_browsers_language_is_the_first_of_ours_that_it_asks_for(browser, language):
    assert customs_of(browser).language == language


@on_sqlite
def test_a_signed_out_page_and_a_new_account_follow_the_browser(site):
    visitor = speaking(site.visitor(), "de-DE,de;q=0.9,en;q=0.8")
    page = visitor.get(site.setup_path())
    assert language_of(page) == "de" and "Accept-Language" in page.vary
    visitor.post(site.setup_path(), email="a@b.example", password=PASSWORD)
    assert language_of(speaking(visitor, "en").get("/")) == "de"


@on_sqlite
def test_a_stored_account_is_offered_the_language_in_that_language(site, ada):
    site.sql("UPDATE users SET was_offered_formats = FALSE")
    visitor = speaking(site.visitor(ada), "de-DE")
    page = visitor.get("/")
    assert language_of(page) == "en" and 'class="notice offer" lang="de"' in page.text
    assert german("No thanks") in text_of(page)
    page = visitor.post("/settings/formats/accept", language="de")
    assert language_of(page) == "de" and "notice offer" not in page.text


@on_sqlite
def test_settings_names_each_language_in_itself_and_the_choice_has_undo(ada, visitor):
    assert "English Deutsch Español Français" in visitor.read("/settings/language")
    page = visitor.post("/settings/language", language="de")
    assert language_of(page) == "de" and german("Undo") in text_of(page)
    page = visitor.undo(page)
    assert language_of(page) == "en" and "Undone." in text_of(page)
    assert visitor.post("/settings/language", language="xx").status_code == 422


@on_sqlite
def test_errors_follow_the_account_and_else_the_browser(site, ada, visitor):
    ada.patch("/me", language="de")
    gone = german("There is nothing here. It may have been deleted.")
    assert gone in visitor.read("/nowhere") and gone in visitor.read("/todos/99")
    too_much = visitor.client.post("/add", data={"text": "x" * 2**21})
    assert german("A request can be 1 MB at most.") in text_of(too_much)
    stranger = speaking(site.visitor(), "de")
    signed_out = stranger.client.post("/add", headers={"HX-Request": "true"})
    assert signed_out.text == german("You have been signed out, so that was not saved.")


@on_sqlite
def test_the_api_refuses_in_the_accounts_language(ada):
    ada.patch("/me", language="de")
    wrong = {"nonsense": 1, "clock": 13, "name": None, "zone": 1, "away_from": "x"}
    errors = ada.send("PATCH", "/me", **wrong).json["errors"]
    assert errors == {
        "nonsense": [german("Unknown field.")],
        "clock": [german("Must be one of: {choices}.", choices="12, 24")],
        "name": [german("Field may not be null.")],
        "zone": [german("Not a valid string.")],
        "away_from": [german("Not a valid date.")],
    }
    assert "Must be" not in ada.refusal("GET", "/todos?after=-1")


@on_sqlite
def test_the_api_asks_which_list_in_the_accounts_language(ada, bob):
    ada.post("/lists", name="Home")
    Home(bob, ada, name="Home")
    ada.patch("/me", language="de")
    assert re.search(r"auf 1 für .* oder 2 für", ada.refusal("POST", "/preview", text="Tee #Home"))
    asked = ada.send("POST", "/quick-add", text="Tee #Home").json
    assert "Sende den Text noch einmal" in asked["message"]
    assert asked["lines"][0]["choices"][-1]["label"] == german("Plain text")


@on_sqlite
def test_a_shared_row_is_cached_for_each_language(site, ada, bob):
    home = Home(ada, bob)
    home.todo("Dentist", due="2026-03-04")
    visitor = site.visitor(ada)
    assert "Wed 4 Mar" in visitor.read(home.url)
    ada.patch("/me", language="de")
    assert "4. März" in visitor.read(home.url)
    assert "Wed 4 Mar" in site.visitor(bob).read(home.url)


def test_an_export_carries_the_languages(site, ada, bob):
    home = Home(ada, names=["Mia"])
    ada.patch(home.url, language="fr")
    ada.patch("/me", language="de")
    bob.imports(ada.export())
    assert bob.get("/me")["language"] == "de"
    assert [each["language"] for each in bob.every("/lists")] == ["fr"]


def test_placeholders_follow_their_owner_and_the_forecast_agrees(site, ada):
    home = Home(ada, names=["Mia"])
    ada.patch(home.url, language="es")
    ada.patch("/me", language="de", date_format="dmy_words")
    ada.task("$weekday $month $date", "every tuesday at 8pm")
    home.task("$weekday $monthyear", "every tuesday at 8pm")
    titles = {"Dienstag März 3. März 2026", "martes marzo de 2026"}
    assert titles <= {each["title"] for each in ada.expected("?who=everyone")}
    site.tick("2026-03-03T20:00:01Z")
    assert set(site.stored_titles()) == titles
    assert could_read_as("Miete $month", "Miete März")


def test_a_todo_that_was_filled_in_another_language_still_follows_its_task(site, ada):
    task = ada.task("Rent $month", "every tuesday at 8pm")
    site.tick("2026-03-03T20:00:01Z")
    ada.patch("/me", language="de")
    ada.patch(task, title="Miete $month")
    assert ada.titles() == ["Miete März"]


@on_sqlite
def test_placeholders_in_an_automation_stay_english(site, ada, receiver):
    ada.patch("/me", language="de", date_format="dmy_words")
    ada.automation(f"{receiver.url}/ok", "every day at 8pm", {"body": "$weekday $monthyear $date"})
    site.run("2026-03-02T20:00:01Z")
    assert [call.body for call in receiver.calls] == [b"Monday March 2026 2 March 2026"]


@on_sqlite
def test_a_notice_is_in_its_readers_language_everywhere(site, ada, receiver):
    told = Listener(ada, receiver)
    ada.automation(f"{receiver.url}/fail", "every day at 8pm")
    site.run("2026-03-02T20:00:01Z")
    [english] = ada.titles()
    dav = Dav(ada)
    held = dav.only()
    ctag = dav.ctag()

    ada.patch("/me", language="de")
    [title] = ada.titles()
    assert title != english
    told.at("2026-03-02T20:02:00Z")
    assert told.last["title"] == told.last["todos"][0]["title"] == title
    assert dav.ctag() != ctag and dav.titles() == [title]
    assert dav.property(dav.inbox, "d:displayname") == {dav.inbox: german("Inbox")}
    # The app's English title is no edit, so the notice stays ours.
    assert held.put(PRIORITY=1) == 204
    assert ada.titles() == [title]


@on_sqlite
def test_a_checklist_that_an_app_got_in_another_language_does_not_become_notes(ada):
    ada.patch("/me", language="de")
    todo = ada.todo(notes="Ours", checklist=["Milk"], needs_every_item=True)
    held = Dav(ada).only()
    assert german("Checklist (tick it in Recurring):") in held["DESCRIPTION"]
    ada.patch("/me", language="es")
    assert held.put(DESCRIPTION=held["DESCRIPTION"].replace("Ours", "Mine")) == 204
    assert ada.get(todo)["notes"] == "Mine"


@on_sqlite
def test_a_wall_and_a_childs_page_follow_their_maker_and_a_sitters_their_browser(site, ada):
    ada.patch("/me", language="de")
    home = Home(ada, names=["Mia"])
    task = ada.get(home.task("Cat"))["id"]
    days = {"away_from": "2026-03-03", "away_until": "2026-03-05"}
    sitter = {"name": "Jo", "task_ids": [task]}
    [url] = ada.post("/me/vacations", **days, sitter=sitter)["sitter_urls"]

    def shown(path, languages):
        return language_of(speaking(site.visitor(), languages).get(path))

    assert shown(Link(home).path, "es") == shown(Link(home, who="Mia").path, "es") == "de"
    assert [shown(urlsplit(url).path, each) for each in ("es", "ja")] == ["es", "de"]


@on_sqlite
def test_the_list_for_sitters_is_found_again_in_another_language(ada):
    def leave(day, title):
        task = ada.get(ada.task(title))["id"]
        sitter = {"name": title, "task_ids": [task]}
        ada.post("/me/vacations", away_from=day, away_until=day, sitter=sitter)

    ada.patch("/me", language="es")
    leave("2026-03-04", "Cat")
    ada.patch("/me", language="en")
    leave("2026-03-09", "Fish")
    assert [each["name"] for each in ada.every("/lists")] == [said_in("es", "Sitter")]


@on_sqlite
def test_scripts_get_their_own_messages_at_an_address_for_the_language(ada, visitor):
    english = visitor.get("/offline/pages").json
    ada.patch("/me", language="de")
    kept = visitor.get("/offline/pages").json
    assert kept["version"] != english["version"]
    assert not set(kept["files"]) & set(english["files"])

    edition = re.search(r'data-release="([^"]+)"', visitor.get("/").text)[1]
    address = f"{assets.FOLDER}{edition}/js/messages.js"
    answer = visitor.get(address)
    assert address in kept["files"] and "immutable" in answer.headers["Cache-Control"]
    messages = json.loads(answer.text.partition(" = ")[2].rstrip(";\n"))
    assert messages["{count} change waiting."].keys() == {"one", "other"}
    assert messages["Say what this item is called."] == german("Say what this item is called.")
    assert "Settings" not in messages
    assert visitor.get(f"{assets.FOLDER}{edition}/manifest.webmanifest").json["lang"] == "de"
    worker = visitor.get(f"/push-worker.js?release={edition}").text
    assert json.dumps(german("That no longer works from here. Open your list.")) in worker


def test_words_in_every_language_start_with_the_readers():
    with reading_as(Reader("de")):
        found = list(in_every_language(lambda: _("Language")))
    assert found[:2] == ["Sprache", "Language"] and len(found) == len(LANGUAGES)
