"""Several lines at once, in the box and through the API."""

import pytest

from recurring.verbs.quick_add.pasted import lines_in
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

WITH_QUESTIONS = "Milk\r\nGym every day at 5\r\n\r\nBins every 30 february"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("\ufeffMilk\r\n\r\n  \tEggs \rTea\u2028Jam\n", ["Milk", "Eggs", "Tea", "Jam"]),
        ("- Milk\n* Eggs\n•Tea\n  ◦\tJam\n-\n---\n•", ["Milk", "Eggs", "Tea", "Jam"]),
        ("- [ ] Milk\n[] Eggs\n☐ Tea\n1) [ ] Jam", ["Milk", "Eggs", "Tea", "Jam"]),
        ("9. Milk\n10. 2 eggs\n11. 1.5 l of oil", ["Milk", "2 eggs", "1.5 l of oil"]),
        ("1. Milk\n1. Eggs", ["Milk", "Eggs"]),
        ("3. April party\n24. May fair", ["3. April party", "24. May fair"]),
        ("-5 in the freezer\n+dairy Milk", ["-5 in the freezer", "+dairy Milk"]),
        ("-", ["-"]),
    ],
)
def test_only_the_marks_of_a_list_are_taken_off(text, lines):
    assert [each.text for each in lines_in(text)] == lines


def test_each_line_is_added_and_one_undo_takes_all_back(ada, visitor):
    home = ada.post("/lists", name="Home")["id"]
    text = "- [ ] Milk #Home\r\n- [x] Eggs\r\n- [ ] Stretch every day\r\n- [ ] Call tomorrow"
    added = visitor.form("/?lines", action="/add").send(text=text)
    assert "Added 4 to-dos. 1 of them repeats." in text_of(added)
    lists = {each["title"]: each["list_id"] for each in ada.todos()}
    assert lists == {"Milk": home, "Stretch": None, "Call": None}
    assert ada.titles("done") == ["Eggs"]
    [undo] = [each for each in visitor.forms(added) if each.action.startswith("/undo")]
    undo.send()
    assert ada.todos("all") == [] and ada.every("/tasks") == []


@on_sqlite
def test_questions_are_answered_one_by_one_with_no_scripts(ada, visitor):
    asked = visitor.form("/?lines", action="/add").send(text=WITH_QUESTIONS)
    assert asked.status_code == 422 and "2 lines need an answer" in text_of(asked)
    asked = visitor.form(asked, action="/add").send("Gym: Every day at 17:00")
    assert "1 line needs an answer" in text_of(asked)
    # An answer stays with its line when another is put in above it.
    asked = visitor.form(asked, action="/add").send(
        "Plain text: line 4", text=f"Tea\r\n{WITH_QUESTIONS}"
    )
    assert ada.todos() == []
    visitor.form(asked, action="/add").send("Add all 4")
    assert ada.titles() == ["Tea", "Milk", "Bins every 30 february"]
    assert [each["schedule"] for each in ada.every("/tasks")] == ["every day at 17:00"]


@on_sqlite
def test_the_api_names_each_line_with_a_problem_and_takes_answers(ada):
    refused = ada.send("POST", "/quick-add", text=WITH_QUESTIONS)
    assert refused.status_code == 422 and ada.todos() == []
    assert [each[:7] for each in refused.json["errors"]["text"]] == ["Line 2:", "Line 4:"]
    lines = refused.json["lines"]
    assert ada.post("/quick-add/preview", text=WITH_QUESTIONS)["lines"] == lines
    answers = [each["choices"][0]["answer"] for each in lines if each["problem"]]
    made = ada.post("/quick-add", text=WITH_QUESTIONS, answers=answers)
    assert [each["title"] for each in made["todos"]] == ["Milk", "Bins every 30 february"]
    assert [each["title"] for each in made["tasks"]] == ["Gym"]
    assert ada.post("/quick-add/undo", change_id=made["change_id"]) == {"left": []}
    assert ada.todos() == [] and ada.every("/tasks") == []


@on_sqlite
def test_a_program_can_ask_for_plain_text(ada):
    text = "Tea every day at 9pm\nGym every day at 5"
    made = ada.post("/quick-add", text=text, if_unsure="plain")
    assert [each["title"] for each in made["tasks"] + made["todos"]] == [
        "Tea",
        "Gym every day at 5",
    ]
    made = ada.post("/quick-add", text=text, plain=True)
    assert [each["title"] for each in made["todos"]] == text.splitlines()


@on_sqlite
def test_one_answer_chooses_a_list_for_every_line(ada, bob):
    ada.post("/lists", name="Home")
    shared = Home(bob, ada, name="Home").id
    work = ada.post("/lists", name="Work")["id"]
    text = "Milk #Home\nReport\nEggs #Home"
    choice = ada.post("/quick-add/preview", text=text)["lines"][0]["choices"][1]
    assert choice["label"] == "Home (shared by bob)"
    made = ada.post("/quick-add", text=text, list_id=work, answers=[choice["answer"]])
    assert [each["list_id"] for each in made["todos"]] == [shared, work, shared]


def test_a_line_that_fails_as_it_is_saved_takes_the_others_with_it(ada, visitor):
    text = "Milk\nStretch every day\n" + "More every minute\n" * 30
    assert ada.refusal("POST", "/quick-add", text=text).startswith("text: Line ")
    assert "needs an answer" in text_of(visitor.post("/add", text=text))
    assert ada.todos() == [] and ada.every("/tasks") == []


@on_sqlite
def test_too_many_lines_are_refused_and_stay_in_the_box(ada, visitor):
    text = "Milk\r\n" * 101
    assert "Up to 100 lines" in ada.refusal("POST", "/quick-add", text=text)
    assert "10,000 characters" in ada.refusal("POST", "/quick-add", text=f"{'x' * 400}\n" * 26)
    refused = visitor.post("/add", text=text)
    assert visitor.form(refused, action="/add").values["text"] == text and ada.todos() == []


@on_sqlite
def test_no_reading_is_offered_twice(ada):
    [line] = ada.post("/quick-add/preview", text="Nanny away thursday and friday")["lines"]
    labels = [each["label"] for each in line["choices"]]
    assert labels.count("Nanny away: Every Thursday and Friday") == 1


@on_sqlite
def test_only_the_first_lines_in_doubt_are_searched_for_slips(ada):
    lines = ada.post("/quick-add/preview", text=f"{'Gym' * 100} every day at 5\n" * 6)["lines"]
    assert [len(each["choices"]) for each in lines] == [3, 3, 3, 3, 1, 1]


@on_sqlite
def test_a_repeated_request_adds_once(site, ada):
    headers = ada.headers | {"Idempotency-Key": "one"}
    client = site.app.test_client()
    first = client.post("/api/v1/quick-add", json={"text": "Milk\nEggs"}, headers=headers)
    second = client.post("/api/v1/quick-add", json={"text": "Milk\nEggs"}, headers=headers)
    assert (first.status_code, first.json) == (201, second.json)
    assert ada.titles() == ["Milk", "Eggs"]


@on_sqlite
def test_the_api_undoes_only_the_callers_own_quick_adds(ada, bob, visitor):
    change_id = ada.post("/quick-add", text="Milk")["change_id"]
    visitor.post("/lists", name="Home")
    assert bob.send("POST", "/quick-add/undo", change_id=change_id).status_code == 404
    assert ada.send("POST", "/quick-add/undo", change_id=change_id + 1).status_code == 404
    assert ada.titles() == ["Milk"] and len(ada.every("/lists")) == 1
