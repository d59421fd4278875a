"""Importing a sheet into a list that the account has, as chosen on the preview."""

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.transfer import preview_of

PLAN = "Task,How often,Who\nMop,daily,jo\nBins,daily,Kim\nDescale,,Jo\nTill,daily,me\n"


def send(visitor, sheet, todo_list, button="Import", **more):
    form = visitor.form(preview_of(visitor, sheet), button=button)
    return form.send(into=str(todo_list.id), **more)


def whose(home):
    todos = home.owner.todos()
    assert {each["list_id"] for each in todos} == {home.id}
    return {each["title"]: home.names([each]) for each in todos}


def test_rows_go_to_the_members_of_the_chosen_list_and_are_undone(ada, bob, visitor):
    cafe = Home(ada, bob, names=["Jo"], name="Café")
    preview = text_of(send(visitor, PLAN, cafe, "Update the preview"))
    assert "Kim is not in “Café”" in preview
    answer = send(visitor, PLAN, cafe)
    assert whose(cafe) == {"Mop": "Jo", "Bins": "-", "Descale": "Jo", "Till": "ada"}
    assert sorted(bob.titles()) == ["Bins", "Descale", "Mop", "Till"]
    assert [each["name"] for each in ada.every("/lists")] == ["Café"]
    visitor.undo(answer)
    assert bob.titles() == []


@on_sqlite
def test_an_edited_sheet_adds_only_its_new_rows(ada, visitor):
    cafe = Home(ada, names=["Jo", "Kim"], name="Café")
    send(visitor, PLAN, cafe)
    edited = PLAN.replace("Mop,daily", "Mop,every tue") + "Oven,daily,Kim\n"
    send(visitor, edited, cafe, change="all")
    tasks = {each["title"]: each["schedule"] for each in ada.every("/tasks")}
    assert sorted(tasks) == ["Bins", "Mop", "Oven", "Till"]
    assert tasks["Mop"] == "every Tuesday"
    assert whose(cafe)["Oven"] == "Kim"


@on_sqlite
def test_a_likely_duplicate_in_the_chosen_list_is_shown_first(ada, visitor):
    cafe = Home(ada, names=["Jo"], name="Café")
    send(visitor, "Task,List\nDescale,Kitchen\n", cafe)
    answer = send(visitor, "Task,List\nDescale,Bar\n", cafe)
    assert "You may have these already" in text_of(answer)
    assert ada.titles() == ["Descale"]


@on_sqlite
def test_a_list_that_cannot_be_written_is_not_offered_and_takes_nothing(ada, bob, visitor):
    Home(ada, name="Mine")
    staffed = Home(bob, ada, name="Staffed")
    staffed.set_access("ada", "tick")
    private = Home(bob, name="Private")
    assert f'<option value="{staffed.id}"' not in preview_of(visitor, PLAN).text
    for todo_list in (staffed, private):
        form = visitor.form(preview_of(visitor, PLAN), button="Import")
        assert visitor.post(form.action, into=todo_list.id).status_code in (403, 404)
    assert ada.titles() == bob.titles() == []
