"""The accounts and their tasks, made through the API of whichever release is running."""

from datetime import timedelta
from itertools import cycle
from math import ceil
from urllib.parse import urlsplit

from benchmarks.chaos.expected import Chain, Chore, Every, Home, Monitor, Person

ZONES = ["UTC", "Europe/Berlin", "Asia/Kathmandu", "America/St_Johns"]
ACCOUNTS_IN_A_HOME = 3
# Within the limit on what an account's tasks may write in a day.
_MOST_TASKS_EACH = 35
_RHYTHMS = [(3, False), (5, False), (10, False), (3, True), (7, True)]


class Workload:
    """A crowd makes up the numbers. A family has few enough to-dos to be told of every one."""

    def __init__(self, rng, occurrences, minutes, minutes_shared):
        """Half of the occurrences are in shared lists, which last for `minutes_shared`."""
        self._rng = rng
        self._private = self._rhythms(occurrences / 2, minutes)
        self._shared = self._rhythms(occurrences / 2, minutes_shared)
        busiest = max(len(self._shared), len(self._private) / ACCOUNTS_IN_A_HOME)
        accounts = (ceil(busiest / _MOST_TASKS_EACH) + 1) * ACCOUNTS_IN_A_HOME
        self.zones = {f"user{n}": ZONES[n % len(ZONES)] for n in range(accounts)}
        self.chores, self.run_by_hand, self.monitors, self.channels = [], [], [], {}
        self.chains = []
        self.home = self.phone_list = self.widened_at = None

    def begin(self, people, client, timeline, receiver):
        """What every release can do."""
        self._client, self._timeline, self._receiver = client, timeline, receiver
        self.crowd, self.family = people[:-ACCOUNTS_IN_A_HOME], people[-ACCOUNTS_IN_A_HOME:]
        for rhythm, person in zip(self._private, cycle(self.crowd)):
            self._chore(rhythm, person, if_open=self._rng.choice(["add", "replace", "replace"]))
        for number, person in zip(range(6), cycle(self.crowd)):
            # A run by hand can share its minute with another, so only the rest name theirs.
            is_run_by_hand, missed = number >= 3, ["skip", "latest"][number % 2]
            action = {"type": "http", "url": f"{receiver.url}/watched/{number}", "timeout": 600}
            action |= {"method": "POST", "body": "" if is_run_by_hand else "$date $time"}
            id = self._task(person, "Sync", "* * * * *", action=action, missed=missed)
            self.run_by_hand += [(id, person)] if is_run_by_hand else []

    def widen(self):
        """Shared lists, channels, monitors, retries and followers, which release 0.1.0 lacks."""
        self.widened_at = self._timeline.start
        firsts = range(0, len(self.crowd), ACCOUNTS_IN_A_HOME)
        homes = [self._home(self.crowd[n : n + ACCOUNTS_IN_A_HOME], "Home") for n in firsts]
        for rhythm, home in zip(self._shared, cycle(homes)):
            turns = self._rng.choices(home.people, k=self._rng.randint(1, 5))
            turn_by = self._rng.choice(["each", "each", "week"])
            self._chore(rhythm, home.people[0], home, turns, turn_by, if_open="replace")
        self.home, self.phone_list = (self._home(self.family, name) for name in ("Home", "Phone"))
        for person in self.family:
            for number in range(2):
                path = f"/told/{person.name}-{number}"
                url = self._receiver.url + path
                self._call(person, "POST", "/channels", type="webhook", url=url)
                self.channels[path] = person
            self._chore((15, False), person)
            self._monitor(person, step=15, grace=10)
            self._monitor(person, step=10, grace=25)
        owner, people = self.family[0], self.home.people
        self._chore((7, True), owner, self.home, people)
        self._chore((30, False), owner, self.home, people[::-1], "week")
        self._chore((30, False), owner, self.home)
        self._chore((10, False), owner, self.phone_list, people)
        self._chain(self.crowd[0], failures=1, retries=3)
        self._chain(self.crowd[1], failures=9, retries=1)

    def _chain(self, owner, failures, retries):
        """The receiver refuses the first `failures` requests under each key."""
        path, next_path = f"/flaky/{failures}", f"/flaky/0/after-{failures}"
        action = {"type": "http", "url": self._receiver.url + path, "retries": retries}
        id = self._task(owner, "Dump", "*/20 * * * *", action=action, missed="latest")
        schedules = {"succeeded": f"after task {id} succeeds", "failed": f"after task {id} fails"}
        options = {"if_open": "add", "missed": "all", "essential": True}
        followers = {
            status: self._task(owner, "$date $time", schedule, **options)
            for status, schedule in schedules.items()
        }
        action = {"type": "http", "url": self._receiver.url + next_path, "body": "$date $time"}
        self._task(owner, "Upload", schedules["succeeded"], action=action, missed="latest")
        self.chains.append(Chain(id, owner, path, retries, followers, next_path))

    def _rhythms(self, occurrences, minutes):
        found = []
        while occurrences > 0:
            found.append(self._rng.choice(_RHYTHMS))
            occurrences -= minutes // found[-1][0]
        return found

    def _home(self, accounts, name):
        owner, start = accounts[0], self._timeline.start
        id = self._call(owner, "POST", "/lists", name=name)["id"]
        for each in accounts[1:]:
            code = self._call(owner, "POST", f"/lists/{id}/invitations")["code"]
            self._call(each, "POST", "/lists/join", code=code)
        self._call(owner, "POST", f"/lists/{id}/members", name="Child")
        members = self._call(owner, "GET", f"/lists/{id}/members")["items"]
        day = start.astimezone(owner.zone).date() + timedelta(days=1)
        self._call(accounts[1], "PATCH", "/me", away_from=str(day), away_until=str(day))
        people = [*accounts, Person("Child", owner.zone, None)]
        return Home(id, people, {each["name"]: each["id"] for each in members}, day)

    def _chore(self, rhythm, owner, home=None, turns=(), turn_by="each", **options):
        name, every = f"Chore{len(self.chores)}", Every(*rhythm, owner.zone, self._timeline.start)
        if home:
            ids = [home.member_ids[each.name] for each in turns]
            options |= {"list_id": home.id, "turns": ids, "turn_by": turn_by}
        options |= {"missed": "all", "essential": True}
        id = self._task(owner, f"{name} $date $time", every.schedule, **options)
        self.chores.append(Chore(id, name, every, owner, home, tuple(turns), turn_by))

    def _monitor(self, owner, step, grace):
        every = Every(step, False, owner.zone, self._timeline.start)
        action = {"type": "monitor", "grace": grace * 60}
        id = self._task(owner, "Backup", every.schedule, action=action)
        path = urlsplit(self._call(owner, "GET", f"/tasks/{id}/secret")["ping_url"]).path
        self.monitors.append(Monitor(id, every, owner, timedelta(minutes=grace), path))

    def _task(self, owner, title, schedule, **options):
        return self._call(owner, "POST", "/tasks", title=title, schedule=schedule, **options)["id"]

    def _call(self, *request, **body):
        self._timeline.rewind()
        return self._client.call(*request, **body)
