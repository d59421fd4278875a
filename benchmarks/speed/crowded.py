"""Every page of an account that is as full as one can be."""

import random
import statistics
import time
from datetime import timedelta

from benchmarks.speed.workload import SCHEDULES, settle
from recurring import clock
from recurring.accounts.users import add_user
from recurring.transfer.importing.importer import import_file
from tests.support.clients import Visitor
from tests.support.site import PASSWORD

PAGES = (
    *("/", "/upcoming", "/upcoming?day={soon}", "/upcoming?week={soon}", "/upcoming?month={far}"),
    *("/tasks", "/tasks/1"),
    *("/tasks?q=task", "/lists", "/lists/1", "/done", "/search?q=e", "/settings", "/todos/1"),
)


def crowded(bench):
    """The first view of a page fills the caches of schedules and forecasts, so it is told apart."""
    chance = random.Random(1)
    with bench.app.app_context():
        now = clock.now()
        user = add_user("crowded@example.com", PASSWORD, now, "Europe/Berlin")
        today = user.calendar.today(now)
        lines = ["title,due,schedule,list,notes"]
        for n in range(bench.scaled(2000)):
            lines.append(f'Task {n} for $date,,"{chance.choice(SCHEDULES)}",List {n % 40},')
        for n in range(bench.scaled(5000)):
            due = today + timedelta(chance.randrange(-30, 60))
            lines.append(f"Errand {n},{due},,List {n % 40},A *note*")
        import_file(user, "crowded.csv", "\n".join(lines).encode(), now)
        settle()
    visitor = Visitor(bench.app.test_client())
    visitor.post("/login", email="crowded@example.com", password=PASSWORD)
    figures = {}
    for page in PAGES:
        taken = []
        for _ in range(6):
            began = time.process_time()
            answer = visitor.client.get(
                page.format(soon=today + timedelta(3), far=today + timedelta(300))
            )
            taken.append(round(1000 * (time.process_time() - began)))
            assert answer.status_code == 200, page
        figures[page] = {
            "kb": len(answer.data) // 1000,
            "first_cpu_ms": taken[0],
            "cpu_ms": statistics.median(taken[1:]),
        }
    return figures
