"""What is done to a release's database, both by that release and by today's code.

The answers that the release gave are stored beside its dumps, so a change to a step here needs
them recorded again with that release.
"""

import json
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from tests.support.listening import send_messages

HOME_ZONE = ZoneInfo("Europe/Vienna")
TICKS = (time(8, 0, 1), time(12, 0, 1), time(19, 0, 1))
# These are closed on the evening that they are due. All others are left open.
DONE_EACH_EVENING = ("Dishes", "Water the plants", "Descale", "Pills", "Walk")


def member_names(account):
    """Returns the name of each member of the account's lists, by id."""
    names = {}
    for each in account.every("/lists"):
        for member in account.every(f"/lists/{each['id']}/members"):
            names[member["id"]] = member["name"]
    return names


def todo_lines(account, query="state=all"):
    """Returns a line for each to-do, with no id in it."""
    names = member_names(account)
    lines = []
    for todo in account.every(f"/todos?{query}"):
        assignee = names.get(todo["assignee_id"], "anyone")
        line = f"{todo['title']} | {todo['due']} | {todo['state']} | {assignee}"
        for item in todo["checklist"]:
            line += f" | {item['text']}: {item['done']}"
        lines.append(line)
    return sorted(lines)


def upcoming_lines(account):
    """Returns a line for each occurrence of the next four weeks, whoever's it is."""
    names = member_names(account)
    queries = [""] + [f"?list_id={each['id']}" for each in account.every("/lists")]
    lines = set()
    for query in queries:
        for each in account.expected(query):
            assignee = names.get(each["assignee_id"], "anyone")
            lines.add(f"{each['at']} | {each['title']} | {assignee}")
    return sorted(lines)


def live_a_day(site, day, people):
    for hour in TICKS:
        site.at(datetime.combine(day, hour, HOME_ZONE))
        site.run()
        send_messages(site)
    for account in people:
        for todo in account.todos():
            if todo["title"].startswith(DONE_EACH_EVENING) and todo["due"][:10] <= str(day):
                account.patch(f"/todos/{todo['id']}", state="done")


def live_two_weeks(site, first_day, accounts, receiver):
    """Returns each day's new or changed to-dos of each account, and the requests that were sent."""
    receiver.calls.clear()
    site.run()
    send_messages(site)
    seen = {name: set(todo_lines(account)) for name, account in accounts.items()}
    days = {}
    for number in range(14):
        day = date.fromisoformat(first_day) + timedelta(days=number)
        live_a_day(site, day, accounts.values())
        news = {"sent": sorted(map(_request_line, receiver.calls))}
        receiver.calls.clear()
        for name, account in accounts.items():
            lines = set(todo_lines(account))
            news[name] = sorted(lines - seen[name])
            seen[name] = lines
        days[str(day)] = news
    return days


def _request_line(call):
    if not call.path.endswith("/hook"):
        return call.path
    message = json.loads(call.body)
    titles = sorted(todo["title"] for todo in message["data"]["todos"])
    return f"{call.path} | {message['type']} | {', '.join(titles)}"
