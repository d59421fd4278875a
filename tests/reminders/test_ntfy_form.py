"""The form that adds an ntfy topic."""

import re

from tests.support.fixtures import on_sqlite


@on_sqlite
def test_it_suggests_a_new_random_topic_each_time(visitor):
    pages = [visitor.read("/settings/reminders/ntfy") for _ in range(2)]
    assert len({re.search("can guess: ([0-9a-f]{24})", page)[1] for page in pages}) == 2
