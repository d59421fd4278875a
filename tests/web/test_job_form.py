"""The form of an automation or a monitor."""

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


@on_sqlite
@pytest.mark.parametrize("action", [{"type": "monitor"}, {"type": "http", "url": "https://a.test"}])
def test_a_job_can_be_moved_to_any_private_list(ada, bob, visitor, action):
    Home(ada, bob, name="Family")
    nas = ada.post("/lists", name="nas")["id"]
    job = ada.task("Backup", action=action)
    page = visitor.get(f"{job}/edit").text
    menu = page.partition('<select id="list_id"')[2].partition("</select>")[0]
    assert ">nas<" in menu and "Family" not in menu
    visitor.form(f"{job}/edit", f"{job}/edit").send(list_id=str(nas))
    assert ada.get(job)["list_id"] == nas


@on_sqlite
@pytest.mark.parametrize("kind", ["monitor", "automation"])
def test_a_new_jobs_form_opens_with_its_dates_and_no_complaint(visitor, kind):
    assert "Every Monday at 09:00" in visitor.read(f"/tasks/new?{kind}")
