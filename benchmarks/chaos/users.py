"""People and jobs that keep using the site while it is being broken."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

from benchmarks.chaos.client import api
from benchmarks.chaos.ledger import Nagging, Timed
from benchmarks.chaos.timeline import MINUTE, START
from recurring import clock

_PAUSE = 0.25


class Users:
    """Each has a thread, in which it goes round its acts."""

    def __init__(self, users):
        self._stopping, self._pool = threading.Event(), ThreadPoolExecutor(len(users))
        self._going = [self._pool.submit(self._use, each) for each in users]

    def close(self):
        self._stopping.set()
        for each in self._going:
            each.result()
        self._pool.shutdown()

    def _use(self, user):
        left = user.last_rounds
        while left:
            left -= self._stopping.is_set()
            for act in user.acts:
                self._stopping.wait(_PAUSE)
                act()


class User:
    # After the faults, so that every check has something to judge however short the run.
    last_rounds = 2
    _numbers = count()

    def __init__(self, client, workload, timeline, ledger, seed):
        self.client, self.workload, self.timeline, self.ledger = client, workload, timeline, ledger
        self.rng = random.Random(seed)

    def unique(self, word):
        return f"{word} {next(self._numbers)}"

    def insist(self, *request):
        """Faults seldom fall between a commit and its answer, so some answers are thrown away."""
        if self.rng.random() < 0.25:
            self.client.insist(*request)
        return self.client.insist(*request)

    def soon(self, most=60):
        return clock.minute_of(self.timeline.furthest) + self.rng.randint(5, most) * MINUTE

    def note_timed(self, title, at, told):
        self.ledger.timed[title] = Timed(at, told, self.timeline.furthest < at)

    def open_todos(self, chore):
        page = self.client.insist(*api(chore.owner, "GET", f"/todos?task_id={chore.id}")).json
        return page["items"] if page else []

    def tick(self, person, todo):
        self.ledger.ticking[todo["title"]].add(person.name)
        request = api(person, "PATCH", f"/todos/{todo['id']}", state="done")
        if answer := self.insist(*request).json:
            self.ledger.ticked["api"].add(todo["title"])
            self.ledger.credited[todo["title"]].add(answer["closed_by"])


class Owner(User):
    @property
    def acts(self):
        return self.edit_a_task, self.add, self.run_now, self.close_some

    def edit_a_task(self):
        chore, notes = self._chore(), self.unique("$weekday’s note")
        self.client.insist(*api(chore.owner, "PATCH", f"/tasks/{chore.id}", notes=notes))

    def add(self):
        title = self.unique("Own")
        if self.client.send(*api(self._chore().owner, "POST", "/todos", title=title)).worked:
            self.ledger.added["api"].add(title)

    def run_now(self):
        id, owner = self.rng.choice(self.workload.run_by_hand)
        self.client.send(*api(owner, "POST", f"/tasks/{id}/run"))

    def close_some(self):
        for todo in self.open_todos(chore := self._chore())[:3]:
            if self.rng.random() < 0.3:
                self.ledger.deleting.add(todo["title"])
                self.client.send(*api(chore.owner, "DELETE", f"/todos/{todo['id']}"))
            else:
                self.tick(chore.owner, todo)

    def _chore(self):
        return self.rng.choice([each for each in self.workload.chores if not each.home])


class Members(User):
    @property
    def acts(self):
        return self.tick_together, self.give

    def tick_together(self):
        chore = self.rng.choice([each for each in self.workload.chores if each.home])
        pair = self.rng.sample(chore.home.accounts, 2)
        with ThreadPoolExecutor(2) as pool:
            for todo in self.open_todos(chore)[-1:]:
                list(pool.map(self.tick, pair, [todo, todo]))

    def give(self):
        home, title, at = self.workload.home, self.unique("Errand"), self.soon()
        giver, taker = self.rng.sample(home.accounts, 2)
        todo = {
            "title": title,
            "due": f"{at.astimezone(home.people[0].zone):%Y-%m-%dT%H:%M}",
            "list_id": home.id,
            "assignee_id": home.member_ids[taker.name],
        }
        if self.insist(*api(giver, "POST", "/todos", key=title, **todo)).worked:
            self.ledger.added["api"].add(title)
            self.ledger.given[title] = taker
            self.note_timed(title, at, [taker])


class Impatient(User):
    """Presses Run now, which brings a retry forward. Few would outlast the faults otherwise."""

    @property
    def acts(self):
        return (self.run_a_chain,)

    def run_a_chain(self):
        chain = self.rng.choice(self.workload.chains)
        if self.rng.random() < 0.5:
            self.client.send(*api(chain.owner, "POST", f"/tasks/{chain.id}/run"))


class Snoozer(User):
    """Adds to-dos that are about to remind, and then snoozes or ticks them."""

    last_rounds = 1

    @property
    def acts(self):
        return (
            partial(self.add_and_answer, nag_every=None, snooze=(5, 30)),
            partial(self.add_and_answer, nag_every=5, snooze=(120, 240)),
            partial(self.add_and_answer, nag_every=10, snooze=None),
            self.keep_one,
        )

    def add_and_answer(self, nag_every, snooze):
        """`snooze` is a range of minutes past its time. With none, it ticks the to-do."""
        person, title, due = self.workload.flat.nagged, self.unique("Pills"), self.soon(25)
        todo = {"title": title, "nag_every": nag_every}
        todo["due"] = f"{due.astimezone(person.zone):%Y-%m-%dT%H:%M}"
        added = self.insist(*api(person, "POST", "/todos", key=title, **todo)).json
        if not added:
            return
        self.ledger.added["api"].add(title)
        until = snooze and due + self.rng.randint(*snooze) * MINUTE
        change = {"snoozed_until": until.isoformat()} if until else {"state": "done"}
        answer = self.insist(*api(person, "PATCH", f"/todos/{added['id']}", **change))
        # The clock can leap past a snooze's end while the site is down.
        furthest = self.timeline.furthest
        if answer.worked and (until is None or furthest < until):
            self.ledger.nagging[title] = Nagging(due, nag_every, furthest, until)

    def keep_one(self):
        """A snooze keeps a habit's to-do from lapsing."""
        person = self.workload.flat.untold
        habit = self.rng.choice([each for each in self.workload.habits if each.owner == person])
        until = (self.timeline.furthest + 600 * MINUTE).isoformat()
        for todo in self.open_todos(habit)[-1:]:
            request = api(person, "PATCH", f"/todos/{todo['id']}", snoozed_until=until)
            if (answer := self.insist(*request).json) and answer["state"] == "open":
                self.ledger.kept.add(todo["id"])


class Jobs(User):
    def __init__(self, *setup):
        super().__init__(*setup)
        self.acts, self._pinged_at = (self.ping, self.ping), {}

    def ping(self):
        """To ping again is to ping twice, so each try has a body of its own."""
        monitor, went_well = self.rng.choice(self.workload.monitors), self.rng.random() < 0.8
        since = abs(clock.now() - self._pinged_at.get(monitor.id, START - 60 * MINUTE))
        # Few pings are extra, since the log keeps only so many of those.
        if since < monitor.every.step * MINUTE and self.rng.random() < 0.97:
            return
        path, body = monitor.path + ("" if went_well else "/fail"), self.unique("Ping")
        if self.client.send("POST", path, body).worked:
            self._pinged_at[monitor.id] = clock.now()
            self.ledger.pings[monitor.id].append((body, went_well))
