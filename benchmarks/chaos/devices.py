"""A flatmate's browser. It acts with no signal, and sends each action late and more than once."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from itertools import count
from urllib.parse import urlencode

from benchmarks.chaos.client import api
from benchmarks.chaos.ledger import QueuedTick
from benchmarks.chaos.timeline import MINUTE
from benchmarks.chaos.users import User
from recurring import clock
from tests.support.site import PASSWORD

_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
_LONGEST_OFFLINE = 180


class Device(User):
    """Nothing else ticks the flat's habits, so what must become of each occurrence is known."""

    last_rounds = 1
    _choosing, _lines, _devices = threading.Lock(), count(), count()

    def __init__(self, *setup):
        super().__init__(*setup)
        self._flat, self._sent = self.workload.flat, []
        accounts = self._flat.home.accounts
        self._person = accounts[next(self._devices) % len(accounts)]
        self._plain, self._followed = (each for each in self.workload.habits if each.points)
        self._login = self._sign_in()
        self.acts = (self.tick_two, self.tick_and_undo, self.add_and_pay, self.send_again)

    def tick_two(self):
        """One that has mostly lapsed by now, and one for the child that is mostly still to come."""
        child = self._flat.home.people[-1]
        self._tick(self._plain, min, self._person)
        self._tick(self._followed, max, child, done_by=self._flat.home.member_ids[child.name])

    def tick_and_undo(self):
        self._tick(self._plain, self.rng.choice, self._person, then_undo=True)

    def add_and_pay(self):
        """Only in a round that had something to tick, or a clock that waits would never go on."""
        if not self._sent:
            return
        title, acted_at = f"Shop item{next(self._lines)}", self._while_offline()
        if key := self._send("/add", acted_at, text=f"{title} #Flat"):
            self.ledger.added["queue"].add(title)
            self._send_tick(QueuedTick(None, title, self._person, acted_at), pick=f"new-{key}")
        home, amount = self._flat.home, Decimal(self.rng.randint(1, 300)) / 100
        payee = self.rng.choice(home.people)
        path = f"/lists/{home.id}/members/{home.member_ids[payee.name]}/payouts"
        if self.insist(*api(self._person, "POST", path, key=title, points=float(amount))).worked:
            self.ledger.payouts.append((payee, amount))

    def send_again(self):
        """As a queue does that never saw the answers. It must not tick what was undone since."""
        while self._sent:
            self._deliver(self._sent.pop())

    def _tick(self, habit, choose, person, then_undo=False, **form):
        now = clock.minute_of(clock.now())
        shown = habit.every.until(now + 60 * MINUTE)
        recent = [at for at in shown if at > now - _LONGEST_OFFLINE * MINUTE]
        with self._choosing:
            unused = [at for at in recent if (habit.id, at) not in self.ledger.picked]
            if not unused:
                return
            at = choose(unused)
            self.ledger.picked.add((habit.id, at))
        had_lapsed = at + habit.every.step * MINUTE <= now
        tick = QueuedTick(habit, at, person, self._while_offline(), had_lapsed)
        self._send_tick(tick, then_undo, pick=f"{habit.id}@{at.timestamp():.0f}", **form)

    def _send_tick(self, tick, then_undo=False, **form):
        setbacks = len(self.timeline.setbacks)
        is_past = tick.acted_at <= clock.now()
        key = self._send("/todos/act", tick.acted_at, do="done", **form)
        if not key:
            return
        if not is_past or setbacks < len(self.timeline.setbacks):
            tick = tick._replace(acted_at=None)
        if then_undo and self._send("/undo/queued", clock.now(), of=key):
            tick = tick._replace(is_undone=True)
        self.ledger.queued_ticks.append(tick)

    def _while_offline(self):
        """An earlier time, but not before the tasks were made."""
        then = clock.now() - self.rng.randint(2, _LONGEST_OFFLINE) * MINUTE
        return max(then, self.timeline.start + MINUTE).replace(microsecond=0)

    def _send(self, path, acted_at, **form):
        """Returns the action's key, or None if it was refused."""
        key = f"{self.rng.getrandbits(96):024x}"
        headers = self._login | {"Recurring-Key": key}
        headers["Recurring-Acted-At"] = f"{acted_at.timestamp() * 1000:.0f}"
        request = ("POST", path, urlencode(form), headers)
        # A page and the service worker can both send it.
        with ThreadPoolExecutor(2) as pool:
            answers = list(pool.map(self._deliver, [request] * self.rng.choice([1, 1, 2])))
        if not all(each.worked for each in answers):
            self.ledger.queued_refusals.append(
                f"{path} {form}: {[each.status for each in answers]}"
            )
            return None
        self._sent.append(request)
        return key

    def _deliver(self, request):
        self.ledger.queued_keys.append(request[-1]["Recurring-Key"])
        return self.client.insist(*request)

    def _sign_in(self):
        """Returns the headers of every queued action."""
        page = self.client.insist("GET", "/login")
        token = re.search(r'name="csrf_token" value="([^"]+)"', page.body.decode())[1]
        form = {"csrf_token": token, "email": f"{self._person.name}@example.com"}
        body = urlencode(form | {"password": PASSWORD})
        welcome = self.client.insist("POST", "/login", body, _FORM | {"Cookie": page.cookie})
        login = _FORM | {"Cookie": welcome.cookie, "HX-Request": "true"}
        account = self.client.insist("GET", "/offline/pages", None, login).json["account"]
        return login | {"Recurring-Account": account}
