"""What nags keeps going during vacations by default. It is noon on Monday 2 March 2026."""

import pytest

from tests.support.fixtures import on_sqlite

pytestmark = on_sqlite


def by_quick_add(ada, visitor):
    visitor.post("/add", text="Pills every day at 8pm, nag every 15 minutes")


def by_the_api(ada, visitor):
    ada.task("Pills", "every day at 8pm", nag_every=15)


def by_a_later_edit(ada, visitor):
    ada.patch(ada.task("Pills", "every day at 8pm"), nag_every=15)


def by_the_form(ada, visitor, **more):
    form = visitor.form("/tasks/new", action="/tasks/new")
    form.send(title="Pills", kind="daily", time="20:00", nag_every="15", **more)


def by_the_form_later(ada, visitor, **more):
    task = ada.task("Pills", "every day at 8pm")
    visitor.form(f"{task}/edit", button="Save").send(nag_every="15", **more)


@pytest.mark.parametrize(
    "add", [by_quick_add, by_the_api, by_a_later_edit, by_the_form, by_the_form_later]
)
def test_it_comes_in_a_vacation_and_after_a_long_absence(site, ada, visitor, add):
    ada.patch("/me", away_from="2026-03-02", away_until="2026-03-05")
    add(ada, visitor)
    for day in ("03-02", "05-01"):
        site.tick(f"2026-{day}T20:00Z")
        assert str(site.sql("SELECT max(due_date) FROM todos")[0][0]) == f"2026-{day}"


@pytest.mark.parametrize("add", [by_the_form, by_the_form_later])
def test_the_box_can_be_unchecked_again(ada, visitor, add):
    add(ada, visitor, essential_offered="on")
    [task] = ada.every("/tasks")
    assert (task["nag_every"], task["essential"]) == (15, False)


def test_a_choice_against_it_outlasts_another_interval(ada):
    task = ada.task("Bins", "every tuesday", nag_every=15, essential=False)
    assert ada.patch(task, nag_every=30)["essential"] is False


@pytest.mark.parametrize("ending", ["csv", "ics", "json"])
def test_a_choice_against_it_outlasts_an_export(site, ada, bob, ending):
    ada.task("Bins", "every tuesday at 7pm", nag_every=15, essential=False)
    bob.imports(ada.export(ending))
    assert [each["essential"] for each in bob.every("/tasks")] == [False]
