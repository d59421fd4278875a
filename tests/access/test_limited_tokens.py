"""Tokens with an access, some lists or an expiry."""

from urllib.parse import urlsplit

import pytest

from recurring.storage.paging import PAGE_SIZE
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.listening import Listener
from tests.support.sharing import Home


@pytest.fixture
def home(ada):
    return Home(ada)


@pytest.fixture
def script(ada, home):
    return ada.with_token(list_ids=[home.id])


def test_it_writes_in_its_lists_and_nothing_leaves_them(ada, home, script):
    other = ada.post("/lists", name="Other")["id"]
    todo, task = script.todo(list_id=home.id), script.task(list_id=home.id)
    script.patch(todo, title="Oat milk")
    script.patch(home.url, name="House")
    added = script.post("/quick-add", text="Tea #House")
    script.post("/quick-add/undo", change_id=added["change_id"])
    before = ada.export().partition("\n")[2], ada.every("/lists")
    for method, path, body in (
        ("POST", "/lists", {"name": "New"}),
        ("PATCH", todo, {"list_id": None}),
        ("PATCH", task, {"list_id": None}),
        ("DELETE", home.url, {}),
    ):
        assert script.status(method, path, **body) == 403, (method, path)
    for id in (other, 99):
        assert script.refusal("PATCH", todo, list_id=id) == "list_id: There is no such list."
    assert (ada.export().partition("\n")[2], ada.every("/lists")) == before


@on_sqlite
def test_what_names_no_list_goes_to_its_only_one(ada, home, script):
    of_two = ada.with_token(list_ids=[home.id, ada.post("/lists", name="Other")["id"]])
    ada.post("/lists", name="Hidden")
    for path, body in (
        ("/todos", {"title": "Milk"}),
        ("/tasks", {"title": "Dishes", "schedule": "every day"}),
        ("/quick-add", {"text": "Beer #Hidden"}),
    ):
        assert of_two.status("POST", path, **body) == 403
        script.post(path, **body)
    assert [each["list_id"] for each in ada.todos() + ada.every("/tasks")] == [home.id] * 4
    assert script.post("/preview", text="Tea")["list_id"] == home.id


def test_two_tokens_in_turn_each_see_their_own(ada, home, script):
    """Both run the same compiled statements, with an unlimited token in between."""
    other = Home(ada, names=["Mia"], name="Other")
    second = ada.with_token(list_ids=[other.id])
    home.todo("Milk"), other.todo("Eggs"), ada.todo("Tea")
    seen = [each.titles() for each in (script, ada, second, ada, script)]
    assert seen == [["Milk"], ["Milk", "Eggs", "Tea"], ["Eggs"], ["Milk", "Eggs", "Tea"], ["Milk"]]


@on_sqlite
def test_its_reading_catches_up_the_whole_account(site, ada, home):
    reader = ada.with_token(access="read", list_ids=[home.id])
    home.task("Dishes"), ada.task("Pills")
    site.at("2026-03-03T09:00Z")
    assert reader.titles() == ["Dishes"] and sorted(site.stored_titles()) == ["Dishes", "Pills"]


@on_sqlite
def test_its_tick_sets_off_a_follower_that_it_cannot_see(ada, home):
    ticker = ada.with_token(access="tick", list_ids=[home.id])
    home.task("Wash", "2 days after done")
    ada.task("Secret", "after Wash is done")
    ticker.patch(ticker.only_todo(), state="done")
    assert ticker.titles() == [] and ada.titles() == ["Secret"]


def test_nothing_shows_of_a_leader_or_a_past_that_is_elsewhere(ada, bob, home, script):
    ada.task("Secret")
    follower = home.task("Wrap", "after Secret is done")
    todo = ada.todo("Secret", checklist=["Box"])
    ada.patch(todo, title="Parcel", list_id=Home(ada, bob, name="Other").id)
    bob.post(f"{todo}/tick", text="Box")
    ada.patch(todo, list_id=home.id)
    ada.patch(todo, flagged=True)
    paths = [follower, f"{follower}/why?day=2026-03-02", todo, f"{home.url}/activity"]
    paths += [f"{follower}/activity", f"{todo}/activity"]
    seen = "".join(script.send("GET", path).text for path in paths)
    whole = "".join(ada.send("GET", path).text for path in paths)
    assert "Secret" not in seen and "bob" not in seen and "flagged it" in seen
    assert "Secret" in whole and "bob" in whole
    given = {"title": "Post", "list_id": home.id}
    assert "No repeating to-do here is called" in script.refusal(
        "POST", "/tasks", schedule="after Secret is done", **given
    )


@on_sqlite
def test_it_mends_only_its_own_and_its_account_mends_all(ada, bob, home):
    home.admit(bob)
    home.set_access("bob", "tick")
    first, second = (bob.with_token(access="tick") for _ in range(2))
    todo = home.todo()
    first.patch(todo, state="done")
    assert second.status("PATCH", todo, state="open") == 403
    first.patch(todo, state="open")
    first.patch(todo, state="done")
    bob.patch(todo, state="open")
    bob.patch(todo, state="done")
    assert first.status("PATCH", todo, state="open") == 403


@on_sqlite
def test_it_is_given_no_other_tokens_answer_or_undo(site, ada, home, script):
    phone, client = ada.with_token(full=False), site.app.test_client()
    answers = [
        client.post(
            "/api/v1/quick-add",
            json={"text": text},
            headers=token.headers | {"Idempotency-Key": "1"},
        ).json
        for token, text in ((phone, "Secret\nMilk #Home"), (script, "Tea #Home"), (script, "Tea"))
    ]
    assert "Secret" not in str(answers[1]) and answers[1] == answers[2]
    assert script.status("POST", "/quick-add/undo", change_id=answers[0]["change_id"]) == 404


@on_sqlite
def test_it_follows_its_list_and_loses_it_with_its_account(ada, bob, home, script):
    home.todo()
    home.admit(bob)
    theirs = bob.with_token(list_ids=[home.id])
    bob.todo("Private")
    assert script.titles() == theirs.titles() == ["Milk"]
    home.remove("bob")
    assert theirs.titles() == [] and theirs.every("/lists") == []
    ada.delete(home.url)
    assert script.titles() == [] and ada.titles() == ["Milk"]


def test_what_it_made_ends_when_it_expires(site, ada, bob, home, receiver):
    brief = ada.with_token(days=1)
    feed = urlsplit(brief.post("/feed")["url"]).path
    code = brief.post(f"{home.url}/invitations")["code"]
    link, told = Link(home, by=brief), Listener(brief, receiver)
    ada.task("Pills", "every day at 8pm")
    told.at("2026-03-02T20:00:01Z")
    assert len(told.messages) == 1 and link.works and site.visitor().get(feed).status_code == 200
    told.at("2026-03-03T20:00:01Z")
    assert brief.status("GET", "/todos") == 401
    assert Dav(brief).send("PROPFIND", "/dav/").status_code == 401
    assert len(told.messages) == 1 and told.press("done").status_code == 404
    assert not link.works and site.visitor().get(feed).status_code == 404
    assert "withdrawn" in bob.refusal("POST", "/lists/join", code=code)
    site.upkeep("2026-03-03T21:00Z")
    for table in ("feeds", "list_invitations", "list_links", "channels"):
        assert site.sql(f"SELECT id FROM {table}") == []
    site.upkeep("2026-04-03T21:00Z")
    assert site.sql("SELECT name FROM tokens") == [("tests",), ("tests",)]


def test_a_page_full_of_what_it_cannot_see_hides_nothing_of_its_own(site, ada, home, script):
    ada.imports("title\n" + "".join(f"Milk {number}\n" for number in range(PAGE_SIZE + 2)))
    site.sql("UPDATE todos SET state = 'done', closed_at = created_at")
    home.todo("Milk", state="done")
    site.upkeep("2026-03-02T13:00Z")
    for query in ("state=done", "state=all", "state=done&q=milk"):
        assert len(ada.every(f"/todos?{query}")) == PAGE_SIZE + 3
        assert [each["title"] for each in script.every(f"/todos?{query}")] == ["Milk"], query
