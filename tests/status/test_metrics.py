"""Each of the caller's own jobs in `/metrics`."""

from prometheus_client.parser import text_string_to_metric_families

from tests.support.site import instant


def jobs_in_metrics(account):
    text = account.site.app.test_client().get("/metrics", headers=account.headers).text
    found = {}
    for family in text_string_to_metric_families(text):
        for each in family.samples:
            if each.name.startswith("recurring_job_"):
                job = found.setdefault(each.labels["title"], dict(each.labels))
                job[each.name.removeprefix("recurring_job_")] = each.value
    return found


def test_a_job_has_its_health_last_success_and_last_duration(site, lab, ada):
    title = 'Back"up\\ } 1'
    backup = lab.monitor(title, lab.nas)
    ada.post(f"{lab.automation('Sync')}/pause")
    ada.task("Bins")
    ada.delete(lab.monitor("Gone"))
    lab.ping(backup, at="2026-03-03T03:01Z")
    lab.ping(backup, "/start", "2026-03-04T03:00Z")
    lab.ping(backup, "/1", "2026-03-04T03:02Z")
    found = jobs_in_metrics(ada)
    assert list(found) == [title, "Sync"]
    assert found[title] == {
        "task_id": backup.removeprefix("/tasks/"),
        "title": title,
        "list": "nas",
        "kind": "monitor",
        "up": 0,
        "active": 1,
        "last_success_timestamp_seconds": instant("2026-03-03T03:01Z").timestamp(),
        "last_duration_seconds": 120,
    }
    sync = found["Sync"]
    assert (sync["up"], sync["active"], sync["last_success_timestamp_seconds"]) == (1, 0, 0)
    assert "last_duration_seconds" not in sync


def test_nobody_else_is_given_them(site, lab, ada):
    lab.monitor("Backup", lab.nas)
    assert jobs_in_metrics(site.account("eve", admin=True)) == {}
    narrow = ada.with_token(access="read", list_ids=[lab.nas.id])
    answer = site.app.test_client().get("/metrics", headers=narrow.headers)
    assert answer.status_code == 403 and "Backup" not in answer.text
