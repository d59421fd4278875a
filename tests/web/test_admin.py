import html
import re

import pytest

from tests.support.clients import text_of
from tests.support.site import PASSWORD

PAGES = ["/admin/", "/admin/queue", "/admin/runs", "/admin/stopped", "/admin/accounts"]


@pytest.fixture
def root(site):
    return site.account("root", admin=True)


@pytest.fixture
def admin(site, root):
    return site.visitor(root)


def link_in(answer):
    return re.search(r'value="http://localhost(/[^"]+)"', answer.text)[1]


def test_admin_pages_show_no_private_text(site, ada, admin, receiver):
    secrets = {"headers": {"X-Key": "private"}, "body": "private"}
    action = {"type": "http", "url": f"{receiver.url}/fail/private", **secrets}
    task = ada.task("private", "0 9 * * *", notes="private", action=action, stop_on_fail=True)
    ada.task("private"), ada.todo("private")
    site.run("2026-03-03T09:00Z")
    ada.post(f"{task}/run")
    pages = {path: admin.get(path).text for path in [*PAGES, f"/admin/accounts/{ada.id}"]}
    assert all("POST 127.0.0.1" in pages[path] for path in PAGES[1:4])
    assert not [path for path, text in pages.items() if "private" in text]


def test_the_overview_follows_the_clock_and_can_catch_up(site, ada, admin, visitor):
    ada.task()
    site.tick("2026-03-03T03:00Z")
    site.at("2026-03-03T05:00Z")
    assert re.search(
        "Needs attention.*The scheduler is down.*Behind schedule 1 ", admin.read("/admin/")
    )
    assert "scheduler has stopped" in admin.read("/settings")
    assert "added 1 to-do" in text_of(admin.post("/admin/catch-up"))
    assert re.search(
        "Nothing needs attention.*1 succeeded.*offline.* 2 hours", admin.read("/admin/")
    )
    assert "scheduler has stopped" not in visitor.read("/settings")


def test_runs_are_filtered_and_paged(site, ada, root, admin):
    ada.task(schedule="0 * * * *", missed="all")
    root.task(missed="skip")
    site.tick("2026-03-05T00:30Z")
    listed = lambda query: admin.get(f"/admin/runs?{query}").text.count('<li class="entry')  # noqa: E731
    assert listed("status=skipped") == listed(f"account={root.email}") == 1
    assert listed(f"account={ada.email}&day=2026-03-03&status=succeeded") == 24
    older = re.search(r'rel="next" href="[^"?]+\?([^"]+)"', admin.get("/admin/runs").text)[1]
    assert (listed(""), listed(html.unescape(older))) == (50, 11)
    assert "No account has that email" in admin.read("/admin/runs?account=nobody")
    assert "The date must look like" in admin.read("/admin/runs?day=soon")
    page = html.unescape(admin.get("/admin/runs?day=2026-03-03&status=failed").text)
    assert 'href="/admin/runs?status=skipped&day=2026-03-03"' in page
    assert 'href="/admin/runs?day=2026-03-03">Any status' in page


def test_dropping_a_queued_run_and_resuming_a_stopped_task(site, ada, admin, receiver):
    task = ada.automation(f"{receiver.url}/fail", stop_on_fail=True)
    site.run("2026-03-03T09:00Z")
    ada.post(f"{task}/run")
    admin.post(f"/admin/queue/{ada.runs(task)[-1]['id']}/drop")
    admin.post(task.replace("/tasks", "/admin/stopped") + "/resume")
    assert (ada.outcomes(task)[-1], ada.get(task)["state"]) == (("skipped", "dropped"), "active")


def test_an_invitation_works_once_and_expires(site, admin):
    first, second = (link_in(admin.post("/admin/accounts/invite")) for _ in range(2))
    join = lambda link, name: site.visitor().post(link, email=f"{name}@x", password=PASSWORD)  # noqa: E731
    assert join(first, "").status_code == 422
    assert join(first, "bob").request.path == "/"
    assert "has been used" in text_of(join(first, "eve"))
    site.at("2026-03-10T12:00Z")
    assert join(second, "eve").status_code == 404
    assert site.sql("SELECT email FROM users WHERE NOT admin") == [("bob@x",)]


def test_a_reset_link_sets_the_password_once_and_signs_out(site, ada, visitor, admin):
    link = link_in(admin.post(f"/admin/accounts/{ada.id}/reset"))
    assert site.visitor().post(link, password="a brand new password").request.path == "/"
    assert site.visitor().get(link).status_code == 404
    assert visitor.get("/").request.path == "/login"
    assert site.visitor().post("/login", email=ada.email, password=PASSWORD).status_code == 422


@pytest.mark.parametrize(("signup", "status"), [("invite", 404), ("open", 200)])
def test_anyone_can_register_only_when_signup_is_open(site, root, signup, status):
    site.configure(RECURRING_SIGNUP=signup)
    assert site.visitor().post("/signup", email="bob@x", password=PASSWORD).status_code == status


def test_disabling_ends_sessions_tokens_and_tasks(site, ada, visitor, admin, receiver):
    ada.task(essential=True)
    ada.post(f"{ada.automation(receiver.url)}/run")
    admin.post(f"/admin/accounts/{ada.id}/disable")
    site.run()
    assert (site.tick("2026-03-03T09:00Z"), receiver.calls) == (0, [])
    assert (visitor.get("/").request.path, ada.send("GET", "/me").status_code) == ("/login", 401)
    assert "disabled" in visitor.post("/login", email=ada.email, password=PASSWORD).text
    admin.post(f"/admin/accounts/{ada.id}/enable")
    assert site.tick("2026-03-04T04:00Z") == 1


@pytest.mark.parametrize("verb", ["demote", "disable", "delete"])
def test_the_last_admin_cannot_be_removed(site, root, ada, admin, verb):
    remove = lambda: admin.post(f"/admin/accounts/{root.id}/{verb}", confirm=root.email)  # noqa: E731
    assert "only admin" in remove().text
    admin.post(f"/admin/accounts/{ada.id}/promote")
    remove()
    assert site.sql("SELECT email FROM users WHERE admin AND NOT disabled") == [(ada.email,)]


def test_deleting_an_account_takes_its_data(site, ada, admin):
    ada.post(f"{ada.task()}/run")
    assert admin.post(f"/admin/accounts/{ada.id}/delete", confirm="no").status_code == 422
    admin.post(f"/admin/accounts/{ada.id}/delete", confirm=ada.email)
    assert [site.sql(f"SELECT * FROM {table}") for table in ("tasks", "todos", "runs")] == [[]] * 3


@pytest.mark.parametrize(("enabled", "state"), [("04", "paused"), ("12", "active")])
def test_pauses_stand_through_disabling_and_enabling(site, ada, admin, receiver, enabled, state):
    task = ada.automation(f"{receiver.url}/ok", missed="latest")
    ada.post(f"{task}/pause", until="2026-03-10")
    admin.post(f"/admin/accounts/{ada.id}/disable")
    site.run(f"2026-03-{enabled}T10:00Z")
    admin.post(f"/admin/accounts/{ada.id}/enable")
    site.run()
    assert (site.sql("SELECT state FROM tasks"), receiver.calls) == ([(state,)], [])
    site.run("2026-03-13T09:00Z")
    assert len(receiver.calls) == 1


def test_another_accounts_run_is_not_explained_as_the_admins_own(site, ada, admin):
    ada.post(f"{ada.task()}/skip")
    site.tick("2026-03-03T05:00Z")
    assert "Its owner skipped it." in admin.read("/admin/runs")
