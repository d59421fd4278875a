"""Done and Snooze, from a message."""

from urllib.parse import urlsplit

import pytest

from recurring import clock
from recurring.accounts.user import User
from recurring.verbs.accounts.access import reset_password
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite


@pytest.fixture
def pills(ada, told):
    ada.task("Pills $date", "every day at 8pm")
    told.at("2026-03-02T20:00:01Z")
    return ada.only_todo()


def test_get_only_shows_and_done_never_reaches_the_next(ada, told, pills):
    assert "Mark it done" in text_of(told.press("done", method="GET"))
    told.at("2026-03-03T20:00:01Z")
    assert len(ada.todos()) == 2
    for _ in range(2):
        assert "It is done." in text_of(told.press("done", message=0))
    assert ada.titles() == ["Pills 2026-03-03"]
    assert [each["by"] for each in ada.every(f"{pills}/activity")] == ["ada"]


@on_sqlite
def test_done_still_ticks_a_to_do_that_has_lapsed(ada, told):
    ada.task("Bed", "every day at 8pm", if_open="auto")
    told.at("2026-03-02T20:00:01Z")
    told.at("2026-03-03T20:00:01Z")
    assert "It was missed." in text_of(told.press("snooze", message=0))
    assert "you can still mark it done" in text_of(told.press("done", message=0, method="GET"))
    assert "It is done." in text_of(told.press("done", message=0))
    assert [todo["state"] for todo in ada.todos("all")] == ["done", "open"]


@on_sqlite
def test_a_repeat_does_not_close_what_was_reopened_unless_it_is_asked_to(ada, told, pills):
    told.press("done")
    ada.patch(pills, state="open")
    assert "reopened since" in text_of(told.press("done"))
    assert ada.get(pills)["state"] == "open"
    told.press("done", data={"again": "on"})
    assert ada.get(pills)["state"] == "done"


def test_snooze_twice_is_one_hour(site, told, pills):
    site.at("2026-03-02T20:05Z")
    told.press("snooze")
    site.at("2026-03-02T20:20Z")
    assert "snoozed until today 21:05" in text_of(told.press("snooze"))
    assert told.times("2026-03-02", "21:04", "21:05", "21:20") == ["21:05"]
    assert "snoozed until today 22:20" in text_of(told.press("snooze"))


@on_sqlite
def test_done_sets_the_next_of_an_after_done_task(site, ada, told):
    task = ada.task("Filter", "3 days after done at 8pm")
    told.at("2026-03-02T20:00:01Z")
    site.at("2026-03-03T09:00Z")
    told.press("done")
    assert ada.get(task)["next_run_at"].startswith("2026-03-06T20:00")


@pytest.mark.parametrize("ending", ["a week", "deletion", "removal", "reset"])
@on_sqlite
def test_a_link_ends(site, ada, told, pills, ending):
    if ending == "a week":
        site.at("2026-03-09T20:01Z")
    elif ending == "reset":
        with site.database() as session:
            reset_password(session.get_one(User, ada.id), "another long password", clock.now())
    else:
        ada.delete(pills if ending == "deletion" else told.url)
    assert [told.press(each).status_code for each in ("done", "snooze")] == [404, 404]
    assert site.sql("SELECT state FROM todos ORDER BY id")[0] == ("open",)


@on_sqlite
def test_a_link_is_for_one_to_do_and_one_purpose(site, ada, told, pills):
    other = ada.todo("Other")
    path = urlsplit(told.last["todos"][0]["snooze_url"]).path
    channel, _, rest = path.split(".", 2)
    for changed in (path.replace("/snooze", "/done"), f"{channel}.{other.split('/')[-1]}.{rest}"):
        assert site.app.test_client().post(changed).status_code == 404


@on_sqlite
def test_links_use_the_base_url_or_else_the_address_at_which_it_was_added(site, told, pills):
    assert told.last["url"] == f"http://localhost{pills}"
    site.configure(RECURRING_BASE_URL="https://todo.example.com")
    told.at("2026-03-03T20:00:01Z")
    assert told.last["todos"][0]["done_url"].startswith("https://todo.example.com/answer/")


@pytest.mark.parametrize("button", ["done", "snooze"])
@on_sqlite
def test_a_web_app_on_another_site_can_read_every_answer(ada, told, pills, button):
    """ntfy's sends a bare POST with `fetch`, and reports a failure if it may not see the answer."""
    ntfy = {"Origin": "https://ntfy.example"}
    asking = ntfy | {"Access-Control-Request-Method": "POST"}
    answers = [told.press(button, method="OPTIONS", headers=asking)]
    answers.append(told.press(button, headers=ntfy))
    ada.delete(pills)
    answers.append(told.press(button, headers=ntfy))
    assert [each.status_code for each in answers] == [200, 200, 404]
    assert {each.headers["Access-Control-Allow-Origin"] for each in answers} == {"*"}
