"""What a browser asks the server for."""


def test_polls_are_not_drawn_until_something_changes(ada, new_tab, server):
    tab = new_tab()
    tab.clock.install()
    tab.start_as(ada)

    def poll():
        with tab.expect_response(lambda each: "recurring-background" in each.request.headers) as it:
            tab.clock.run_for(15_000)
        tab.settle()
        # An answer that is given ahead of Flask has none of its hooks' headers.
        return it.value.status, "content-security-policy" in it.value.headers

    poll()
    assert poll() == (204, False)
    ada.todo("Milk")
    assert poll() == (200, True)
    assert tab.titles().all_inner_texts() == ["Milk"]
    assert poll() == (204, False)


def test_opening_today_again_takes_one_request(ada, new_tab, server):
    tab, fetched = new_tab(), []
    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("Network.enable")
    # Only an answer that came over the network has this event.
    devtools.on("Network.responseReceivedExtraInfo", fetched.append)
    tab.start_as(ada)
    assert tab.until(lambda: len(fetched) > 20)
    assert {each["headers"].get("Content-Encoding") for each in fetched} >= {"gzip"}
    for open_again in (lambda: tab.goto("/"), tab.reload):
        tab.go("/lists")
        tab.go("/")
        fetched.clear()
        open_again(), tab.settle()
        assert tab.until(lambda: fetched)
        assert [each["headers"]["Content-Type"] for each in fetched] == ["text/html; charset=utf-8"]
