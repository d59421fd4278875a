"""What a browser asks the server for."""


def test_polls_are_not_drawn_until_something_changes(ada, tab):
    def poll():
        with tab.expect_response(lambda each: "recurring-background" in each.request.headers) as it:
            tab.evaluate("dispatchEvent(new Event('online'))")
        tab.settle()
        return it.value.status, "recurring-tag" in it.value.headers

    poll()
    assert poll() == (204, False)
    ada.todo("Milk")
    assert poll() == (200, True)
    assert tab.titles().all_inner_texts() == ["Milk"]
    assert poll() == (204, False)
