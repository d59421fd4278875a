from tests.support.clients import text_of


def test_every_change_can_be_undone(ada, visitor):
    todo = ada.todo(notes="Oat", due="2026-03-02")
    before = ada.get(todo)
    for path, form in [
        (f"{todo}/state", {"state": "done"}),
        (f"{todo}/delete", {}),
        (todo, {"title": "Other", "due_date": "2026-04-01", "due_time": "09:00"}),
    ]:
        answer = visitor.post(path, **form)
        assert ada.todos() != [before]
        visitor.undo(answer)
        assert ada.todos() == [before]


def test_a_refused_edit_keeps_what_was_typed(ada, visitor):
    answer = visitor.post(ada.todo(), title=" ", notes="A long thought")
    assert answer.status_code == 422
    assert "cannot be blank" in text_of(answer) and "A long thought" in text_of(answer)


def test_an_expired_login_hands_back_what_was_typed(site, ada, visitor):
    site.sql("DELETE FROM logins")
    answer = visitor.post(ada.todo(), title="Mine", notes="A long thought")
    assert answer.status_code == 401 and "A long thought" in answer.text


def test_htmx_gets_a_partial(ada, visitor):
    ada.todo()
    partial = visitor.get("/", headers={"HX-Request": "true"}).text
    assert "Buy milk" in partial and "<html" not in partial
