"""The accounts and their tasks, made through the API of whichever release is running."""

from datetime import timedelta
from decimal import Decimal
from itertools import cycle
from math import ceil
from urllib.parse import urlsplit

from benchmarks.chaos.expected import Chain, Chore, Every, Flat, Habit, Home, Monitor, Person

ZONES = ["UTC", "Europe/Berlin", "Asia/Kathmandu", "America/St_Johns"]
ACCOUNTS_IN_A_HOME = 3
# Within the limit on what an account's tasks may write in a day.
_MOST_TASKS_EACH = 35
_RHYTHMS = [(3, False), (5, False), (10, False), (3, True), (7, True)]
_KEEPS_ALL = {"if_open": "add", "missed": "all", "essential": True}
NAGS_PATH = "/told/nags"
EVENTS_PATH = "/events"
_EVENTS = ["todo.added", "todo.done", "todo.reopened", "todo.missed", "run.ended"]


class Workload:
    """A crowd makes up the numbers. A family and a flat have few enough to be told of each."""

    def __init__(self, rng, occurrences, minutes):
        """Half of the occurrences are in shared lists."""
        self._rng = rng
        self._private = self._rhythms(occurrences / 2, minutes)
        self._shared = self._rhythms(occurrences / 2, minutes)
        busiest = max(len(self._shared), len(self._private) / ACCOUNTS_IN_A_HOME)
        accounts = (ceil(busiest / _MOST_TASKS_EACH) + 2) * ACCOUNTS_IN_A_HOME
        self.zones = {f"user{n}": ZONES[n % len(ZONES)] for n in range(accounts)}
        self.chores, self.run_by_hand, self.monitors, self.channels = [], [], [], {}
        self.chains, self.nagging, self.habits = [], [], []
        self.home = self.phone_list = self.began_at = self.flat = None

    def begin(self, people, client, timeline, receiver):
        """What release 0.2.0 can do."""
        self._client, self._timeline, self._receiver = client, timeline, receiver
        self.began_at = timeline.start
        firsts = range(0, len(people), ACCOUNTS_IN_A_HOME)
        *groups, self.family, self._flatmates = (people[n : n + ACCOUNTS_IN_A_HOME] for n in firsts)
        self.crowd = [person for group in groups for person in group]
        for rhythm, person in zip(self._private, cycle(self.crowd)):
            self._chore(rhythm, person, if_open=self._rng.choice(["add", "replace", "replace"]))
        for number, person in zip(range(6), cycle(self.crowd)):
            # A run by hand can share its minute with another, so only the rest name theirs.
            is_run_by_hand, missed = number >= 3, ["skip", "latest"][number % 2]
            action = {"type": "http", "url": f"{receiver.url}/watched/{number}", "timeout": 600}
            action |= {"method": "POST", "body": "" if is_run_by_hand else "$date $time"}
            id = self._task(person, "Sync", "* * * * *", action=action, missed=missed)
            self.run_by_hand += [(id, person)] if is_run_by_hand else []
        homes = [self._home(group, "Home") for group in groups]
        for rhythm, home in zip(self._shared, cycle(homes)):
            turns = self._rng.choices(home.people, k=self._rng.randint(1, 5))
            turn_by = self._rng.choice(["each", "each", "week"])
            self._chore(rhythm, home.people[0], home, turns, turn_by, if_open="replace")
        self._set_up_the_family()

    def widen(self, chains_for_lulls):
        """What release 0.2.0 lacks."""
        nagged, listener, untold = self._flatmates
        self.flat = Flat(self._home(self._flatmates, "Flat"), nagged, listener, untold)
        self._channel(nagged, NAGS_PATH, kinds=["reminder"])
        self._channel(listener, EVENTS_PATH, kinds=_EVENTS)
        for step, nag_every in ((20, 5), (30, 25)):
            self._chore((step, False), nagged, nag_every=nag_every)
        self._habit((12, False), nagged, "0.35", list_id=self.flat.home.id)
        self._habit((20, False), nagged, "2", is_followed=True, list_id=self.flat.home.id)
        for rhythm in _RHYTHMS:
            self._habit(rhythm, untold)
        self._chain(self.crowd[0], "*/20 * * * *", failures=1, retries=3)
        self._chain(listener, "*/20 * * * *", failures=9, retries=1)
        for _, failures in zip(range(chains_for_lulls), cycle([2, 9, 2, 1])):
            self._chain(untold, "only when I run it", failures, retries=2)

    def _set_up_the_family(self):
        self.home, self.phone_list = (self._home(self.family, name) for name in ("Home", "Phone"))
        for person in self.family:
            for number in range(2):
                path = f"/told/{person.name}-{number}"
                self._channel(person, path)
                self.channels[path] = person
            self._chore((15, False), person)
            self._monitor(person, step=15, grace=10)
            self._monitor(person, step=10, grace=25)
        owner, people = self.family[0], self.home.people
        self._chore((7, True), owner, self.home, people)
        self._chore((30, False), owner, self.home, people[::-1], "week")
        self._chore((30, False), owner, self.home)
        self._chore((10, False), owner, self.phone_list, people)

    def _channel(self, owner, path, **options):
        url = self._receiver.url + path
        self._call(owner, "POST", "/channels", type="webhook", url=url, **options)

    def _habit(self, rhythm, owner, points="0", is_followed=False, **options):
        every = Every(*rhythm, owner.zone, self._timeline.start)
        options |= {"essential": True, "remind_before": []}
        worth = float(points) or None
        id = self._task(owner, "Make the bed", every.schedule, points=worth, **options)
        follower = None
        if is_followed:
            schedule = f"after task {id} is done"
            follower = self._task(owner, "$date $time", schedule, **_KEEPS_ALL | options)
        self.habits.append(Habit(id, every, owner, Decimal(points), follower))

    def _chain(self, owner, schedule, failures, retries):
        """The receiver refuses the first `failures` requests under each key."""
        number = len(self.chains)
        path, next_path = f"/flaky/{failures}/{number}", f"/flaky/0/after-{number}"
        action = {"type": "http", "url": self._receiver.url + path, "retries": retries}
        id = self._task(owner, "Dump", schedule, action=action, missed="latest")
        schedules = {"succeeded": f"after task {id} succeeds", "failed": f"after task {id} fails"}
        followers = {
            status: self._task(owner, "$date $time", after, **_KEEPS_ALL)
            for status, after in schedules.items()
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
        name = f"Chore{len(self.chores) + len(self.nagging)}"
        every, nag_every = (
            Every(*rhythm, owner.zone, self._timeline.start),
            options.get("nag_every"),
        )
        if home:
            ids = [home.member_ids[each.name] for each in turns]
            options |= {"list_id": home.id, "turns": ids, "turn_by": turn_by}
        options |= {"missed": "all", "essential": True}
        id = self._task(owner, f"{name} $date $time", every.schedule, **options)
        chore = Chore(id, name, every, owner, home, tuple(turns), turn_by, nag_every)
        (self.nagging if nag_every else self.chores).append(chore)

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
