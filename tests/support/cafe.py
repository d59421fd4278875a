"""A café's opening checks, which its owner set up and a cook who may only tick fills in."""

from tests.support.sharing import Home

FRIDGE = "Fridge: ___ °C (2 to 7)"
ITEMS = [FRIDGE, "Supplier: ___", "Lock up"]


class Cafe(Home):
    def __init__(self, owner, cook):
        super().__init__(owner, cook, name="Café")
        self.cook = cook
        self.set_access("bob", "tick")
        self.checks = self.task("Open up", "every day", checklist=ITEMS, needs_every_item=True)
        self.today = owner.only_todo()

    def fill(self, value=None, by=None, id=1, **more):
        """Enters a value in today's, and returns the item as the owner then sees it."""
        (by or self.cook).post(f"{self.today}/tick", id=id, value=value, **more)
        return self.items[id - 1]

    def finish(self):
        self.fill(4)
        self.fill("Dairy Co", id=2)
        self.fill(id=3)

    @property
    def items(self):
        return self.owner.get(self.today)["checklist"]

    @property
    def values(self):
        return [each["value"] for each in self.items]

    @property
    def state(self):
        return self.owner.get(self.today)["state"]

    @property
    def earlier(self):
        """The fridge's earlier values, with who took and who corrected each."""
        return [(n["value"], n["by"], n["corrected_by"]) for n in self.items[0]["corrections"]]
