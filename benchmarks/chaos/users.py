"""People who keep using the site while it is being broken."""

import json
import random
import threading
from collections import Counter
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit


class Users:
    def __init__(self, url, workload, seed):
        self._address, self._workload = urlsplit(url).netloc, workload
        self.statuses = Counter()
        self.added, self.ticked = set(), set()
        self._stopping = threading.Event()
        self._threads = [threading.Thread(target=self._use, args=[seed + n]) for n in range(2)]
        for thread in self._threads:
            thread.start()

    def close(self):
        self._stopping.set()
        for thread in self._threads:
            thread.join()

    def _use(self, seed):
        rng = random.Random(seed)
        while not self._stopping.wait(0.1):
            task, (account, _) = rng.choice(list(self._workload.tasks.items()))
            choice = rng.random()
            if choice < 0.3:
                self._send(account, "PATCH", task, notes=f"Note {choice} for $weekday")
            elif choice < 0.5:
                if made := self._send(account, "POST", "/todos", title=f"Own {choice}"):
                    self.added.add(made["id"])
            elif choice < 0.7:
                automation, owner = rng.choice(list(self._workload.automations.items()))
                self._send(owner, "POST", f"{automation}/run")
            else:
                self._close_some(account, task, rng)

    def _close_some(self, account, task, rng):
        page = self._send(account, "GET", f"/todos?task_id={task.rpartition('/')[2]}")
        for todo in page["items"][:3] if page else ():
            if rng.random() < 0.3:
                self._send(account, "DELETE", f"/todos/{todo['id']}")
            elif self._send(account, "PATCH", f"/todos/{todo['id']}", state="done"):
                self.ticked.add(todo["id"])

    def _send(self, account, method, path, **body):
        """Gives the answer only if the site said that it worked."""
        headers = {"Authorization": f"Bearer {account.token}", "Content-Type": "application/json"}
        connection = HTTPConnection(self._address, timeout=5)
        try:
            connection.request(
                method, f"/api/v1{path}", json.dumps(body) if body else None, headers
            )
            answer = connection.getresponse()
            self.statuses[answer.status] += 1
            return json.loads(answer.read()) if answer.status in (200, 201) else None
        except (OSError, HTTPException, ValueError):
            self.statuses["no answer"] += 1
            return None
        finally:
            connection.close()
