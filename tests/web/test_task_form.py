"""The task form's people, its closed rows, and the way between its menus and its words."""

import re

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

pytestmark = on_sqlite


def form_at(visitor, path):
    return visitor.form(path, action=path.partition("?")[0])


def press(visitor, form, button, **changes):
    """Returns the form as it is drawn again."""
    return visitor.form(form.send(button, **changes), action=form.action)


def open_rows(answer):
    return re.findall(r'class="option-row" open>.*?<strong>(.*?)<', answer.text, re.DOTALL)


def test_the_words_show_the_menus_as_they_now_are_in_the_readers_clock(ada, visitor):
    ada.patch("/me", clock=12)
    task = ada.task("Bins", "every monday at 9am")
    menus = form_at(visitor, f"{task}/edit")
    assert menus.values["time"] == "9 AM"
    typing = press(
        visitor, menus, "Describe it in words", weekday="Friday", time=["8 PM", "12:30am"]
    )
    assert typing.values["schedule"] == "every Friday at 12:30am and 8pm"
    assert ada.get(task)["schedule"] == "every Monday at 09:00"
    typing.send()
    assert ada.get(task)["schedule"] == "every Friday at 00:30 and 20:00"


def test_the_menus_show_what_was_typed_and_nothing_from_before(ada, visitor):
    task = ada.task("Bins", "every monday at 9am except on holidays until 2026-12-01")
    typing = press(visitor, form_at(visitor, f"{task}/edit"), "Describe it in words")
    menus = press(visitor, typing, "Use the menus", schedule="every 15th")
    assert (menus.values["typing"], menus.values["kind"]) == ("", "monthly")
    menus.send()
    assert ada.get(task)["schedule"] == "every month on the 15th"


@pytest.mark.parametrize("typed", ["*/7 4 1 * 1", "now and then"])
def test_what_the_menus_cannot_hold_stays_as_it_was_typed(visitor, typed):
    typing = press(visitor, form_at(visitor, "/tasks/new"), "Describe it in words")
    answer = typing.send("Use the menus", schedule=typed)
    assert "The menus can’t show this schedule" in text_of(answer)
    again = visitor.form(answer, action="/tasks/new")
    assert (again.values["typing"], again.values["schedule"]) == ("on", typed)
    assert press(visitor, again, "Use the menus", schedule="").values["typing"] == ""


@pytest.mark.parametrize(
    "buttons", [[], ["Describe it in words"], ["Describe it in words", "Use the menus"]]
)
def test_going_to_and_fro_changes_no_schedule(site, ada, visitor, buttons):
    ada.patch("/me", clock=12)
    ada.task("Wash at 10:30", "every day")
    schedules = (
        *("every other tuesday at 7pm for 9 times", "every 3 days at noon", "every 5 hours"),
        *("every 30 minutes from 9am to 5pm", "3 days after done", "about every 10 days"),
        *("3 times a week", "4 on 4 off", "between the 25th and the 28th of every month"),
        *('1 day after "Wash at 10:30" is done at 7am', "only when I run it", "*/7 4 1 * 1"),
        *("every 60 weeks on monday", "every day at midnight except on 25 December"),
    )
    tasks = [ada.task("Chore", each) for each in schedules]
    tasks.append(ada.task("Bill", "every 26th", due_within="4 days"))
    tasks.append(ada.task("Books", "every 1st", due_within="5 workdays"))
    site.tick("2026-03-21T06:00Z")
    for task in tasks:
        saved = ada.get(task)
        form = form_at(visitor, f"{task}/edit")
        for button in buttons:
            form = press(visitor, form, button)
        assert form.send(follow=False).status_code == 303
        assert ada.get(task) == saved


def test_a_change_made_elsewhere_is_still_noticed_after_turning_to_words(ada, visitor):
    task = ada.task("Bins", "every monday")
    menus = form_at(visitor, f"{task}/edit")
    ada.patch(task, title="Theirs")
    press(visitor, menus, "Describe it in words").send(schedule="every friday")
    assert (ada.get(task)["title"], ada.get(task)["schedule"]) == ("Theirs", "every Friday")


def test_the_title_is_offered_the_date_and_keeps_the_rest_of_the_form(ada, visitor):
    new = form_at(visitor, "/tasks/new")
    assert "$" not in visitor.read("/tasks/new")
    dated = press(visitor, new, "The month March", title="Rent for", notes="By transfer")
    dated.send(kind="daily", time="")
    assert [(each["title"], each["notes"]) for each in ada.todos()] == [
        ("Rent for March", "By transfer")
    ]


def test_an_untouched_save_keeps_the_turns_and_who_is_next(site, ada, visitor):
    home = Home(ada, names=["Mia", "Leo"])
    task = home.task(turns="Mia Leo Mia ada")
    site.tick("2026-03-03T09:00Z")
    saved = ada.get(task)
    form_at(visitor, f"{task}/edit").send()
    assert ada.get(task) == saved
    assert home.coming(4) == "Leo Mia ada Mia"


def test_the_chips_say_who_takes_turns_and_the_menus_say_in_what_order(ada, visitor):
    home = Home(ada, names=["Mia", "Leo"])
    task = home.task(turns="Mia ada")
    form_at(visitor, f"{task}/edit").send(who=["Mia", "Leo"])
    assert home.coming(3) == "Mia Leo Mia"
    form_at(visitor, f"{task}/edit").send(turns=["Leo", "Leo", "Mia"])
    assert home.coming(4) == "Leo Leo Mia Leo"
    form_at(visitor, f"{task}/edit").send(who=None)
    assert ada.get(task)["turns"] == []


def test_people_keep_their_turns_in_another_list_that_has_them(ada, visitor):
    home = Home(ada, names=["Mia"])
    club = Home(ada, names=["Leo", "Mia"], name="Club")
    task = home.task(turns="Mia ada")
    form_at(visitor, f"{task}/edit").send(list_id=club.id)
    assert ada.get(task)["turns"] == [club.members["Mia"], club.members["ada"]]


def test_nobody_elses_people_are_offered(ada, bob, visitor):
    Home(ada, names=["Mia"])
    theirs = Home(bob, names=["Secret"])
    assert "Secret" not in visitor.get(f"/tasks/new?list={theirs.id}").text


@pytest.mark.parametrize(
    ("path", "mistake", "row"),
    [
        ("/tasks/new", {"days_early": "1.5"}, "Show early, set a deadline"),
        ("/tasks/new", {"zone": "Mars"}, "Vacations, travel and outages"),
        ("/tasks/new", {"remind_before": "soonish"}, "Reminders"),
        ("/tasks/new", {"until_date": "2020-01-01"}, "Start and end"),
        ("/tasks/new", {"except_from": "2026-04-01"}, "Skip or move days"),
        ("/tasks/new?monitor", {"zone": "Mars"}, "Time zone"),
    ],
)
def test_a_refusal_opens_its_row_and_no_other(visitor, path, mistake, row):
    assert open_rows(visitor.get(path)) == []
    answer = form_at(visitor, path).send(title="Gym", **mistake)
    assert (answer.status_code, open_rows(answer)) == (422, [row])


def test_each_closed_row_says_what_it_holds(ada, visitor):
    schedule = "every monday except on holidays until 2026-12-01"
    task = ada.task("Bins", schedule, checklist=["Paper", "Glass"], days_early=1, if_open="add")
    page = visitor.read(f"{task}/edit")
    assert "Notes, checklist and tags 2 steps" in page
    assert "Start and end Until Tue" in page
    assert "Skip or move days Not on public holidays" in page
    assert "Show early, set a deadline Shows 1 day early" in page
    assert "If the last one isn’t done Keep it, and add another" in page


def held(visitor, path):
    return dict(re.findall(r'id="holds-(\w+)">([^<]+)<', visitor.get(path).text))


def test_rows_at_their_defaults_hold_nothing_and_the_rest_speak_of_this_one(ada, visitor):
    bed = ada.task("Bed", "every day at 7am", if_open="auto")
    assert held(visitor, f"{bed}/edit") == {
        "reminders": "At 07:00",
        "if_open_auto": (
            "This one is replaced when the next is due, unless you flagged or started it."
        ),
    }
    rent = ada.task("Rent", "every 1st", if_open="auto")
    assert held(visitor, f"{rent}/edit") == {"if_open_auto": "This one stays until it’s done."}
    assert held(visitor, "/tasks/new?automation") == {}


@pytest.mark.parametrize("path", ["/tasks/new", "/tasks/new?automation", "/tasks/1/edit"])
def test_no_kind_opens_on_an_error(site, ada, visitor, path):
    ada.task("Mop", "3 days after done")
    ada.automation("https://example.com")
    site.at("2026-03-31T23:30Z")
    visitor = site.visitor(ada)
    menu = visitor.get(path).text.partition('name="kind"')[2].partition("</select>")[0]
    kinds = re.findall(r'value="(\w+)"', menu)
    assert {"weekly", "monthly", "yearly", "once", "follow"} <= set(kinds)
    form = form_at(visitor, path)
    for kind in kinds:
        page = form.send("Preview", kind=kind).text
        assert 'class="says"' in page and 'class="error"' not in page, kind


def test_in_a_shared_list_it_first_offers_to_follow_one_of_that_list(ada, visitor):
    ada.task("Apples", "every day")
    home = Home(ada, names=["Mia"])
    home.task(turns="Mia")
    assert form_at(visitor, f"/tasks/new?list={home.id}").values["leader"] == "2 is done"


def test_a_new_one_starts_on_todays_day_with_no_time(ada, visitor):
    for kind in ("weekly", "monthly", "yearly"):
        form_at(visitor, "/tasks/new").send(title="Chore", kind=kind)
    assert [each["schedule"] for each in ada.every("/tasks")] == [
        "every Monday",
        "every month on the 2nd",
        "every year on 2 March",
    ]


@pytest.mark.parametrize(
    ("schedule", "has_times"),
    [("every 1st at 9am", False), ("every day at 9am and 5pm", True), ("every 24 hours", True)],
)
def test_the_dates_leave_out_a_time_that_the_heading_gives(visitor, schedule, has_times):
    page = visitor.post("/tasks/preview", schedule=schedule).text
    dates = re.findall(r"<time[^>]*>([^<]+)", page)
    assert {":" in each for each in dates} == {has_times}


def test_no_list_is_said_to_be_private_once_a_list_is_shared(ada, visitor):
    ada.post("/lists", name="Money")
    assert "only you" not in visitor.read("/tasks/new")
    Home(ada, names=["Mia"])
    assert "No list (only you)" in visitor.read("/tasks/new")


def test_weekdays_start_on_the_readers_day(ada, visitor):
    ada.patch("/me", week_starts="sunday")
    days = re.findall(r'name="weekday" value="(\w+)"', visitor.get("/tasks/new").text)
    assert days[:2] == ["Sunday", "Monday"]


def test_a_duplicate_of_an_automation_stays_in_its_list(ada, visitor):
    list_id = ada.post("/lists", name="Server")["id"]
    ada.automation("https://example.com", list_id=list_id)
    form_at(visitor, "/tasks/new?copy=1").send()
    assert [each["list_id"] for each in ada.every("/tasks")] == [list_id, list_id]


def test_a_huge_interval_is_refused(visitor):
    assert form_at(visitor, "/tasks/new").send(title="Gym", weeks="9" * 40).status_code == 422
