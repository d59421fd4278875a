"""A shared task's log, and "Why didn't it appear?"."""

import json

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.site import PASSWORD


def why(account, task, day):
    return account.get(f"{task}/why?day={day}")["answer"]


@pytest.mark.parametrize("how", ["moved", "shared"])
def test_members_see_the_log_only_from_when_the_task_was_shared(site, ada, bob, how):
    home = Home(ada, *[bob] * (how == "moved"))
    list_id = None if how == "moved" else home.id
    task = ada.task("Pills", "every day", if_open="wait", list_id=list_id)
    site.tick("2026-03-03T09:00Z")
    ada.patch(ada.only_todo(), state="done")
    ada.post(f"{task}/skip", scheduled_for="2026-03-05T00:00:00+00:00")
    ada.patch(task, list_id=home.id) if how == "moved" else home.admit(bob)
    site.tick("2026-03-04T09:00Z")
    since = [("succeeded", None), ("skipped", "by_owner")]
    assert bob.outcomes(task) == since
    assert ada.outcomes(task) == [("succeeded", None), ("skipped", "still_open"), *since]
    assert "before it came to this list" in why(bob, task, "2026-03-03")
    assert "still open" in why(ada, task, "2026-03-03")
    assert "2026-03-03" not in str(bob.get(f"{task}/history"))
    held = [json.loads(each.export())["tasks"][0]["held_days"] for each in (ada, bob)]
    assert held == [["2026-03-03"], []]
    assert "2026-03-03" in str(ada.get(f"{task}/history"))


@on_sqlite
def test_the_members_keep_their_log_if_a_task_is_taken_out_and_put_back(site, ada, bob, home):
    task = home.task(schedule="every day")
    bob.patch(task, list_id=None), bob.patch(task, list_id=home.id)
    assert len(ada.runs(task)) == 1
    ada.delete(home.url)
    assert len(ada.runs(task)) == 1


@on_sqlite
def test_a_to_do_that_another_member_took_is_said_to_have_been_moved(ada, bob, home):
    task = home.task(schedule="every day")
    ada.patch(ada.only_todo(), list_id=None)
    assert "moved to someone else’s list" in why(bob, task, "2026-03-02")


@on_sqlite
def test_a_member_is_not_told_that_they_did_what_another_did(site, ada, bob, home):
    task = home.task(schedule="every day")
    ada.delete(ada.only_todo()), ada.post(f"{task}/skip")
    said = [why(bob, task, f"2026-03-0{day}") for day in (1, 2, 3)]
    assert "you" not in " ".join(said).lower() and "A member skipped it." in said[2]


@on_sqlite
def test_a_chore_that_a_vacation_put_off_says_so(site, ada):
    task = ada.task("Plants", "3 days after done")
    ada.patch(ada.only_todo(), state="done")
    ada.patch("/me", away_from="2026-03-04", away_until="2026-03-07")
    site.tick("2026-03-09T09:00Z")
    assert "vacation" in why(ada, task, "2026-03-05")


def pauses_in_export(account):
    pauses = json.loads(account.export())["tasks"][0]["pauses"]
    return [(each["started_at"][:10], each["ended_at"][:10]) for each in pauses]


@pytest.mark.parametrize("how", ["moved", "shared"])
def test_members_do_not_see_a_pause_from_before_the_task_was_shared(site, ada, bob, how):
    home = Home(ada, *[bob] * (how == "moved"))
    task = ada.task("Pills", "every day", list_id=None if how == "moved" else home.id)
    ada.post(f"{task}/pause")
    site.tick("2026-03-05T09:00Z")
    ada.post(f"{task}/resume")
    ada.patch(task, list_id=home.id) if how == "moved" else home.admit(bob)
    assert "was paused" in why(ada, task, "2026-03-04")
    assert "before it came to this list" in why(bob, task, "2026-03-04")
    assert pauses_in_export(ada) == [("2026-03-02", "2026-03-05")]
    assert pauses_in_export(bob) == []


@on_sqlite
def test_a_pause_that_began_in_private_starts_for_members_at_the_sharing(site, ada, bob, home):
    ada.post(f"{(task := ada.task('Pills', 'every day'))}/pause")
    site.tick("2026-03-04T09:00Z")
    ada.patch(task, list_id=home.id)
    site.tick("2026-03-07T09:00Z")
    assert "since 4 March" in why(bob, task, "2026-03-06")
    assert "since 2 March" in why(ada, task, "2026-03-06")
    assert json.loads(bob.export())["tasks"][0]["halted_at"].startswith("2026-03-04")
    bob.post(f"{task}/resume")
    assert "from 4 March" in why(bob, task, "2026-03-06")
    assert pauses_in_export(bob) == [("2026-03-04", "2026-03-07")]


@on_sqlite
def test_a_private_pause_stays_hidden_once_its_account_is_deleted(site, ada, bob, home):
    bob.post(f"{(task := bob.task('Pills', 'every day'))}/pause")
    site.tick("2026-03-05T09:00Z")
    bob.post(f"{task}/resume"), bob.patch(task, list_id=home.id)
    site.visitor(bob).post("/settings/delete", confirm=PASSWORD)
    assert site.sql("SELECT user_id FROM handovers") == [(None,)]
    assert pauses_in_export(ada) == []


@on_sqlite
def test_members_keep_the_shared_pauses_of_a_task_that_comes_back(site, ada, bob, home):
    task = home.task(schedule="every day")
    for day, list_id in ((4, None), (6, home.id)):
        bob.post(f"{task}/pause")
        site.tick(f"2026-03-0{day}T09:00Z")
        bob.post(f"{task}/resume"), bob.patch(task, list_id=list_id)
    assert pauses_in_export(ada) == [("2026-03-02", "2026-03-04")]
    assert len(pauses_in_export(bob)) == 2


def test_a_lists_activity_outlasts_a_task_that_is_erased(site, ada, bob, home):
    bob.delete(home.task("Bins", "every tuesday at 7pm"))
    before = [each["said"] for each in ada.every(f"{home.url}/activity")]
    site.upkeep("2026-04-03T12:00Z")
    assert site.sql("SELECT id FROM tasks") == [] and "deleted it" in str(before)
    assert [each["said"] for each in ada.every(f"{home.url}/activity")] == before
