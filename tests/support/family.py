"""Two weeks in the life of a family of five, ending at 16:20 on Tuesday 14 April 2037, in Ohio."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tests.support.clients import Account
from tests.support.sharing import Home

ZONE = "America/New_York"
LAST_DAY = date(2037, 4, 14)
LAST_MOMENT = datetime.combine(LAST_DAY, time(16, 20), ZoneInfo(ZONE))
GROCERIES = ("Milk +dairy", "Eggs +dairy", "Bread", "Apples +produce", "Coffee", "Dish soap")
# These are left open for the last days, so that something is overdue and something is missed.
PUT_OFF = ("Pay the water bill", "Practise piano", "Mop", "Water the plants")


class Family(NamedTuple):
    parent: Account
    other_parent: Account
    home: Home
    shopping: Home
    tasks: dict[str, str]
    """The path of each task, by its title."""
    packing: str
    """The path of a to-do that has notes and a checklist."""


def live_two_weeks(site):
    _go_to(site, LAST_DAY - timedelta(14), 6)
    parent = site.account("dana", ZONE, admin=True)
    other_parent = site.account("sam", ZONE)
    parent.patch("/me", name="Dana", date_format="mdy_slashes", week_starts="sunday", clock=12)
    other_parent.patch("/me", name="Sam")
    home = Home(parent, other_parent, names=["Mia", "Milo", "Theo"])
    shopping = Home(parent, other_parent, name="Shopping")
    tasks = _shared_tasks(home) | _own_tasks(parent)
    for back in range(14, 0, -1):
        for hour in (7, 21):
            _go_to(site, LAST_DAY - timedelta(back), hour)
            site.tick()
        _tick_the_day(parent, home, back)
        if back % 5 == 2:
            for line in GROCERIES:
                parent.patch(_grocery(shopping, line), state="done")
    site.at(LAST_MOMENT)
    packing = _add_todos(parent, home, shopping)
    return Family(parent, other_parent, home, shopping, tasks, packing)


def _go_to(site, day, hour):
    site.at(datetime.combine(day, time(hour), ZoneInfo(ZONE)))


def _shared_tasks(home):
    school_bag = ["Lunch box", "Water bottle", "Homework", "Library book", "Gym shoes"]
    rows = (
        ("Make your bed", "every day", "Mia", {}),
        ("Feed the cat", "every day at 7am", "Milo", {}),
        ("Pack the school bag", "weekdays at 7:30pm", "Theo", {"checklist": school_bag}),
        ("Practise piano", "every mon, tue and thu at 4pm", "Mia", {}),
        ("Empty the dishwasher", "every day", "Mia Milo Theo", {}),
        ("Cook dinner", "every day at 5:30pm", "Dana Sam", {}),
        ("Take out the trash", "every tuesday at 8pm", "Sam Dana", {}),
        ("Change the sheets", "every other saturday", "", {}),
        ("Mop the kitchen", "about every 10 days", "", {}),
        ("Water the plants", "4 days after done", "Dana", {}),
        ("Test the smoke alarms", "every 3 months on the 22nd", "Sam", {}),
    )
    return {
        title: home.task(title, when, turns, if_open="auto", **more)
        for title, when, turns, more in rows
    }


def _own_tasks(parent):
    money = parent.post("/lists", name="Money")["id"]
    rows = (
        ("Take vitamins", "every day at 8am", {}),
        ("Gym", "3 times a week", {}),
        ("Pay the water bill", "every 10th", {"list_id": money}),
        ("Pay the rent for $month", "every 1st", {"list_id": money, "days_early": 3}),
        ("Grandma’s birthday", "every year on 18 april", {"notes": "She likes **tulips**."}),
    )
    return {title: parent.task(title, when, if_open="auto", **more) for title, when, more in rows}


def _tick_the_day(parent, home, days_back):
    today = str(LAST_DAY - timedelta(days_back))
    todos = parent.every("/todos") + parent.every(f"/todos?list_id={home.id}")
    for id, todo in {each["id"]: each for each in todos}.items():
        is_put_off = days_back <= 6 and todo["title"].startswith(PUT_OFF)
        is_forgotten = id % 9 == 0 or (todo["title"] == "Gym" and days_back % 3)
        if not (is_put_off or is_forgotten) and (todo["due"] or "")[:10] <= today:
            parent.patch(f"/todos/{id}", state="done")


def _grocery(shopping, line):
    title, _, tag = line.partition(" +")
    return shopping.todo(title, tags=tag.split())


def _add_todos(parent, home, shopping):
    """Adds what is open on the last day, and returns the path of the packing list."""
    for line in ("Milk +dairy", "Bananas +produce", "Tortillas"):
        _grocery(shopping, line)
    parent.patch(_grocery(shopping, "Coffee"), state="done")
    parent.todo("Return the library books", due="2037-04-11")
    parent.todo("Renew the car insurance", due="2037-04-27")
    home.todo("Dentist", who="Theo", due="2037-04-16T15:30")
    home.todo("Parents’ evening", who="Sam", due="2037-04-18T10:00")
    home.todo("Sign the permission slip", who="Dana", due="2037-04-14", flagged=True)
    items = ("Passports", "Chargers", "Swimsuits", "Sunscreen", "Snacks for the car")
    return parent.todo(
        "Pack for the trip",
        due="2037-04-14",
        notes="We leave at **9:15**. The cat sitter has the spare key.",
        checklist=[{"text": text, "done": text == "Passports"} for text in items],
    )
