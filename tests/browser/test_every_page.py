import pytest

from tests.support.servers import wait_until


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_pages_are_accessible_and_fit_a_phone(site, server, new_tab, receiver, theme):
    ada = site.account(admin=True)
    tab = new_tab(color_scheme=theme, viewport={"width": 360, "height": 740})

    def check(*paths):
        for path in paths:
            tab.go(path)
            assert (path, tab.accessibility_faults(), tab.scrolls_sideways()) == (path, [], False)

    check("/login", "/nowhere")
    tab.sign_in(ada)
    check("/", "/tasks")
    task = ada.task("Unbroken" * 20, notes="Some notes")
    ada.post(f"{task}/run"), ada.post(f"{task}/skip")
    ada.post(f"{ada.task()}/pause")
    todo = ada.todo(due="2037-03-01T09:00")
    ada.todo(state="done")
    check("/", todo, "/tasks", "/tasks/new", task, f"{task}/edit", "/settings")

    sync = ada.automation(f"{receiver.url}/fail/{'x' * 80}", stop_on_fail=True)
    ada.post(f"{sync}/run")
    wait_until(lambda: ada.get(sync)["state"] == "stopped")
    check("/", sync, f"{sync}/edit", "/admin/", "/admin/queue", "/admin/runs", "/admin/stopped")
    check("/admin/accounts", f"/admin/accounts/{ada.id}")
