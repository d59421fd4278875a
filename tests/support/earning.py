"""What a person in a shared list does with points. It is mixed into the household's verbs."""

from collections import Counter

from hypothesis.stateful import invariant, rule

from tests.support.person import SOME, UNDONE
from tests.support.phrases import pick


class Earning:
    """Needs a `Doer`, with its `shared` list."""

    def members(self):
        return self.ada.every(f"{self.shared.url}/members")

    def balances(self):
        return {each["id"]: round(each["balance"] * 100) for each in self.members()}

    def a_member(self, number):
        members = self.members()
        return members[number % len(members)]["id"]

    def a_shared_todo(self, number, state):
        found = self.ada.every(f"/todos?state={state}&list_id={self.shared.id}")
        return found[number % len(found)] if found else None

    def edit_todo(self, todo, undone, **changed):
        path = f"/todos/{todo['id']}"
        flag = {"flagged": "on"} if todo["flagged"] else {}
        self.act(path, undone, was=self.visitor.form(path, path).values["was"], **flag, **changed)

    @rule(number=SOME, points=pick("5", "0.10"), who=SOME, undone=UNDONE)
    def earn(self, number, points, who, undone):
        if todo := self.a_shared_todo(number, "open"):
            self.edit_todo(todo, undone, points=points, done_by=self.a_member(who))

    @rule(number=SOME, who=SOME, undone=UNDONE)
    def correct_who_did_it(self, number, who, undone):
        if todo := self.a_shared_todo(number, "done"):
            self.edit_todo(todo, undone, done_by_id=self.a_member(who))

    @rule(number=SOME, is_deleted=pick(True, False))
    def tidy_away_what_is_done(self, number, is_deleted):
        if todo := self.a_shared_todo(number, "done"):
            before = self.balances()
            if is_deleted:
                self.ada.delete(f"/todos/{todo['id']}")
            else:
                self.ada.send("PATCH", f"/todos/{todo['id']}", list_id=None)
            assert self.balances() == before

    @rule(who=SOME, points=pick("3", "0.20"), undone=UNDONE)
    def pay_out(self, who, points, undone):
        id = self.a_member(who)
        before = self.balances()[id]
        self.act(f"{self.shared.url}/members/{id}/payouts", undone, points=points)
        assert before - self.balances()[id] == (0 if undone else round(float(points) * 100))

    @invariant()
    def a_balance_is_what_was_earned_less_what_was_paid(self):
        counted = Counter()
        for state, doer, points in self.site.sql("SELECT state, done_by_id, points FROM todos"):
            if state == "done":
                counted[doer] += points or 0
        for member, points, gone in self.site.sql(
            "SELECT member_id, points, deleted_at FROM payouts"
        ):
            if not gone:
                counted[member] -= points
        balances = self.balances()
        assert balances == {id: counted[id] for id in balances}
