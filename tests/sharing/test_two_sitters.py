"""Vacations with different sitters that come to overlap. The clock starts on Monday 2 March."""

import pytest

from recurring import clock
from recurring.accounts.credentials.list_links import list_link_for
from tests.sharing.test_sitters import id_of, secret_in
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

pytestmark = on_sqlite


class Trips:
    """Jo has the cat from the 4th to the 5th."""

    def __init__(self, ada, visitor):
        self.ada, self.visitor = ada, visitor
        self.home = Home(ada, names=["Mia"])
        self.cat = id_of(self.home.task("Cat"))
        self.dog = id_of(self.home.task("Dog"))
        self.secrets = {}
        self.add("Jo", 4, 5, self.cat)

    def add(self, name, first, last, keep):
        self.secrets[name] = secret_in(self.save(first, last, sitter=name, keep=keep))

    def save(self, first, last, changing=None, **more):
        path = "/vacations/plan" + (f"?changing={day(changing)}" if changing else "")
        form = self.visitor.form(path, button="Save vacation")
        return form.send(away_from=day(first), away_until=day(last), **more)

    def stays(self):
        """Returns each sitter's first and last day, having checked that their link ends with it."""
        found = {}
        for member in self.ada.every(f"{self.home.url}/members")[2:]:
            words = member["here"].split()
            with self.ada.site.database():
                link = list_link_for(self.secrets[member["name"]], clock.now())
                assert str(link.until) == words[-1]
            found[member["name"]] = (int(words[-3][-2:]), int(words[-1][-2:]))
        return found


def day(number):
    return f"2026-03-{number:02}"


@pytest.fixture
def trips(ada, visitor):
    return Trips(ada, visitor)


@pytest.mark.parametrize("road", ["first", "second", "between", "api"])
def test_each_keeps_their_own_days_and_link(ada, trips, road):
    trips.add("Sam", 8, 9, trips.dog)
    stays = {"Jo": (4, 5), "Sam": (8, 9)}
    if road == "first":
        trips.save(4, 8, changing=4)
        stays["Jo"] = (4, 8)
    elif road == "second":
        trips.save(5, 9, changing=8)
        stays["Sam"] = (5, 9)
    elif road == "between":
        trips.save(5, 8)
    else:
        ada.patch("/me", away_until=day(8))
        stays["Jo"] = (4, 8)
    assert ada.every("/me/vacations") == [{"away_from": day(4), "away_until": day(9)}]
    assert trips.stays() == stays


def test_a_new_sitter_of_overlapping_days_replaces_nobody(visitor, trips):
    trips.add("Sam", 5, 9, trips.dog)
    assert trips.stays() == {"Jo": (4, 5), "Sam": (5, 9)}
    trips.secrets["Sam"] = secret_in(visitor.form("/vacations", button="Replace Sam’s link").send())
    assert trips.stays() == {"Jo": (4, 5), "Sam": (5, 9)}

    path = f"/vacations/plan?changing={day(4)}&sitter_id={trips.home.members['Sam']}"
    visitor.form(path, button="Save vacation").send(sitter="", keep=[])
    assert trips.stays() == {"Jo": (4, 5)}
    trips.save(5, 7, sitter="jo")
    assert trips.stays() == {"Jo": (4, 7)}


def test_a_vacation_with_no_sitter_takes_in_one_with_its_sitter(visitor, trips):
    trips.save(8, 9)
    joined = trips.save(5, 9, changing=8)
    assert trips.stays() == {"Jo": (4, 5)}
    assert "Undone." in text_of(visitor.undo(joined))
    assert trips.stays() == {"Jo": (4, 5)}


@pytest.mark.parametrize(
    ("days", "stays"),
    [
        ((3, 12), {"Jo": (3, 6), "Sam": (6, 12)}),
        ((5, 10), {"Jo": (5, 7), "Sam": (7, 10)}),
        ((20, 26), {"Jo": (20, 22), "Sam": (22, 26)}),
        ((4, 5), {"Jo": (4, 5)}),
    ],
)
def test_they_follow_the_joined_vacation(trips, days, stays):
    trips.save(4, 6, changing=4)
    trips.add("Sam", 6, 9, trips.dog)
    trips.save(*days, changing=4)
    assert trips.stays() == stays
