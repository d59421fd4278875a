from playwright.sync_api import expect

from tests.support.lab import Lab


def test_status_follows_pings_and_leads_to_a_jobs_output(tab, ada, receiver):
    tab.go("/")
    to_status = tab.get_by_role("navigation", name="Main").get_by_role("link", name="Status")
    expect(to_status).to_have_count(0)
    lab = Lab(ada, receiver)
    lab.monitor("Archive", lab.nas)
    backup = lab.monitor("Backup", lab.nas)
    tab.come_back()
    to_status.click()
    titles = tab.locator(".job-name > a")
    expect(titles).to_have_text(["Archive", "Backup"])

    lab.ping(backup, "/2", output="No space left")
    tab.come_back()
    expect(titles).to_have_text(["Backup", "Archive"])
    expect(to_status).to_have_accessible_name("Status 1 failing")
    tab.follow("Backup")
    expect(tab.get_by_label("Output of the last run")).to_have_text("No space left")
