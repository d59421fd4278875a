"""The tasks, and their occurrences counted with none of the product's code."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

# The clocks go forward in Berlin a day and a half later.
START = datetime(2026, 3, 27, 12, 0, 1, tzinfo=UTC)
ZONES = ["UTC", "Europe/Berlin", "Asia/Kathmandu", "America/St_Johns"]
TASKS_EACH = 30
AUTOMATIONS_EACH = 2


class Expected(NamedTuple):
    """A task for every `step` minutes, by the local clock or by elapsed time."""

    zone: ZoneInfo
    step: int
    elapsed: bool

    @property
    def schedule(self):
        start = f"starting {START:%Y-%m-%dT%H:%M}Z"
        return f"every {self.step} minutes {start}" if self.elapsed else f"*/{self.step} * * * *"

    def until(self, end):
        first = START.replace(second=0)
        for number in range(1, (end - first) // timedelta(minutes=1) + 1):
            at = first + timedelta(minutes=number)
            if (number if self.elapsed else at.astimezone(self.zone).minute) % self.step == 0:
                yield at


class Workload(NamedTuple):
    accounts: list
    tasks: dict
    automations: dict


def make_workload(site, receiver, rng):
    workload = Workload([], {}, {})
    for number, zone in enumerate(ZONES):
        account = site.account(f"user{number}", zone)
        workload.accounts.append(account)
        for _ in range(TASKS_EACH):
            elapsed = rng.random() < 0.3
            expected = Expected(
                ZoneInfo(zone), rng.choice([3, 7] if elapsed else [3, 5, 10]), elapsed
            )
            options = {
                "missed": "all",
                "if_open": rng.choice(["add", "replace"]),
                "essential": True,
            }
            workload.tasks[account.task("$date $time", expected.schedule, **options)] = (
                account,
                expected,
            )
        for each in range(AUTOMATIONS_EACH):
            url, missed = f"{receiver.url}/watched/{number}-{each}", ["skip", "latest"][each % 2]
            workload.automations[
                account.automation(url, "* * * * *", {"timeout": 600}, missed=missed)
            ] = account
    return workload
