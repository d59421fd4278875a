"""An account with jobs on two machines."""

import html
import re
from types import SimpleNamespace

from recurring.tasks.run import Run
from recurring.tasks.task import Task


class Lab:
    def __init__(self, owner, receiver):
        self.owner = owner
        self.site = owner.site
        self.receiver = receiver
        self.nas = self.machine("nas")
        self.pi = self.machine("Pi")

    def machine(self, name):
        id = self.owner.post("/lists", name=name)["id"]
        return SimpleNamespace(id=id, url=f"/lists/{id}", owner=self.owner)

    def monitor(self, title, on=None, schedule="0 3 * * *", grace=1800):
        action = {"type": "monitor", "grace": grace}
        return self.owner.task(title, schedule, action=action, list_id=on and on.id)

    def automation(self, title, path="/ok", on=None, schedule="0 9 * * *", action=(), **more):
        request = {"type": "http", "url": self.receiver.url + path, **dict(action)}
        return self.owner.task(title, schedule, action=request, list_id=on and on.id, **more)

    def ping(self, monitor, ending="", at=None, output=""):
        if at:
            self.site.at(at)
        url = self.owner.get(f"{monitor}/secret")["ping_url"]
        assert self.site.app.test_client().post(url + ending, data=output).status_code == 200

    def multiply(self, copies):
        """Gives each task so many copies, each with copies of its runs."""
        numbers = (
            f"WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT {copies})"
        )
        for model, shifted in ((Task, "id"), (Run, "task_id")):
            left_out = {"id", "ping_secret", shifted}
            names = ", ".join(each.name for each in model.__table__.c if each.name not in left_out)
            self.site.sql(
                f"{numbers} INSERT INTO {model.__tablename__} ({shifted}, {names}) "
                f"SELECT {shifted} + 100 * i, {names} FROM n, {model.__tablename__}"
            )


def rows_in(answer):
    """Returns the words of each job's row, by its title."""
    rows = {}
    for row in re.findall(r'<li [^>]*id="job-\d+".*?</li>', answer.text, re.S):
        title = re.search(r'class="job-name"><.*?>(.*?)<', row)[1]
        rows[html.unescape(title)] = " ".join(html.unescape(re.sub("<.*?>", "", row)).split())
    return rows
