from tests.support.site import instant

BACKGROUND = {"HX-Request": "true", "Recurring-Background": "true"}


def test_reading_the_list_catches_up_its_own_account_only(site, ada):
    ada.task()
    site.account("bob").task("Bob's")
    site.at("2026-03-03T09:00Z")
    assert ada.titles() == site.stored_titles() == ["Chore 2026-03-03"]


def test_with_the_clock_down_skip_still_skips(site, ada):
    task = ada.task(missed="skip")
    site.at("2026-03-03T09:00Z")
    assert (ada.titles(), ada.outcomes(task)) == ([], [("skipped", "outage")])


def test_an_inactive_account_gets_nothing_until_any_request(site, ada):
    ada.task()
    ada.task("Essential", "0 4 20 * *", essential=True)
    assert site.tick("2026-03-09T04:00Z") == 1
    assert site.tick("2026-03-10T04:00Z") == 0
    assert site.tick("2026-03-20T04:00Z") == 1
    with site.statements() as statements:
        site.tick("2026-03-20T04:01Z")
    assert not any(each.startswith("UPDATE tasks") for each in statements)
    ada.get("/me")
    assert site.stored_titles() == ["Chore 2026-03-09", "Essential", "Chore 2026-03-20"]
    assert site.tick("2026-03-21T04:00Z") == 1


def test_skip_drops_what_an_absence_covered_though_the_clock_ran(site, ada):
    task = ada.task(schedule="0 4 20 * *", missed="skip")
    site.tick("2026-03-20T03:59Z")
    site.tick("2026-03-20T04:00:30Z")
    site.at("2026-03-20T04:01:30Z")
    assert (ada.titles(), ada.outcomes(task)) == ([], [("skipped", "absence")])
    assert ada.next_run(task) == instant("2026-04-20T04:00Z")


def test_background_refreshes_neither_count_nor_wake(site, ada, visitor):
    ada.task()
    site.at("2026-03-08T12:00Z")
    assert "Chore 2026-03-08" in visitor.get("/", headers=BACKGROUND).text
    site.at("2026-03-10T12:00Z")
    visitor.get("/", headers=BACKGROUND)
    assert site.stored_titles() == ["Chore 2026-03-08"]
    assert "Chore 2026-03-10" in visitor.read("/")
