"""An admin's account that gains one more of everything in each round."""

from datetime import timedelta

from recurring import clock
from tests.support.authenticator import add_passkey
from tests.support.sharing import Home

SCHEDULES = (
    *("every day at 8am", "2 days after done", "about every 3 days", "3 times a week"),
    "only when I run it",
)


class Growing:
    """The first round's things are the ones to look at, since later rounds add to them."""

    def __init__(self, site, receiver):
        self.site, self.receiver = site, receiver
        # Or a request that begins a new minute would note the visit, with statements of its own.
        site.stop_the_clock()
        self.ada = site.account(admin=True)
        self.visitor = site.visitor(self.ada)
        self.rounds = 0
        self.home = Home(self.ada)
        self.errands = self.ada.post("/lists", name="Errands")["id"]
        self.packing = self.home.todo("Pack", due="2026-03-02", notes="For the trip")
        self.earner = f"{self.home.url}/members/{self.home.members['ada']}"
        self.tasks = {}
        """The path of the first task of each kind."""
        self.grow()

    def grow(self):
        """Adds one of everything, and lives a day."""
        self.rounds += 1
        name = f"n{self.rounds}"
        other = self.site.account(name)
        self.home.admit(other)
        self.ada.post(f"{self.home.url}/members", name=f"Child {name}")
        self.ada.post(f"{self.home.url}/invitations", meant_for=name)
        theirs = Home(other, self.ada, name=f"Shared {name}")
        own = self.ada.post("/lists", name=f"Own {name}")["id"]
        self.ada.post(f"{self.earner}/payouts", points=1, note=name)
        self._add_settings(name)
        self._add_tasks(name, theirs, own)
        self._add_jobs(other)
        self._add_todos(name, other, [None, own, self.errands, self.home.id, theirs.id])
        self.site.run(clock.now() + timedelta(days=1))
        self._close_some(other)
        self.visitor.get("/")

    def _add_settings(self, name):
        channel = self.ada.post("/channels", type="webhook", url=f"{self.receiver.url}/ok")
        self.ada.post(f"/channels/{channel['id']}/test")
        day = str(clock.now().date() + timedelta(days=10 + self.rounds))
        self.ada.post("/me/vacations", away_from=day, away_until=day)
        self.visitor.post("/settings/tokens", name=name)
        add_passkey(self.site.visitor(self.ada), name=name)
        self.visitor.post("/settings/apps", app_name=name)
        self.visitor.post("/admin/accounts/invite", meant_for=name, own_name="ada")

    def _add_tasks(self, name, theirs, own):
        more = {"checklist": ["One", "Two"], "notes": "Note", "tags": [name], "if_open": "auto"}
        new = {
            each: theirs.task(f"Theirs {name}", each, f"ada {name}", **more) for each in SCHEDULES
        }
        new["own"] = self.ada.task(f"Own {name}", list_id=own, **more)
        twice = "every day at 6am and 8am"
        new["fold"] = self.home.task(f"Piles up {name}", twice, "ada", missed="all")
        for leader in (new["own"], new["fold"]):
            shown = self.ada.get(leader)
            after = f"after task {shown['id']} is done"
            new["follower"] = self.ada.task(f"Follows {name}", after, list_id=shown["list_id"])
        self.ada.post(f"{new[SCHEDULES[0]]}/skip")
        self.ada.post(f"{theirs.task(f'Paused {name}')}/pause")
        self.ada.delete(theirs.task(f"Deleted {name}"))
        self.tasks = new | self.tasks

    def _add_jobs(self, other):
        url = self.receiver.url
        self.ada.automation(f"{url}/fail", stop_on_fail=True)
        other.automation(f"{url}/fail")
        monitor = self.ada.task("Backup", action={"type": "monitor", "grace": 60})
        self.site.app.test_client().get(self.ada.get(f"{monitor}/secret")["ping_url"])
        self.tasks = {"job": self.ada.automation(f"{url}/ok"), "monitor": monitor} | self.tasks

    def _add_todos(self, name, other, list_ids):
        today = clock.now().date()
        for list_id in list_ids:
            more = {"list_id": list_id, "tags": [name], "notes": "Note", "checklist": ["A", "B"]}
            self.ada.todo(f"Done {name}", state="done", points=2, **more)
            self.ada.todo(f"Later {name}", due="2026-03-09", **more)
            late = self.ada.todo(f"Late {name}", due=str(today), **more)
        other.post(f"{late}/tick", text="A")
        self.home.todo(f"For {name}", who=name, due=str(today))
        items = [*self.ada.get(self.packing)["checklist"], name]
        self.ada.patch(self.packing, checklist=items)
        other.post(f"{self.packing}/tick", text=name)

    def _close_some(self, other):
        """Ticks the latest of each task's to-dos, but leaves one task's to pile up."""
        latest = {each["task_id"]: each for each in self.ada.todos() if each["task_id"]}
        for todo in latest.values():
            if todo["title"].startswith("Own"):
                self.ada.patch(f"/todos/{todo['id']}", state="done")
            elif todo["title"] == f"Theirs n{self.rounds}":
                other.patch(f"/todos/{todo['id']}", state="done")
        other.post(f"{other.automation(f'{self.receiver.url}/ok')}/run")
