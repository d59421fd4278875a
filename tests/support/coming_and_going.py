"""What people do about who is here. It is mixed into the household's verbs."""

from hypothesis.stateful import invariant, rule

from recurring.accounts.absences import attendance_in, with_absences
from recurring.accounts.user import Household
from tests.support.person import SOME, UNDONE
from tests.support.phrases import pick

PATTERNS = pick(
    *("", "every other week", "every tue to sat", "every other weekend", "2 days on 1 day off"),
    *("every workday", "every day for 2 times"),
)
WHO = pick("ada", "bob", "Mia")


class ComingAndGoing:
    """Needs a `Doer`, with its `shared` list."""

    def page_of(self, who):
        id = self.shared.members.get(who)
        return id and f"{self.shared.url}/members/{id}"

    @rule(
        who=WHO,
        here=PATTERNS,
        first=pick(0, 1, 3),
        days=pick(None, 0, 4),
        goes_on=pick("", "on"),
        undone=UNDONE,
    )
    def say_when_someone_is_here(self, who, here, first, days, goes_on, undone):
        if page := self.page_of(who):
            dates = {}
            if days is not None:
                dates = {"away_from": self.day(first + 1), "away_until": self.day(first + days + 1)}
            self.act(f"{page}/presence", undone, here=here, work_goes_on=goes_on, **dates)

    @rule(
        number=SOME,
        who=WHO,
        personal=pick("", "on"),
        cover=pick("", "bob", "Mia", "ada"),
        undone=UNDONE,
    )
    def make_a_task_personal_or_cover_it(self, number, who, personal, cover, undone):
        if {who, cover} <= {"", *self.shared.members}:
            people = {"who": who, "personal": personal, "cover_id": cover}
            self.edit_task(number, None, people | {"list_id": self.shared.id}, 0, undone)

    @rule(schedule=pick("every day at 8am", "every friday", "2 days after done"), undone=UNDONE)
    def add_one_each(self, schedule, undone):
        self.act("/add", undone, text=f"Teeth {schedule} #Shared @everyone")

    @rule(access=pick("tick", "write"))
    def change_bobs_access(self, access):
        if "bob" in self.shared.members:
            self.shared.set_access("bob", access)

    @rule(who=pick("bob", "Mia"), heir=pick("", "ada", "bob", "Mia"), undone=UNDONE)
    def remove_someone_for_an_heir(self, who, heir, undone):
        members = self.shared.members
        if who not in members:
            if who == "Mia":
                self.ada.post(f"{self.shared.url}/members", name="Mia")
        elif heir != who:
            path = f"{self.shared.url}/people/{members[who]}/remove"
            self.act(path, undone, heir_id=members.get(heir, ""))

    @rule(first=pick(0, 1), days=pick(1, 5), number=SOME)
    def go_away_with_a_sitter(self, first, days, number):
        kept = [
            each["id"]
            for each in self.ada.every("/tasks")
            if each["list_id"] == self.shared.id
            and each["state"] == "active"
            and not each["cover_id"]
        ]
        if kept:
            sitter = {"name": f"Sam {len(self.site.sql('SELECT id FROM members'))}"}
            sitter["task_ids"] = [kept[number % len(kept)]]
            dates = {"away_from": self.day(first + 1), "away_until": self.day(first + days)}
            self.ada.post("/me/vacations", sitter=sitter, **{n: str(d) for n, d in dates.items()})

    @invariant()
    def a_households_calendar_follows_from_its_members(self):
        with self.site.database() as session:
            for household in session.query(Household):
                members = attendance_in([household.id])[household.id]
                assert household.calendar == with_absences(household.calendar, members)

    @invariant()
    def a_tasks_people_are_members_of_its_list(self):
        for task in self.ada.every("/tasks"):
            people = {*task["turns"], task["cover_id"]} - {None}
            if people:
                assert people <= {
                    each["id"] for each in self.ada.every(f"/lists/{task['list_id']}/members")
                }
