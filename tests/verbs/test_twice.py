"""Twice is once, whether the second comes after the first or beside it."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import pytest

from tests.support.clients import text_of
from tests.support.site import PASSWORD
from tests.support.transfer import preview_of


def in_another_request(site, form):
    """With the cookie as it is now, as when a browser drops the first answer."""
    twin = copy(form)
    twin.client = site.app.test_client()
    twin.client.set_cookie("recurring", form.client.get_cookie("recurring").value)
    return twin


@pytest.fixture(params=["after", "beside", "reloaded"])
def twice(request, site):
    def send(form, **changes):
        if request.param == "reloaded":
            return [form.send(**changes) for _ in range(2)]
        twins = [in_another_request(site, form) for _ in range(2)]
        with ThreadPoolExecutor(2 if request.param == "beside" else 1) as pool:
            return list(pool.map(lambda twin: twin.send(**changes), twins))

    return send


def said(answers):
    assert [answer.status_code for answer in answers] == [200, 200]
    return [text_of(answer) for answer in answers]


def test_adding(ada, visitor, twice):
    for text in said(twice(visitor.form("/", action="/add"), text="Milk")):
        assert "Added “Milk”" in text
    said(twice(visitor.form("/tasks/new", action="/tasks/new"), title="Gym"))
    assert (ada.titles(), len(ada.every("/tasks"))) == (["Milk", "Gym"], 1)


def test_a_tasks_buttons(ada, visitor, twice, receiver):
    task, sync = ada.task(), ada.automation(receiver.url)
    for page, button in (
        (task, "Skip next Tomorrow, 04:00"),
        (task, "Add now An extra one today"),
        (sync, "Run now"),
    ):
        said(twice(visitor.form(page, button=button)))
    assert [len(ada.titles("skipped")), len(ada.titles()), len(ada.runs(sync))] == [1, 1, 1]
    assert all("Deleted" in text for text in said(twice(visitor.form(task, button="Delete"))))


def test_a_tick_and_its_undo(ada, visitor, twice):
    ada.todo()
    _, second = twice(visitor.form("/", button="Mark done: Buy milk"))
    assert all("Undone." in text for text in said(twice(visitor.form(second, button="Undo"))))
    assert ada.titles() == ["Buy milk"]


def test_importing(ada, visitor, twice):
    preview = preview_of(visitor, "title\nOne", "a.csv")
    assert all("Imported" in text for text in said(twice(visitor.form(preview, button="Import"))))
    assert ada.titles() == ["One"]


def test_making_an_account(site, twice):
    link = site.setup_path()
    answers = twice(site.visitor().form(link, action=link), email="a@b.c", password=PASSWORD)
    assert [answer.request.path for answer in answers] == ["/", "/"]
    assert len(site.sql("SELECT id FROM logins")) == 1


def test_a_token_is_made_once_and_its_answer_is_not_kept_readable(site, visitor, twice):
    first, second = twice(
        visitor.form("/settings/tokens/new", action="/settings/tokens"), name="Phone"
    )
    assert first.text == second.text and "rec_" in first.text
    assert len(site.sql("SELECT id FROM tokens WHERE name = 'Phone'")) == 1
    [(kept,)] = site.sql("SELECT sealed FROM answers")
    assert re.search(r"rec_[\w-]{40,}", first.text)[0] not in kept and "Your new token" not in kept


def test_another_browser_gets_no_first_answer(site, ada):
    form = site.visitor().form("/login", action="/login")
    form.send(email=ada.email, password=PASSWORD)
    form.client = site.app.test_client()
    assert form.send(email=ada.email, password=PASSWORD).status_code == 400


def test_the_same_words_from_a_new_page_are_a_new_action(ada, visitor):
    for _ in range(2):
        visitor.form("/", action="/add").send(text="Milk")
    assert ada.titles() == ["Milk", "Milk"]


def test_a_stale_skip_button_skips_the_one_that_it_showed(ada, visitor):
    task = ada.task()
    for form in [visitor.form(task, button="Skip next Tomorrow, 04:00") for _ in range(2)]:
        form.send()
    assert ada.titles("skipped") == ["Chore 2026-03-03"]


def test_an_idempotency_key_lasts_a_day_and_is_the_accounts_own(site, ada):
    def add(account):
        headers = account.headers | {"Idempotency-Key": "one"}
        return site.app.test_client().post("/api/v1/todos", json={"title": "a"}, headers=headers)

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(add, [ada] * 4))
    assert len({(each.status_code, each.text, each.headers["ETag"]) for each in answers}) == 1
    assert add(site.account("bob")).json["id"] != answers[0].json["id"]
    site.at("2026-03-03T12:01Z")
    add(ada)
    assert ada.titles() == ["a", "a"]
