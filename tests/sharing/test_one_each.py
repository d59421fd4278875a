"""Making one task or to-do for each person. The clock starts on Monday 2 March."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite

pytestmark = on_sqlite


def tasks_of(ada, home):
    """Returns each task's turns by name, with a star if it is personal."""
    names = {id: name for name, id in home.members.items()}
    tasks = sorted(ada.every("/tasks"), key=lambda task: task["id"])
    return [" ".join(map(names.get, each["turns"])) + "*" * each["personal"] for each in tasks]


@pytest.mark.parametrize(
    ("names", "made"),
    [
        ("@Mia", ["Mia"]),
        ("@Mia and @bob", ["Mia*", "bob*"]),
        ("@Mia @bob", ["Mia*", "bob*"]),
        ("@Mia, @bob & @me", ["Mia*", "bob*", "ada*"]),
        ("@everyone", ["ada*", "bob*", "Mia*"]),
        ("@Mia then @bob", ["Mia bob"]),
        ("@Mia, @bob and then @me", ["Mia bob ada"]),
        ("@Mia and @bob take turns", ["Mia bob"]),
        ("@Mia and @bob, a week each", ["Mia bob"]),
        ("@Mia @Mia @bob", ["Mia Mia bob"]),
        ("@everyone in turn", ["ada bob Mia"]),
    ],
)
def test_names_make_one_each_unless_they_speak_of_turns(ada, home, names, made):
    added = ada.post("/quick-add", text=f"Teeth every day at 8am #Home {names}")
    assert {each["title"] for each in added["tasks"]} == {"Teeth"}
    assert tasks_of(ada, home) == made


def test_the_preview_says_so_and_one_undo_takes_back_all(ada, visitor, home):
    text = "Pack tomorrow #Home @Mia and @bob\nMilk #Home\nTeeth daily #Home @everyone"
    assert "one each for Mia and bob" in text_of(visitor.post("/add/preview", text=text))
    added = ada.post("/quick-add", text=text)
    assert (home.names(added["todos"]), len(added["tasks"])) == ("Mia bob -", 3)
    assert ada.post("/quick-add/undo", change_id=added["change_id"]) == {"left": []}
    assert (ada.todos("all"), ada.every("/tasks")) == ([], [])


def test_everyone_is_only_a_word_in_a_private_list(ada):
    assert ada.post("/quick-add", text="Tell @everyone")["todos"][0]["title"] == "Tell @everyone"


def test_each_persons_follower_follows_their_own(ada, home):
    text = "Teeth daily #Home @Mia @bob\nFloss after Teeth is done #Home @bob @Mia"
    mias, bobs, *followers = ada.post("/quick-add", text=text)["tasks"]
    assert [each["after_task_id"] for each in followers] == [bobs["id"], mias["id"]]


def test_the_form_makes_one_each_and_splits_what_took_turns(ada, visitor, home):
    form = visitor.form(f"/tasks/new?list={home.id}", action="/tasks/new")
    added = form.send(title="Teeth", who=["Mia", "bob"], sharing="each", cover_id="ada")
    assert "one each for Mia and bob" in text_of(added)
    assert tasks_of(ada, home) == ["Mia*", "bob*"]
    assert {each["cover_id"] for each in ada.every("/tasks")} == {home.members["ada"]}
    visitor.undo(added)

    task = home.task("Bed", turns="bob Mia")
    split = visitor.form(f"{task}/edit", button="Save").send(sharing="each")
    assert (tasks_of(ada, home), home.coming(2)) == (["bob*", "Mia*"], "bob Mia")
    visitor.undo(split)
    assert tasks_of(ada, home) == ["bob Mia"]


def test_a_childs_starter_pack_is_personal(ada, visitor, home):
    visitor.form(f"/packs/child?list={home.id}", action="/packs/child").send(child="Mia")
    assert set(tasks_of(ada, home)) == {"Mia*"}
