"""A shared list has a calendar of its own."""

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def test_nobodys_travel_moves_it_and_after_done_counts_in_its_zone(site, ada, bob, home):
    bins, filters = (
        home.task("Bins", "every tuesday at 7pm"),
        home.task("Filter", "2 days after done"),
    )
    for each in (ada, bob):
        each.patch("/me", zone="Pacific/Auckland")
    assert bob.get(bins)["next_run_at"] == "2026-03-03T19:00:00+00:00"
    assert bob.get(bins)["description"].endswith("(UTC time)")
    bob.patch(bob.only_todo(), state="done")
    assert bob.get(filters)["next_run_at"] == "2026-03-04T00:00:00+00:00"
    bob.patch(home.url, zone="Europe/Berlin")
    assert ada.get(bins)["next_run_at"] == "2026-03-03T18:00:00+00:00"
    assert ada.get(f"{home.url}/activity")["items"][0]["said"] == ["changed its time zone"]


@on_sqlite
def test_it_is_due_and_late_by_the_lists_day_wherever_its_reader_is(site, ada, bob, home):
    home.todo("Bins", due="2026-03-02T19:00")
    bob.patch("/me", zone="Pacific/Auckland")
    page = site.visitor(bob).read("/")
    assert "Bins 19:00 UTC" in page and "Overdue" not in page
    bob.patch("/me", zone="Pacific/Honolulu")
    home.todo("Rent", due="2026-03-03")
    site.at("2026-03-03T01:00Z")
    assert "Overdue Move all to today Bins was due yesterday" in (
        page := site.visitor(bob).read("/")
    )
    assert "Rent" in page


@on_sqlite
def test_a_task_that_is_moved_takes_the_other_calendar_and_undo_takes_it_back(site, ada, bob, home):
    ada.patch("/me", zone="Asia/Tokyo")
    task, visitor = ada.task("Bins", "every tuesday at 7pm", days_early=3), site.visitor(ada)
    answer = visitor.form(f"{task}/edit", f"{task}/edit").send(list_id=str(home.id))
    assert bob.get(task)["next_run_at"] == "2026-03-10T19:00:00+00:00" and bob.titles() == ["Bins"]
    assert "Undone." in text_of(visitor.undo(answer))
    assert ada.get(task)["next_run_at"] == "2026-03-10T10:00:00+00:00"
    assert (ada.titles(), bob.titles(), bob.every("/tasks")) == (["Bins"], [], [])


def test_chores_are_dropped_only_while_every_account_is_on_vacation(site, ada, bob, home):
    home.task()
    ada.patch("/me", away_from="2026-03-03", away_until="2026-03-05")
    answer = (visitor := site.visitor(bob)).post(
        "/settings/vacation", away_from="2026-03-04", away_until="2026-03-06"
    )
    assert [each["title"][-2:] for each in home.expected()[:3]] == ["03", "06", "07"]
    visitor.undo(answer)
    assert [each["title"][-2:] for each in home.expected()[:3]] == ["03", "04", "05"]


def test_it_rests_only_when_every_account_is_inactive_and_any_of_them_wakes_it(
    site, ada, bob, home
):
    home.task()
    site.at("2026-03-08T12:00Z")
    bob.todos()
    assert (site.tick("2026-03-14T08:00:01Z"), site.tick("2026-03-16T08:00:01Z")) == (1, 0)
    assert ada.titles()[-1] == "Dishes 2026-03-16"
    assert site.tick("2026-03-17T08:00:01Z") == 1


@on_sqlite
def test_sharing_keeps_the_dates_and_ends_the_owners_vacation_for_the_list(site, ada, bob):
    home = Home(ada)
    home.task()
    ada.patch("/me", away_until="2026-03-10")
    home.admit(bob)
    assert site.tick("2026-03-03T08:00:01Z") == 1


def test_a_time_typed_with_no_day_is_on_the_lists_day(site, bob, home):
    bob.patch("/me", zone="Pacific/Auckland")
    site.visitor(bob).form(todo := home.todo(), button="Save").send("Save", due_time="18:00")
    assert bob.get(todo)["due"] == "2026-03-02T18:00"


@on_sqlite
def test_the_vacation_form_says_what_becomes_of_shared_tasks(site, ada, bob, home):
    home.task("Cat", "every day", "ada bob")
    home.task("Pills", "every day", "ada", essential=True)
    home.task("Car", "every day", "bob", essential=True)

    def outlook():
        days = {"away_from": "2026-03-10", "away_until": "2026-04-10"}
        said = text_of(site.visitor(ada).post("/settings/vacation/preview", **days))
        return said.partition("Skipped while you’re away ")[2]

    turns = "Others take your turns Cat bob Pills Anyone"
    coming = "Carries on as usual Pills"
    assert outlook() == f"Nothing {turns} {coming}"
    bob.patch("/me", away_from="2026-04-09", away_until="2026-04-20")
    assert outlook() == f"Cat Thu 9 Apr to Fri 10 Apr {turns} {coming}"
    home.todo("Vet", "ada", due="2026-03-11"), home.todo("Tyres", "bob", due="2026-03-11")
    assert "Still assigned to you Vet Wed 11 Mar Carries on" in outlook()


def test_undo_of_a_vacation_gives_back_a_shared_lists_chore(site, ada, visitor):
    Home(ada, names=["Mia"]).task("Dishes", "every day at 1pm")
    saved = visitor.post("/settings/vacation", away_until="2026-03-09")
    site.tick("2026-03-02T14:00Z")
    assert ada.titles() == []
    visitor.undo(saved)
    assert ada.titles() == ["Dishes"]
