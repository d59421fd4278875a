import pytest

from tests.support.assistant import Assistant, id_of, titles
from tests.support.fixtures import on_sqlite
from tests.support.person import seen
from tests.support.sharing import Home

TUESDAY = "task:1@1772524800"


@pytest.mark.parametrize(
    ("tool", "given", "said"),
    [
        ("add", {"text": "Call Sam friday"}, "Added “Call Sam”, due Fri 6 Mar."),
        ("add", {"text": "Mop every day\nEggs"}, "Added 2 to-dos. 1 of them repeats."),
        ("complete", {"ids": ["todo:1"]}, "Done: “Milk”"),
        ("complete", {"ids": ["todo:1"], "day": "2026-03-01"}, "Done Sun 1 Mar: “Milk”"),
        ("complete", {"ids": [TUESDAY], "item": "glass"}, "1 of 1 checked off."),
        ("skip", {"ids": ["todo:1", TUESDAY]}, "Skipped: 2 to-dos"),
        ("move", {"ids": [TUESDAY], "day": "2026-03-05"}, "Moved to Thu 5 Mar: “Bins”"),
        (
            "move",
            {"ids": ["todo:1"], "day": "2026-03-02", "time": "18:30", "snooze": True},
            "Snoozed until Mon 2 Mar at 18:30: “Milk”",
        ),
        ("edit_task", {"id": "task:1", "schedule": "every 3 days"}, "Saved: “Bins”"),
        ("edit_task", {"id": "task:1", "paused_until": "2026-04-01"}, "Paused until Wed 1 Apr."),
    ],
)
def test_a_change_says_what_it_did_happens_once_and_can_be_undone(ada, ask, tool, given, said):
    def everything():
        return seen([ada.get(each) for each in ("/todos?state=all", "/tasks", "/upcoming")])

    ada.task("Bins", "every tuesday at 8am", checklist=["Glass"]), ada.todo("Milk")
    before = everything()
    answer = ask(tool, **given)
    after = everything()
    assert answer["said"] == said and after != before
    assert "change_id" not in ask.send(tool, **given).text
    assert everything() == after
    assert ask("undo")["change"] == said
    assert everything() == before
    assert ask.error("undo", change_id=answer["change_id"]) == "It has been undone already."


def test_an_unclear_line_comes_back_as_a_question(ada, ask):
    text = "Milk\nDentist 3/4 at 3pm"
    [question] = ask.refusal("add", text=text)["questions"]
    assert ask("preview", text=text)["questions"] == [question]
    assert question["text"] == "Dentist 3/4 at 3pm" and ada.titles() == []
    [april] = [each["answer"] for each in question["choices"] if "April" in each["label"]]
    added = ask("add", text=text, answers=[april])["todos"]
    assert [each.get("due") for each in added] == [None, "Fri 2026-04-03 15:00"]


def test_a_preview_gives_the_reading_and_adds_nothing(ada, ask):
    Home(ada, names=["Mia"])
    [line] = ask("preview", text="Bins every other friday at 7pm #Home @Mia")["lines"]
    assert (line["title"], line["list"], line["people"]) == ("Bins", "Home", ["Mia"])
    assert line["dates"][:2] == ["Fri 2026-03-06 19:00", "Fri 2026-03-20 19:00"]
    assert ada.every("/tasks") == []


@on_sqlite
def test_a_line_that_is_sent_again_later_is_still_known(site, ada, ask):
    lines = ("Call in 30 minutes", "Pills every 17 hours starting now", "[x] Tea", "Milk")
    for line in lines:
        ask("add", text=line)
    site.at("2026-03-02T12:03Z")
    for line in lines:
        refusal = ask.refusal("add", text=f"{line.lower()}\nEggs")
        assert len(refusal.get("todos") or refusal["tasks"]) == 1
    ask("add", text="Call at 6pm\nMilk tomorrow\nPills every friday\nTea")
    Home(ada)
    ask("add", text="Milk", list="Home")
    ask("add", text="Milk", again=True)
    assert sorted(ada.titles()) == ["Call"] * 2 + ["Milk"] * 4 + ["Tea"]


def test_a_token_for_one_list_adds_there(ada):
    home = Home(ada)
    [row] = Assistant(ada.with_token(list_ids=[home.id]))("add", text="Milk")["todos"]
    assert row["list"] == "Home"


def test_an_occurrences_id_still_works_once_it_has_arrived(site, ada, ask):
    ada.task("Bins", "every tuesday at 8am")
    site.at("2026-03-03T09:00Z")
    ask("complete", ids=[TUESDAY])
    assert [each["state"] for each in ada.todos("all")] == ["done"]
    assert ask("skip", ids=[TUESDAY, "todo:1"])["said"] == "“Bins” is already done."


def test_what_a_tick_sets_off_goes_with_its_undo(ada, ask):
    ask("add", text="Wash 3 days after done\nDry after Wash is done")
    before = seen(ask("search")["tasks"])
    ask("complete", ids=["todo:1"])
    wash, dry = ask("search")["tasks"]
    assert (wash["next"]["due"], dry["next"]["due"][:14]) == ("Thu 2026-03-05", "Mon 2026-03-02")
    ask("undo")
    assert seen(ask("search")["tasks"]) == before and ada.titles() == ["Wash"]


def test_one_bad_id_changes_nothing(ada, ask):
    ada.task("Bins", "every tuesday at 8am"), ada.todo("Milk")
    for id, error in (
        ("todo:9", "todo:9 names nothing"),
        ("task:9@1772524800", "names nothing"),
        ("task:1@1772524860", "Nothing is coming at that time"),
        ("task:1", "Say which one"),
        ("1", "is not an id"),
    ):
        assert error in ask.error("complete", ids=["todo:1", TUESDAY, id])
    assert [each["state"] for each in ada.todos("all")] == ["open"]


def test_a_tick_is_for_one_of_a_fold_and_a_skip_for_all(site, ada, ask):
    ada.task("Stretch", "every day at 8am", missed="all")
    site.at("2026-03-05T09:00Z")
    [row] = ask("today")["todos"]
    assert row["older_open"] == 2
    assert ask("complete", ids=[row["id"]])["older_still_open"] == ["todo:2", "todo:1"]
    assert "1 older" in ask("skip", ids=["todo:2"])["said"]
    assert ada.todos() == []


def test_a_tick_counts_for_whoever_is_named_and_tells_of_anothers(ada, bob, ask):
    home = Home(ada, bob, names=["Mia"])
    dishes, mow = id_of(home.todo("Dishes")), home.todo("Mow")
    assert "Choose from: “ada”, “bob”, “Mia”." in ask.error("complete", ids=[dishes], by="Leo")
    bob.patch(mow, state="done")
    answer = ask("complete", ids=[dishes, id_of(mow)], by="mia")
    assert answer["said"].startswith("Done: “Dishes”.") and "bob" in answer["said"]
    assert [each["by"] for each in answer["todos"]] == ["Mia", "bob"]


def test_a_to_do_that_needs_every_item_says_how_to_finish_it(ada, ask):
    ids = [id_of(ada.todo("Close up", checklist=["Fridge ___ °C"], needs_every_item=True))]
    assert "Check each off with “item”" in ask.error("complete", ids=ids)
    assert "no item called “Door”" in ask.error("complete", ids=ids, item="Door")
    assert "needs a value" in ask.error("complete", ids=ids, item="Fridge")
    [item] = ask("complete", ids=ids, item="Fridge", value="4")["todo"]["checklist"]
    assert item == {"item": "Fridge ___ °C", "done": True, "value": "4 °C"}
    assert ask("complete", ids=ids)["said"] == "Done: “Close up”"


def test_a_move_keeps_the_time_and_a_snooze_the_due_date(ada, ask):
    ids = [id_of(ada.todo("Rent", due="2026-03-02T17:00"))]
    [row] = ask("move", ids=ids, day="2026-03-04", snooze=True)["todos"]
    assert (row["due"], row["hidden_until"]) == ("Mon 2026-03-02 17:00", "Wed 2026-03-04")
    [row] = ask("move", ids=ids, day="2026-03-10")["todos"]
    assert row["due"] == "Tue 2026-03-10 17:00" and "hidden_until" not in row
    assert "can’t bring it forward" in ask.error("move", ids=ids, day="2026-03-05", snooze=True)
    assert "from today" in ask.error("move", ids=ids, day="2025-03-10")


@on_sqlite
def test_a_snooze_goes_by_the_lists_today(site, ada, ask):
    def shared_from(name, zone):
        return [id_of(Home(site.account(name, zone=zone), ada, name=name).todo())]

    # At noon on the 2nd in UTC, it is the 3rd in Auckland.
    ahead = shared_from("kai", "Pacific/Auckland")
    assert "bring it forward" in ask.error("move", ids=ahead, day="2026-03-03", snooze=True)
    assert "from today" in ask.error("move", ids=ahead, day="2026-03-02")
    site.at("2026-03-03T01:00Z")
    behind = shared_from("lee", "America/Los_Angeles")
    [row] = ask("move", ids=behind, day="2026-03-03", snooze=True)["todos"]
    assert row["hidden_until"] == "Tue 2026-03-03"


def test_a_task_is_edited_by_names(ada, ask):
    Home(ada, names=["Mia", "Leo"])
    id = id_of(ada.task("Bins", "every friday", notes="Green one"))
    given = {"list": "Home", "turns": ["Leo", "Mia"], "remind_before": [], "tags": ["out"]}
    task = ask("edit_task", id=id, paused=True, **given)["task"]
    assert task.items() >= (given | {"notes": "Green one", "state": "paused"}).items()
    task = ask("edit_task", id=id, paused=False, list="")["task"]
    assert not {"state", "list", "turns"} & set(task)
    assert "is not understood" in ask.error("edit_task", id=id, title="New", schedule="blah")
    assert "use move" in ask.error("edit_task", id=id_of(ada.todo()), title="New")
    assert titles(ask("search")["tasks"]) == ["Bins"]


def test_undo_takes_back_only_the_assistants_own_and_no_more_when_repeated(ada, ask, visitor):
    ask("add", text="Milk"), ask("add", text="Eggs")
    others = [
        ada.post("/quick-add", text="By the API")["change_id"],
        Assistant(ada.with_token())("add", text="By another")["change_id"],
    ]
    visitor.post("/add", text="By hand")
    for id in (*others, others[-1] + 1, 999):
        assert "only its own" in ask.error("undo", change_id=id)
    ask("undo")
    assert ask.error("undo") == "It has been undone already."
    assert ada.titles() == ["Milk", "By the API", "By another", "By hand"]


def test_undo_keeps_what_was_changed_since(ada, ask):
    todo = ada.todo("Rent", due="2026-03-02")
    ask("move", ids=[id_of(todo)], day="2026-03-04")
    ada.patch(todo, due="2026-03-09")
    assert "Rent" in ask.refusal("undo")["why"][0]
    assert ada.get(todo)["due"] == "2026-03-09"


def test_a_token_that_only_ticks_can_take_back_its_tick(ada):
    ada.task("Bins", "every tuesday at 8am")
    ticker = Assistant(ada.with_token(access="tick"))
    ticker("complete", ids=[TUESDAY])
    assert ada.titles("done") == ["Bins"]
    ticker("undo")
    assert ada.titles("all") == []


def test_done_yesterday_does_not_use_up_todays(site, ada, ask):
    ada.task("Dishes", "every day", if_open="auto")
    site.tick("2026-03-03T09:00Z")
    [todays] = ask("today")["todos"]
    [yesterdays] = ask.refusal("complete", ids=[todays["id"]], day="2026-03-02")["todos"]
    assert (yesterdays["due"], yesterdays["state"]) == ("Mon 2026-03-02", "missed")
    ask("complete", ids=[yesterdays["id"]], day="2026-03-02")
    assert ask("today")["todos"] == [todays]


@on_sqlite
def test_a_skip_is_by_whoever_skipped_and_a_tick_by_whom_it_counts_for(ada, ask):
    ada.patch("/me", name="Ada")
    ids = [id_of(Home(ada, names=["Mia"]).todo("Bins", who="Mia"))]
    assert ask("skip", ids=ids)["todos"][0]["by"] == "Ada"
    assert ask("complete", ids=ids)["todos"][0]["by"] == "Mia"
