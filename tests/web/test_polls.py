"""A poll whose tag holds is answered without drawing, and only if a drawing would find nothing."""

from datetime import timedelta

import pytest

from recurring import clock
from recurring.web import assets
from recurring.web.htmx import polls
from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.sharing import Home
from tests.support.site import PASSWORD
from tests.support.tabs import OpenPage, every_page, is_short_cut

SECOND = timedelta(seconds=1)


@pytest.fixture(autouse=True)
def with_no_safety_net(site, monkeypatch):
    """Tags last as long as the rule allows, and the scheduler is never found to have stopped."""
    monkeypatch.setattr(polls, "LASTS_AT_MOST", (10**8, 10**8))
    site.stop_the_clock()


def opened(visitor, path):
    """The first visit may write, which spoils the tag that it is given."""
    page = OpenPage(visitor.client, path)
    page.reload()
    return page


def assert_lasts_until(site, page, moment):
    """The page changes at that moment, and is not drawn before it, with a draft or without."""
    site.at(moment - SECOND)
    tags = [{"Recurring-Tag": each} for each in (page.tag, page.poll().headers["Recurring-Tag"])]
    assert all(is_short_cut(page.poll(**each)) for each in tags)
    assert page.drawn().status_code == 204
    site.at(moment + SECOND)
    assert [page.poll(**each).status_code for each in tags] == [200, 200]


def test_every_page_answers_a_poll_with_one_statement(site, ada, bob, visitor):
    home = Home(ada, bob, names=["Mia"])
    task = home.task(turns="ada Mia", checklist=["Soap"])
    home.todo(notes="Oat"), ada.post(f"{task}/run")
    ada.post(f"{ada.task('Paused', 'every day')}/pause")
    walls = [Link(home, access).open(visitor.client).path for access in ("read", "tick")]
    pages = [opened(visitor, path) for path in (*every_page(home.id, task), *walls)]
    for page in pages:
        # Opening Upcoming has changed the cookie.
        page.tag = page.drawn().headers["Recurring-Tag"]
    site.at(clock.now() + timedelta(minutes=9))
    views = set()
    for page in pages:
        first = page.poll()
        assert is_short_cut(first) and is_short_cut(page.refresh()), page.path
        page.tag = first.headers["Recurring-Tag"]
        with site.statements() as statements:
            assert is_short_cut(page.poll()), page.path
        assert len(statements) == 1
        assert is_short_cut(page.refresh()), page.path
        views.add(site.app.url_map.bind("").match(page.path.partition("?")[0])[0])
    assert views == polls.TAGGED_VIEWS


@on_sqlite
def test_a_drawn_poll_brings_the_tag_for_the_next(site, ada, visitor):
    ada.todo("Milk")
    page = opened(visitor, "/")
    ada.todo("Much later", due="2027-01-02")
    drawn = page.poll()
    assert drawn.status_code == 204 and not is_short_cut(drawn)
    page.tag = drawn.headers["Recurring-Tag"]
    assert is_short_cut(page.poll())


@on_sqlite
def test_a_todo_added_earlier_in_the_second_does_not_end_the_tag(site, ada, visitor):
    site.at(clock.now().replace(microsecond=250_000) + SECOND)
    ada.todo("Milk")
    assert is_short_cut(opened(visitor, "/").poll())


@on_sqlite
def test_a_part_that_the_browser_declined_is_offered_again(ada, visitor):
    page = opened(visitor, "/")
    ada.todo("Milk")
    page.tag = page.poll().headers["Recurring-Tag"]
    assert "Milk" in page.poll().text


@on_sqlite
def test_a_tag_is_for_one_request_of_one_login_and_release(site, ada, visitor, monkeypatch):
    ada.todo("Milk", notes="Oat")
    page = opened(visitor, "/")
    assert "Oat" in page.poll(**{"Recurring-Open": "inside-1"}).text
    for header in ({"Accept-Language": "en-US"}, {"Recurring-Copy": "true"}):
        assert not is_short_cut(page.poll(**header))
    start, until, signature = page.tag.split(".")
    for tag in (f"{start}.{int(until) + 1}.{signature}", f"{start}.{until}.é", "1", "a.b.c"):
        assert not is_short_cut(page.poll(**{"Recurring-Tag": tag}))
    assert not is_short_cut(page.poll(**{"Recurring-Tag": page.tag.removesuffix("-draft")}))
    page.path = "/?who=everyone"
    assert not is_short_cut(page.poll())
    page.path = "/"
    assert is_short_cut(page.poll())
    monkeypatch.setattr(assets, "digest", lambda: "newer")
    assert not is_short_cut(page.poll())


@pytest.mark.parametrize("ending", ["password", "disabled"])
def test_a_login_that_has_ended_is_told_so(site, ada, visitor, ending):
    admin, other = site.visitor(site.account("root", admin=True)), site.visitor(ada)
    page = opened(visitor, "/")
    assert is_short_cut(page.poll())
    if ending == "password":
        other.post("/settings/password", current_password=PASSWORD, password="another long one")
    else:
        admin.post(f"/admin/accounts/{ada.id}/disable")
    assert page.poll().status_code == 401


@pytest.mark.parametrize(
    "fault", ["UPDATE alembic_version SET version_num = '9999'", "DROP TABLE revisions"]
)
@on_sqlite
def test_a_database_that_cannot_be_used_is_not_taken_for_no_news(site, visitor, fault):
    page = opened(visitor, "/")
    assert page.poll().headers["Cache-Control"] == "no-store" and is_short_cut(page.poll())
    site.sql(fault)
    assert page.poll().status_code == 503


@on_sqlite
def test_a_tag_ends_with_its_login(site, visitor):
    site.at(clock.now() + timedelta(days=90, minutes=-1))
    page = OpenPage(visitor.client, "/lists")
    site.sql("UPDATE logins SET last_used_at = created_at")
    page.path = "/"
    assert page.poll().status_code == 200
    page.tag = page.poll().headers["Recurring-Tag"]
    assert page.until - clock.now() <= timedelta(minutes=1)


@on_sqlite
def test_a_refresh_is_still_a_visit_and_a_poll_is_not(site, visitor):
    page, seen = opened(visitor, "/"), site.sql("SELECT last_seen_at FROM users")
    site.at(clock.now() + timedelta(minutes=5))
    assert is_short_cut(page.poll()) and site.sql("SELECT last_seen_at FROM users") == seen
    assert is_short_cut(page.refresh()) and site.sql("SELECT last_seen_at FROM users") > seen


@on_sqlite
def test_a_scheduler_that_stops_or_starts_is_noticed(site, visitor):
    site.tick()
    page = opened(visitor, "/")
    site.tick(clock.now() + timedelta(minutes=1))
    assert_lasts_until(site, page, clock.now() + timedelta(minutes=2))
    page = opened(visitor, "/")
    site.tick()
    assert page.poll().status_code == 200


@on_sqlite
def test_a_clock_that_goes_back_ends_the_tag(site, ada, visitor):
    ada.todo("Milk", due="2026-03-03")
    site.at("2026-03-02T23:58Z"), visitor.get("/")
    site.at("2026-03-03T00:01Z")
    page = opened(visitor, "/")
    site.at("2026-03-02T23:59Z")
    assert page.poll().status_code == 200


def test_an_invitation_and_its_lists_new_name_are_noticed(site, ada, bob, visitor):
    home, other = Home(bob, ada), Home(bob, name="Garden")
    page = opened(visitor, "/")
    bobs = site.visitor(bob)
    assert is_short_cut(page.poll())
    bobs.post(f"{other.url}/people/{home.members['ada']}/invite")
    assert "Garden" in page.poll().text
    page.reload()
    bob.patch(other.url, name="Shed")
    assert "Shed" in page.poll().text


def test_a_snooze_ends_at_its_second(site, ada, visitor):
    until = clock.now().replace(microsecond=0) + timedelta(minutes=7, seconds=13)
    ada.patch(ada.todo("Milk"), snoozed_until=until.isoformat())
    assert_lasts_until(site, opened(visitor, "/"), until)


@on_sqlite
def test_the_day_ends_in_a_shared_lists_zone(site, ada, visitor):
    home = Home(site.account("bob", zone="Asia/Kathmandu"), ada)
    home.todo(due="2026-03-03")
    page = opened(visitor, "/?who=everyone")
    assert_lasts_until(site, page, clock.now().replace(hour=18, minute=15, second=0))


@on_sqlite
@pytest.mark.parametrize("how", [{"zone": "Asia/Tokyo"}, {}])
def test_a_task_in_its_own_zone_is_looked_at_each_quarter_of_an_hour(site, ada, visitor, how):
    task = ada.task("Gym", "3 times a week" + ("" if how else " in Asia/Tokyo time"), **how)
    assert f"{opened(visitor, task).until:%H:%M:%S}" == "12:15:00"


@on_sqlite
def test_a_title_that_shows_the_time_changes_each_minute(site, ada, visitor):
    ada.task("Log $time", "only when I run it")
    assert_lasts_until(site, opened(visitor, "/tasks"), clock.now().replace(minute=1, second=0))


@pytest.mark.parametrize("path", ["/activity?days=7", "/people"])
def test_what_lasts_a_week_on_a_lists_pages_ends_on_time(site, ada, bob, visitor, path):
    home, ends = Home(ada, bob), clock.now() + timedelta(days=7)
    ada.patch(home.todo(), state="done"), ada.post(f"{home.url}/invitations")
    site.at(ends - timedelta(hours=1))
    assert_lasts_until(site, opened(visitor, home.url + path), ends)


@on_sqlite
def test_the_welcome_back_ends_on_time(site, ada, visitor):
    ada.task("Rent", "every 15th")
    site.at("2026-03-20T09:10:11Z")
    ends = clock.now() + timedelta(days=7)
    assert "Welcome back" in visitor.read("/")
    site.at(ends - timedelta(hours=1))
    assert_lasts_until(site, opened(visitor, "/"), ends)


@on_sqlite
def test_the_admins_pages_are_always_drawn(site):
    assert opened(site.visitor(site.account("root", admin=True)), "/admin/queue").tag == ""
