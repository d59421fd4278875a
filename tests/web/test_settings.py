import re

from recurring.storage.model import Base
from tests.support.site import PASSWORD


def test_a_token_is_shown_once_stored_hashed_and_revocable(site, ada, visitor):
    ada.token = re.search(r"rec_[\w-]+", visitor.post("/settings/tokens", name="Phone").text)[0]
    assert ada.get("/me")["email"] == ada.email
    assert ada.token not in visitor.get("/settings/tokens").text + str(
        site.sql("SELECT * FROM tokens")
    )
    [(id,)] = site.sql("SELECT id FROM tokens WHERE name = 'Phone'")
    visitor.post(f"/settings/tokens/{id}/revoke")
    assert ada.send("GET", "/me").status_code == 401


def test_an_unknown_zone_is_refused_and_changes_nothing(ada, visitor):
    answer = visitor.post("/settings/dates", zone="Narnia", date_format="dmy_dots")
    assert "is not a time zone" in answer.text and answer.status_code == 422
    assert ada.get("/me")["date_format"] == "iso"


def test_another_browser_can_be_signed_out(site, ada, visitor):
    other = site.visitor(ada)
    [(id,)] = site.sql("SELECT max(id) FROM logins")
    visitor.post(f"/settings/logins/{id}/end")
    assert other.get("/").request.path == "/login"


def test_deleting_my_account_leaves_nothing_of_it(site, ada, visitor):
    task = ada.task(list_id=ada.post("/lists", name="Home")["id"])
    for verb in ("run", "pause", "resume"):
        visitor.post(f"{task}/{verb}")
    ada.post("/feed"), ada.imports("title\nOne")
    assert visitor.post("/settings/delete", confirm="wrong").status_code == 422
    assert "all its data are deleted" in visitor.post("/settings/delete", confirm=PASSWORD).text
    left = [table for table in Base.metadata.tables if site.sql(f"SELECT 1 FROM {table}")]
    assert sorted(left) == ["installation", "pulse", "push_key", "revisions"]
    site.upkeep("2026-03-02T13:00Z")
    assert site.sql("SELECT * FROM revisions") == []


def test_a_private_tick_names_nobody_after_a_change_of_name(ada, visitor):
    todo = ada.todo()
    ada.patch(todo, state="done")
    for name in ("Augusta", "Countess"):
        ada.patch("/me", name=name)
    assert "by ada" not in visitor.read("/done") + visitor.read(todo)
