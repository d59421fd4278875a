"""What a device is given to keep. The clock starts at noon on Monday 2 March 2026."""

import re
from datetime import timedelta
from itertools import product

from tests.support.clients import text_of
from tests.support.family import LAST_MOMENT, live_two_weeks
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

AS_A_COPY = {"Recurring-Background": "true", "Recurring-Copy": "true"}


def days_of(visitor):
    """Returns each day's titles, without those of other accounts."""
    sections = visitor.get("/offline/days", headers=AS_A_COPY).text.split("<section data-until")
    own = [each.partition('data-for="upcoming"')[0] for each in sections[1:]]
    return [sorted(re.findall(r'<span class="title">([^<]*?) ?<', each)) for each in own]


def test_each_day_has_what_joins_today_then(ada, bob, visitor):
    ada.todo("Milk"), ada.todo("Parcel", due="2026-03-04"), ada.todo("Far", due="2026-03-10")
    ada.patch(ada.todo("Snoozed", due="2026-03-02"), shows_on="2026-03-05")
    ada.task("Card", "every year on march 12", days_early=3)
    Home(ada, bob).task("Bins", "every tuesday and friday", turns="bob ada")
    assert days_of(visitor) == [["Milk"], [], ["Parcel"], ["Snoozed"], ["Bins"], [], [], ["Card"]]
    assert visitor.read("/offline/days").count("Bins") == 2


@on_sqlite
def test_the_days_foretell_a_familys_today(site):
    family = live_two_weeks(site)
    visitor = site.visitor(family.parent)
    days = days_of(visitor)
    for number in range(8):
        site.tick(LAST_MOMENT + timedelta(number, minutes=5))
        foretold = {title for day in days[: number + 1] for title in day}
        assert set(days[number]) <= set(visitor.titles()) <= foretold


@on_sqlite
def test_a_rows_counts_are_the_sidebars(site):
    family = live_two_weeks(site)
    visitor = site.visitor(family.parent)
    page = visitor.get("/?who=everyone").text
    counted = " ".join(re.findall(r'data-counted="([^"]+)"', page)).split()
    assert str(counted.count("sun")) == re.search(r'id="count-sun" class="count">(\d+)', page)[1]


@on_sqlite
def test_a_row_is_counted_on_today_just_when_it_is_there(ada, visitor):
    home = ada.post("/lists", name="Home")["id"]
    for list_id, due, flagged in product((None, home), (None, "2026-03-02", "2026-03-03"), (0, 1)):
        ada.todo("Item", list_id=list_id, due=due, flagged=bool(flagged))
    found = visitor.get("/search?q=item").text
    counted = re.findall(r' id="todo-(\d+)"[^>]* data-counted="sun', found)
    assert len(counted) == 7
    assert set(counted) == set(re.findall(r' id="todo-(\d+)"', visitor.get("/").text))


@on_sqlite
def test_a_copy_holds_notes_and_checklists_and_is_no_visit(site, ada, visitor):
    ada.todo("Pack", notes="Under the bed", checklist=["Hat"])
    assert "Under the bed" not in visitor.read("/")
    seen = site.sql("SELECT last_seen_at FROM users")
    site.at("2026-03-04T12:00Z")
    copy = text_of(visitor.get("/", headers=AS_A_COPY))
    assert "Under the bed" in copy and "Hat" in copy
    assert site.sql("SELECT last_seen_at FROM users") == seen
    assert "Under the bed" not in visitor.read("/")


@on_sqlite
def test_a_copy_has_its_pages_stamps_and_frame_until_more_than_parts_change(site, ada, visitor):
    def stamps_and_frame(headers):
        answer = visitor.get("/", headers=headers)
        return re.findall(r'data-part="([^"]+)"', answer.text), answer.headers["Recurring-Frame"]

    as_htmx = {"HX-Request": "true", "Recurring-Parts": ""}
    pack = ada.todo("Pack", notes="Under the bed", checklist=["Hat"])
    home = Home(ada)
    stamps, frame = stamps_and_frame(AS_A_COPY)
    assert stamps_and_frame(as_htmx) == (stamps, frame)
    ada.patch(pack, notes="In the attic")
    new_stamps, new_frame = stamps_and_frame(as_htmx)
    assert new_stamps != stamps and new_frame == frame
    # The switch between Mine and Everyone is in no part.
    ada.post(f"{home.url}/members", name="Mia")
    assert stamps_and_frame(as_htmx)[1] != frame


@on_sqlite
def test_a_change_gives_a_new_version_only_to_pages_that_can_show_it(site, ada, bob, visitor):
    def changed_by(change):
        before = visitor.get("/offline/pages").json["pages"]
        change()
        after = visitor.get("/offline/pages").json["pages"]
        return {path for path in before if before[path] != after.get(path)}

    home, club = Home(ada, bob), Home(bob, ada, name="Club")
    general = {"/", "/lists", "/offline/days", "/offline/none"}
    assert changed_by(lambda: bob.todo("Private")) == set()
    assert changed_by(lambda: club.todo("Minutes")) == general | {club.url}
    assert changed_by(lambda: site.at("2026-03-03T12:00Z")) == general | {club.url, home.url}
    assert visitor.get("/offline/pages").json["version"] in visitor.get("/").text


@on_sqlite
def test_signing_out_has_the_browser_erase_what_it_holds(visitor):
    answer = visitor.post("/logout")
    assert answer.history[0].headers["Clear-Site-Data"] == '"storage"'


def test_a_copy_of_done_has_its_rows(site, ada):
    ada.todo("Milk", state="done")
    assert "Milk" in site.visitor(ada).client.get("/done", headers={"Recurring-Copy": "1"}).text
