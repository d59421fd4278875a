"""Tasks that come after another task's to-do is done."""

import json

import pytest

from tests.support.clients import text_of
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener
from tests.support.sharing import Home
from tests.support.site import instant

MONDAY = "2026-03-02T10:00Z"
LATER = '2 hours after "Wash" is done'
AT_ONCE = 'after "Wash" is done'


@pytest.fixture
def ada(site):
    site.at(MONDAY)
    return site.account()


@pytest.fixture
def wash(site, ada):
    site.stop_the_clock()
    return ada.task("Wash", "every monday")


def id_of(path):
    return int(path.rpartition("/")[2])


def todo_called(account, title, state="open"):
    [todo] = [each for each in account.todos(state) if each["title"] == title]
    return f"/todos/{todo['id']}"


def tick(account, title="Wash", **more):
    todo = todo_called(account, title)
    account.patch(todo, state="done", **more)
    return todo


def test_it_comes_once_for_a_completion_and_goes_with_a_reopening(site, ada, wash):
    dry = ada.task("Dry", LATER)
    assert (ada.get(dry)["state"], ada.next_run(dry)) == ("active", None)
    todo = tick(ada)
    assert [each["title"] for each in ada.expected() if each["task_id"] == id_of(dry)] == ["Dry"]
    ada.patch(todo, state="open")
    assert ada.next_run(dry) is None
    ada.patch(todo, state="done")
    site.tick("2026-03-02T12:00Z")
    assert (ada.titles(), ada.get(dry)["state"]) == (["Dry"], "active")
    ada.patch(todo, state="skipped")
    assert (ada.titles("all"), ada.runs(dry)) == (["Wash"], [])


@on_sqlite
@pytest.mark.parametrize("stop", ["POST {}/pause", "DELETE {}"])
def test_a_stopped_followers_todo_outlasts_a_reopening_and_its_undo(ada, visitor, wash, stop):
    dry = ada.task("Dry", AT_ONCE)
    todo = tick(ada)
    ada.call(*stop.format(dry).split())
    before = ada.todos("all")
    visitor.undo(visitor.post(f"{todo}/act", do="reopen"))
    assert ada.todos("all") == before
    assert ada.titles() == ["Dry"]


@on_sqlite
@pytest.mark.parametrize("wait", ["", "1 day ", "10 minutes "])
def test_none_is_lost_when_more_come_together_than_a_minute_has_seconds(site, ada, visitor, wait):
    site.stop_the_clock()
    serve = ada.task("Serve", "every minute", if_open="add", missed="all")
    wipe = ada.task("Wipe $time", f'{wait}after "Serve" is done', if_open="add", missed="all")
    site.tick("2026-03-02T12:05Z")
    served = [str(each["id"]) for each in ada.every(f"/todos?task_id={id_of(serve)}")]
    ada.post(f"{serve}/pause")
    for together in (served[:59], served[59:60], served[60:61], served[61:62], served[62:]):
        visitor.post("/todos/act", do="done", pick=together)
    site.tick("2026-03-03T12:00Z")

    wiped = ada.every(f"/todos?task_id={id_of(wipe)}")
    assert len({each["title"] for each in wiped}) == len(wiped) == len(served) == 125
    assert len({each["due"] for each in wiped}) == (3 if "minutes" in wait else 1)
    assert len(set(site.sql("SELECT occurrence_key FROM todos"))) == 250
    times = {row["time"] for row in ada.every(f"{wipe}/record?from=2026-03-01&to=2026-03-31")}
    assert (times == {None}) == ("minutes" not in wait)
    ada.patch(f"/todos/{served[60]}", state="open")
    assert len(ada.every(f"/todos?task_id={id_of(wipe)}")) == 124


@on_sqlite
def test_what_was_worked_on_stays_and_is_not_doubled(site, ada, visitor, wash):
    ada.task("Dry", AT_ONCE)
    todo = todo_called(ada, "Wash")
    ticked = visitor.post(f"{todo}/act", do="done")
    ada.patch(todo_called(ada, "Dry"), notes="Not the wool")
    assert "“Dry” is kept" in text_of(visitor.undo(ticked))
    site.at("2026-03-06T10:00Z")
    ada.patch(todo, state="done")
    assert ada.titles() == ["Dry"]


@on_sqlite
def test_undo_takes_back_what_a_ticked_occurrence_gave(site, ada, visitor, wash):
    ada.task("Dry", AT_ONCE)
    shown = visitor.get("/upcoming").text.split('name="pick" value="')[1:]
    coming = next(pick for pick in (each.partition('"')[0] for each in shown) if "@" in pick)
    ticked = visitor.post("/todos/act", do="done", pick=coming)
    assert ada.titles() == ["Wash", "Dry"]
    visitor.undo(ticked)
    assert ada.titles("all") == ["Wash"]


@pytest.mark.parametrize("schedule", [AT_ONCE, LATER, '1 day after "Wash" is done at 9am'])
@on_sqlite
def test_completions_in_one_minute_each_give_one(site, ada, wash, schedule):
    ada.task("Dry", schedule)
    ada.post(f"{wash}/run")
    ada.post(f"{wash}/run")
    first, *others = (f"/todos/{each['id']}" for each in ada.todos())
    for todo in (first, *others):
        ada.patch(todo, state="done")
    ada.patch(first, state="open")
    ada.patch(first, state="done")
    site.tick({AT_ONCE: MONDAY, LATER: "2026-03-02T12:00Z"}.get(schedule, "2026-03-03T09:00Z"))
    assert ada.titles() == ["Dry"] * 3
    assert len({each["due"] for each in ada.todos()}) == 1
    assert len(set(site.sql("SELECT occurrence_key FROM todos WHERE state = 'open'"))) == 3


@on_sqlite
def test_a_backdated_tick_counts_from_then_and_can_be_redated(site, ada, wash):
    ada.task("Iron", '1 workday after "Wash" is done at 9am', missed="skip")
    site.tick("2026-03-07T10:00Z")
    todo = tick(ada, closed_at="2026-03-03T08:00Z")
    assert [each["due"] for each in ada.todos()] == ["2026-03-04T09:00"]
    ada.patch(todo, closed_at="2026-03-06T08:00Z")
    assert (ada.todos(), ada.expected()[-1]["at"] is not None) == ([], True)
    site.tick("2026-03-09T09:00Z")
    assert ada.get(todo_called(ada, "Iron"))["due"] == "2026-03-09T09:00"


@on_sqlite
def test_placeholders_come_from_the_first_leaders_occurrence(site, ada):
    site.at("2026-03-31T10:00Z")
    ada.task("Reconcile", "every last day of the month")
    review = ada.task("Review $month", '1 workday after "Reconcile" is done')
    ada.task("File $month", 'after "Review $month" is done')
    site.at("2026-04-02T10:00Z")
    tick(ada, "Reconcile")
    assert ada.expected()[0]["title"] == "Review March"
    site.at("2026-04-03T10:00Z")
    assert ada.titles() == ["Review March"]
    ada.patch(review, title="Check $month")
    tick(ada, "Check March")
    assert [(each["title"], each["due"]) for each in ada.todos()] == [("File March", "2026-04-03")]


@on_sqlite
def test_what_waits_follows_a_new_wait_and_a_new_zone(site, ada, visitor, wash):
    dry = ada.task("Dry", LATER)
    tick(ada)
    ada.patch(dry, schedule='1 day after "Wash" is done at 9am')
    ada.patch("/me", zone="Asia/Tokyo")
    assert ada.next_run(dry) == instant("2026-03-03T00:00Z")
    form = visitor.form(f"{dry}/edit", action=f"{dry}/edit")
    values = dict(form.values.lists()) | {"kind": "text", "schedule": "every friday"}
    visitor.undo(visitor.post(f"{dry}/edit", **values))
    assert ada.next_run(dry) == instant("2026-03-03T00:00Z")


@on_sqlite
def test_a_pause_loses_what_falls_in_it_but_a_deletion_does_not(site, ada, wash):
    paused = ada.task("Paused", AT_ONCE)
    slow = ada.task("Slow", '3 days after "Wash" is done')
    deleted = ada.task("Deleted", LATER)
    ada.post(f"{paused}/pause")
    ada.post(f"{slow}/pause")
    ada.delete(deleted)
    tick(ada)
    site.at("2026-03-02T15:00Z")
    for path in (f"{paused}/resume", f"{slow}/resume", f"{deleted}/restore"):
        ada.post(path)
    assert (ada.titles(), ada.next_run(slow)) == (["Deleted"], instant("2026-03-05T00:00Z"))


@on_sqlite
def test_one_that_was_held_back_does_not_come_later(site, ada, wash):
    ada.task("Dry", LATER, if_open="wait")
    for _ in range(3):
        ada.post(f"{wash}/run")
        ada.patch(f"/todos/{ada.todos()[-1]['id']}", state="done")
    site.tick("2026-03-02T12:00Z")
    tick(ada, "Dry")
    tick(ada)
    assert "Dry" not in ada.titles()


@on_sqlite
def test_the_name_is_kept_by_id_and_shown_as_it_is_now(ada, wash):
    dry = ada.task("Dry", "2 hours after the wash is done")
    ada.patch(wash, title="Laundry")
    other = ada.task("Laundry", "every friday")
    shown = ada.get(dry)
    assert shown["schedule"] == '2 hours after "Laundry" is done'
    assert shown["description"] == "2 hours after “Laundry” is done"
    assert shown["after_task_id"] == id_of(wash)
    assert ada.patch(dry, schedule=shown["schedule"]) == shown
    assert ada.patch(dry, schedule='after "Laundry" is done')["after_task_id"] == id_of(wash)

    asked = ada.refusal("POST", "/tasks", title="Fold", schedule=shown["schedule"])
    assert f"For Laundry (Every Friday), write “task {id_of(other)}”" in asked
    fold = ada.task("Fold", f"after task {id_of(other)} is done")
    assert ada.get(fold)["after_task_id"] == id_of(other)


@on_sqlite
def test_what_may_not_be_followed(ada, bob, wash):
    home = Home(ada, bob)
    script = {"type": "http", "url": "https://example.com"}

    def refusal(schedule, account=ada, **more):
        return account.refusal("POST", "/tasks", title="Dry", schedule=schedule, **more)

    assert "is private" in refusal(AT_ONCE, list_id=home.id)
    assert "only after another automation or a monitor" in refusal(AT_ONCE, action=script)
    assert "cannot fail" in refusal('after "Wash" fails')
    assert "Nothing in Repeating is called" in refusal(AT_ONCE, bob)
    assert "is not there" in refusal(f"after task {id_of(wash)} is done", bob)
    assert "needs the times" in refusal("only when I run it", action={"type": "monitor"})
    dry = ada.task("Dry", AT_ONCE)
    assert "is private" in ada.refusal("PATCH", dry, list_id=home.id)
    assert "only after another automation" in ada.refusal("PATCH", dry, action=script)
    assert "circle" in ada.refusal("PATCH", wash, schedule='after "Dry" is done')


@on_sqlite
def test_a_chain_has_twenty_tasks_at_most(ada):
    first = ada.task("Step 1", "every monday")
    for number in range(2, 21):
        ada.task(f"Step {number}", f'after "Step {number - 1}" is done')
    assert "20 schedules" in ada.refusal("POST", "/tasks", title="X", schedule='after "Step 20"')
    ada.task("Step 0", "every friday")
    assert "20 schedules" in ada.refusal("PATCH", first, schedule='after "Step 0" is done')


@on_sqlite
def test_undo_makes_no_circle(ada, visitor, wash):
    dry = ada.task("Dry", AT_ONCE)
    form = visitor.form(f"{dry}/edit", action=f"{dry}/edit")
    values = dict(form.values.lists()) | {"kind": "text", "schedule": "every friday"}
    saved = visitor.post(f"{dry}/edit", **values)
    ada.patch(wash, schedule='after "Dry" is done')
    assert "circle" in text_of(visitor.undo(saved))
    assert ada.get(dry)["after_task_id"] is None


def test_deleting_the_leader_stops_it_until_that_is_undone(site, ada, visitor, wash):
    dry = ada.task("Dry", LATER)
    tick(ada)
    deleted = visitor.post(f"{wash}/delete")
    assert ada.titles() == ["“Dry” is stopped: it has nothing to come after"]
    assert "deleted or moved away" in ada.refusal("POST", f"{dry}/resume")
    site.at("2026-03-02T13:00Z")
    visitor.undo(deleted)
    assert (ada.get(dry)["state"], ada.titles()) == ("active", ["Dry"])


@on_sqlite
def test_a_leader_that_is_moved_away_is_not_named(site, ada, bob, wash):
    home = Home(ada, bob)
    ada.patch(wash, list_id=home.id)
    dry = home.task("Dry", AT_ONCE)
    ada.patch(wash, list_id=None, title="Secret")
    shown = bob.get(dry)
    assert (shown["state"], shown["after_task_id"]) == ("stopped", None)
    assert bob.titles() == ["“Dry” is stopped: it has nothing to come after"]
    bob.patch(dry, schedule=shown["schedule"], notes="Still here")
    pages = [site.visitor(bob).get(path).text for path in (dry, f"{dry}/edit", "/tasks")]
    assert "Secret" not in json.dumps([shown, pages, bob.export(), bob.export("csv")])
    ada.patch(wash, list_id=home.id)
    assert (bob.get(dry)["state"], bob.titles()) == ("active", ["Secret"])


@on_sqlite
def test_the_assignee_is_told_and_then_keeps_it(site, ada, bob, visitor, receiver):
    home = Home(ada, bob)
    home.task("Wash", "every monday", turns="bob")
    dry = home.task("Dry", AT_ONCE, turns="bob ada")
    for page in (dry, "/tasks"):
        assert "Waits for “Wash” (bob’s)" in visitor.read(page)
    bobs = Listener(bob, receiver)
    todo = tick(ada)
    ada.patch(todo, state="open")
    ada.patch(todo, state="done")
    assert bobs.at("2026-03-02T10:01Z") == [("assigned", ["Dry"])]
    ada.patch(todo, state="open")
    assert ada.titles() == ["Wash", "Dry"]


@pytest.mark.parametrize("kind", ["json", "csv", "ics"])
@on_sqlite
def test_an_export_keeps_the_link(site, ada, bob, kind):
    dry = ada.task("Dry $weekday", "only when I run it")
    ada.task("Wash", "every monday")
    ada.patch(dry, schedule='1 day after "Wash" is done')
    tick(ada)
    bob.imports(ada.export(kind), name=f"export.{kind}")
    dry, wash = bob.every("/tasks")
    assert (dry["after_task_id"], dry["state"]) == (wash["id"], "active")
    if kind == "json":
        site.at("2026-03-03T10:00Z")
        assert bob.titles() == ["Dry Monday"]
        bob.patch(todo_called(bob, "Wash", "done"), state="open")
        assert bob.titles() == ["Wash"]


@on_sqlite
def test_an_imported_circle_or_stranger_is_stopped(ada):
    rows = ["title,schedule", "A,after B is done", "B,after A is done", "C,after Z is done"]
    ada.imports("\n".join(rows), name="chores.csv")
    assert [task["state"] for task in ada.every("/tasks")] == ["stopped"] * 3


@on_sqlite
def test_a_task_on_request_comes_only_when_it_is_run(site, ada, visitor):
    pack = ada.task("Pack", "only when I run it")
    site.tick("2026-03-05T10:00Z")
    assert (ada.get(pack)["state"], ada.titles()) == ("active", [])
    assert "Only when you add it" in visitor.read("/tasks")
    ada.post(f"{pack}/run")
    assert ada.titles() == ["Pack"]


@on_sqlite
def test_statements_do_not_grow_with_the_number_of_followers(site, ada, visitor):

    def statements_with(count, hour):
        for number in range(count):
            ada.task(f"Wash {hour} {number}", "every monday")
            ada.task("Dry", f'1 hour after "Wash {hour} {number}" is done')
            tick(ada, f"Wash {hour} {number}")
        site.tick(f"2026-03-02T{hour}:59Z")
        visitor.get("/tasks")
        with site.statements() as seen:
            assert site.tick(f"2026-03-02T{hour + 1}:00:30Z") == count
            ada.get("/tasks")
        return len(seen)

    assert statements_with(1, 10) == statements_with(4, 11)


@on_sqlite
def test_quick_add_asks_which_leader_and_follows_an_earlier_line(ada, visitor, wash):
    lines = "Sort every friday\nFold after sort is done\nDry 2 hours after “Wash” is done"
    sort, fold, dry = ada.post("/quick-add", text=lines)["tasks"]
    assert (fold["after_task_id"], dry["after_task_id"]) == (sort["id"], id_of(wash))
    preview = ada.post("/preview", text="Iron after the wash is done")
    assert (preview["schedule"], preview["times"]) == (AT_ONCE, [])

    other = ada.task("Wash", "every friday")
    assert f"“task {id_of(other)}”" in ada.refusal("POST", "/preview", schedule=AT_ONCE)
    assert "answers" in ada.refusal("POST", "/quick-add", text=f"Iron {AT_ONCE}")
    asked = visitor.post("/add", text=f"Iron {AT_ONCE}")
    visitor.form(asked, button="Wash (Every Friday)").send()
    assert ada.every("/tasks")[-1]["after_task_id"] == id_of(other)


@on_sqlite
def test_the_form_asks_which_leader_and_a_duplicate_keeps_it(ada, visitor, wash):
    other = ada.task("Wash", "every friday")
    asked = visitor.post("/tasks/new", title="Dry", kind="text", schedule=LATER)
    assert "Wash (Every Friday)" in text_of(asked)
    visitor.form(asked, action="/tasks/new").send(namesake=str(id_of(other)))
    dry = ada.every("/tasks")[-1]
    visitor.form(f"/tasks/new?copy={dry['id']}", action="/tasks/new").send()
    leader_ids = [task["after_task_id"] for task in ada.every("/tasks")]
    assert leader_ids == [None, None, id_of(other), id_of(other)]


@pytest.mark.parametrize("road", ["phone", "link", "fold"])
@on_sqlite
def test_each_road_to_done_counts(site, ada, receiver, road):
    ada.task("Wash", "every day at 11am", if_open="add")
    ada.task("Dry", AT_ONCE)
    listener = Listener(ada, receiver)
    listener.at("2026-03-02T11:00:01Z")
    if road == "phone":
        next(each for each in Dav(ada).files() if "STATUS:NEEDS" in each.text).tick()
    elif road == "link":
        listener.press("done")
    else:
        site.tick("2026-03-03T11:00Z")
        ada.post(f"/todos/{ada.todos()[-1]['id']}/done-all")
    assert ada.titles().count("Dry") == {"fold": 2}.get(road, 1)


@on_sqlite
def test_a_changed_row_that_is_done_triggers_nothing(site, ada, wash):
    ada.imports("title,schedule,due,state\nSweep,every monday,2026-03-02,open", name="a.csv")
    ada.task("Mop", 'after "Sweep" is done')
    done = "title,schedule,due,state\nSweep,every monday,2026-03-02,done"
    site.app.test_client().post(
        "/api/v1/import?name=a.csv&change=all", data=done, headers=ada.headers
    )
    assert (ada.titles("done"), ada.titles()) == (["Sweep"], ["Wash"])


@on_sqlite
def test_why_names_the_leader(ada, wash):
    answer = ada.get(f"{ada.task('Dry', LATER)}/why?day=2026-03-03")["answer"]
    assert answer == "Nothing has set it off yet. Schedule: 2 hours after “Wash” is done."


@on_sqlite
def test_a_title_is_found_without_its_picture(ada):
    ada.task("🧺 Laundry", "every monday")
    preview = ada.post("/preview", schedule='after "laundry" is done')
    assert preview["schedule"] == 'after "🧺 Laundry" is done'


@on_sqlite
def test_a_title_with_placeholders_is_found_as_a_person_sees_it(ada):
    ada.task("Reconcile $monthyear", "every 1st")
    for name in ("Reconcile", "reconcile March 2026"):
        preview = ada.post("/preview", schedule=f'after "{name}" is done')
        assert preview["schedule"] == 'after "Reconcile $monthyear" is done'
    assert "Nothing in Repeating" in ada.refusal(
        "POST", "/preview", schedule='after "Reconcile taxes" is done'
    )


@on_sqlite
def test_reopening_takes_back_one_that_was_held_back(ada, wash):
    dry = ada.task("Dry", AT_ONCE, if_open="wait")
    tick(ada)
    before = ada.runs(dry), ada.get(f"{dry}/history")
    ada.post(f"{wash}/run")
    todo = tick(ada)
    assert ada.outcomes(dry)[-1] == ("skipped", "still_open")
    ada.patch(todo, state="open")
    assert (ada.runs(dry), ada.get(f"{dry}/history")) == before


@on_sqlite
def test_a_reminder_that_comes_with_the_todo_is_the_only_message(site, ada, bob, receiver):
    home = Home(ada, bob)
    home.task("Wash", "every monday", turns="ada")
    home.task("Dry", LATER, turns="bob")
    bobs = Listener(bob, receiver)
    not_reminded = Listener(bob, receiver, kinds=["assigned"])
    tick(ada)
    assert bobs.at("2026-03-02T12:01Z") == [("reminder", ["Dry"])]
    assert not_reminded.news() == [("assigned", ["Dry"])]


@on_sqlite
def test_a_quota_gives_its_follower_the_day_of_the_tick(site, ada):
    ada.task("Wash", "3 times a week")
    ada.task("Dry $weekday", AT_ONCE)
    site.tick("2026-03-05T10:00Z")
    tick(ada)
    assert ada.titles() == ["Dry Thursday"]


@pytest.mark.parametrize("kind", ["json", "csv", "ics"])
@on_sqlite
def test_an_export_names_a_leader_and_keeps_a_stop(ada, bob, wash, kind):
    ada.task("Dry", AT_ONCE)
    sort = ada.task("Sort", "only when I run it")
    ada.task("Fold", 'after "Sort" is done')
    ada.delete(sort)
    file = ada.export(kind)
    _, dry, fold = bob.imports(file, name=f"export.{kind}", dry_run=True)["tasks"]
    assert (dry["description"], dry["schedule"]) == ("After “Wash” is done", AT_ONCE)
    assert fold["state"] == "stopped"

    bob.imports(file, name=f"export.{kind}")
    assert [task["state"] for task in bob.every("/tasks")] == ["active", "active", "stopped"]
    assert bob.titles() == ada.titles()
    bob.patch(f"/tasks/{bob.every('/tasks')[-1]['id']}", schedule=AT_ONCE)
    assert (bob.every("/tasks")[-1]["state"], bob.titles()) == ("active", ["Wash"])


@on_sqlite
def test_a_lapsed_leader_ticked_in_an_app_counts_from_the_tick(site, ada):
    ada.task("Wash", "every day", if_open="auto")
    ada.task("Dry", LATER)
    site.tick("2026-03-03T00:00Z")
    site.tick("2026-03-03T15:00Z")
    [lapsed] = [each for each in Dav(ada).files() if each["STATUS"] == "CANCELLED"]
    lapsed.tick()
    assert ada.titles() == ["Wash"]
    site.tick("2026-03-03T17:01Z")
    assert ada.titles() == ["Wash", "Dry"]
