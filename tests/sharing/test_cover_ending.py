"""Where an open to-do goes when its cover ends. The clock starts on Monday 2 March."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

AFTER_DONE = "1 day after it is done"


class Away:
    """Mia and Leo take turns at the plants. Sam is to cover on the 3rd and the 4th."""

    def __init__(self, ada, visitor, schedule):
        self.ada, self.visitor, self.site = ada, visitor, ada.site
        self.home = Home(ada, names=["Mia", "Leo", "Kit"])
        self.plants = self.home.task("Plants", schedule, "Mia Leo")

    def leave(self, is_sitter=False):
        self.site.tick("2026-03-03T00:01Z")
        fields = {"away_from": "2026-03-03", "away_until": "2026-03-04"}
        if is_sitter:
            fields |= {"sitter": "Sam", "keep": self.plants.rpartition("/")[2]}
        else:
            self.ada.post(f"{self.home.url}/members", name="Sam")
            self.ada.patch(self.plants, cover_id=self.home.members["Sam"])
        self.saved = self.visitor.form("/vacations/plan", button="Save vacation").send(**fields)

    def end(self, how):
        endings = {
            "undo": lambda: self.visitor.undo(self.saved),
            "back": lambda: self.visitor.post("/settings/vacation/end"),
            "last day": lambda: self.site.tick("2026-03-05T00:01Z"),
            "no cover": lambda: self.ada.patch(self.plants, cover_id=None),
            "removed": lambda: self.home.remove("Sam"),
        }
        return endings[how]()

    def follow(self, account):
        """Looks from now on at the copy that this account has imported."""
        [copy] = account.every("/lists")
        self.ada = self.home.owner = account
        self.home.id, self.home.url = copy["id"], f"/lists/{copy['id']}"

    @property
    def whose(self):
        return self.home.names(self.ada.todos())

    def whose_is_next(self):
        self.ada.patch(self.ada.only_todo(), state="done")
        return self.home.coming(1)


@pytest.mark.parametrize("is_sitter", [False, True])
@pytest.mark.parametrize("how", ["undo", "back", "last day", "no cover", "removed"])
@on_sqlite
def test_it_goes_back_to_whose_turn_it_was(ada, visitor, how, is_sitter):
    away = Away(ada, visitor, AFTER_DONE)
    away.leave(is_sitter)
    assert away.whose == "Sam"
    away.end(how)
    assert (away.whose, away.whose_is_next()) == ("Mia", "Leo")


@pytest.mark.parametrize("how", ["back", "last day", "no cover", "removed"])
def test_one_that_came_as_the_covers_takes_the_next_turn(site, ada, visitor, how):
    away = Away(ada, visitor, AFTER_DONE)
    away.leave(is_sitter=True)
    ada.patch(ada.only_todo(), state="done")
    site.tick("2026-03-04T00:01Z")
    assert away.whose == "Sam"
    away.end(how)
    assert (away.whose, away.whose_is_next()) == ("Leo", "Mia")


def test_a_new_sitter_takes_over_and_uses_nobodys_turn(site, ada, visitor):
    away = Away(ada, visitor, AFTER_DONE)
    away.leave(is_sitter=True)
    ada.patch(ada.only_todo(), state="done")
    site.tick("2026-03-04T00:01Z")
    days = {"away_from": "2026-03-03", "away_until": "2026-03-04", "changing": "2026-03-03"}
    visitor.post("/settings/vacation", sitter="Pat", keep=away.plants.rpartition("/")[2], **days)
    assert (away.whose, away.whose_is_next()) == ("Pat", "Leo")


@pytest.mark.parametrize("schedule", [AFTER_DONE, "every day"])
@on_sqlite
def test_coming_back_twice_uses_one_turn(site, ada, visitor, schedule):
    away = Away(ada, visitor, schedule)
    ada.patch(ada.only_todo(), state="done")
    away.leave(is_sitter=True)
    ada.patch(ada.only_todo(), state="done")
    site.tick("2026-03-04T00:01Z")
    ended = away.end("back")
    assert away.whose == "Mia"
    visitor.undo(ended)
    assert away.whose == "Sam"
    away.end("back")
    assert (away.whose, away.whose_is_next()) == ("Mia", "Leo")


@pytest.mark.parametrize("chosen", ["-", "Sam", "Kit"])
@on_sqlite
def test_what_a_person_chose_outlasts_the_cover(site, ada, chosen):
    home = Home(ada, names=["Mia", "Sam", "Kit"])
    home.task("Plants", AFTER_DONE, "Mia", cover_id=home.members["Sam"])
    ada.patch(ada.only_todo(), assignee_id=home.members.get(chosen))
    home.change("Kit", away_from="2026-03-03", away_until="2026-03-03")
    ada.patch("/me", away_from="2026-03-03", away_until="2026-03-03")
    site.tick("2026-03-03T00:01Z")
    assert home.made() == "Sam"
    site.tick("2026-03-04T00:01Z")
    assert home.made() == chosen


@on_sqlite
def test_it_does_not_go_back_to_someone_who_has_left(ada, visitor):
    away = Away(ada, visitor, AFTER_DONE)
    away.leave()
    away.home.remove("Mia")
    away.end("back")
    assert away.whose == "Leo"


@on_sqlite
def test_a_new_cover_gives_it_back_to_its_first_person(ada, visitor):
    away = Away(ada, visitor, AFTER_DONE)
    away.leave()
    ada.patch(away.plants, cover_id=away.home.members["Kit"])
    assert away.whose == "Kit"
    away.end("back")
    assert (away.whose, away.whose_is_next()) == ("Mia", "Leo")


@on_sqlite
def test_a_cover_gets_only_what_is_due_on_their_days(ada):
    home = Home(ada, names=["Sam"])
    home.task("Cat", "every day", "ada", cover_id=home.members["Sam"])
    home.todo("Vet", who="ada", due="2026-03-03")
    ada.patch("/me", away_from="2026-03-03", away_until="2026-03-04")
    assert home.made() == "ada ada"
    ada.patch("/me", away_from="2026-03-02", away_until="2026-03-04")
    assert home.made() == "Sam ada"


@on_sqlite
def test_the_preview_does_not_leave_you_what_your_cover_will_get(ada, visitor):
    home = Home(ada, names=["Sam"])
    home.task("Cat", "every day", "ada", cover_id=home.members["Sam"])
    home.todo("Vet", who="ada", due="2026-03-03")
    preview = text_of(visitor.post("/settings/vacation/preview", away_until="2026-03-04"))
    assert "Covered for you Cat Sam Still assigned to you Vet" in preview


@on_sqlite
def test_a_covered_to_do_that_is_taken_back_gives_back_its_persons_turn(ada, visitor):
    away = Away(ada, visitor, AFTER_DONE)
    first = ada.only_todo()
    ada.patch(first, state="done")
    away.leave()
    ada.patch(first, state="open")
    away.end("back")
    assert (away.whose, away.whose_is_next()) == ("Mia", "Leo")


@pytest.mark.parametrize("had_it", ["Mia", "Kit", "-"])
def test_it_goes_back_after_an_import_in_mid_vacation(site, ada, bob, visitor, had_it):
    away = Away(ada, visitor, AFTER_DONE)
    ada.patch(ada.only_todo(), assignee_id=away.home.members.get(had_it))
    away.home.change("Kit", away_from="2026-03-03", away_until="2026-03-04")
    away.leave(is_sitter=True)
    bob.imports(ada.export())
    away.follow(bob)
    assert away.whose == "Sam"
    away.end("last day")
    assert (away.whose, away.whose_is_next()) == (had_it, "Leo")


@on_sqlite
def test_after_an_import_it_does_not_go_back_to_someone_who_has_left(ada, bob, visitor):
    away = Away(ada, visitor, AFTER_DONE)
    away.leave(is_sitter=True)
    away.home.remove("Mia")
    bob.imports(ada.export())
    away.follow(bob)
    away.end("last day")
    assert away.whose == "Leo"


def test_what_a_person_gave_the_cover_stays_theirs_after_an_import(ada, bob, visitor):
    away = Away(ada, visitor, AFTER_DONE)
    ada.post(f"{away.home.url}/members", name="Sam")
    ada.patch(away.plants, cover_id=away.home.members["Sam"])
    ada.patch(ada.only_todo(), assignee_id=away.home.members["Sam"])
    ada.patch("/me", away_from="2026-03-03", away_until="2026-03-04")
    away.site.tick("2026-03-03T00:01Z")
    bob.imports(ada.export())
    away.follow(bob)
    away.end("last day")
    assert away.whose == "Sam"


@on_sqlite
def test_the_preview_gives_the_cover_a_chore_that_next_comes_before_the_vacation(ada, visitor):
    home = Home(ada, names=["Sam"])
    home.task("Plants", "4 days after done", "ada", cover_id=home.members["Sam"])
    ada.patch(ada.only_todo(), state="done")
    days = {"away_from": "2026-03-08", "away_until": "2026-03-15"}
    assert "Plants Sam" in text_of(visitor.post("/settings/vacation/preview", **days))
