"""What an item's text asks for, and what counts as a number."""

import pytest

from recurring.invalid import Invalid
from recurring.todos.checklist import ask_in, clean_checklist, items_in, number_text
from recurring.todos.checklist.numbers import read_number


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Fridge 1: ___ °C (2 to 7)", ("Fridge 1", "°C", True, 2, 7)),
        ("Soup: ___ °C (min 63)", ("Soup", "°C", True, 63, None)),
        ("Freezer: ___°C (MAX −18 °C)", ("Freezer", "°C", True, None, -18)),
        ("Freezer _____ (-18 to -22)", ("Freezer", "", True, -22, -18)),
        ("Freezer ___ (-22--18)", ("Freezer", "", True, -22, -18)),
        ("pH ___ (6,8–7,6) at noon", ("pH", "", True, 6.8, 7.6)),
        ("Bar ___ (2°C to 7°C)", ("Bar", "°C", True, 2, 7)),
        ("Bar ___ (min 0, max 5)", ("Bar", "", True, 0, 5)),
        ("Meter: ___ kWh (number)", ("Meter", "kWh", True, None, None)),
        ("Oil (1 to 2): ___ (if changed)", ("Oil (1 to 2)", "(if changed)", False, None, None)),
        ("Lock __ up (2 to 7)", None),
    ],
)
def test_a_text_asks_for(text, asked):
    ask = ask_in(text)
    assert (ask and (ask.label, ask.unit, ask.is_number, ask.low, ask.high)) == asked
    assert ask is None or ask_in(ask.text) == ask


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        *(("11,5", "11.5"), ("−18", "-18"), ("- 18", "-18"), ("+4", "4"), (",5", "0.5")),
        *(("4.", "4"), ("-0", "0"), ("0,125", "0.125"), ("1.234", "1.234"), ("٤٫٥", "4.5")),
        *(("0.0000001", "0.0000001"), (0.1 + 0.2, "0.3"), (1e9, "1000000000"), (4.0, "4")),
        *(("1.250,50", "1250.5"), ("-1,250,000.125", "-1250000.125")),
    ],
)
def test_a_number_is_read_exactly(typed, shown):
    assert number_text(read_number(typed)) == shown


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((each, "is not a number") for each in ("nan", "inf", "1e9", "4²", "1_0", "-", "1 2")),
        *((each, "is not a number") for each in ("1.25,5", "1.250.5", "0.250,5")),
        (float("nan"), "is not a number"),
        ("1,234", "Type 1234 or 1.234"),
        ("9" * 16, "15 digits"),
        (10**400, "15 digits"),
    ],
    ids=lambda each: str(each)[:12],
)
def test_anything_else_is_refused(typed, why):
    with pytest.raises(Invalid, match=why):
        read_number(typed)


def test_the_ends_of_a_range_are_in_it_and_a_unit_may_be_typed():
    values = ["1.99", "2 °C", "7°", "7.01c"]
    given = [{"text": "Fridge ___ °C (2 to 7)", "value": each} for each in values]
    found = items_in(clean_checklist(given, None))
    assert [each.out_of_range for each in found] == [True, False, False, True]


def test_a_range_that_can_be_read_in_two_ways_is_refused():
    with pytest.raises(Invalid, match="two ways"):
        clean_checklist(["Float: ___ (min 1,000)"], None)
