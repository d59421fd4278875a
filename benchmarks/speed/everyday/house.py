"""A household that is ready to be timed, and the things in it that rows name."""

from datetime import datetime
from functools import cached_property
from itertools import count
from urllib.parse import urlsplit

from benchmarks.speed.everyday.building import EMAIL, LAST_DAY
from benchmarks.speed.everyday.clients import Phone, Tab
from benchmarks.speed.everyday.meter import Meter
from recurring import clock
from recurring.accounts.credentials.tokens import make_token
from recurring.accounts.users import with_email
from tests.support.clients import Account
from tests.support.processes import Processes

# Words that only the schedules of each kind have.
_KINDS = {
    "daily": "every day",
    "after_done": "after done",
    "flexible": "about",
    "quota": "times a",
}


class House:
    """A row's path can name any attribute, as in `/lists/{home}`.

    One that begins with `new_` is made afresh each time, before the timing starts.
    """

    today = LAST_DAY

    def __init__(self, site, webhook):
        """Signs the parent in, and has their reminders go to `webhook`."""
        self.site = site
        self.meter = Meter(site)
        self.processes = Processes(site)
        site.tick()
        with site.database():
            user = with_email(EMAIL)
            token = make_token(user, "Benchmark", clock.now())
        self.api = Account(site, user.id, EMAIL, token)
        self.me = user.id
        self.tab = Tab(site.visitor(self.api))
        self.phone = Phone(self.api)
        self.webhook = webhook
        self.channel = self.api.post("/channels", type="webhook", url=webhook)["id"]
        self._numbers = count()
        for each in self.api.every("/lists"):
            setattr(self, each["name"].lower(), each["id"])
        self._choose_tasks()
        self.grocery = self._first(f"/todos?list_id={self.shopping}")["id"]

    def __getitem__(self, name):
        return getattr(self, name)

    def _choose_tasks(self):
        """Sets `daily_task` and so on, and `daily` to an open to-do of it. All are in Home."""
        tasks = [each for each in self.api.every("/tasks") if each["list_id"] == self.home]
        for kind, words in _KINDS.items():
            task = next(each for each in tasks if words in each["schedule"].lower())
            setattr(self, f"{kind}_task", task["id"])
            setattr(self, kind, self._open_todo_of(task))
        [(leader_id,)] = self.site.sql("SELECT min(after_task_id) FROM tasks")
        self.leader = self._open_todo_of(self.api.get(f"/tasks/{leader_id}"))

    def _open_todo_of(self, task):
        todo = self._first(f"/todos?task_id={task['id']}")
        path = f"/tasks/{task['id']}/take"
        return (todo or self.api.post(path, scheduled_for=task["next_run_at"]))["id"]

    def _first(self, path):
        return next(iter(self.api.get(path)["items"]), None)

    @property
    def next_run(self):
        return self.api.get(f"/tasks/{self.daily_task}")["next_run_at"]

    @property
    def next_run_stamp(self):
        return int(datetime.fromisoformat(self.next_run).timestamp())

    @cached_property
    def feed(self):
        return urlsplit(self.api.post("/feed")["url"]).path

    @cached_property
    def wall(self):
        return self._open_link(access="tick")["id"]

    @cached_property
    def sticker(self):
        return self._open_link(access="tick", task_id=self.daily_task)["id"]

    @cached_property
    def display(self):
        return urlsplit(self._open_link(access="read")["url"]).path

    def _open_link(self, **given):
        link = self.api.post(f"/lists/{self.home}/links", **given)
        self.tab.open(urlsplit(link["url"]).path)
        return link

    @property
    def new_name(self):
        return f"Spare {next(self._numbers)}"

    @property
    def new_todo(self):
        return self.api.post("/todos", title=self.new_name, list_id=self.work)["id"]

    @property
    def new_task(self):
        return self.api.post("/tasks", title=self.new_name, schedule="every year on 1 may")["id"]

    @property
    def new_list(self):
        return self.api.post("/lists", name=self.new_name)["id"]

    @property
    def new_member(self):
        return self.api.post(f"/lists/{self.garden}/members", name=self.new_name)["id"]

    @cached_property
    def child(self):
        members = self.api.every(f"/lists/{self.home}/members")
        return next(each["id"] for each in members if not each["has_account"])

    @property
    def new_payout(self):
        return self.api.post(f"/lists/{self.home}/members/{self.child}/payouts", points=1)["id"]

    @property
    def new_invitation(self):
        return self.api.post(f"/lists/{self.garden}/invitations")["id"]

    @property
    def new_link(self):
        return self.api.post(f"/lists/{self.garden}/links")["id"]

    @property
    def new_file(self):
        return self.site.folder / self.new_name

    @property
    def new_channel(self):
        url = f"{self.webhook}?{next(self._numbers)}"
        return self.api.post("/channels", type="webhook", url=url)["id"]

    @property
    def last_channel(self):
        return max(each["id"] for each in self.api.every("/channels"))
