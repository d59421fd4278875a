import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise, takewhile
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr
from hypothesis import assume, example, given
from hypothesis import strategies as st

from recurring.engine.planning.plan import plan
from recurring.occurrences.series import Due
from recurring.schedule import (
    JUST,
    Here,
    Place,
    ScheduleError,
    read,
    stored,
    understand,
    warnings_about,
)
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.quick_add.splitting import split
from tests.support import phrases
from tests.support.examples import examples
from tests.support.phrases import moments, places, schedules
from tests.support.schedules import NEW_YORK, NOW

many = examples(300)


def series(schedule, place, now, count=12):
    return list(islice(schedule.upcoming(now, place), count))


@many
@given(schedules())
def test_times_strictly_increase(case):
    times = [each.at for each in series(*case, 40)]
    assert times and all(earlier < later for earlier, later in pairwise(times))


@many
@given(schedules())
def test_resuming_from_any_occurrence_gives_the_same_series(case):
    schedule, place, _ = case
    whole = series(*case)
    for index, each in enumerate(whole):
        rest = whole[index + 1 :]
        assert list(islice(stored(schedule.text).after(each.at, place), len(rest))) == rest


@many
@given(schedules(), st.integers(0, 11))
def test_preview_engine_and_latest_missed_agree(case, missed):
    schedule, place, _ = case
    whole = series(*case, 13)
    last = min(missed, len(whole) - 1)
    following = whole[last + 1] if last + 1 < len(whole) else None
    for now in (whole[last].at, following.at - JUST if following else whole[last].at):
        for policy, expected in (("all", whole[: last + 1]), ("latest", [whole[last]])):
            planned = plan(Due(schedule.text, place, whole[0], False, policy), now)
            assert (planned.run, planned.following) == (expected, following)


@many
@given(schedules(), places, moments)
def test_canonical_text_reads_back_anywhere_at_any_time(case, elsewhere, later):
    schedule, place, now = case
    assert stored(schedule.text) == read(schedule.text, place, now) == schedule
    again = understand(
        schedule.text, Here(elsewhere._replace(holidays=place.holidays), later, later)
    )
    assert again == schedule


@many
@given(schedules())
def test_stored_cron_says_the_same(case):
    schedule, place, now = case
    if schedule.cron:
        as_cron = stored("\n".join(schedule.cron))
        assert list(islice(as_cron.after(now, place), 12)) == list(
            islice(schedule.after(now, place), 12)
        )


@given(schedules(phrases.calendar))
def test_croniter_and_our_own_counting_name_the_same_days(case):
    schedule, place, now = case
    rule = replace(schedule.rule, interval=1)
    assert isinstance(rule, CalendarRule)
    days, counted = rule.days(place, schedule.bounds), rule._counted(now.date(), None, place)
    assert list(islice(days(now.date()), 15)) == list(islice(counted, 15))


@many
@given(phrases.dates, phrases.rrule_parts)
def test_rrules_match_dateutil_walking_from_the_start(day, parts):
    start, place = datetime(day.year, day.month, day.day, 2, 30), Place(ZoneInfo("UTC"))
    now = start.replace(tzinfo=UTC) - timedelta(days=1)
    try:
        schedule = read(f"DTSTART:{start:%Y%m%dT%H%M%S}\nRRULE:{parts}", place, now)
    except ScheduleError:
        assume(False)
    # dateutil numbers the positions of the first week from DTSTART, not from the week's start.
    assume(not ("WEEKLY" in parts and "BYSETPOS" in parts))
    expected = list(takewhile(lambda at: at.year < 2200, islice(rrulestr(parts, dtstart=start), 9)))
    assert [each.wall for each in series(schedule, place, now, 9)][: len(expected) or 9] == expected


WORDS = (
    "every every every each other ! at at on on of the the and , - to or last first 2nd 5th 31st "
    "0 1 2 7 13 30 99 999 2026 99999999999 day days week weeks month year hours minutes workday "
    "weekday weekend monday fridays feb dec morning night noon am pm 9am 5:30 23:59 1.5 starting "
    "until from between for times except in only holidays after done before tomorrow next now "
    "counting easter by ahead 15m LW mwf monthly "
    "end quarter twice a 2026-02-30 2299-12-31 1900-01-01 3/4 utc utc+14 Asia/Tokyo * */5 @ ; L "
    "RRULE:FREQ=DAILY DTSTART:00010101 ;BYDAY=9MO past half tonight daily yearly 0th ² ٣ 1e9"
).split()


@st.composite
def mangled(draw):
    words = draw(phrases.phrases).split()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 1))] = draw(
            st.lists(st.sampled_from(WORDS), max_size=2)
        )
    return " ".join(words)


@examples(600)
@given(
    st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join) | mangled()
)
@example('AFTER"0"')
def test_any_text_gives_a_schedule_or_a_refusal(text):
    try:
        schedule = read(text, NEW_YORK, NOW)
    except ScheduleError:
        pass
    else:
        assert schedule.is_undated or series(schedule, NEW_YORK, NOW, 3)
        assert schedule.summary(NEW_YORK)
        warnings_about(schedule, NEW_YORK, NOW)
    with suppress(ScheduleError):
        line = split(f"Do {text}", NEW_YORK, NOW)
        assert sorted(re.findall(r"\w+", f"{line.title} {line.phrase}")) == sorted(
            re.findall(r"\w+", f"Do {text}")
        )


@many
@given(mangled())
def test_whatever_is_accepted_can_be_stored(text):
    try:
        schedule = read(text, NEW_YORK, NOW)
    except ScheduleError:
        return
    assert stored(schedule.text) == schedule


@many
@given(phrases.by_controls, st.integers(0, 30))
def test_an_unknown_word_is_never_dropped(text, position):
    words = text.split()
    words.insert(position % (len(words) + 1), "zebra")
    try:
        accepted = read(" ".join(words), NEW_YORK, NOW)
    except ScheduleError:
        return
    # In "1 hour after zebra done" it is the name of the task to follow.
    assert "zebra" in accepted.text
