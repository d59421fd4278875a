"""Tasks whose schedule is a range of days, or slips after a holiday."""

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.site import instant

pytestmark = on_sqlite
RANGE = "between the 1st and the 5th of every month"


@pytest.fixture
def ada(site):
    site.at("2026-03-03T12:00Z")
    return site.account()


def dues(ada):
    return [todo["due"] for todo in ada.todos()]


@pytest.mark.parametrize("missed", ["auto", "skip"])
def test_a_range_that_has_begun_appears_at_once_and_only_once(site, ada, missed):
    task = ada.task("Rent", RANGE, missed=missed)
    assert (dues(ada), ada.get(task)["due_within"]) == (["2026-03-05"], "4 days")
    ada.patch(task, schedule=RANGE)
    ada.patch(task, schedule="between the 1st and the 7th of every month")
    assert (len(dues(ada)), ada.get(task)["due_within"]) == (1, "6 days")
    site.run("2026-04-01T00:00:05Z")
    assert dues(ada)[1:] == ["2026-04-07"]


def test_the_preview_gives_the_range_and_the_one_that_has_begun(ada):
    for asked in ({"schedule": RANGE}, {"text": f"Rent {RANGE}"}):
        found = ada.post("/preview", **asked, count=2)
        assert [each[:10] for each in found["times"]] == ["2026-03-01", "2026-04-01"]
        assert found["due_within"] == "4 days"
        assert found["description"] == "Every month on the 1st, due within 4 days"


def test_a_range_is_typed_in_quick_add(ada):
    ada.post("/quick-add", text="Report between monday and wednesday every week")
    ada.post("/quick-add", text="Vote between 2 and 6 march")
    assert sorted(dues(ada)) == ["2026-03-04", "2026-03-06"]


def test_a_range_is_refused_beside_another_length_or_for_an_automation(ada, receiver):
    action = {"type": "http", "url": receiver.url}
    for more in ({"due_within": "2 days"}, {"action": action}):
        assert "range" in ada.refusal("POST", "/tasks", title="Rent", schedule=RANGE, **more)


@pytest.mark.parametrize(
    ("was", "becomes", "days"), [("DE-BE", "GB-ENG", [8, 9]), ("GB-ENG", "DE-BE", [7, 8])]
)
def test_a_change_of_country_moves_each_slipping_day_once(site, ada, was, becomes, days):
    # 4 May 2026 is a holiday in Britain only.
    site.at("2026-05-05T12:00Z")
    ada.patch("/me", holidays=was)
    task = ada.task(
        "$date", "every thursday and friday, a day later after a holiday", if_open="add"
    )
    ada.patch("/me", holidays=becomes)
    assert ada.next_run(task) == instant(f"2026-05-0{days[0]}T00:00Z")
    for day in range(6, 11):
        site.run(f"2026-05-{day:02}T00:00:05Z")
    assert sorted(int(title[-2:]) for title in ada.titles()) == days


@pytest.mark.parametrize(
    "schedule",
    [RANGE, "4 on 4 off at 7am for 9 times", "odd weeks", "fridays, a day later after a holiday"],
)
def test_saving_the_form_unchanged_keeps_the_schedule(site, ada, schedule):
    task = ada.task("Chore", schedule)
    before = ada.get(task)
    site.at("2026-03-04T12:00Z")
    page = task.removeprefix("/api/v1") + "/edit"
    site.visitor(ada).form(page, page).send(title="Renamed")
    after = ada.get(task)
    assert after["title"] == "Renamed"
    assert all(after[name] == before[name] for name in ("schedule", "due_within"))


def test_why_says_that_a_day_has_slipped(site, ada):
    ada.patch("/me", holidays="US")
    task = ada.task("Bins", "every thursday, a day later after a holiday")
    assert "moves it to the next day" in ada.get(f"{task}/why?day=2026-05-28")["answer"]
    assert "moves it" not in ada.get(f"{task}/why?day=2026-05-27")["answer"]


def test_resuming_inside_a_range_catches_nothing_up(site, ada):
    task = ada.task("Rent", RANGE)
    ada.post(f"{task}/pause")
    site.at("2026-04-03T12:00Z")
    ada.post(f"{task}/resume")
    assert dues(ada) == ["2026-03-05"]


def test_why_knows_the_later_days_of_a_range(ada):
    task = ada.task("Rent", RANGE)

    def why(day):
        return ada.get(f"{task}/why?day=2026-{day}")["answer"]

    assert why("03-04").endswith(
        "for 1 March 2026. It was added late, on 3 March 2026. It is still open."
    )
    assert why("04-05").endswith("for 1 April 2026. It is still to come.")
    assert why("04-06").startswith("It is not scheduled")


def test_why_looks_ahead_for_a_follower(ada):
    ada.task("Wash", "every saturday")
    task = ada.task("Dry", 'after "Wash" is done')
    assert ada.get(f"{task}/why?day=2026-03-07")["answer"].startswith("Nothing has set it off yet.")
