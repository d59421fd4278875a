import pytest

from tests.support.fixtures import on_sqlite
from tests.support.transfer import FILES


def with_semicolons(text):
    return text.replace(",", ";").replace("4471; by", "4471, by")


@on_sqlite
@pytest.mark.parametrize(
    "save",
    [
        lambda text: with_semicolons(text).encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: with_semicolons(text).replace(";", "\t").encode("utf-16"),
        lambda text: text.replace("title,schedule", " TITLE ,Schedule").encode(),
        lambda text: f"My chores,,,,\n\n{text}".replace("\nBuy", "\n,,,,\n\nBuy").encode(),
        lambda text: text.replace("2026-04-15", "46127").encode(),
        lambda text: f"sep=;\n{with_semicolons(text)}".encode(),
        lambda text: (
            text.replace("2026-03-10", "10/03/2026").replace("2026-04-15", "15/04/2026").encode()
        ),
    ],
    ids=[
        "Excel in Europe",
        "BOM",
        "old Mac",
        "Unicode text",
        "case",
        "caption",
        "serial date",
        "sep",
        "day first",
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(ada, save):
    clean = (FILES / "plain.csv").read_text()
    expected = ada.imports(clean.encode(), dry_run=True)
    assert [task["schedule"] for task in expected["tasks"]][2].endswith("starting 2026-03-10")
    found = ada.imports(save(clean))
    for report in (found, expected):
        del report["questions"][0]["where"]
        report["remarks"] = [each for each in report["remarks"] if "not UTF-8" not in each]
    assert found == expected


@on_sqlite
def test_an_ambiguous_date_is_reported_and_not_guessed(ada):
    report = ada.imports("title,schedule,due\nA,,3/4/2026\nB,every 2 weeks,3/4/2026\n")
    assert report["tasks"] == []
    assert ["could be 3 April or 4 March" in each["cause"] for each in report["unread"]] == [
        True
    ] * 2


@on_sqlite
def test_rows_that_differ_only_in_their_notes_are_two(ada):
    for rows in ("Call,Birthday", "Call,Birthday\nCall,Insurance"):
        ada.imports(f"title,notes\n{rows}\n")
    assert ada.titles() == ["Call", "Call"]


@on_sqlite
def test_what_people_put_in_spreadsheets(ada):
    report = ada.imports(
        "title,repeat,due,done,closed\n"
        "Excel,Never,25-Mar-26,FALSE,\n"
        "Vague,,TBD,,\n"
        "Both,tomorrow,2026-05-05,,\n"
        "Over,,,TRUE,2026-02-01T23:00:00-08:00\n"
        "Rent,monthly,2026-03-01,,\n"
    )
    assert [(todo["due"], todo["notes"]) for todo in ada.todos()] == [
        ("2026-03-25", ""),
        (None, "Due: TBD"),
        ("2026-03-03", "Due: 2026-05-05"),
        ("2026-03-01", ""),
    ]
    assert ada.todos("done")[0]["closed_at"] == "2026-02-02T07:00:00+00:00"
    assert report["remarks"] == []


@on_sqlite
@pytest.mark.parametrize(
    ("row", "encoding"),
    [
        ("Crème brûlée for Bob’s party;£5 – ok", "cp1252"),
        ("Zapłać;rachunek", "cp1250"),
        ("Купить;хлеб", "cp1251"),
    ],
)
def test_windows_encodings(ada, row, encoding):
    ada.imports(f"Title;Notes\n{row}\n".encode(encoding))
    assert [f"{todo['title']};{todo['notes']}" for todo in ada.todos()] == [row]


@on_sqlite
@pytest.mark.parametrize(
    ("zone", "title", "encoding"),
    [
        ("Europe/Paris", "à la crème", "cp1252"),
        ("Europe/London", "Pay £5", "cp1252"),
        ("Europe/Warsaw", "Pay Ł5", "cp1250"),
    ],
)
def test_the_zone_settles_a_code_page_that_is_in_doubt(site, zone, title, encoding):
    ada = site.account(zone=zone)
    [said] = ada.imports(f"title\n{title}\n".encode(encoding))["remarks"]
    assert ada.titles() == [title] and f"read as Windows-{encoding[2:]}" in said


@pytest.mark.parametrize("heading", ["due_within", "Due within"])
def test_a_task_can_be_given_time_to_do_it_in(ada, heading):
    rows = ["Close,every day,2 workdays", "Bins,every friday,-", "Call,,3 days"]
    report = ada.imports("\n".join([f"title,schedule,{heading}", *rows]))
    assert {each["title"]: each["due_within"] for each in ada.every("/tasks")} == {
        "Close": "2 workdays",
        "Bins": None,
    }
    assert {each["title"]: (each["due"], each["notes"]) for each in ada.todos("all")} == {
        "Close": ("2026-03-04", ""),
        "Call": (None, "Due within: 3 days"),
    }
    assert report["remarks"] == ["With no repeat, “due within” is kept in the notes."]


def test_names_that_read_alike_are_one_list(ada):
    ada.imports("title,list\nBeans,Caf\u00e9 bar\nCups,cafe\u0301\u00a0bar\n")
    ada.imports("title,list\nMilk,Cafe\u0301 bar\n")
    assert [each["name"] for each in ada.every("/lists")] == ["Café bar"]
    assert len({each["list_id"] for each in ada.todos("all")}) == 1
