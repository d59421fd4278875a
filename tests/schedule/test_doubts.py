"""The second check, given readings that no grammar made."""

import re
from datetime import datetime

import pytest

from recurring.schedule.doubts import Result, doubt_about, doubt_about_plain

# Each is a description, the first times, whether it repeats, and whether it ends.
ONCE = ("Once, on Monday 9 March 2026 at 09:00", ["03-09T09:00"], False, True)
MONDAYS = ("Every Monday at 09:00", ["03-09T09:00", "03-16T09:00"], True, False)
DAILY = ("Every day", ["03-04T00:00", "03-05T00:00"], True, False)
YEARLY = ("Every year on 4 March", ["03-04T00:00"], True, False)
HOURS = ("Every 4 hours from 00:00 on 4 March 2026", ["03-04T12:00", "03-04T16:00"], True, False)
ONE_DAY = ("At 08:00 and 20:00, until 5 March", ["03-05T08:00", "03-05T20:00"], True, True)


def doubt(marked, reading):
    """Returns the doubt about a line in which brackets mark what was taken as its schedule."""
    description, times, repeats, ends = reading
    result = Result(
        line=re.sub(r"[\[\]]", " ", marked),
        taken=[each.span() for each in re.finditer(r"\[.*?\]", marked)],
        description=description,
        shown=description,
        times=[datetime.fromisoformat(f"2026-{each}") for each in times],
        now=datetime(2026, 3, 4, 10, 30),
        repeats=repeats,
        ends=ends,
    )
    return doubt_about(result)


@pytest.mark.parametrize(
    ("marked", "reading", "named"),
    [
        ("Choir [on Monday mornings]", ONCE, "monday mornings"),
        ("Top up [once in 5 days]", ONCE, "once in"),
        ("Inbox M-F [at 9]", ONCE, "M-F"),
        ("Read 20 pages a day [from Monday]", ONCE, "20 pages a day"),
        ("Bins evry [monday]", ONCE, "evry"),
        ("Book a table for Friday [at 9am]", ONCE, "Friday"),
        ("Call [Monday at 9] Pacific", ONCE, "Pacific"),
        ("Call at half [nine on Monday]", ONCE, "half"),
        ("Dinner [Monday at 9]", ONCE, "Dinner"),
        ("Tell Bo that the shop is shut [on Monday]", ONCE, "on monday"),
        ("Call [Tuesday at 9am]", ONCE, "tuesday"),
        ("Call [Monday at 9pm]", ONCE, "9pm"),
        ("Call [on the 19th at 9am]", ONCE, "19th"),
        ("Call [in 3 weeks]", ONCE, "in 3 weeks"),
        ("For 10 days take pills [at 8am and 8pm]", ONE_DAY, "For 10 days"),
        ("Pills [at 8am and 8pm]", ONE_DAY, "at 8am and 8pm"),
        ("Renew [by the end of june every year]", YEARLY, "june"),
        ("Renew [every year] on the frist", YEARLY, "on the frist"),
        ("Gym [every Monday at 9] until the cast is off", MONDAYS, "until"),
        ("Gym [every Monday at 9] starting after Easter", MONDAYS, "starting"),
        ("Gym [every Monday at 9] then every month", MONDAYS, "every month"),
        ("Gym [every Monday at 9 until June]", MONDAYS, "until"),
        ("Gym [every Monday at 9 for 6 weeks]", MONDAYS, "for 6 weeks"),
        ("Gym [every 3 weeks on Monday]", MONDAYS, "every 3 weeks"),
        ("Mow [every Monday] in summer", MONDAYS, "in summer"),
        ("Pay Sam [Monday 9.05]", ONCE, "9.05"),
        ("Call Bo 2nite [at 9]", ONCE, "2nite"),
        ("Call Bo [in three quarters] of an hour", ONCE, "of an hour"),
        ("Fix the gate [at 9 March] Lane", ONCE, "at 9 march"),
        ("Delete the mail sent [before 10 March]", ONCE, "before 10 march"),
        ("Find a class [on Mondays]", MONDAYS, "on mondays"),
        ("Before June 1 gym [every Monday]", MONDAYS, "Before June 1"),
        ("Take ibuprofen [every 4 hours]", HOURS, "every 4 hours"),
        ("Pills [daily] at 8pm", DAILY, "8pm"),
    ],
)
def test_a_wrong_reading_is_doubted_for_its_cause(marked, reading, named):
    assert f"“{named}”" in doubt(marked, reading)


@pytest.mark.parametrize(
    ("marked", "reading"),
    [
        ("Purge logs older than 30 days [every Monday]", MONDAYS),
        ("Send agenda [every Monday at 9am] for the 10am meeting", MONDAYS),
        ("Plan meals for a week [every Monday]", MONDAYS),
        ("Plan next week [every Monday]", MONDAYS),
        ("Weekly sync [every Monday]", MONDAYS),
        ("Water the 3rd floor's plants [every Monday]", MONDAYS),
        ("Write the weekly report [on Monday]", ONCE),
        ("Slides for Friday's demo [on Monday]", ONCE),
        ('Watch "Every Day" [on Monday]', ONCE),
        ("Viewing at 22 Station Road [Monday 9am]", ONCE),
        ("Stretch [every 4 hours]", HOURS),
        ("Take ibuprofen [every 4 hours from midnight]", HOURS),
        ("Find the bin [every Monday]", MONDAYS),
        ("Meditate for 10 minutes [daily]", DAILY),
        ("Revise for the May 12 exam [daily]", DAILY),
    ],
)
def test_a_title_may_speak_of_time(marked, reading):
    assert doubt(marked, reading) == ""


@pytest.mark.parametrize(
    "line", ["Slides for Monday", "Water every few days", "Gym tusday", "Prune in February"]
)
def test_words_of_time_with_no_schedule_are_remarked_on(line):
    assert "stays in the title" in doubt_about_plain(line)


@pytest.mark.parametrize(
    "line",
    [
        "Black Friday list",
        "Buy sun cream",
        "Check every drawer",
        "Write the weekly report",
        "Thank May for the march photos",
        "Order a 2nd hand bike",
        "Buy 1/2 lb of butter",
    ],
)
def test_an_ordinary_title_is_not(line):
    assert doubt_about_plain(line) == ""
