"""What is entered through a link names the person as well as the link."""

import pytest

from tests.support.links import Link


@pytest.mark.parametrize("name", ["Wall", "Sticker"])
def test_with_no_scripts_one_answer_signs_and_closes(cafe, visitor, name):
    bob = cafe.members["bob"]
    device = Link(cafe, task=cafe.checks if name == "Sticker" else None).open()
    finish = "I did it!" if name == "Wall" else "Mark done: today"
    device.press("Lock up", who=str(bob))
    assert device.press(finish, **{"value.1": "4", "value.2": "Al"}).status_code == 200
    assert [each["by"] for each in cafe.items] == [f"bob ({name})"] * 3
    assert (cafe.state, cafe.owner.get(cafe.today)["done_by_id"]) == ("done", bob)
    assert f"Done bob ({name})" in visitor.read(f"{cafe.checks}/record")


def test_a_refused_value_keeps_who_typed_it(cafe):
    wall = Link(cafe).open()
    wall.press("Save", who=str(cafe.members["bob"]), **{"value.1": "warm"})
    wall.press("Save", **{"value.1": "4"})
    assert cafe.items[0]["by"] == "bob (Wall)"


def test_a_column_signs_for_its_person_and_an_own_link_for_nobody_else(cafe):
    cafe.owner.patch(cafe.today, assignee_id=cafe.members["bob"])
    Link(cafe).open().press("Save", **{"value.1": "4"})
    own = Link(cafe, who="bob", name="Phone").open()
    own.press("Save", who=str(cafe.members["ada"]), **{"value.2": "Al"})
    assert [each["by"] for each in cafe.items[:2]] == ["bob (Wall)", "bob (Phone)"]


def test_a_value_outlasts_the_member_who_typed_it(cafe):
    wall = Link(cafe).open()
    bob = cafe.members["bob"]
    cafe.owner.delete(f"{cafe.url}/members/{bob}")
    wall.press("Save", who=str(bob), **{"value.1": "4"})
    assert (cafe.items[0]["value"], cafe.items[0]["by"]) == (4, "Wall")
