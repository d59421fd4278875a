"""A task's own page. Today is Monday 2 March 2026, at noon."""

import re
from urllib.parse import urlsplit

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def main_buttons(visitor, task):
    labels = re.findall(r'class="primary"[^>]*>(.*?)</button>', visitor.get(task).text, re.S)
    return [re.sub("<[^>]*>", "", each).strip() for each in labels]


def log_of(visitor, task):
    """Each line of the log, as its icon and its words."""
    log = visitor.get(task).text.partition('<ol class="outcomes">')[2].partition("</ol>")[0]
    lines = re.findall(r"#i-(\w+)(.*?)</li>", log, re.S)
    return [(icon, " ".join(re.sub("<[^>]*>", " ", "<" + rest).split())) for icon, rest in lines]


def days_of(visitor, path):
    return dict(re.findall(r'id="day-([\d-]+)" class="(\w+)', visitor.get(path).text))


def test_the_log_says_what_became_of_each_to_do(site, ada, bob):
    task = Home(ada, bob).task("Dishes", "every day", if_open="auto")
    site.at("2026-03-02T19:40Z")
    bob.patch(bob.only_todo(), state="done")
    for day in (3, 4):
        site.tick(f"2026-03-0{day}T00:00Z")
    ada.patch(ada.only_todo(), state="skipped")
    for each in (ada, bob):
        each.patch("/me", away_from="2026-03-05", away_until="2026-03-05")
    for day in (5, 6):
        site.tick(f"2026-03-0{day}T00:00Z")
    ada.delete(ada.only_todo())
    site.tick("2026-03-07T00:00Z")
    assert log_of(site.visitor(ada), task) == [
        ("ring", "Today Still open"),
        ("trash", "Yesterday Deleted"),
        ("suitcase", "Thu 5 Mar Skipped for a vacation"),
        ("skip", "Wed 4 Mar Skipped by ada"),
        ("cross", "Tue 3 Mar Missed"),
        ("check", "Mon 2 Mar Done by bob at 19:40"),
    ]


def test_the_log_outlasts_its_runs_and_has_pages(site, ada):
    task = ada.task("Walk", "every day", missed="all")
    site.tick("2026-03-13T12:00Z")
    ada.post(f"{task}/run")
    site.sql("DELETE FROM runs")
    visitor = site.visitor(ada)
    assert log_of(visitor, task)[0] == ("ring", "Today Still open Added by hand.")
    assert [words[:9] for _, words in log_of(visitor, f"{task}?page=2")] == [
        f"{day} Mar" for day in ("Wed 4", "Tue 3", "Mon 2")
    ]


@on_sqlite
def test_no_time_is_made_up_for_a_to_do_that_was_marked_done_afterwards(site, ada):
    task = ada.task("Rent", "every 2nd")
    site.at("2026-03-03T15:00Z")
    visitor = site.visitor(ada)
    visitor.post(f"{ada.only_todo()}/act", do="yesterday")
    assert log_of(visitor, task) == [("check", "Yesterday Done")]


@on_sqlite
def test_a_member_sees_nothing_of_a_to_do_that_was_moved_out(site, ada, bob):
    task = Home(ada, bob).task(schedule="every day")
    todo = ada.only_todo()
    ada.patch(todo, list_id=None)
    visitor = site.visitor(bob)
    assert f'"{todo}' not in visitor.get(task).text
    ada.patch(todo, state="done")
    assert log_of(visitor, task) == [("right", "Today Moved to someone else’s list")]
    assert "Last done Not yet" in visitor.read(task)


def test_an_overdue_to_do_is_next_and_is_marked_done_here(site, ada):
    task = Home(ada, names=["Mia"]).task("Bins", "every monday", "Mia ada")
    site.tick("2026-03-04T12:00Z")
    visitor = site.visitor(ada)
    assert "Last done Not yet Next Overdue Was due Mon 2 Mar Mia’s turn" in visitor.read(task)
    answer = visitor.form(task, button="Done").send()
    assert "Last done Today By Mia Next Mon 9 Mar In 5 days ada’s turn" in text_of(answer)
    assert main_buttons(visitor, task) == []
    visitor.undo(answer)
    assert main_buttons(visitor, task) == ["Done"]


@on_sqlite
def test_a_to_do_taken_far_ahead_is_not_next(ada, visitor):
    task = ada.task("Bins", "every friday")
    ada.post(f"{task}/take", scheduled_for="2026-03-20T00:00Z")
    assert "Next Fri 6 Mar" in visitor.read(task)


@on_sqlite
def test_one_main_button_suits_each_kind_and_state(ada, visitor):
    expected = {
        "every day": ["Done"],
        "every day at 7pm": ["Done"],
        "every friday": [],
        "every 20th": [],
        "3 times a week": ["Done"],
        "about every 10 days, last done yesterday": ["Done"],
        "3 days after done": ["Done"],
        'after "every friday" is done': ["Add now"],
    }
    tasks = {each: ada.task(each, each) for each in expected}
    assert {each: main_buttons(visitor, task) for each, task in tasks.items()} == expected
    assert "Mark done early" in visitor.read(tasks["every 20th"])
    assert main_buttons(visitor, ada.automation("https://example.com")) == ["Run now"]
    ada.post(f"{tasks['every day']}/pause")
    assert main_buttons(visitor, tasks["every day"]) == ["Resume"]


@on_sqlite
@pytest.mark.parametrize("schedule", ["about every 10 days", "10 days after done"])
def test_a_mop_has_a_usual_gap_and_no_streak(site, ada, schedule):
    task = ada.task("Mop", schedule)
    for day in ("02", "13", "24"):
        site.tick(f"2026-03-{day}T12:00Z")
        ada.patch(ada.only_todo(), state="done")
    page = site.visitor(ada).read(task)
    assert "Times done 3 Usual gap 11 days" in page
    assert "streak" not in page.lower()


@on_sqlite
def test_a_streak_is_shown_only_while_there_is_one(site, ada):
    task = ada.task("Walk", "every day", if_open="auto")
    assert "Streak" not in site.visitor(ada).read(task)
    for day in (3, 4):
        ada.patch(ada.only_todo(), state="done")
        site.tick(f"2026-03-0{day}T12:00Z")
    assert "Streak 2 in a row" in site.visitor(ada).read(task)
    site.tick("2026-03-05T12:00Z")
    assert "History Best streak 2 in a row Times done 2 Completed 67%" in site.visitor(ada).read(
        task
    )


@on_sqlite
def test_the_calendar_calls_nothing_missed_that_is_still_open(site, ada):
    task = ada.task("Walk", "every day", if_open="add", missed="all")
    site.tick("2026-03-04T12:00Z")
    visitor = site.visitor(ada)
    days = days_of(visitor, task)
    assert [days[f"2026-03-0{day}"] for day in (1, 2, 4, 5)] == ["none", "open", "open", "coming"]
    assert "2 earlier ones are still open" in visitor.read(task)


@on_sqlite
@pytest.mark.parametrize("week_starts, blanks", [("monday", 6), ("sunday", 0), ("saturday", 1)])
def test_the_calendar_starts_on_the_readers_weekday(ada, visitor, week_starts, blanks):
    ada.patch("/me", week_starts=week_starts)
    page = visitor.get(ada.task()).text
    assert re.search(r'class="weekday"[^>]*>(\w+)', page)[1] == week_starts[:3].title()
    calendar = page.partition('class="past-days"')[2].partition("</main>")[0]
    assert calendar.count("<span></span>") == blanks


@on_sqlite
def test_the_calendar_leads_back_to_the_month_in_which_it_began(site, ada):
    task = ada.task("Rent", "every 2nd")
    ada.patch(ada.only_todo(), state="done")
    site.at("2026-06-01T12:00Z")
    visitor = site.visitor(ada)
    assert days_of(visitor, task) == {}
    way_back = r'id="(?:show-calendar|earlier-month)"[^>]* href="([^"#]+)'
    path = task
    while found := re.search(way_back, visitor.get(path).text):
        path = found[1]
    assert days_of(visitor, path)["2026-03-02"] == "done"
    assert "It was done at 12:00." in visitor.read(f"{task}?day=2026-03-02")


@on_sqlite
def test_a_date_or_month_at_the_edge_or_beyond_it_is_answered(ada, visitor):
    task = ada.task()
    for month in ("1970-01", "2199-12", "9999-12", "0001-01", "2026-13", "x"):
        assert visitor.get(f"{task}?month={month}").status_code == 200
    assert "did not exist yet" in visitor.read(f"{task}?day=1970-01-01")
    assert "1970 to 2199" in visitor.read(f"{task}?day=9999-12-31")


def test_a_failing_job_says_how_and_looks_failing_wherever_it_is_listed(site, ada, visitor):
    task = ada.task("Backup", "every day at 3am", action={"type": "monitor"})
    site.app.test_client().get(urlsplit(ada.get(f"{task}/secret")["ping_url"]).path + "/2")
    assert "Failed at 12:00 with exit status 2 Next ping Tomorrow, 03:00" in visitor.read(task)
    ada.post(f"{task}/pause")
    for page in ("/tasks", "/search?q=backup"):
        assert "Failing Paused" in visitor.read(page)


@on_sqlite
def test_notes_and_checklist_are_shown_as_text(ada, visitor):
    task = ada.task(notes="Use **oil**", checklist=["<b>Chain</b>"])
    page = visitor.get(task).text
    assert "<strong>oil</strong>" in page
    assert "<li>&lt;b&gt;Chain&lt;/b&gt;</li>" in page


@on_sqlite
def test_repeating_groups_its_rows_and_keeps_jobs_apart(ada, visitor):
    ada.automation("https://example.com")
    ada.post(f"{ada.task('Lawn', 'every sunday')}/pause")
    for title, schedule in (("Rent", "every 1st"), ("Bins", "friday"), ("Gym", "3 times a week")):
        ada.task(title, schedule)
    ada.task("Walk", "every day")
    found = re.findall(r'class="(?:group|title)">([^<]*?) ?<', visitor.get("/tasks").text)
    assert " / ".join(found) == (
        "Today / Walk / When you have time / Gym / Next 7 days / Bins / Later / Rent / "
        "Paused / Lawn / Automations / Sync"
    )


@on_sqlite
def test_repeating_puts_what_is_overdue_before_today(site, ada, visitor):
    ada.task("Walk", "every day")
    ada.task("Rent", "every 3rd")
    site.tick("2026-03-04T12:00Z")
    assert re.search("Overdue Rent .* Yesterday Today Walk", visitor.read("/tasks"))


@on_sqlite
def test_a_filter_keeps_the_others(ada, visitor):
    ada.task("Walk")
    assert 'href="/tasks?q=walk&amp;state=paused"' in visitor.get("/tasks?q=walk&page=1").text


def test_the_pages_take_no_more_queries_for_more_rows(site, ada, bob):
    home = Home(ada, bob, names=["Mia"])
    daily = home.task("Dishes", "every day", "ada bob Mia", missed="all")

    def add_some(name):
        for schedule in ("every friday", "about every 10 days", 'after "Dishes" is done'):
            home.task(name, schedule, "bob Mia")
            ada.delete(home.task(name, schedule))

    def counts():
        visitor = site.visitor(ada)
        visitor.get("/tasks")
        found = []
        for page in ("/tasks", "/tasks/deleted", daily):
            with site.statements() as seen:
                visitor.get(page)
            found.append(len(seen))
        return found

    add_some("Few")
    before = counts()
    add_some("More")
    site.tick("2026-03-08T12:00Z")
    for todo in ada.todos()[:4]:
        bob.patch(f"/todos/{todo['id']}", state="done")
    assert all(now <= then for now, then in zip(counts(), before, strict=True))


@on_sqlite
def test_a_rows_title_is_filled_in_for_its_open_to_do(ada, visitor):
    ada.task("Notes for $date", "every day")
    assert visitor.titles("/tasks") == ["Notes for 2026-03-02"]


@on_sqlite
def test_a_row_leaves_out_a_start_that_has_passed(ada, visitor):
    for schedule in ("3 days after done", "every other monday", "every 5 hours", "today at 9pm"):
        ada.task("Chore", schedule)
    assert "starting" not in visitor.read("/tasks")
