import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def test_marks_stand_before_or_after_the_schedule(site, ada, visitor):
    home = ada.post("/lists", name="Home office")["id"]
    visitor.post("/add", text="#home-office Rent $monthyear ! every 5th #soon, 3 days early")
    [todo] = ada.todos()
    assert (todo["title"], todo["list_id"], todo["flagged"]) == (
        "Rent March 2026 #soon",
        home,
        True,
    )
    assert (todo["due"], todo["shows_on"]) == ("2026-03-05", "2026-03-02")


def test_with_no_schedule_only_the_list_and_the_flag_are_read(ada, visitor):
    home = ada.post("/lists", name="Home")["id"]
    visitor.post("/add", text="Leave 3 days early #Home p1")
    [todo] = ada.todos()
    assert (todo["title"], todo["list_id"], todo["flagged"]) == ("Leave 3 days early", home, True)


def test_a_close_that_takes_five_workdays_is_not_late_on_its_second(site, ada, visitor):
    visitor.post("/add", text="Close $quarter $date every month-end due within 5 workdays")
    site.at("2026-04-02T12:00Z")
    [row] = ada.every("/today")
    assert (row["todo"]["title"], row["todo"]["due"]) == ("Close 2026-Q1 2026-03-31", "2026-04-07")
    ada.post("/tasks/1/run")
    assert len(ada.every("/today")) == 2 and "Overdue" not in visitor.read("/")
    assert "Write it like" in ada.refusal("PATCH", "/tasks/1", due_within="soon")
    bob = site.account("bob")
    bob.imports(ada.export())
    assert bob.every("/tasks")[0]["due_within"] == "5 workdays"


def test_the_preview_of_an_interval_in_hours_shows_its_times(ada, visitor):
    shown = text_of(visitor.post("/add/preview", text="Stretch every 4 hours"))
    assert all(each in shown for each in ("from 00:00", "16:00", "20:00"))


def test_the_preview_marks_what_was_understood(ada, visitor):
    ada.post("/lists", name="Home")
    shown = visitor.post("/add/preview", text="Bins <b> every tue #x 7pm #Home").text
    assert "Bins &lt;b&gt; <mark>every tue </mark>#x<mark> 7pm</mark> <mark>#Home</mark>" in shown


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Gym twice a week at 6pm", "Gym: Every Tuesday and Friday at 18:00"),
        ("Gym 3 times a week at 6pm", "Gym: Every Monday, Wednesday and Friday at 18:00"),
        ("Gym 3 times a week at 6pm", "Gym: 3 times a week, starting 2 March 2026"),
        ("Gym 2-3 times a week", "Gym: 3 times a week, starting 2 March 2026"),
        (
            "Gym every 6 hours until 5 march",
            "Gym: Every 6 hours from 12:00 on 2 March 2026, until 5 March 2026",
        ),
        ("Gym every school day at 4pm", "Gym: Every weekday at 16:00"),
        ("Gym on school nights at 8pm", "Gym: Every Monday to Thursday and Sunday at 20:00"),
        ("Gym school mornings at 7am", "Gym: Every weekday at 07:00"),
        ("Gym evry tusday", "Gym: Every Tuesday"),
        ("Gym every day at 5", "Gym: Every day at 17:00"),
        ("Gym 2 weekly", "Gym: Every 2 weeks on Monday, starting 2 March 2026"),
    ],
)
def test_a_likely_reading_is_one_click_away(ada, visitor, text, offered):
    button = next(
        line
        for line in visitor.post("/add/preview", text=text).text.split("<button")
        if f">{offered}<" in line
    )
    added = visitor.post("/add", text=text, answer=button.split('"')[3])
    assert f"Added “Gym”: {offered[5:]}" in text_of(added) and len(ada.every("/tasks")) == 1


@pytest.mark.parametrize("text", ["Pay money every monday", "Buy a sundae", "Gym every tuesdays"])
def test_a_line_that_is_clear_is_offered_nothing(visitor, text):
    answer = visitor.post("/add/preview", text=text)
    assert answer.status_code == 200 and "reading" not in answer.text


@pytest.fixture
def homes(ada, bob):
    """Ada's own, and the one that Bob shares with her."""
    private = ada.post("/lists", name="Home")["id"]
    return {"Home (private)": private, "home (shared by bob)": Home(bob, ada, name="home").id}


@pytest.mark.parametrize("label", ["Home (private)", "home (shared by bob)"])
def test_a_name_that_two_lists_have_is_asked_about(ada, visitor, homes, label):
    asked = visitor.form("/", action="/add").send(text="Gift #Home")
    assert asked.status_code == 422 and ada.todos() == []
    added = visitor.form(asked, action="/add").send(label)
    assert f"Added “Gift” to {label}." in text_of(added)
    assert [(each["title"], each["list_id"]) for each in ada.todos()] == [("Gift", homes[label])]


@on_sqlite
def test_the_preview_asks_too(ada, visitor, homes):
    shown = text_of(visitor.post("/add/preview", text="Bins every tue #Home"))
    assert "More than one list" in shown and "Home (private) home (shared by bob)" in shown
    refusal = ada.refusal("POST", "/preview", text="Bins every tue #Home")
    for label, id in homes.items():
        assert f"{id} for {label}" in refusal
        assert ada.post("/preview", text="Bins every tue #Home", list_id=id)["list_id"] == id


@on_sqlite
def test_on_the_page_of_one_of_them_it_means_that_one(ada, visitor, homes):
    for id in homes.values():
        visitor.form(f"/lists/{id}", action="/add").send(text="Gift #Home")
    assert [each["list_id"] for each in ada.todos()] == list(homes.values())


@on_sqlite
def test_a_choice_of_some_other_list_chooses_nothing(ada, bob, visitor, homes):
    for other in (ada.post("/lists", name="Work"), bob.post("/lists", name="Secret")):
        answer = f"list:{other['id']}"
        assert visitor.post("/add", text="Gift #Home", answer=answer).status_code == 422
    assert "no such list" in ada.refusal("POST", "/preview", text="Gift", list_id=other["id"])


@on_sqlite
def test_the_choice_outlasts_a_second_question(ada, visitor, homes):
    asked = visitor.form("/", action="/add").send(text="Gym every day at 25:00 #Home")
    refused = visitor.form(asked, action="/add").send("Home (private)")
    visitor.form(refused, action="/add").send(text="Gym every day at 15:00 #Home")
    assert [each["list_id"] for each in ada.every("/tasks")] == [homes["Home (private)"]]


@on_sqlite
def test_names_that_can_be_spelled_alike_are_asked_about_unless_one_is_exact(ada, visitor):
    joined = ada.post("/lists", name="Home-office")["id"]
    ada.post("/lists", name="Home office"), ada.post("/lists", name="Ho me office")
    assert ada.post("/preview", text="Desk #home-office")["list_id"] == joined
    assert "More than one list" in ada.refusal("POST", "/preview", text="Desk #homeoffice")
