"""A month in the life of a household, ending at 07:45 on Monday 6 April 2037."""

from datetime import date, timedelta

LAST_DAY = date(2037, 4, 6)


def live_a_month(site, account):
    """Gives the path of each task, by its title."""
    home, money, shopping = (
        account.post("/lists", name=name)["id"] for name in ("Home", "Money", "Shopping")
    )
    recycling = ["Paper", "Glass", "Food waste"]
    tasks = {
        title: account.task(title, schedule, **more)
        for title, schedule, more in (
            ("Notes for $date", "weekdays at 4am", {}),
            ("Take the medicine", "every day at 8am and 8pm", {"essential": True}),
            ("Walk the dog", "every day at 6pm", {}),
            ("Stretch", "every day", {}),
            ("Take out the bins", "every monday at 7pm", {"list_id": home, "checklist": recycling}),
            ("Water the plants", "4 days after done", {"list_id": home}),
            ("Change the sheets", "every other saturday", {"list_id": home}),
            ("Pay the rent for $month", "every 1st", {"list_id": money, "days_early": 3}),
            ("Send the invoices", "last workday of every month", {"list_id": money}),
            ("Mum’s birthday", "every year on 18 april", {"notes": "She likes **tulips**."}),
            ("Test the smoke alarm", "every 3 months on the 22nd", {"list_id": home}),
        )
    }
    for back in range(33, 0, -1):
        day = LAST_DAY - timedelta(back)
        site.at(f"{day}T21:00Z")
        for todo in account.todos():
            is_put_off = back <= 5 and todo["title"].startswith(("Pay", "Stretch"))
            if not is_put_off and todo["due"][:10] <= str(day):
                account.patch(
                    f"/todos/{todo['id']}", state="done" if todo["id"] % 13 else "skipped"
                )
    site.at(f"{LAST_DAY}T07:45Z")
    packing = [{"text": text, "done": text == "Passports"} for text in ("Passports", "Chargers")]
    account.todo("Return the library books", due="2037-04-03")
    account.todo("Pack for the trip", notes="Train at **09:12**.", checklist=packing, flagged=True)
    account.todo("Dentist", due="2037-04-14T15:30")
    account.todo("Renew the car insurance", due="2037-04-27", list_id=money)
    for title in ("Oat milk", "Lemons", "Light bulbs"):
        account.todo(title, list_id=shopping)
    return tasks
