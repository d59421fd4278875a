"""Which PostgreSQL twins CI can do without."""

from tests.support.twins.choosing import spare_among

COUNT = "SELECT count(*) AS count_1 \nFROM todos"


def twin(name, seconds, *statements, is_needed=False, module="test_a.py"):
    test = f"{module}::{name}"
    return {"test": test, "seconds": seconds, "statements": statements, "is_needed": is_needed}


def test_the_quickest_sender_of_each_statement_stays():
    twins = [twin("slow", 9, COUNT), twin("quick", 1, COUNT), twin("own", 5, "DELETE FROM runs")]
    assert spare_among(twins) == ["test_a.py::slow"]


def test_a_needed_twin_stays_and_so_does_one_in_each_module():
    twins = [twin("race", 9, COUNT, is_needed=True), twin("only", 5, COUNT, module="test_b.py")]
    assert spare_among([*twins, twin("quick", 1, COUNT)]) == ["test_a.py::quick"]


def test_each_column_is_still_read_under_each_condition():
    twins = [
        twin("both", 9, "SELECT todos.id, todos.title \nFROM todos"),
        twin("grouped", 8, "SELECT todos.id, todos.title \nFROM todos GROUP BY todos.id"),
        twin("locked", 7, "SELECT todos.id \nFROM todos FOR UPDATE"),
        twin("title", 1, "SELECT todos.title \nFROM todos"),
    ]
    assert spare_among(twins) == ["test_a.py::both"]
