import pytest

from tests.support.site import instant


def test_a_whole_day_task_appears_at_once_and_once(ada):
    task = ada.task("Walk $date", "every day", missed="skip")
    [todo] = ada.todos()
    assert (todo["title"], todo["due"]) == ("Walk 2026-03-02", "2026-03-02")
    ada.patch(task, schedule="every weekday")
    assert ada.titles() == ["Walk 2026-03-02"]


@pytest.mark.parametrize(
    "typed",
    [
        "every other sunday at 9am",
        "every week at 9am",
        "every 5 hours from 9am",
        "every 9 days starting mar 1 2026",
        "every month starting march 3",
    ],
)
def test_saving_the_same_words_again_keeps_the_phase(site, ada, typed):
    task = ada.task(schedule=typed, essential=True)
    site.tick("2026-03-11T12:00Z")
    before = ada.get(task)
    assert ada.patch(task, schedule=typed) == ada.patch(task, schedule=before["schedule"]) == before


def test_a_count_includes_skipped_occurrences(site, ada):
    task = ada.task(schedule="every day at 8am for 2 times")
    ada.post(f"{task}/skip")
    assert [site.tick(f"2026-03-0{day}T08:00Z") for day in (3, 4, 5)] == [0, 1, 0]
    assert ada.patch(task, title="Renamed")["state"] == "finished"
    assert ada.patch(task, schedule="every day at 8am for 2 times")["state"] == "active"


def test_a_pause_catches_up_a_one_time_todo_only_once(site, ada):
    task = ada.task(schedule="tomorrow at 9am", missed="skip")
    ada.post(f"{task}/pause")
    site.tick("2026-03-05T12:00Z")
    ada.post(f"{task}/resume")
    assert (ada.titles(), ada.get(task)["state"]) == (["Chore 2026-03-03"], "finished")


def test_elapsed_time_keeps_its_instants_through_travel(site, ada):
    task = ada.task(schedule="every 6 hours starting at 9am")
    ada.patch("/me", zone="Asia/Kolkata")
    assert site.tick("2026-03-02T15:00Z") == 1
    assert ada.next_run(task) == instant("2026-03-02T21:00Z")


def test_setting_holidays_does_not_lose_a_payday_that_moves_into_the_past(site, ada):
    site.at("2026-05-23T12:00Z")
    task = ada.task(schedule="every 25th or the workday before at 9am", missed="skip")
    assert ada.patch("/me", holidays="us")["holidays"] == "US"  # the 25th is Memorial Day
    assert ada.titles() == ["Chore 2026-05-22"]
    ada.patch("/me", holidays=None)
    assert ada.next_run(task) == instant("2026-06-25T09:00Z")


def test_a_region_has_its_own_holidays(site, ada):
    site.at("2027-01-05T12:00Z")
    task = ada.task(schedule="every workday at 9am")
    ada.patch("/me", holidays="DE-BY")
    assert ada.next_run(task) == instant("2027-01-07T09:00Z")
    assert "No public holidays are known" in ada.refusal("PATCH", "/me", holidays="DE-XX")


def test_a_far_skip_does_not_put_off_a_new_after_done_schedule(ada):
    task = ada.task("Filter", "every 3 months on the 1st")
    ada.post(f"{task}/skip")
    ada.patch(task, schedule="3 days after done")
    assert ada.titles() == ["Filter"]


@pytest.mark.parametrize("how", ["deleted", "skipped"])
def test_an_extra_that_is_not_done_leaves_the_next_after_done(ada, how):
    task = ada.task("Dentist", "6 months after done starting 10 march 2027")
    before = ada.next_run(task)
    ada.post(f"{task}/run")
    ada.delete(ada.only_todo()) if how == "deleted" else ada.patch(ada.only_todo(), state=how)
    assert ada.next_run(task) == before


def test_an_extra_that_is_done_since_a_skip_counts_even_if_dated_before_it(site, ada):
    site.at("2027-03-01T12:00Z")
    task = ada.task("Filter", "4 weeks after done, last done 20 feb")
    site.at("2027-03-03T12:00Z")
    ada.post(f"{task}/skip"), ada.post(f"{task}/run")
    ada.patch(ada.only_todo(), state="done", closed_on="2027-03-02")
    assert ada.get(task)["next_run_at"].startswith("2027-03-30")
