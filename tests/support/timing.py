"""Checks of promptness that a busy machine cannot fail.

Load only ever adds time, and code that is slow is slow at every try. So the best try counts.
"""

import time
from datetime import timedelta
from functools import partial

from recurring import clock
from tests.support.servers import wait_until
from tests.support.site import instant

# A second of CPU, or a little more, on an idle machine.
_YARDSTICK_STEPS = 16_000_000
_SURELY_QUICK = 0.5


def timed(function, *args, **options):
    """Returns what the call returns, and a function that says whether it was slow.

    Slow is slower than a fixed piece of work that is done right beside it, three times running.
    Only ask about work that changes nothing, since it may be done again.
    """
    work = partial(function, *args, **options)
    result, seconds = _on_the_cpu(work)

    def was_slow():
        return seconds > _SURELY_QUICK and all(_is_slower_than_yardstick(work) for _ in range(3))

    return result, was_slow


def _is_slower_than_yardstick(work):
    _, seconds = _on_the_cpu(work)
    _, allowed = _on_the_cpu(lambda: sum(len(str(each)) for each in range(_YARDSTICK_STEPS)))
    return seconds > allowed


def _on_the_cpu(work):
    start = time.thread_time()
    result = work()
    return result, time.thread_time() - start


def a_todo_lands_on_its_minute(site, account):
    """Returns whether a running clock adds a to-do within 2 s of its time, with nobody reading."""
    account.task("$time", "* * * * *")
    for _ in range(10):
        minute = clock.minute_of(clock.now()) + timedelta(minutes=1)
        title = f"{minute:%H:%M}"
        site.at(minute - timedelta(seconds=1))
        wait_until(lambda title=title: title in site.stored_titles())
        [todo] = [each for each in account.todos() if each["title"] == title]
        lateness = instant(todo["created_at"]) - minute
        assert lateness >= timedelta(0)
        if lateness < timedelta(seconds=2):
            return True
    return False
