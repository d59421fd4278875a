"""Whose turn it is. The clock starts on Monday 2 March."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def live_through(site, *days):
    for day in days:
        site.at(f"2026-03-{day:02}T08:30Z")
        site.tick()


def test_they_go_round_as_forecast_and_step_over_a_vacation(site, bob, home):
    home.task(turns="ada bob Mia bob")
    bob.patch("/me", away_from="2026-03-04", away_until="2026-03-04")
    assert home.coming(5) == "ada Mia bob ada bob"
    live_through(site, 3, 4, 5, 6, 7)
    assert home.made() == "ada Mia bob ada bob"


@on_sqlite
def test_if_all_in_the_turns_are_away_it_is_anyones(site, bob, home):
    home.task(turns="bob")
    bob.patch("/me", away_from="2026-03-04", away_until="2026-03-04")
    live_through(site, 3, 4, 5)
    assert home.made() == "bob - bob"


@on_sqlite
def test_a_week_each_covers_a_day_away_and_keeps_the_week(site, bob, home):
    home.task(schedule="every tue and sun at 8am", turns="bob Mia ada", turn_by="week")
    bob.patch("/me", away_from="2026-03-03", away_until="2026-03-03")
    assert home.coming(7) == "Mia bob Mia Mia ada ada bob"


def test_one_that_is_taken_or_skipped_keeps_every_name_where_it_was(site, ada, home):
    task = home.task(turns="ada bob Mia")
    coming = home.expected()
    assert home.names([ada.post(f"{task}/take", scheduled_for=coming[2]["at"])]) == "Mia"
    ada.post(f"{task}/skip")
    assert home.coming(3) == "bob ada bob"
    live_through(site, 3, 4, 5)
    ada.patch(task, if_open="replace")
    live_through(site, 6, 7)
    assert home.made() == "ada bob Mia ada bob"


@on_sqlite
def test_taking_a_skip_back_gives_the_turn_once(site, ada, home):
    task = home.task(turns="ada bob")
    ada.post(f"{task}/skip")
    ada.post(f"{task}/unskip")
    live_through(site, 3, 4)
    assert home.made() == "ada bob"


@on_sqlite
def test_what_is_missed_and_not_made_uses_no_turn(site, home):
    home.task(turns="ada bob Mia")
    live_through(site, 3, 7)
    assert home.made() == "ada bob"


@on_sqlite
def test_after_completion_goes_round_too_however_early_it_is_done(site, ada, home):
    task = home.task(schedule="3 days after done", turns="ada bob Mia")
    ada.patch(ada.only_todo(), state="done")
    early = ada.post(f"{task}/take", scheduled_for=home.expected()[0]["at"])
    site.at("2026-03-03T12:00Z")
    ada.patch(f"/todos/{early['id']}", state="done")
    live_through(site, 6)
    assert home.made() == "ada bob Mia"


@pytest.mark.parametrize(
    ("change", "then"),
    [
        ({"title": "Pots", "schedule": "every day at 7am"}, "bob Mia ada"),
        ({"turns": "Mia ada bob"}, "bob Mia ada"),
        ({"turns": "ada Mia"}, "Mia ada Mia"),
        ({"turn_by": "week"}, "bob bob bob"),
    ],
)
@on_sqlite
def test_editing_and_reassigning_do_not_disturb_the_order(site, ada, home, change, then):
    task = home.task(turns="ada bob Mia")
    live_through(site, 3)
    ada.patch(ada.only_todo(), assignee_id=home.members["Mia"])
    ada.post(f"{task}/run")
    if "turns" in change:
        change = {"turns": [home.members[name] for name in change["turns"].split()]}
    ada.patch(task, **change)
    assert home.coming(3) == then


@on_sqlite
def test_ids_that_are_not_of_the_list_are_refused(site, ada, home):
    other, task, todo = Home(ada, names=["Leo"], name="Other"), home.task(), home.todo()
    leo = other.members["Leo"]
    assert "not the id of a member" in ada.refusal("PATCH", task, turns=[leo])
    assert "not the id of a member" in ada.refusal("PATCH", todo, assignee_id=leo)
    assert "in a list" in ada.refusal("POST", "/todos", title="A", assignee_id=leo)
    assert ada.patch(todo, list_id=other.id, assignee_id=leo)["assignee_id"] == leo
    assert ada.patch(todo, **ada.get(todo) | {"list_id": home.id})["assignee_id"] is None


@pytest.mark.parametrize(
    ("text", "title", "names", "by"),
    [
        ("Bins every tue #Home @Mia then @bob", "Bins", "Mia bob Mia", "each"),
        ("@mia, @me and @Mia Bins every tue #Home", "Bins", "Mia ada Mia", "each"),
        ("Cat every tue and wed @Mia @bob a week each #home", "Cat", "Mia Mia bob", "week"),
        ("Mail @Leo every tue #Home", "Mail @Leo", "- - -", "each"),
    ],
)
@on_sqlite
def test_quick_add(ada, visitor, home, text, title, names, by):
    previewed = ada.post("/preview", text=text, count=3)["assignee_ids"]
    visitor.post("/add", text=text)
    [task] = ada.every("/tasks")
    assert (task["title"], home.coming(3), task["turn_by"]) == (title, names, by)
    assert previewed == [each["assignee_id"] for each in home.expected()[:3]]


@on_sqlite
def test_quick_add_gives_a_single_to_do_to_one_person(ada, visitor, home):
    visitor.post("/add", text="Milk @bob", list_id=home.id)
    assert (ada.titles(), home.made()) == (["Milk"], "bob")
    assert "To take turns, it needs a schedule" in text_of(
        visitor.post("/add", text="Tea @bob then @Mia #Home")
    )


@on_sqlite
def test_the_form_takes_names_and_shows_one_beside_each_date(ada, visitor, home):
    task = home.task(turns="ada bob")
    form = visitor.form(f"{task}/edit", f"{task}/edit")
    assert "“Leo” is not in this list" in text_of(form.send(who=["Mia", "Leo"]))
    chosen = {"who": ["bob", "Mia"], "turns": ["Mia", "bob"]}
    assert "tomorrow Mia Wed 4 Mar bob" in text_of(form.send("Preview", **chosen))
    saved = form.send(**chosen)
    assert home.coming(2) == "Mia bob"
    visitor.undo(saved)
    assert home.coming(2) == "ada bob"


def test_today_holds_mine_anyones_and_those_of_members_with_no_login(site, ada, bob, home):
    for who in ("ada", "bob", "Mia", None):
        home.todo(f"For {who}", who, due="2026-03-02")
    home.task("Bins", "every day at 7pm", turns="bob ada")

    def today(account, query=""):
        found = account.get(f"/today{query}")
        return [row["todo"]["title"] for row in found["items"]] + [
            n["title"] for n in found["expected"]
        ]

    assert today(ada) == ["For ada", "For Mia", "For None"]
    assert today(bob) == ["For bob", "For Mia", "For None", "Bins"]
    assert len(today(ada, f"?list_id={home.id}")) == 5
    assert [day["day"] for day in ada.get("/upcoming")["items"]][:2] == ["2026-03-03", "2026-03-05"]
    visitor = site.visitor(ada)
    assert "For bob" not in visitor.read("/") and "For bob" in visitor.read("/?who=everyone")


@on_sqlite
def test_a_fold_never_hides_someone_elses_turn(site, ada, home):
    home.task(turns="ada bob")
    live_through(site, 3, 4, 5)
    rows = ada.get(f"/today?list_id={home.id}")["items"]
    assert [(home.names([row["todo"]]), row["older"]) for row in rows] == [("bob", 0), ("ada", 1)]


def test_the_tick_makes_no_query_for_each_task_or_list(site, ada, bob):
    def statements(day, lists):
        for number in range(lists):
            Home(ada, bob, name=f"{day} {number}").task(turns="ada bob")
        with site.statements() as seen:
            site.tick(f"2026-03-0{day}T08:00:01Z")
        return len(seen)

    statements(3, 1)
    assert statements(4, 1) == statements(5, 6)


def test_upcoming_names_whose_daily_chores_are(visitor, home):
    home.task("Dishes", turns="Mia")
    tomorrow = visitor.get("/upcoming?week=now").text.split('<div id="on-')[2]
    assert "Dishes" in tomorrow and 'aria-label="Assigned to Mia"' in tomorrow


@on_sqlite
def test_the_form_tells_apart_names_that_hold_what_joins_names(site, ada):
    home = Home(ada, names=["Mia", "Leo", "Mia, Leo", "Smith, Jo", "And Leo"])
    visitor, task = site.visitor(ada), home.task()
    meant = ["Mia, Leo", "Mia", "Smith, Jo", "And Leo"]
    visitor.form(f"{task}/edit", f"{task}/edit").send(who=meant)
    visitor.form(f"/tasks/new?copy={ada.get(task)['id']}", "/tasks/new").send()
    ids = [home.members[name] for name in meant]
    assert [each["turns"] for each in ada.every("/tasks")] == [ids, ids]


@on_sqlite
@pytest.mark.parametrize(("days", "next_one"), [((), "Mia"), ((3,), "bob"), ((3, 4), "ada")])
def test_a_new_name_keeps_who_is_next_even_after_a_whole_round(site, ada, home, days, next_one):
    task = home.task(turns="ada bob")
    live_through(site, *days)
    ada.patch(task, turns=[home.members[each] for each in ("Mia", "ada", "bob")])
    assert home.coming(1) == next_one


@pytest.mark.parametrize("by", ["each", "week"])
@pytest.mark.parametrize("how", ["undo", "reopen"])
def test_a_to_do_that_is_taken_back_gives_its_turn_back(site, ada, visitor, home, how, by):
    site.at("2026-03-08T12:00Z")
    home.task("Plants", "1 day after done", turns="ada bob Mia", turn_by=by)
    done = visitor.post(f"{(todo := ada.only_todo())}/act", do="done")
    live_through(site, 9)
    assert home.made() == "ada bob"
    visitor.undo(done) if how == "undo" else ada.patch(todo, state="open")
    assert home.made() == "ada"
    site.at("2026-03-16T12:00Z")
    ada.patch(todo, state="done")
    live_through(site, 17)
    assert home.made() == "ada bob"


@on_sqlite
def test_unskipping_one_that_came_early_keeps_its_turn(ada, home):
    task = home.task("Bins", "every friday at 7pm", turns="ada bob Mia", days_early=5)
    ada.patch(ada.only_todo(), state="skipped")
    ada.post(f"{task}/unskip")
    assert (home.names(ada.todos()), home.coming(2)) == ("ada", "bob Mia")


@on_sqlite
def test_unskipping_keeps_whoever_it_was_given_to(site, ada, bob, home):
    task = home.task("Bins", "every friday at 7pm")
    todo = f"/todos/{ada.post(f'{task}/take', scheduled_for=home.expected()[0]['at'])['id']}"
    bob.patch(todo, assignee_id=home.members["bob"])
    ada.patch(todo, state="skipped")
    ada.post(f"{task}/unskip")
    site.tick("2026-03-06T19:00:01Z")
    assert home.names(ada.todos()) == "bob"


@on_sqlite
def test_an_unskipped_occurrence_uses_one_turn_after_a_new_time(ada, home):
    task = home.task(turns="ada bob Mia")
    ada.post(f"{task}/skip"), ada.post(f"{task}/unskip")
    ada.patch(task, schedule="every day at 9am")
    assert home.coming(3) == "ada bob Mia"


@on_sqlite
def test_a_skip_that_undo_has_to_leave_still_uses_its_turn(ada, bob, visitor, home):
    skipped = visitor.post(f"{home.task(turns='ada bob Mia')}/skip")
    bob.patch(f"/todos/{ada.todos('skipped')[0]['id']}", notes="Away")
    assert "is kept" in text_of(visitor.undo(skipped))
    assert home.coming(2) == "bob Mia"


@on_sqlite
def test_unskipping_passes_over_one_that_was_moved_out_of_reach(ada, bob, home):
    task = home.task("Bins", "every friday at 7pm")
    ada.post(f"{task}/skip"), ada.post(f"{task}/skip")
    bob.patch(f"/todos/{max(each['id'] for each in ada.todos('skipped'))}", list_id=None)
    ada.post(f"{task}/unskip")
    assert ada.get(task)["next_run_at"].startswith("2026-03-06")
    assert ada.send("POST", f"{task}/unskip").status_code == 422


@on_sqlite
def test_undo_leaves_in_a_list_what_a_member_has_since_given_to_someone(ada, bob, visitor, home):
    task, todo = ada.task("Bins", "every friday"), ada.todo("Milk")
    moves = [
        visitor.form(f"{task}/edit", action=f"{task}/edit").send(list_id=home.id),
        visitor.post(todo, list_id=home.id),
    ]
    his = home.members["bob"]
    bob.patch(task, turns=[his]), bob.patch(todo, assignee_id=his)
    assert all("stays in its list" in text_of(visitor.undo(each)) for each in moves)
    assert (bob.get(task)["turns"], bob.get(todo)["assignee_id"]) == ([his], his)


@on_sqlite
def test_a_skip_that_a_new_schedule_makes_void_uses_no_turn(ada, bob, home):
    task = home.task("Bins", "every tuesday at 7pm", turns="ada bob")
    ada.post(f"{task}/skip")
    bob.patch(task, schedule="every wednesday at 7pm")
    assert home.coming(3) == "ada bob ada"


def test_a_taken_one_goes_to_the_member_whose_turn_it_now_uses(site, ada, home):
    task = home.task(turns="ada bob")
    ada.post(f"{task}/take", scheduled_for="2026-03-04T08:00Z")
    ada.patch(task, schedule="every day at 7pm")
    assert home.coming(4) == "ada bob bob ada"
    for day in range(2, 7):
        site.tick(f"2026-03-0{day}T19:00:05Z")
    assert home.made() == "ada bob ada bob ada"


@on_sqlite
@pytest.mark.parametrize("is_given", [False, True])
def test_a_taken_one_follows_a_pause_and_undo_unless_it_was_given(ada, visitor, home, is_given):
    task = home.task(turns="ada bob Mia")
    taken = ada.post(f"{task}/take", scheduled_for="2026-03-04T08:00Z")
    if is_given:
        ada.patch(f"/todos/{taken['id']}", assignee_id=home.members["ada"])
    paused = visitor.post(f"{task}/pause")
    assert home.made() == "ada"
    visitor.undo(paused)
    assert home.made() == ("ada" if is_given else "bob")


@on_sqlite
def test_a_taken_one_becomes_anyones_when_its_member_goes(ada, home):
    task = home.task(turns="ada bob Mia")
    ada.post(f"{task}/take", scheduled_for="2026-03-04T08:00Z")
    home.remove("bob")
    assert home.made() == "-"


@on_sqlite
@pytest.mark.parametrize("day", ["2026-03-04", "2026-03-07"])
def test_a_corrected_day_and_its_undo_cost_nobody_a_turn(site, ada, visitor, home, day):
    home.task(schedule="3 days after done", turns="ada bob Mia")
    first = ada.only_todo()
    site.at("2026-03-08T12:00Z")
    ada.patch(first, state="done", closed_at="2026-03-03T10:00Z")
    corrected = visitor.form(first, action=first).send("Save", closed_on=day)
    assert "2026-03-06" not in [each["due"] for each in ada.todos()]
    visitor.undo(corrected)
    assert [each["due"] for each in ada.todos()] == ["2026-03-06"]
    assert home.made() == "ada bob"


@pytest.mark.parametrize(
    ("back_on", "expected"),
    [(4, "ada bob ada bob"), (6, "ada bob ada"), (7, "ada bob")],
    ids=["before it", "just after it", "long after it"],
)
def test_a_taken_one_follows_what_an_outage_drops_before_it(site, ada, home, back_on, expected):
    task = home.task(turns="ada bob")
    ada.post(f"{task}/take", scheduled_for="2026-03-06T08:00Z")
    live_through(site, *range(back_on, 8))
    assert home.made() == expected


@on_sqlite
def test_one_that_was_given_by_hand_stays_through_an_outage(site, ada, home):
    task = home.task(turns="ada bob")
    taken = ada.post(f"{task}/take", scheduled_for="2026-03-05T08:00Z")
    ada.patch(f"/todos/{taken['id']}", assignee_id=home.members["Mia"])
    live_through(site, 4, 5, 6)
    assert home.made() == "ada Mia ada"


@on_sqlite
@pytest.mark.parametrize("meanwhile", ["vacation", "pause", "pause with no end", "waiting"])
def test_a_taken_one_follows_whatever_else_drops_one_before_it(site, ada, bob, home, meanwhile):
    task = home.task(turns="ada bob", if_open="wait" if meanwhile == "waiting" else "add")
    ada.post(f"{task}/take", scheduled_for="2026-03-06T08:00Z")
    live_through(site, 3)
    if meanwhile == "vacation":
        for each in (ada, bob):
            each.patch("/me", away_from="2026-03-04", away_until="2026-03-04")
    elif meanwhile == "pause":
        ada.post(f"{task}/pause", until="2026-03-05")
    elif meanwhile == "pause with no end":
        ada.post(f"{task}/pause")
    live_through(site, 4)
    if meanwhile == "pause with no end":
        ada.post(f"{task}/resume")
    elif meanwhile == "waiting":
        [first] = [each for each in ada.todos() if each["due"].startswith("2026-03-03")]
        ada.patch(f"/todos/{first['id']}", state="done")
    live_through(site, 5)
    assert home.made() == "ada bob ada"
