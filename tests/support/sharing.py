"""A shared list, made through the API."""


class Home:
    def __init__(self, owner, *others, names=(), name="Home"):
        self.owner, self.id = owner, owner.post("/lists", name=name)["id"]
        self.url = f"/lists/{self.id}"
        for each in others:
            self.admit(each)
        for each in names:
            owner.post(f"{self.url}/members", name=each)

    def admit(self, account):
        return account.post("/lists/join", code=self.owner.post(f"{self.url}/invitations")["code"])

    @property
    def members(self):
        return {each["name"]: each["id"] for each in self.owner.every(f"{self.url}/members")}

    def change(self, name, /, **given):
        return self.owner.patch(f"{self.url}/members/{self.members[name]}", **given)

    def set_access(self, name, access):
        return self.change(name, access=access)

    def remove(self, name):
        self.owner.delete(f"{self.url}/members/{self.members[name]}")

    def task(self, title="Dishes $date", schedule="every day at 8am", turns="", **more):
        ids = [self.members[name] for name in turns.split()]
        return self.owner.task(title, schedule, list_id=self.id, turns=ids, **more)

    def todo(self, title="Milk", who=None, **more):
        return self.owner.todo(title, list_id=self.id, assignee_id=self.members.get(who), **more)

    def names(self, things):
        by_id = {id: name for name, id in self.members.items()}
        return " ".join(by_id.get(each["assignee_id"], "-") for each in things)

    def expected(self):
        return self.owner.expected(f"?list_id={self.id}")

    def coming(self, count):
        return self.names(self.expected()[:count])

    def made(self):
        return self.names(sorted(self.owner.todos("all"), key=lambda each: each["due"] or ""))


def coming_for(account, count=4):
    """Returns the day of the month and the assignee's name of each of the next occurrences."""
    names = dict(account.site.sql("SELECT id, name FROM members"))
    coming = account.expected()[:count]
    return [(each["at"][8:10], names.get(each["assignee_id"])) for each in coming]
