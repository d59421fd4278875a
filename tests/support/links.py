"""A link to a list, and a device that has opened it."""

from urllib.parse import urlsplit

from recurring import clock
from recurring.accounts.credentials.list_links import list_link_for


class Link:
    def __init__(self, home, access="tick", by=None, who=None, task=None, **more):
        """`who` is a member's name, and `task` a task's path."""
        self.maker = by or home.owner
        self.site = self.maker.site
        if who:
            more["member_id"] = home.members[who]
        if task:
            more["task_id"] = int(task.rpartition("/")[2])
        self.made = self.maker.post(f"{home.url}/links", access=access, **more)
        self.url = f"{home.url}/links/{self.made['id']}"
        self.path = urlsplit(self.made["url"]).path
        self.secret = self.path.rpartition("/")[2]

    @property
    def works(self):
        with self.site.database():
            return list_link_for(self.secret, clock.now()) is not None
