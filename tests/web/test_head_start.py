"""A request waits for the one before it, but never for long."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

from recurring.admission.head_start import HeadStart

AN_HOUR = 3600


def in_a_thread(step):
    thread = threading.Thread(target=step, daemon=True)
    thread.start()
    return thread


def test_the_next_begins_when_the_one_before_ends():
    head_start = HeadStart(AN_HOUR)
    head_start.take()
    following = in_a_thread(head_start.take)
    following.join(0.05)
    assert following.is_alive()
    head_start.give_up()
    following.join(60)
    assert not following.is_alive()


def test_the_next_begins_anyway_when_the_one_before_is_slow():
    head_start = HeadStart(0.01)
    head_start.take()
    following = in_a_thread(head_start.take)
    following.join(60)
    assert not following.is_alive()


def test_one_that_ends_late_does_not_end_a_later_head_start():
    head_start = HeadStart(AN_HOUR)
    head_start.take()
    head_start.give_up()
    with ThreadPoolExecutor(1) as second, ThreadPoolExecutor(1) as third:
        second.submit(head_start.take).result(60)
        head_start.give_up()
        waiting = third.submit(head_start.take)
        has_begun = bool(wait([waiting], 0.05).done)
        second.submit(head_start.give_up)
        waiting.result(60)
    assert not has_begun
