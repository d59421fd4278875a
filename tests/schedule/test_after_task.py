from datetime import UTC, datetime

import pytest

from recurring.schedule import Place, ScheduleError, read, stored, zone_named
from recurring.schedule.english.after_task import clause_in

PLACE = Place(zone_named("UTC"))
NOW = datetime(2026, 3, 2, 7, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ('after "Laundry" is done', 'after "Laundry" is done'),
        ("2 hours after “Laundry” is done", '2 hours after "Laundry" is done'),
        ("90 min after 'Sam's wash'", '90 minutes after "Sam\'s wash" is done'),
        ('1 workday after "Books" is done at 9am', '1 workday after "Books" is done at 09:00'),
        ('at 9am, a day after "Books" are finished', '1 day after "Books" is done at 09:00'),
        ('the morning after "Party" is done', '1 day after "Party" is done at 09:00'),
        ('when "Wash" is done, 2 hours later', '2 hours after "Wash" is done'),
        ('after "Read "Dune" * 2" is done', 'after "Read "Dune" * 2" is done'),
        ("after Nightly dump succeeds", 'after "Nightly dump" succeeds'),
        ('if "Dump" fails', 'after "Dump" fails'),
        ("3 days after task 12 is done", "3 days after task 12 is done"),
        ("Only when I run it.", "only when I run it"),
        ("Only when I need it", "only when I run it"),
        ("3 days after the last one is done", "3 days after done starting 2026-03-02"),
        ("3 days after it is done", "3 days after done starting 2026-03-02"),
    ],
)
def test_it_is_read_and_reads_back(typed, canonical):
    schedule = read(typed, PLACE, NOW)
    assert schedule.text == canonical
    assert stored(canonical) == schedule


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ('every monday after "Wash" is done', "only a wait and a time"),
        ('2 hours after "Wash" is done at 9am', "not both"),
        ('after "Wash" is done at 9am and 5pm', "one time"),
        ('5000 years after "Wash" is done', "too long"),
    ],
)
def test_what_does_not_fit_is_refused(typed, why):
    with pytest.raises(ScheduleError, match=why):
        read(typed, PLACE, NOW)


def test_the_clause_is_found_in_a_line():
    line = "Look after 3 cats 2 hours after Feed is done at home"
    clause = clause_in(line)
    assert line[clause.start : clause.end] == "2 hours after Feed is done"
    assert line[slice(*clause.unquoted)] == "Feed"
    assert clause_in("Water it 3 days after it is done") is None
