"""Days that go by a name, and have the same date in every country."""

from datetime import date, timedelta

from dateutil.easter import easter

# Each is a day and a month.
FIXED = {
    "New Year’s Day": (1, 1),
    "Valentine’s Day": (14, 2),
    "St Patrick’s Day": (17, 3),
    "Halloween": (31, 10),
    "Christmas Eve": (24, 12),
    "Christmas": (25, 12),
    "Boxing Day": (26, 12),
    "New Year’s Eve": (31, 12),
}
# The key is the feast's distance in days from Western Easter.
MOVABLE = {
    -47: "Shrove Tuesday",
    -46: "Ash Wednesday",
    -21: "Mothering Sunday",
    -7: "Palm Sunday",
    -2: "Good Friday",
    0: "Easter",
    1: "Easter Monday",
    39: "Ascension Day",
    49: "Pentecost",
}


def movable_day(distance: int, year: int) -> date:
    return easter(year) + timedelta(distance)
