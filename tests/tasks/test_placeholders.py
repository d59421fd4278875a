from datetime import datetime

import pytest

from recurring.accounts.date_formats import Formats
from recurring.tasks.placeholders import fill

MONDAY = datetime(2026, 3, 9, 7, 30)


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("$date ${date}", "2026-03-09 2026-03-09"),
        ("$time $weekday $month $year $week", "07:30 Monday March 2026 2026-W11"),
        ("${date-1} ${week+1} ${month-1}", "2026-03-08 2026-W12 February"),
        ("${month-3} ${year+1} ${weekday-1} ${time+45}", "December 2027 Sunday 08:15"),
        ("${week-10}", "2026-W01"),
        ("$$date $${date-1}", "$date ${date-1}"),
        ("$5 $dated $HOME $$$ $ ${date ${nope} $DATE", None),
        ("${date+99999999999}", None),
        ("($date), $date.md ${date}th", "(2026-03-09), 2026-03-09.md 2026-03-09th"),
        ("$date分", "2026-03-09分"),
    ],
)
def test_filling(text, filled):
    assert fill(text, MONDAY, Formats()) == (filled or text)


def test_the_week_belongs_to_its_own_year():
    assert fill("$week $year", datetime(2027, 1, 1), Formats()) == "2026-W53 2027"


def test_the_account_chooses_the_date_format(site, ada):
    ada.patch("/me", date_format="mdy_words")
    ada.task("Notes for $date")
    site.tick("2026-03-03T04:00Z")
    assert ada.titles() == ["Notes for March 3, 2026"]


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("$date", ["2026-03-09"] * 2),
        ("$time", ["07:30", "08:30"]),
        ("${time+1}", ["07:31", "08:31"]),
    ],
)
def test_a_long_text_is_filled_as_a_short_one_is(text, filled):
    walls = (datetime(2026, 3, 9, hour, 30) for hour in (7, 8))
    assert [fill(text + " " * 600, wall, Formats()).strip() for wall in walls] == filled
