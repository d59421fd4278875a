import pytest

from tests.support.fixtures import on_sqlite


def test_changing_items_while_paging_misses_none(ada):
    for number in range(130):
        ada.todo(str(number))
    path, seen = "/todos?endpoint=1&_scheme=x", []
    while path:
        page = ada.get(path)
        for todo in page["items"]:
            seen.append(ada.patch(f"/todos/{todo['id']}", state="done")["title"])
        path = page["next"]
    assert seen == [str(number) for number in range(130)]


def test_an_object_can_be_sent_back_whole(ada):
    before = ada.get(task := ada.task())
    assert ada.patch(task, **before) == ada.get(task) == before


def test_a_refusal_names_the_field(ada):
    answer = ada.send("POST", "/tasks", title=7, colour="red")
    assert answer.status_code == 422
    assert set(answer.json["errors"]) == {"title", "colour", "schedule"}


@pytest.mark.parametrize(
    ("body", "kind", "status"),
    [
        ("{", "application/json", 422),
        ("[]", "application/json", 422),
        (b"\xff\xfe{", "application/json", 422),
        ("[" * 100_000, "application/json", 422),
        ('{"title": "a"}', "application/x-www-form-urlencoded", 422),
        ('{"title": "%s"}' % ("a" * 2**20), "application/json", 413),
    ],
    ids=["cut short", "a list", "not text", "nested deeply", "not JSON", "too large"],
)
def test_a_bad_body_gets_a_message(site, ada, body, kind, status):
    answer = site.app.test_client().patch(
        f"/api/v1{ada.todo()}",
        data=body,
        content_type=kind,
        headers=ada.headers,
    )
    assert answer.status_code == status and answer.json["message"]


@pytest.mark.parametrize("id", ["999", "9" * 30, "-1", "x"])
def test_an_unknown_id_is_404(ada, id):
    assert ada.send("GET", f"/todos/{id}").status_code == 404


def test_a_cookie_is_no_token(visitor):
    assert visitor.get("/api/v1/me").status_code == 401


def test_the_preview_has_the_zones_offsets(ada):
    asked = {"zone": "Europe/Berlin", "after": "2026-03-28T00:00:00Z", "count": 2}
    assert ada.post("/preview", schedule="0 9 * * *", **asked)["times"] == [
        "2026-03-28T09:00:00+01:00",
        "2026-03-29T09:00:00+02:00",
    ]


def test_the_preview_refuses_the_ends_of_time(ada):
    asked = {"schedule": "@daily", "after": "9999-12-31T23:00:00-10:00"}
    assert ada.refusal("POST", "/preview", **asked).startswith("after: ")


@on_sqlite
def test_a_checklist_is_counted_before_its_items_are_checked(ada):
    for path in ("/todos", "/tasks"):
        answer = ada.send("POST", path, title="A", checklist=[1] * 5000)
        assert "100 items at most" in answer.text and len(answer.text) < 500
