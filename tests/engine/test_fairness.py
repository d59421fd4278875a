"""One account's backlog is written in small batches, between which the others are served."""

from datetime import timedelta

import pytest

from recurring.engine import batch, budget, writes
from recurring.occurrences import making as occurrence_todo
from recurring.tasks.placeholders import fill
from recurring.verbs import following
from tests.support.sharing import Home
from tests.support.site import instant


@pytest.fixture
def batches(monkeypatch):
    """The to-dos of each, with a budget of 10,000 characters and none of time."""
    monkeypatch.setattr(budget, "CHARACTERS", 10_000)
    monkeypatch.setattr(budget, "SECONDS", 3600)
    found, save = [], writes.Writes.save
    monkeypatch.setattr(writes.Writes, "save", lambda self: found.append(self.todos) or save(self))
    return found


def test_a_batch_is_bounded_by_its_text(site, ada, batches):
    for number in range(30):
        ada.task(str(number), notes=f"{number:04} $date" + "." * 2490)
    assert site.tick("2026-03-03T04:00Z") == 30
    assert list(map(len, batches)) == [4] * 7 + [2]
    assert [n["notes"][:15] for n in ada.todos()] == [f"{n:04} 2026-03-03" for n in range(30)]


def test_a_claim_reads_no_long_text(site, ada):
    ada.task(notes="Short"), ada.task(notes="é" * 1001), ada.task(checklist=["x" * 500] * 4)
    with site.database():
        assert [each.notes for each in batch.claim(skip_locked=True)] == ["Short", None, None]


@pytest.mark.parametrize("limit", ["CHARACTERS", "TODOS", "SECONDS"])
def test_another_account_waits_for_one_batch_of_a_backlog(site, ada, batches, monkeypatch, limit):
    monkeypatch.setattr(budget, limit, -1 if limit == "SECONDS" else 1)
    homes = [Home(ada, names=["Kim"], name=name) for name in "ABC"]
    for add in (ada.task, *(home.task for home in homes)):
        add("Hers", "0 3 * * *"), add("Hers", "0 3 * * *")
    site.account("bob").task("His")
    assert site.tick("2026-03-03T04:00Z") == 9
    assert [todo["title"] for [todo] in batches] == ["Hers", "His", *["Hers"] * 7]


@pytest.mark.parametrize(
    "options",
    [
        {"schedule": "0 * * * *", "missed": "all"},
        {"schedule": "0 4 * * *", "missed": "all", "if_open": "replace"},
        {"schedule": "every 1st, 3rd and 20th"},
        {"schedule": "0 4 * * *", "missed": "latest", "days_early": 9},
        {"schedule": "every day for 20 times", "missed": "all"},
    ],
)
def test_a_catch_up_in_parts_is_the_same_as_a_whole_one(site, batches, options):
    accounts, results = [site.account(name) for name in ("ada", "bob")], []
    homes = [Home(each, names=["Kim", "Lee"]) for each in accounts]
    tasks = [
        home.task("$date $time", turns="Kim Lee", notes=notes, essential=True, **options)
        for home, notes in zip(homes, ("", "." * 3000), strict=True)
    ]
    site.tick(), site.tick("2026-06-22T12:30Z")
    for home, task in zip(homes, tasks, strict=True):
        todos = [(n["title"], n["state"]) for n in home.owner.todos("all")]
        runs = [(n["scheduled_for"], n["through"], n["reason"]) for n in home.owner.runs(task)]
        results.append((todos, runs, home.made(), home.coming(3), home.owner.next_run(task)))
    assert results[0] == results[1] and len(results[0][0]) > 6
    assert max(sum(len(todo["notes"]) for todo in each) for each in batches) < 20_000


def test_a_change_of_zone_writes_a_long_backlog_ahead_of_its_own_transaction(site, ada, batches):
    ada.task("$date $time", "0 * * * *", missed="all", notes="." * 3000)
    site.at(instant("2026-03-02T12:30Z") + timedelta(1))
    with site.statements() as statements:
        assert ada.patch("/me", zone="Asia/Tokyo")["zone"] == "Asia/Tokyo"
    recorded = max(n for n, each in enumerate(statements) if each.startswith("INSERT INTO todos"))
    assert not any(each.startswith("UPDATE users SET zone") for each in statements[:recorded])
    # Two batches were rolled back.
    assert list(map(len, batches)) == [3] * (2 + 8)
    assert ada.titles()[::23] == ["2026-03-02 13:00", "2026-03-03 12:00"]


def test_what_a_change_makes_due_arrives_within_it_only_so_far(site, ada, batches):
    ada.task(days_early=30, notes="." * 3000)
    assert site.sql("SELECT count(*) FROM todos") == [(6,)]
    assert len(ada.todos()) == 30


@pytest.mark.parametrize("change", [{"zone": "Pacific/Auckland"}, {"holidays": "DE-BY"}])
def test_a_new_calendar_costs_the_same_statements_for_any_number_of_tasks(site, batches, change):
    counts = []
    for size in (2, 6):
        account = site.account(f"user{size}")
        for _ in range(size):
            account.task(schedule="every workday at 9pm", days_early=3)
            account.task(schedule="every last workday", days_early=90)
            account.task(schedule="3 days after done"), account.task(schedule="every day")
        with site.statements() as statements:
            account.patch("/me", **change)
        counts.append(len(statements))
    assert counts[0] == counts[1]


def test_a_new_title_fills_no_open_todos_notes_again(site, ada, monkeypatch):
    task = ada.task("Old $date", notes="Notes $date", days_early=5)
    filled = []
    for module in (following, occurrence_todo):
        monkeypatch.setattr(module, "fill", lambda text, *n: filled.append(text) or fill(text, *n))
    ada.patch(task, title="New $date")
    assert filled == ["New $date", "Old $date"] * 5
