"""The headings that people give their columns, and the role that each suggests."""

import re

from recurring.transfer.columns import Role
from recurring.transfer.formats.sheets import values

# The headings that are always read as these roles, whatever their cells hold. A row's key is made
# from them (see `identity.py`), so a new heading goes in `_USUAL` and never here.
PLAIN = {
    Role.TITLE: (
        *("title", "task", "task name", "to-do", "todo", "to do"),
        *("name", "summary", "subject"),
    ),
    Role.SCHEDULE: ("schedule", "repeat", "repeats", "recurrence", "frequency"),
    Role.NOTES: ("notes", "note", "description"),
    Role.LIST: ("list", "project"),
    Role.DUE: ("due", "due date", "date"),
    Role.DUE_WITHIN: ("due within",),
    Role.CHECKLIST: ("checklist",),
    Role.FLAGGED: ("flagged",),
    Role.STATE: ("state", "status", "done", "completed"),
    Role.CLOSED: ("closed",),
    Role.ZONE: ("time zone", "timezone"),
    Role.WHO: ("who", "assignee", "assigned to", "responsible"),
    Role.TAGS: ("tags", "tag", "labels", "label", "categories", "category", "section"),
}

# Each role's headings, as `words_of` gives them. Of two columns, the earlier pattern wins.
_USUAL = {
    Role.TITLE: (
        "title",
        "task( ?name)?|to ?do",
        "(chore|job|duty|task)s?( ?(name|title))?",
        "name|summary|subject",
        "activity|item|what|habit|routine|reminder|action",
    ),
    Role.SCHEDULE: ("schedule|repeats?|recurrence|frequency", "how often|interval|freq|cadence"),
    Role.UNIT: ("((frequency|interval|repeat|period|recurrence) )?units?",),
    Role.DAY: ("(which |due |collection |scheduled? )?(week ?)?days?( of( the)? (week|month))?",),
    Role.TIME: ("(due ?|start )?time( of day)?|at",),
    Role.DUE: (
        "next( ?due)?( date| on| at)?|due next",
        "due( ?date| on| by| at)?|date due",
        "deadline|date",
    ),
    Role.LAST_DONE: ("(date )?last ?(done|completed|completion)( date| on| at)?|done last",),
    Role.START: ("(start|starts|starting|first)( ?date| on| due)?",),
    Role.DUE_WITHIN: ("due within",),
    Role.DAYS_EARLY: ("days early",),
    Role.WHO: (
        "who|assignees?|assigned( ?to)?|responsible",
        "person( responsible| in charge)?|people|owner|whose( turn)?|who does it|responsibility",
        "(family )?member|kid|child|roommate|housemate|flatmate",
    ),
    Role.LIST: ("list|project", "(list|project) name"),
    Role.TAGS: ("tags?|labels?|category|categories|section|rooms?|area|zone|room area",),
    Role.NOTES: ("notes?", "description", "details|instructions|comments?"),
    Role.CHECKLIST: ("checklist",),
    Role.FLAGGED: ("flagged", "flag|starred|important|is ?priority"),
    Role.POINTS: ("points?( value| worth| each)?|pts", "stars|reward|pocket money|allowance"),
    Role.STATE: ("state", "status", "done", "completed?"),
    Role.ACTIVE: ("(is )?(active|enabled)",),
    Role.CLOSED: ("closed", "(completed|done) (on|at|date)|date (completed|done)"),
    Role.ZONE: ("time ?zone",),
}
# Headings that only contain a telling word. They rank after all of the above.
_LOOSE = {
    Role.TITLE: (
        r"(\w+ |name of (the )?)?(chore|task|job|activity|item)s?( name| title| description)?",
        "what .*",
    ),
    Role.SCHEDULE: (
        r".*\b(frequency|freq|how often|interval|repeat\w*|recur\w*|every|cycle|period)\b.*",
        r".*\b(times|days between)\b.*",
        "when",
    ),
    Role.DUE: (r"next .*|when",),
    Role.FLAGGED: ("priority",),
    Role.LAST_DONE: (r"(date )?last (?!modified|updated?|edited|day|date|due|name).*",),
}
_PATTERNS = {role: [re.compile(each) for each in patterns] for role, patterns in _USUAL.items()}
_WITH_LOOSE = {
    role: patterns + [re.compile(each) for each in _LOOSE.get(role, ())]
    for role, patterns in _PATTERNS.items()
}
_LONGEST = 80


def words_of(heading: str) -> str:
    """Returns a heading's words in lower case: "last completed" for "lastCompleted:"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:_LONGEST].replace("(s)", "s"))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def rank_as(role: Role, heading: str) -> int | None:
    """Returns how well a heading suits the role, where 0 is best, or None if it does not."""
    words = words_of(heading)
    for rank, pattern in enumerate(_WITH_LOOSE.get(role, ())):
        if pattern.fullmatch(words):
            return rank
    return None


def usual_role(cell: str) -> Role | None:
    """Returns the role of a cell that is one of the usual headings, and otherwise None."""
    words = words_of(cell)
    # "Done" and "Weekdays" are as often values as headings.
    if not words or re.fullmatch("done|completed?|closed|weekdays|due", words):
        return None
    for role, patterns in _PATTERNS.items():
        if any(pattern.fullmatch(words) for pattern in patterns):
            return role
    return None


def says_when(heading: str) -> bool:
    """Returns whether a heading is a grid's, such as "Mon", "Thu-Sat" or "Weekly chores"."""
    return values.is_weekdays(heading) or bool(values.period_heading(heading))
