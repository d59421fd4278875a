"""A vacation's sitter. The clock starts on Monday 2 March."""

import re
from urllib.parse import urlsplit

import pytest

from recurring import clock
from recurring.accounts.credentials.list_links import list_link_for
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.sharing import Home, coming_for
from tests.support.statements import growth, kinds_of


def id_of(path):
    return int(path.rpartition("/")[2])


class Stay:
    """Sam looks after the cat of someone who has no shared list, from the 4th to the 5th."""

    def __init__(self, ada, visitor):
        self.site = ada.site
        self.cat = ada.task("Cat", "every day at 8am")
        form = visitor.form("/vacations/plan", button="Save vacation")
        self.saved = form.send(
            away_from="2026-03-04", away_until="2026-03-05", sitter="Sam", keep=id_of(self.cat)
        )
        self.secret = secret_in(self.saved)

    @property
    def link_until(self):
        """Returns the link's last day, or None if it does not work."""
        with self.site.database():
            link = list_link_for(self.secret, clock.now())
            return link and link.until.day


def secret_in(page):
    [secret] = re.findall(r'/wall/\d+/([^"]+)"', page.text)
    return secret


@pytest.fixture
def stay(ada, visitor):
    return Stay(ada, visitor)


WITH_SAM = [("03", None), ("04", "Sam"), ("05", "Sam"), ("06", None)]


def test_someone_who_lives_alone_gets_a_sitter_for_one_vacation(site, ada, visitor, stay):
    assert (coming_for(ada), stay.link_until) == (WITH_SAM, 5)
    assert "Covered for you Cat Sam" in visitor.read("/vacations")
    site.at("2026-03-06T12:00Z")
    assert stay.link_until is None
    ada.post("/me/vacations", away_from="2026-03-08", away_until="2026-03-09")
    assert coming_for(ada, 2) == [("07", None), ("10", None)]
    assert "Sam" not in visitor.read(stay.cat).partition("Last done")[0]
    assert "Sam" not in visitor.read(f"/lists/{ada.get(stay.cat)['list_id']}/board")


@on_sqlite
def test_the_link_shows_the_sitters_chores_and_the_wall_shows_them_only_meanwhile(site, ada):
    home = Home(ada, names=["Mia"])
    home.task("Dishes", essential=True)
    sitter = {"name": "Sam", "task_ids": [id_of(home.task("Cat"))]}
    days = {"away_from": "2026-03-10", "away_until": "2026-03-10"}
    [url] = ada.post("/me/vacations", **days, sitter=sitter)["sitter_urls"]
    wall = Link(home, "read").path

    def read(path):
        return text_of(site.app.test_client().get(urlsplit(path).path, follow_redirects=True))

    assert "Sam" not in read(wall)
    assert "Your to-dos start on Tue 10 Mar" in read(url).replace(",", "")
    site.at("2026-03-10T09:00Z")
    assert ("Cat" in read(url), "Dishes" in read(url), "Sam" in read(wall)) == (True, False, True)


@on_sqlite
def test_who_did_it_offers_the_sitter_only_during_their_stay(site, ada):
    home = Home(ada, names=["Mia"])
    cat = home.task("Cat")
    home.todo("Mail")
    sitter = {"name": "Sam", "task_ids": [id_of(cat)]}
    ada.post("/me/vacations", away_from="2026-03-10", away_until="2026-03-10", sitter=sitter)
    pages = [Link(home).open(), Link(home, task=cat).open()]
    assert ["Sam" in each.text for each in pages] == [False, False]
    site.at("2026-03-10T09:00Z")
    assert all("Mia Sa Sam Someone else" in each.reload().text for each in pages)


@on_sqlite
def test_the_same_sitter_can_come_again_but_their_old_link_cannot(site, ada, stay):
    sitter = {"name": "sam", "task_ids": [id_of(stay.cat)]}
    days = {"away_from": "2026-03-08", "away_until": "2026-03-08"}
    assert ada.status("POST", "/me/vacations", **days, sitter=sitter) == 422
    site.at("2026-03-06T12:00Z")
    assert len(ada.post("/me/vacations", **days, sitter=sitter)["sitter_urls"]) == 1
    assert (coming_for(ada, 2), stay.link_until) == ([("07", None), ("08", "Sam")], None)
    assert len(ada.every("/lists")) == 1


def test_undo_takes_back_the_sitter_the_list_and_the_link(ada, visitor, stay):
    assert "Undone." in text_of(visitor.undo(stay.saved))
    assert (ada.every("/lists"), ada.get(stay.cat)["list_id"], stay.link_until) == ([], None, None)
    assert coming_for(ada, 2) == [("03", None), ("04", None)]


@on_sqlite
def test_the_stay_and_the_link_follow_the_vacation(ada, visitor, stay):
    form = visitor.form("/vacations/plan?changing=2026-03-04", button="Save vacation")
    moved = form.send(away_from="2026-03-06", away_until="2026-03-09")
    assert (coming_for(ada)[1:], stay.link_until) == (
        [("04", None), ("05", None), ("06", "Sam")],
        9,
    )
    assert "Undone." in text_of(visitor.undo(moved))
    assert (coming_for(ada), stay.link_until) == (WITH_SAM, 5)
    ada.patch("/me", away_until="2026-03-04")
    assert (coming_for(ada)[2], stay.link_until) == (("05", None), 4)


def test_coming_back_early_ends_the_link_and_frees_the_to_dos(site, ada, visitor, stay):
    site.tick("2026-03-04T08:30Z")
    ended = visitor.post("/settings/vacation/end")
    assert (ada.get(ada.only_todo())["assignee_id"], stay.link_until) == (None, None)
    assert coming_for(ada, 1) == [("05", None)]
    assert "Sam’s link has ended" in text_of(visitor.undo(ended))
    assert (coming_for(ada, 1), stay.link_until) == ([("05", "Sam")], None)
    stay.secret = secret_in(visitor.form("/vacations", button="Replace Sam’s link").send())
    assert stay.link_until == 5


@on_sqlite
def test_the_form_can_send_the_sitter_away(ada, visitor, stay):
    form = visitor.form("/vacations/plan?changing=2026-03-04", button="Save vacation")
    assert "sitter’s name" in text_of(form.send(sitter=""))
    form = visitor.form("/vacations/plan?changing=2026-03-04", button="Save vacation")
    form.send(sitter="", keep=[])
    assert (coming_for(ada, 2), stay.link_until) == ([("03", None), ("06", None)], None)


@on_sqlite
def test_the_preview_shows_what_the_sitter_would_keep(ada, visitor):
    cat = ada.task("Cat", "every day at 8am")
    ada.task("Dishes", "every day at 8am")
    typed = {"has_sitter_fields": "1", "sitter": "Sam", "keep": id_of(cat)}
    preview = text_of(visitor.post("/settings/vacation/preview", away_until="2026-03-05", **typed))
    assert "Skipped while you’re away Dishes Covered for you Cat Sam" in preview


@on_sqlite
def test_in_a_shared_list_the_sitter_gets_what_has_come_already(ada, bob):
    home = Home(ada, names=["Mia"])
    sitter = {"name": "Mia", "task_ids": [id_of(home.task("Cat", "every day", "Mia"))]}
    assert "all the time" in ada.refusal(
        "POST", "/me/vacations", away_until="2026-03-05", sitter=sitter
    )
    ada.post("/me/vacations", away_until="2026-03-05", sitter=sitter | {"name": "Sam"})
    assert (home.made(), home.coming(4)) == ("Sam", "Sam Sam Sam Mia")
    assert len(ada.post("/quick-add", text="Pack #Home @everyone")["todos"]) == 2
    assert bob.status("POST", "/me/vacations", away_until="2026-03-05", sitter=sitter) == 422


@on_sqlite
def test_someone_who_now_only_ticks_can_still_cancel_their_vacation(ada, bob, home):
    sitter = {"name": "Sam", "task_ids": [id_of(home.task("Cat"))]}
    ada.post("/me/vacations", away_from="2026-03-04", away_until="2026-03-05", sitter=sitter)
    home.change("bob", owner=True)
    bob.patch(f"{home.url}/members/{home.members['ada']}", access="tick")
    ada.delete("/me/vacations/2026-03-04")
    assert "Sam" not in home.members


@on_sqlite
def test_an_imported_sitter_still_follows_the_vacation(site, ada, stay):
    eve = site.account("eve")
    eve.imports(ada.export().encode())
    assert coming_for(eve) == WITH_SAM
    eve.patch("/me", away_until="2026-03-06")
    assert coming_for(eve)[3] == ("06", "Sam")


@pytest.mark.parametrize(
    "schedule, options",
    [
        ("3 days after it is done", {}),
        ("about every 5 days", {}),
        ("every day", {"if_open": "wait"}),
        ("every monday", {"if_open": "wait"}),
        ("3 times a week", {}),
    ],
)
def test_a_to_do_that_holds_up_its_chore_goes_to_the_sitter_and_back(
    site, ada, visitor, schedule, options
):
    home = Home(ada, names=["Mia"])
    plants = home.task("Plants", schedule, "Mia", **options)
    typed = {"has_sitter_fields": "1", "sitter": "Sam", "keep": id_of(plants)}
    days = {"away_from": "2026-03-04", "away_until": "2026-03-05"}
    preview = text_of(visitor.post("/settings/vacation/preview", **days, **typed))
    assert "Covered for you Plants (Mia) Sam" in preview
    sitter = {"name": "Sam", "task_ids": [id_of(plants)]}
    ada.post("/me/vacations", away_from="2026-03-04", away_until="2026-03-05", sitter=sitter)
    names = {each["id"]: each["name"] for each in ada.every(f"{home.url}/members")}
    whose = []
    for day in (3, 4, 5, 6):
        site.tick(f"2026-03-0{day}T00:01Z")
        whose.append(names[ada.get(ada.only_todo())["assignee_id"]])
    assert whose == ["Mia", "Sam", "Sam", "Mia"]


@on_sqlite
def test_a_sitter_who_starts_today_gets_what_is_overdue_at_once(site, ada, visitor):
    plants = ada.task("Plants", "3 days after it is done")
    site.tick("2026-03-04T09:00Z")
    sitter = {"name": "Sam", "task_ids": [id_of(plants)]}
    [url] = ada.post("/me/vacations", away_until="2026-03-05", sitter=sitter)["sitter_urls"]
    assert "Plants 2 days late" in site.visitor().read(urlsplit(url).path)
    assert "Covered for you Plants Sam" in visitor.read("/vacations")


@on_sqlite
def test_an_open_to_do_waits_for_the_last_to_leave_and_stays_with_who_is_here(site, ada, bob):
    home = Home(ada, bob, names=["Gran", "Kit"])
    gran = home.members["Gran"]
    home.task("Plants", "3 days after it is done", cover_id=gran)
    home.task("Ferns", "3 days after it is done", cover_id=gran)
    [ferns] = (each for each in ada.todos() if each["title"] == "Ferns")
    ada.patch(f"/todos/{ferns['id']}", assignee_id=home.members["Kit"])
    ada.post("/me/vacations", away_from="2026-03-03", away_until="2026-03-09")
    bob.post("/me/vacations", away_from="2026-03-05", away_until="2026-03-09")
    for day, whose in ((4, None), (5, gran)):
        site.tick(f"2026-03-0{day}T00:01Z")
        found = {each["title"]: each["assignee_id"] for each in ada.todos()}
        assert found == {"Plants": whose, "Ferns": home.members["Kit"]}


@pytest.mark.parametrize("last_step", ["vacation", "member", "cover"])
def test_a_cover_that_begins_today_gets_the_open_to_do_at_once(ada, last_step):
    home = Home(ada, names=["Mia", "Gran"])
    plants = home.task("Plants", "3 days after it is done", "Mia")
    steps = {
        "vacation": lambda on: ada.patch("/me", away_until="2026-03-05" if on else None),
        "member": lambda on: home.change("Mia", away_until="2026-03-05" if on else None),
        "cover": lambda on: ada.patch(plants, cover_id=home.members["Gran"] if on else None),
    }
    steps["vacation" if last_step == "cover" else "cover"](True)
    whose = [home.made()]
    for is_on in (True, False):
        steps[last_step](is_on)
        whose.append(home.made())
    assert whose == ["Mia", "Gran", "Mia"]


@on_sqlite
def test_undoing_todays_vacation_takes_the_to_do_back_from_the_cover(ada, visitor):
    home = Home(ada, names=["Mia", "Gran"])
    home.task("Plants", "3 days after it is done", "Mia", cover_id=home.members["Gran"])
    form = visitor.form("/vacations/plan", button="Save vacation")
    saved = form.send(away_from="2026-03-02", away_until="2026-03-05")
    assert home.made() == "Gran"
    assert "Undone." in text_of(visitor.undo(saved))
    assert home.made() == "Mia"


@on_sqlite
def test_undoing_a_cover_that_sent_the_household_away_takes_the_to_do_back(ada, bob, visitor):
    home = Home(ada, bob, names=["Mia"])
    plants = home.task("Plants", "3 days after it is done", "Mia")
    ada.patch("/me", away_until="2026-03-05")
    form = visitor.form(f"{plants}/edit", action=f"{plants}/edit")
    saved = form.send(cover_id="bob")
    assert home.made() == "bob"
    visitor.undo(saved)
    assert home.made() == "Mia"


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_sitter_takes_the_same_statements_for_any_number_of_chores(site, is_shared):
    def statements_for(name, rounds):
        account = site.account(name)
        list_id = Home(account, names=["Mia"]).id if is_shared else None
        schedules = ("every day", "3 days after it is done", "3 times a week") * rounds
        ids = [id_of(account.task("Chore", each, list_id=list_id)) for each in schedules]
        sitter = {"name": "Sam", "task_ids": ids}
        with site.statements() as seen:
            account.post("/me/vacations", away_until="2026-03-05", sitter=sitter)
        covers = {account.get(f"/tasks/{id}")["cover_id"] for id in ids}
        assert {each["assignee_id"] for each in account.todos()} == covers != {None}
        return {"arranging": kinds_of(seen)}

    assert growth(statements_for("eve", 1), statements_for("kim", 3)) == ""


@on_sqlite
def test_children_who_go_along_are_shown_as_away(ada, visitor, bob):
    home = Home(ada, bob, names=["Mia", "Gran"])
    home.task("Cat", cover_id=home.members["Gran"])

    def away():
        names = [each["name"] for each in ada.every(f"{home.url}/members") if each["away"]]
        for page in ("board", "people"):
            assert visitor.get(f"{home.url}/{page}").text.count(">Away</span>") == len(names)
        return names

    ada.patch("/me", away_until="2026-03-05")
    assert away() == ["ada"]
    bob.patch("/me", away_until="2026-03-05")
    assert away() == ["ada", "bob", "Mia"]
    visitor.post("/settings/vacation/end")
    assert away() == ["bob"]
