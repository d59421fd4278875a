from recurring.web.todos.row_actions import ACTIONS
from tests.support.clients import text_of


def test_every_change_can_be_undone(ada, visitor):
    todo = ada.todo(notes="Oat", checklist=[{"text": "Pay"}], due="2026-03-02")
    before = ada.get(todo)
    for path, form in [
        *(
            (f"{todo}/act", {"do": action})
            for action in ACTIONS.keys() - {"reopen", "today", "unflag"}
        ),
        (f"{todo}/items", {"tick": 1}),
        (f"{todo}/done_all", {}),
        (f"{todo}/act", {"do": "delete"}),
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


def test_today_costs_the_same_queries_however_long_it_is(site, ada, visitor):
    counts = []
    for size in (1, 12):
        for number in range(size):
            home = ada.post("/lists", name=f"{size}-{number}")["id"]
            ada.post(f"{ada.task(list_id=home, notes='a', checklist=['b'])}/run")
        visitor.get("/")
        with site.statements() as statements:
            visitor.get("/")
        counts.append(len(statements))
    assert counts[0] == counts[1]


def test_long_lists_are_paged(ada, visitor):
    for number in range(101):
        ada.todo(f"Item {number}.")
    assert "Item 100." not in visitor.read("/") and "Item 100." in visitor.read("/?page=2")


def test_the_editor_keeps_each_tick_and_saves_before_it_moves(ada, visitor):
    socks = [{"text": "Sock", "done": done} for done in (True, False)]
    ada.todo("First")
    todo = ada.todo("Second", checklist=socks)
    before = ada.get(todo)["checklist"]
    visitor.post(todo, title="Typed", checklist="Sock\nSock", move="up")
    assert [row["todo"]["title"] for row in ada.every("/today")] == ["Typed", "First"]
    assert ada.get(todo)["checklist"] == before
