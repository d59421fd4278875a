"""What the household has: its people, its lists, its tasks and the words of its to-dos."""

from itertools import cycle, product
from typing import NamedTuple

ZONE = "America/New_York"
ACCOUNTS = ("Parent", "Partner", "Teen")
ONLY_NAMES = ("Child", "Toddler")
SHARED_LISTS = ("Home", "Kitchen", "Kids", "Garden", "Shopping")
PRIVATE_LISTS = ("Money", "Health", "Work")

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = ("january", "march", "april", "june", "august", "september", "november")
_VERBS = "Clean Tidy Check Wipe Empty Sort Wash Dust Air Sweep Refill Inspect Polish".split()
_THINGS = (
    *("the dishwasher", "the oven", "the fridge", "the hall", "the stairs", "the bathroom"),
    *("the litter tray", "the compost", "the recycling", "the school bags", "the windows"),
    *("the car", "the bikes", "the shed", "the gutters", "the desk", "the toy box", "the porch"),
    *("the pantry", "the bird feeder", "the aquarium", "the garage", "the laundry basket"),
)
_PLACES = ("", "upstairs", "downstairs", "properly", "at the cabin", "quickly", "for guests")
_FOODS = {
    "dairy": "milk eggs butter yoghurt cheddar cream mozzarella feta kefir ricotta",
    "produce": "apples bananas carrots onions potatoes tomatoes spinach lemons grapes peppers",
    "bakery": "bread bagels tortillas muffins rolls pitta croissants crackers",
    "": "coffee tea rice pasta flour sugar oats beans honey soap sponges shampoo batteries foil",
}
_SORTS = ("", "", "", "", "", "", "organic", "large", "cheap", "more", "fresh", "local")
_ERRANDS = "Call|Write to|Book|Pay|Ask|Thank|Visit|Get a quote from|Reply to|Cancel".split("|")
_PEOPLE = "dentist plumber school bank vet landlord library optician insurer coach".split()
_MATTERS = "invoice appointment form refund holiday repair renewal estimate keys permit".split()
_TAGS = ("quick", "outside", "weekend", "phone", "deep")
_STEPS = ("Fetch what it needs", "Clear the space", "Do it", "Check it", "Put everything away")
NOTES = "The spare is in the **top drawer**.\n\n- Ask before throwing anything out\n- Keep receipts"


class Kind(NamedTuple):
    """`count` of every 150 tasks take these schedules in turn."""

    count: int
    schedules: tuple[str, ...]
    has_turns: bool = False


_WEEKLY = Kind(30, tuple(f"every {day}{at}" for at in ("", " at 6pm") for day in _WEEKDAYS), True)
_FOLLOWERS = Kind(10, ("after task {leader} is done", "1 day after task {leader} is done"))
_KINDS = (
    Kind(14, ("every day", "every day at 7am", "every day at 5:30pm", "every day at 8pm"), True),
    Kind(5, ("weekdays at 7:30am", "weekdays at 7:30pm"), True),
    _WEEKLY,
    Kind(8, tuple(f"every other {day}" for day in _WEEKDAYS)),
    Kind(26, tuple(f"every month on day {day}" for day in range(1, 29, 3))),
    Kind(14, tuple(f"every year on {day} {month}" for day in (4, 18) for month in _MONTHS)),
    Kind(20, tuple(f"{days} days after done" for days in (4, 7, 14, 30, 60)), True),
    Kind(18, tuple(f"about every {days} days" for days in (10, 14, 21, 30))),
    Kind(5, ("3 times a week", "2 times a week", "4 times a month")),
    _FOLLOWERS,
)


def tasks(count):
    """Yields each task's list, whether it has turns, and its fields. Every kind has one at least.

    A follower's schedule has a place for its `leader`, which is any weekly task of its list.
    """
    titles = (" ".join(filter(None, each)) for each in _chores())
    number = 0
    for kind in _KINDS:
        # The inbox is None. Each kind starts at the same list, so a follower's has a weekly task.
        lists = cycle((*SHARED_LISTS[:4], "Home", *PRIVATE_LISTS, "Home", None))
        schedules = cycle(kind.schedules)
        for _ in range(max(kind.count * count // 150, 1)):
            number += 1
            name = next(lists)
            fields = {"title": next(titles), "schedule": next(schedules), **_extras(number)}
            yield name, kind.has_turns and name in SHARED_LISTS, fields


def is_weekly(fields):
    return fields["schedule"] in _WEEKLY.schedules


def _chores():
    """No two are alike, and neighbours differ in both words."""
    pairs = len(_VERBS) * len(_THINGS)
    for place, number in product(_PLACES, range(pairs)):
        yield _VERBS[number % len(_VERBS)], _THINGS[number % len(_THINGS)], place


def _extras(number):
    extras = {}
    if number % 7 == 1:
        extras["checklist"] = _STEPS
    if number % 5 == 1:
        extras["notes"] = NOTES
    if number % 4 == 1:
        extras["tags"] = [_TAGS[number % len(_TAGS)]]
    if number % 6 == 2:
        extras["remind_before"] = [30]
    return extras


def grocery(chance):
    aisle = chance.choice(list(_FOODS))
    title = f"{chance.choice(_SORTS)} {chance.choice(_FOODS[aisle].split())}"
    return {"title": title.strip().capitalize(), "tags": aisle.split()}


def errand(chance):
    what, who, matter = map(chance.choice, (_ERRANDS, _PEOPLE, _MATTERS))
    return {"title": f"{what} the {who} about the {matter}", **_extras(chance.randrange(420))}
