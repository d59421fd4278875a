"""A form that is opened and saved changes nothing, whatever the language of who wrote it."""

from recurring.i18n import LANGUAGES
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

pytestmark = on_sqlite

SCHEDULES = (
    "every 2 weeks on monday at 9am",
    "every month between the 1st and the 5th",
    "every friday only in weeks 12 and 30 to 33",
    "3 days after done",
    "*/7 4 1 * 1",
)
WORDED = {
    "remind_before": [1441, 90, 0],
    "nag_every": 15,
    "points": 1234.5,
    "tags": ["Küche"],
    "checklist": ["Kühlschrank: ___ °C (2,5 bis 7)"],
}


def rows_of(site):
    names = ("tasks", "todos", "members", "lists", "changes")
    return {name: site.sql(f"SELECT * FROM {name}") for name in names}


def test_a_form_that_is_saved_untouched_changes_nothing(site, ada, bob):
    bob.patch("/me", language="de")
    home = Home(ada, bob, names=["Mia"])
    home.change("Mia", here="every other weekend")
    task = bob.task("Müll", "jeden Dienstag", list_id=home.id, due_within="5 Arbeitstage", **WORDED)
    todo = bob.todo("Arzt", list_id=home.id, due="2026-03-20T15:00", **WORDED)
    bob.post(f"{todo}/tick", id=1, value="3,5")
    pages = [f"{task}/edit", todo, home.todo(due="2026-03-20", remind_before=[])]
    pages += [f"{home.task(schedule=each)}/edit" for each in SCHEDULES]
    pages += [f"{ada.task('Backup', 'every day at 3am', action={'type': 'monitor'})}/edit"]
    site.tick("2026-03-11T09:00Z")
    pages += [f"/todos/{each['id']}" for each in ada.todos() if each["title"] == "Müll"][:1]
    pages += [f"{home.url}/members/{home.members['Mia']}", f"{home.url}/edit"]
    assert len(pages) == 12

    visitor = site.visitor(ada)
    for language in LANGUAGES:
        ada.patch("/me", language=language)
        save_each(site, visitor, pages)


def save_each(site, visitor, pages):
    before = rows_of(site)
    for page in pages:
        forms = [
            form
            for form in visitor.forms(visitor.get(page))
            if {"title", "here", "name"} & set(form.values)
        ]
        assert forms, page
        for form in forms:
            assert form.send(follow=False).status_code == 303, (page, form.action)
        assert rows_of(site) == before, page
