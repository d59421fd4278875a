"""The import command reads a file as its account does, and still speaks English."""

from tests.support.fixtures import on_sqlite


@on_sqlite
def test_a_sheet_is_read_in_the_accounts_language(ada, run, tmp_path):
    ada.patch("/me", language="de")
    file = tmp_path / "plan.csv"
    file.write_text("Task,Frequency\nBad,jeden Freitag\nFlur,bei Bedarf\n")
    assert "Imported" in run("import", ada.email, str(file))
    assert [each["schedule"] for each in ada.every("/tasks")] == ["every Friday"]
