from playwright.sync_api import expect


def test_make_one_watch_it_run_and_resume_it_after_a_failure(tab, ada, receiver):
    tab.go("/tasks")
    tab.press("More actions")
    tab.follow("New automation")
    tab.field("Title").fill("Clean the contacts")
    tab.field("URL").fill(f"{receiver.url}/hold")
    tab.get_by_text("Headers and body").click()
    tab.field("Header name").fill("X-Key")
    tab.field("Header value").first.fill("hunter22")
    tab.get_by_text("More options").click()
    tab.get_by_text("If something goes wrong").click()
    tab.get_by_label("Stop if it fails").check()
    tab.press("Save and run now")
    expect(tab.locator("#log")).to_contain_text("Running")
    receiver.release.set()
    expect(tab.locator("#log")).to_contain_text("HTTP 200")
    expect(tab.get_by_label("Output of the last run")).to_have_text("fine")

    tab.follow("Edit")
    tab.field("URL").fill(f"{receiver.url}/fail")
    tab.press("Save")
    tab.press("Run now")
    expect(tab.locator(".notice")).to_contain_text("stop when it fails, and it did: HTTP 500")
    assert [call.headers["X-Key"] for call in receiver.calls] == ["hunter22"] * 2
    tab.go("/")
    tab.locator(".todo.told > a.body").press("x")
    expect(tab.get_by_text("This notice stays while its job is stopped.")).to_be_visible()
    tab.follow("See log")
    tab.press("Resume")
    expect(tab.locator(".facts")).not_to_contain_text("Stopped")
