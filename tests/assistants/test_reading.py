from recurring.storage.paging import PAGE_SIZE
from tests.support.assistant import Assistant, id_of, titles
from tests.support.fixtures import on_sqlite
from tests.support.growing import Growing
from tests.support.sharing import Home
from tests.support.statements import growth, kinds_of


def test_today_is_caught_up_and_in_the_persons_own_time(site):
    mei = site.account("mei", zone="Asia/Tokyo")
    mei.task("Pills", "every day at 7am and 9pm", missed="all")
    mei.todo("Tax", due="2026-03-01", notes="Form 7", checklist=["Find it", "Sign"], flagged=True)
    site.at("2026-03-02T23:30Z")
    assert Assistant(mei)("today") == {
        "todos": [
            {
                "id": "todo:1",
                "title": "Tax",
                "due": "Sun 2026-03-01",
                "overdue": True,
                "flagged": True,
                "has_notes": True,
                "checklist": "0/2",
            },
            {"id": "todo:2", "title": "Pills", "due": "Tue 2026-03-03 07:00", "task": "task:1"},
        ],
        "later_today": [
            {"id": "task:1@1772539200", "title": "Pills", "due": "Tue 2026-03-03 21:00"}
        ],
        "now": "Tue 2026-03-03 08:30",
        "zone": "Asia/Tokyo",
    }


def test_a_list_is_shown_whole_and_today_only_as_ones_own(ada, bob, ask):
    home = Home(ada, bob)
    home.todo("Milk"), home.todo("Mow", "bob", due="2026-03-02"), ada.todo("Call")
    assert (titles(ask("today")["todos"]), ask("today")["lists"]) == (["Call"], ["Home"])
    assert titles(ask("today", everyone=True)["todos"]) == ["Mow", "Call"]
    milk, mow = ask("today", list="home")["todos"]
    assert (milk["list"], mow["assignee"]) == ("Home", "bob")
    assert ask.error("today", list="Hom") == "“Hom” names no one list. Choose from: “Home”."


@on_sqlite
def test_a_row_in_another_zone_says_so(site, ada):
    mei = site.account("mei", zone="Asia/Tokyo")
    Home(mei, ada).task("Bins", "every tuesday at 8am")
    [row] = Assistant(ada)("upcoming")["coming"]
    assert (row["due"], row["zone"]) == ("Tue 2026-03-03 08:00", "Asia/Tokyo")


def test_upcoming_has_to_dos_and_occurrences_in_order(ada, ask):
    ada.task("Pills", "every wednesday at 8am and 8pm")
    ada.todo("Dentist", due="2026-03-03T15:00"), ada.todo("Far", due="2026-03-09")
    week = ask("upcoming")
    assert week["through"] == "Sun 2026-03-08"
    assert [each["due"][4:] for each in week["coming"]] == [
        *("2026-03-03 15:00", "2026-03-04 08:00", "2026-03-04 20:00")
    ]
    assert titles(ask("upcoming", days=2, **{"from": "2026-03-09"})["coming"]) == ["Far"]
    assert "use search or why" in ask.error("upcoming", **{"from": "2026-03-01"})


def test_search_finds_tasks_and_to_dos_and_opens_any_id(ada, ask):
    ada.task("Bins $date", "every friday", notes="Green one", checklist=["Glass"], days_early=1)
    ada.todo("Wash the bins", state="done"), ada.todo("Milk")
    found = ask("search", text="BINS")
    [task], [todo] = found["tasks"], found["todos"]
    assert (task["repeats"], task["next"]["due"]) == ("Every Friday", "Fri 2026-03-06")
    assert (todo["state"], todo["on"]) == ("done", "Mon 2026-03-02")
    assert ask("search")["tasks"] == [task]

    whole = ask("search", text=task["id"])["task"]
    assert (whole["notes"], whole["checklist"], whole["days_early"]) == ("Green one", ["Glass"], 1)
    coming = ask("search", text=task["next"]["id"])["todo"]
    assert (coming["id"], coming["checklist"]) == (task["next"]["id"], [{"item": "Glass"}])
    assert ada.titles() == ["Milk"]


def test_why_takes_any_id_of_a_repeat(site, ada, ask):
    task = id_of(ada.task("Bins", "every tuesday"))
    assert ask("why", id=task)["answer"].startswith("It is not scheduled for that day.")
    coming = ask("upcoming")["coming"][0]["id"]
    assert ask("why", id=coming)["answer"] == "It is still to come."
    [skipped] = ask("skip", ids=[coming])["todos"]
    assert ask("why", id=skipped["id"]) == ask("why", id=task, day="2026-03-03")
    assert "skipped" in ask("why", id=skipped["id"])["answer"]
    assert "does not repeat" in ask.error("why", id=id_of(ada.todo()))


@on_sqlite
def test_long_answers_come_in_pages_that_miss_nothing(ada, ask):
    ada.post("/quick-add", text="\n".join(f"Item {n}" for n in range(PAGE_SIZE)), plain=True)
    ada.todo("Item " + "x" * 490)
    ada.task("Drink", "every hour")
    for tool, key, given, total in (
        ("today", "todos", {}, PAGE_SIZE + 1),
        ("search", "todos", {"text": "item"}, PAGE_SIZE + 1),
        ("upcoming", "coming", {"days": 31}, 31 * 4),
    ):
        rows, answer = [], {"next_page": 1}
        while "next_page" in answer:
            answer = ask(tool, page=answer["next_page"], **given)
            assert len(answer[key]) <= PAGE_SIZE
            rows += answer[key]
        assert len({row["id"] for row in rows}) == len(rows) == total
        assert max(map(len, titles(rows))) <= 200
    assert rows[-1]["more_that_day"]


@on_sqlite
def test_no_tool_has_a_query_for_each_row(site, receiver):
    world = Growing(site, receiver)
    ask = Assistant(world.ada)

    def statements():
        ids = [row["id"] for row in ask("today", list="Errands")["todos"]]
        coming = [row["id"] for row in ask("upcoming", list="Home")["coming"] if "@" in row["id"]]
        moved, skipped = coming[: world.rounds], coming[-world.rounds :]
        calls = {"today": {"everyone": True}, "upcoming": {}, "status": {}, "search": {"text": "n"}}
        calls |= {"move": {"ids": ids + moved, "day": "2026-04-01"}, "skip": {"ids": ids + skipped}}
        found = {}
        for tool, given in calls.items():
            with site.statements() as seen:
                ask(tool, **given)
            found[tool] = kinds_of(seen)
        return found

    few = statements()
    world.grow()
    many = statements()
    assert not growth(few, many), growth(few, many)
