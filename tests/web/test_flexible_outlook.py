"""A vacation's preview gives no due day to a quota or a flexible chore."""

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def preview(visitor):
    days = {"away_from": "2026-03-04", "away_until": "2026-03-20"}
    return text_of(visitor.post("/settings/vacation/preview", **days))


@on_sqlite
def test_a_quota_is_lowered_and_a_chore_can_wait(ada, visitor):
    ada.task("Gym", "3 times a week")
    ada.task("Ski", "3 times a week starting april 1")
    ada.task("Stretch", "3 times a week", essential=True)
    ada.task("Mop", "about every 10 days last done yesterday")
    assert preview(visitor) == (
        "Skipped while you’re away Nothing Smaller goal while you’re away Gym "
        "Still comes Mop When you have time"
    )


@on_sqlite
def test_an_assigned_quota_is_not_listed_by_its_last_day(ada, bob, visitor):
    Home(ada, bob).task("Gym", "3 times a week", "ada")
    assert "Gym When you have time" in preview(visitor)


@on_sqlite
def test_a_goal_that_rounds_up_to_what_it_was_is_not_called_smaller(ada, visitor):
    ada.task("Gym", "3 times a week")
    ada.task("Walk", "6 times a week")
    days = {"away_from": "2026-03-14", "away_until": "2026-03-15"}
    said = text_of(visitor.post("/settings/vacation/preview", **days))
    assert "Smaller goal while you’re away Walk" in said
    assert "Gym" not in said


def test_what_follows_a_job_still_comes(ada, visitor):
    ada.task("Renew", "0 3 * * *", action={"type": "monitor"})
    ada.task("Install it", 'after "Renew" succeeds')
    paused = ada.task("Look into it", 'after "Renew" fails')
    ada.post(f"{paused}/pause")
    assert preview(visitor).endswith("Still comes Install it After “Renew” succeeds")
