"""Whatever a household does, and however time passes, no poll's short cut hides a change."""

import random
from datetime import timedelta

import pytest

from recurring import clock
from recurring.web.htmx import polls
from tests.support.fixtures import on_sqlite
from tests.support.tabs import OpenPage, every_page, is_short_cut
from tests.verbs.test_any_sequence import Household

SECOND = timedelta(seconds=1)
SCHEDULES = (
    *("every day at 8am and 8pm", "every monday and friday at 7pm", "every 17 hours"),
    *("10 days after done at 3pm", "3 times a week", "about every 3 days", "only when I run it"),
)


class Watched(Household):
    """A household, with every page that polls open in a browser of Ada's."""

    def __init__(self, site, chance):
        super().__init__(site)
        self.chance, self.short_cuts = chance, 0
        self.watcher = site.visitor(self.ada)
        paths = every_page(self.shared.id, self.steady[1])
        self.pages = [OpenPage(self.watcher.client, path) for path in paths]

    def verbs(self):
        """Returns each once, in a random order."""
        pick, number = self.chance.choice, self.chance.randrange(30)
        shared = {"list_id": self.shared.id, "turns": "ada, Mia"}
        verbs = [
            lambda: self.add_task(pick(SCHEDULES), shared, False),
            lambda: self.add_task(pick(SCHEDULES), {"days_early": pick((0, 1))}, False),
            lambda: self.skip_next_or_add_now(number, pick(("skip", "run")), False),
            lambda: self.pause_resume_or_delete(number, "pause", pick((0, 1)), False),
            lambda: self.take(number),
            lambda: self.change_a_todo(number, pick(("done", "tomorrow", "item")), False),
            lambda: self.change_a_todo(number, "hour", False),
            lambda: self.give_or_move_a_todo(number, "Mia", True, False),
            lambda: self.bob_acts(number, "done", False),
            lambda: self.bob.patch("/me", name=pick(("bob", "BOB"))),
            lambda: self.bob_travels("Asia/Singapore", pick((None, 1))),
            lambda: self.plan_a_vacation(1, 0, False),
            lambda: self.travel(pick(("Europe/Berlin", "America/New_York")), "", False),
            lambda: self.undo_something_earlier(number),
            lambda: self.outage(30),
            self.site.tick,
        ]
        return self.chance.sample(verbs, len(verbs))

    def check_short_cuts(self):
        for page in self.pages:
            if is_short_cut(page.poll()):
                self.short_cuts += 1
                assert (page.path, page.drawn().text) == (page.path, "")

    def reload_after(self, wait):
        self.site.at(clock.now() + wait)
        # A visit may write, which would spoil the first page's tag.
        self.watcher.get("/lists")
        self.pages[-1].path = self.chance.choice(self.tasks())
        for page in self.pages:
            page.reload()

    def wait_for_the_end_of_a_tag(self):
        """Whatever time changes while a tag holds is still changed in the tag's last second."""
        # By then the scheduler counts as stopped, which would otherwise end every tag.
        self.reload_after(timedelta(minutes=3))
        self.site.at(min(page.until for page in self.pages if page.tag) - SECOND)
        self.check_short_cuts()
        self.reload_after(SECOND)


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.thorough)])
@on_sqlite
def test_no_sequence_leaves_a_page_stale(site, monkeypatch, seed):
    monkeypatch.setattr(polls, "LASTS_AT_MOST", (10**8, 10**8))
    site.stop_the_clock()
    household = Watched(site, random.Random(seed))
    for verb in household.verbs():
        verb()
        household.check_short_cuts()
        household.wait_for_the_end_of_a_tag()
    assert household.short_cuts > 120
