"""An account with jobs on two machines."""

from types import SimpleNamespace


class Lab:
    """Its clock stands at 2026-03-02 12:00 until a test moves it."""

    def __init__(self, owner, receiver):
        self.owner = owner
        self.site = owner.site
        self.receiver = receiver
        self.site.at("2026-03-02T12:00Z")
        self.site.stop_the_clock()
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
