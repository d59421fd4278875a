"""A family of five with six chores each, as a wall shows them."""

from tests.support.sharing import Home

_CHORES = {
    "Dana": [
        ("☕ Start the coffee", "6:30am", None),
        ("🥪 Pack the lunches", "7am", None),
        ("🧺 Put a wash on", "9am", None),
        ("🪴 Water the plants", "4pm", None),
        ("🍝 Cook dinner", "5:30pm", None),
        ("Sign the permission slip for the museum trip", "8pm", None),
    ],
    "Sam": [
        ("🐕 Walk the dog", "6:45am", None),
        ("🚗 School run", "8am", None),
        ("🛒 Pick up groceries", "5pm", None),
        ("🍽️ Load the dishwasher", "6:30pm", None),
        ("🗑️ Take out the trash", "8pm", None),
        ("🔒 Lock up", "10pm", None),
    ],
    "Mia": [
        ("🛏️ Make your bed", "7am", 1),
        ("🪥 Brush teeth", "7:30am", 1),
        ("🎹 Practise piano", "4pm", 3),
        ("📚 Homework", "4:30pm", 2),
        ("🍴 Set the table", "5:45pm", 1),
        ("🛁 Bath", "7pm", None),
    ],
    "Milo": [
        ("🐈 Feed the cat", "7am", 2),
        ("🪥 Brush teeth", "7:30am", 1),
        ("👕 Get dressed", "7:40am", 1),
        ("🧸 Tidy your toys", "3pm", 2),
        ("🥕 Feed the rabbit", "3:30pm", 2),
        ("📖 Read a book", "4pm", 1),
    ],
    "Theo": [
        ("🛏️ Make your bed", "7am", 1),
        ("🐟 Feed the fish", "7:30am", 1),
        ("⚽ Football practice", "4pm", None),
        ("♻️ Sort the recycling", "5pm", 2),
        ("🧹 Sweep the kitchen", "6:30pm", 3),
        ("🎒 Pack the school bag", "7:30pm", 1),
    ],
}
_SCHOOL_BAG = ["Lunch box", "Water bottle", "Homework", "Gym shoes"]
_EMOJI = {"Mia": "🦄", "Milo": "🦊", "Theo": "🐙"}


def family_with_chores(site):
    """Returns their list. The chores are daily, and begin after the site's present time."""
    dana, sam = site.account("dana"), site.account("sam")
    dana.patch("/me", name="Dana", date_format="mdy_slashes", clock=12)
    sam.patch("/me", name="Sam")
    home = Home(dana, sam, names=list(_EMOJI))
    dana.patch(home.url, points_name="⭐")
    ids = home.members
    for name, emoji in _EMOJI.items():
        dana.patch(f"{home.url}/members/{ids[name]}", emoji=emoji)
    for name, chores in _CHORES.items():
        for title, time, points in chores:
            checklist = _SCHOOL_BAG if "school bag" in title else []
            more = {"turns": [ids[name]], "points": points, "checklist": checklist}
            dana.task(title, f"every day at {time}", list_id=home.id, if_open="auto", **more)
    home.task("📬 Bring in the mail", "every day at noon", if_open="auto")
    return home
