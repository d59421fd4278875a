"""What is private stays so, beside a shared list and as things move in and out of it."""

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

SECRET = "Zq9secret"


def all_that_is_seen(site, account, home):
    visitor = site.visitor(account)
    things = [
        f"/{kind}/{n['id']}"
        for kind in ("todos", "tasks")
        for n in account.every(f"/{kind}?state=all")
    ]
    paths = ["/todos?state=all", "/tasks", "/upcoming", f"{home.url}/activity"]
    paths += [f"{each}/activity" for each in things]
    paths += [f"{each}/{part}" for each in things if "tasks" in each for part in ("runs", "secret")]
    pages = ["/", "/search?q=Zq9", "/tasks/deleted", "/done", f"{home.url}/activity.csv", *things]
    seen = [account.send("GET", path).text for path in paths] + [visitor.get(n).text for n in pages]
    return "".join([*seen, *map(account.export, ("json", "csv", "ics"))])


def test_sharing_a_list_leaves_out_automations_notices_the_deleted_and_the_past(
    site, ada, bob, receiver
):
    home = Home(ada)
    job = ada.task(
        SECRET,
        "0 13 * * *",
        action={"type": "http", "url": f"{receiver.url}/fail"},
        list_id=home.id,
    )
    site.run("2026-03-02T13:00:01Z")
    ada.patch(ada.only_todo(), list_id=home.id)
    ada.delete(home.todo(SECRET))
    ada.delete(home.task(SECRET, "every friday"))
    ada.patch(home.todo(SECRET), title="Milk")
    home.admit(bob)
    assert bob.titles() == ["Milk"] and SECRET not in all_that_is_seen(site, bob, home)
    assert ada.get(job)["list_id"] is None and SECRET in all_that_is_seen(site, ada, home)
    assert "private" in ada.refusal("PATCH", job, list_id=home.id)
    notice = next(each for each in ada.todos() if each["task_id"])
    assert "private" in ada.refusal("PATCH", f"/todos/{notice['id']}", list_id=home.id)


def test_members_learn_only_that_something_came_or_went(site, ada, bob, home):
    todo = ada.todo(SECRET, notes=SECRET)
    ada.patch(todo, list_id=home.id, title="Cake", notes="")
    assert SECRET not in all_that_is_seen(site, bob, home)
    ada.patch(todo, list_id=None, title=SECRET)
    assert SECRET not in all_that_is_seen(site, bob, home)
    assert [(n["title"], *n["said"]) for n in bob.every(f"{home.url}/activity")[:2]] == [
        ("Cake", "moved it out of this list"),
        ("Cake", "moved it into this list"),
    ]


@on_sqlite
def test_a_task_that_was_an_automation_leaves_its_output_and_secret_behind(
    site, ada, bob, home, receiver
):
    task = ada.automation(
        f"{receiver.url}/echo", "0 13 * * *", {"body": SECRET, "headers": {"User-Agent": SECRET}}
    )
    key = ada.get(f"{task}/secret")["signing_secret"]
    site.run("2026-03-02T13:00:01Z")
    ada.patch(task, action={"type": "todo"}, list_id=home.id)
    seen = all_that_is_seen(site, bob, home)
    assert SECRET not in seen and key not in seen and SECRET in str(ada.runs(task))
    bob.patch(task, list_id=None, action={"type": "http", "url": receiver.url})
    assert key not in str(bob.get(f"{task}/secret")) and SECRET not in bob.export() + str(
        bob.runs(task)
    )


@on_sqlite
def test_a_member_cannot_make_a_shared_task_an_automation(site, home):
    admin, action = site.account("root", admin=True), site.script("job", "true")
    home.admit(admin)
    assert "private" in admin.refusal("PATCH", home.task(), action=action)


@on_sqlite
def test_a_to_do_that_is_moved_away_from_its_task_is_out_of_reach(site, ada, bob, home):
    task, at = home.task(), "2026-03-03T08:00:00+00:00"
    todo = f"/todos/{ada.post(f'{task}/take', scheduled_for=at)['id']}"
    ada.patch(todo, list_id=None, notes=SECRET)
    assert "moved away" in bob.refusal("POST", f"{task}/take", scheduled_for=at)
    assert site.visitor(bob).get(f"{task}/at/1772524800").status_code == 404
    bob.patch(task, title="Pots")
    assert ada.get(todo)["title"] == "Dishes 2026-03-03"


@on_sqlite
def test_a_private_tasks_to_do_can_be_shared_without_the_task(site, ada, bob, home):
    task = ada.task("Filter", "3 days after done")
    ada.patch(todo := ada.only_todo(), list_id=home.id)
    ada.patch(task, notes=SECRET, title=SECRET)
    answer = (visitor := site.visitor(bob)).post(f"{todo}/act", do="done")
    assert ada.get(task)["next_run_at"] and SECRET not in all_that_is_seen(site, bob, home)
    assert "Undone." in text_of(visitor.undo(answer)) and ada.get(task)["next_run_at"] is None
    ada.patch(f"{home.url}/members/{home.members['bob']}", owner=True)
    ada.delete(f"{home.url}/members/{home.members['ada']}")
    assert ada.get(task)["next_run_at"] and bob.titles() == ["Filter"]


def test_undo_does_not_reach_into_a_list_that_one_has_left(site, ada, bob, home):
    todo, visitor = home.todo(), site.visitor(bob)
    answers = [
        visitor.post(f"{todo}/act", do="done"),
        visitor.post("/add", text="Bins daily #Home"),
    ]
    home.remove("bob")
    ada.patch(todo, title=SECRET)
    before = ada.todos("all"), ada.every("/tasks")
    for answer in answers:
        said = text_of(visitor.undo(answer))
        assert "no longer in a list of yours" in said and SECRET not in said
    assert (ada.todos("all"), ada.every("/tasks")) == before


@on_sqlite
def test_undo_leaves_another_members_later_change_alone(site, ada, bob, home):
    todo, visitor = home.todo(), site.visitor(ada)
    answer = visitor.form(todo, todo).send(
        "Save", title="Oat milk", assignee_id=str(home.members["Mia"])
    )
    bob.patch(todo, assignee_id=home.members["bob"])
    said = text_of(visitor.undo(answer))
    assert "“Oat milk” has been changed since, so “Assigned to” was not put back" in said
    assert (ada.titles(), home.made()) == (["Milk"], "bob")


@on_sqlite
def test_an_invitation_is_no_way_to_try_emails_without_end(site):
    home, visitor = Home(site.account(admin=True)), site.visitor()
    path = f"/join/{home.owner.post(f'{home.url}/invitations')['code']}"
    tries = [visitor.post(path, email="nonsense", password="x").status_code for _ in range(21)]
    assert tries == [422] * 20 + [429]
