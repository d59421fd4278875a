"""A task's link, and the pages that make links and stickers."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.sharing import Home


@pytest.fixture
def medicine(site, home):
    site.at("2026-03-03T07:00Z")
    return home.task("💊 Medicine", "every day at 8am and 8pm", if_open="auto")


def doses(home):
    return [each["due"][5:] for each in home.owner.todos("done")]


def scan(link, who):
    """Returns a phone, and the function that presses its main button."""
    phone = link.open()
    member_id = link.maker.every(link.url.partition("/links")[0] + "/members")[who]["id"]
    return phone, lambda label: phone.press(label, who=str(member_id))


def test_two_parents_at_breakfast_close_one_dose(site, home, medicine):
    link = Link(home, task=medicine)
    early, press_early = scan(link, 0)
    site.tick("2026-03-03T08:00:05Z")
    late, press_late = scan(link, 1)
    assert doses(home) == [] and "It has not been done yet" in early.text
    press_late("Mark done: today 08:00")
    assert press_early("Mark done: today 08:00").status_code == 409
    assert doses(home) == ["03-03T08:00"]
    assert "changed nothing" in early.text and "Done today 08:00 by bob" in early.text
    assert "The next is due today 20:00" in late.text and "Mark done:" not in late.text


def test_the_next_dose_takes_a_second_press_until_it_is_due(site, home, medicine):
    link = Link(home, task=medicine)
    phone, press = scan(link, 0)
    press("Mark done: today 08:00")
    assert phone.press("Yes, mark done: today 20:00", sure=None).status_code == 409
    assert doses(home) == ["03-03T08:00"]
    site.at("2026-03-03T23:50Z")
    phone.reload().press("Mark done: today 20:00")
    site.at("2026-03-04T00:10Z")
    assert "Done yesterday 23:50 by ada" in phone.reload().text
    _, press_other = scan(link, 1)
    press("Yes, mark done: today 08:00")
    assert press_other("Yes, mark done: today 08:00").status_code == 409
    assert doses(home) == ["03-03T08:00", "03-03T20:00", "03-04T08:00"]


def test_presses_at_the_same_instant_close_one(home, medicine):
    link = Link(home, task=medicine)
    presses = [scan(link, who)[1] for who in (0, 1)]
    together = Barrier(2)

    def press(its_button):
        together.wait()
        return its_button("Mark done: today 08:00").status_code

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(press, presses)) == [200, 409]
    assert doses(home) == ["03-03T08:00"]


@pytest.mark.parametrize(
    "schedule", ["3 days after done", "about every 10 days", "3 times a week", "every day"]
)
def test_no_kind_of_schedule_is_closed_twice_by_one_scan_each(ada, schedule):
    own = Home(ada)
    link = Link(own, task=own.task("Filter", schedule))
    first, second = link.open(), link.open()
    [form] = first.forms(first.page)
    assert "Who did it?" not in first.text
    assert form.send().status_code == 200 and second.forms(second.page)[0].send().status_code == 409
    assert len(ada.todos("done")) == 1 and "Mark done" not in first.reload().text


def test_it_offers_the_likely_person_and_never_credits_one_who_was_not_named(ada, home):
    links = [
        Link(home, task=home.task("Job", "every day", who)) for who in ("bob", "bob", "Mia", "bob")
    ]
    client = ada.site.app.test_client()
    links[0].open(client).press("Mark done: today", who=str(home.members["ada"]))
    for link in links[1:3]:
        link.open(client).press("Mark done: today")
    assert "Done today 12:00 by Sticker" in text_of(
        links[3].open().press("Mark done: today", who="")
    )
    names = [home.members[name] for name in ("ada", "ada", "Mia")]
    assert [each["done_by_id"] for each in ada.todos("done")] == [*names, None]


def test_its_checklist_is_ticked_for_the_occurrence_on_offer_and_no_later_one(ada):
    own = Home(ada)
    task = own.task("Pool", "every day at 6pm", checklist=["Skim", "Test"], needs_every_item=True)
    link = Link(own, task=task)
    phone, stale = link.open(), link.open()
    assert phone.press("Mark done: today 18:00").status_code == 422
    for item in ("Skim", "Test"):
        phone.reload().press(item)
    phone.press("Mark done: today 18:00")
    assert stale.press("Skim").status_code == 409 and "Skim" not in stale.text
    assert [each["state"] for each in ada.todos("all")] == ["done"]


def test_a_mistake_is_taken_back(home, medicine):
    phone, press = scan(Link(home, task=medicine), 0)
    press("Mark done: today 08:00")
    phone.press("It was not done today 07:00")
    assert doses(home) == [] and "Mark done: today 08:00" in phone.text


def test_it_reaches_nothing_else_and_only_through_its_button(ada, home, medicine):
    other = home.todo("Bins")
    ada.patch(home.todo("Post"), state="done")
    phone = Link(home, task=medicine).open()
    sent = phone.forms(phone.page)[0].values
    for path in (f"tick/{sent['pick']}", f"tick/{other[7:]}", f"untick/{int(other[7:]) + 1}"):
        assert phone.client.post(phone.path + path, data=sent).status_code == 404
    assert phone.press("Mark done: today 08:00", pick=other[7:]).status_code == 409
    assert ada.titles("done") == ["Post"] and "Bins" not in phone.text
    assert "<form" not in Link(home, "read", task=medicine).open().page.text


def test_it_waits_for_a_task_that_is_deleted_or_moved(ada, home, medicine):
    link = Link(home, task=medicine)
    ada.delete(medicine)
    assert "no longer on the list" in link.open().text
    ada.post(f"{medicine}/restore")
    assert link.works
    ada.patch(medicine, list_id=None)
    assert not link.works and "Medicine" not in link.open().text


@on_sqlite
def test_the_lists_page_makes_lists_and_revokes_a_link(site, ada, bob, visitor, home):
    form = visitor.form(f"{home.url}/links/new", button="Make the link")
    assert "today or later" in form.send(until="2026-03-01").text
    made = form.send(name="Hall", member_id=str(home.members["Mia"]), until="2026-03-09")
    [path] = set(re.findall(r"/wall/\d+/[\w-]{43}", made.text))
    assert "<svg viewBox" in made.text and "Mia" in site.visitor().read(path)
    bobs = site.visitor(bob)
    listed = bobs.get(f"{home.url}/links")
    assert path not in listed.text
    assert (
        "Hall Only Mia’s to-dos · Can check off · Works until Mon 9 Mar "
        "Last used today 12:00 · Made by ada"
    ) in text_of(listed)
    bobs.form(listed, button="Revoke").send()
    assert site.visitor().get(path).status_code == 404


@on_sqlite
def test_a_sheet_has_a_sticker_for_each_that_was_chosen(site, ada, visitor, home):
    ids = [home.task(title)[7:] for title in ("Rent for $month", "Filter", "Plants")]
    form = visitor.form(f"{home.url}/stickers", button="Make the stickers")
    assert "at least one" in form.send().text
    sheet = form.send(task_id=ids[:2])
    stickers = re.findall(r'href="http://localhost(/wall/[^"]+)"[^>]*>(.*?)<', sheet.text)
    assert [title for _, title in stickers] == ["Rent for …", "Filter"]
    assert "Rent for March" in site.visitor().read(stickers[0][0])


@on_sqlite
def test_one_press_does_not_take_the_first_dose_after_a_vacation(site, ada, bob, home, medicine):
    for account in (ada, bob):
        account.post("/me/vacations", away_from="2026-03-03", away_until="2026-03-09")
    site.tick("2026-03-05T08:05Z")
    phone, press = scan(Link(home, task=medicine), 0)
    assert "Mark the next one done early" in phone.text and "Mark done:" not in phone.text
    assert phone.press("Mar, 08:00", sure=None).status_code == 409
    press("Mar, 08:00")
    assert doses(home) == ["03-10T08:00"]


@on_sqlite
def test_stickers_of_the_same_title_say_whose_they_are(visitor, home):
    for name in ("Mia", "Leo"):
        home.task("Teeth", "every day", name)
    home.task("Bed", "every day", "Mia")
    assert "Bed Teeth (Mia) Teeth (Leo)" in visitor.read(f"{home.url}/stickers")
