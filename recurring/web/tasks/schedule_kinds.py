"""The kinds of schedule that the task form offers, and the controls that apply to each.

A control that does not apply is hidden by CSS, which leaves it in the form. So the same table
decides both what is shown and what is read.
"""

from recurring.web.htmx.form_values import Form

_LABELS = {
    "weekly": "Weekly",
    "monthly": "Monthly",
    "yearly": "Yearly",
    "interval": "Every…",
    "after": "After done",
    "once": "Once",
    "text": "Type it",
    "flexible": "Roughly every…",
    "quota": "So many times",
    "range": "Between two days",
    "cycle": "Days on and off",
    "follow": "After another task",
    "request": "Only when I run it",
}
USUAL = ("weekly", "monthly", "yearly", "interval", "after", "once", "text")
"""The kinds that are always in sight."""
_ONLY_FOR_TODOS = ("after", "flexible", "quota", "range")
_UNDATED = ("follow", "request")
_BY_CALENDAR = ("weekly", "monthly", "yearly", "interval", "range", "cycle")


def _all_but(*kinds: str) -> tuple[str, ...]:
    return tuple(each for each in _LABELS if each not in kinds)


KINDS_WITH = {
    "time": (*_BY_CALENDAR, "after", "once"),
    "last_done": ("after", "flexible"),
    "limits": (*_BY_CALENDAR, "after", "flexible", "quota"),
    "offset": ("weekly", "monthly", "yearly"),
    "bound_times": (*_BY_CALENDAR, "after", "flexible"),
    "count": (*_BY_CALENDAR, "after", "flexible"),
    "only_weekday": ("monthly", "yearly", "interval", "cycle", "after", "flexible", "quota"),
    "only_weeks": ("weekly", "interval"),
    "shift": _BY_CALENDAR,
    # These are fields of the task, under "More options".
    "due_within": _all_but("flexible", "quota", "range"),
    "days_early": _all_but("flexible", "quota", "request"),
    "missed": _all_but("flexible", "quota", "request"),
    "if_open": _all_but("flexible", "quota"),
    "escalate_after": _all_but("flexible", "quota"),
}


def applies(form: Form, control: str) -> bool:
    """Says whether a control of `KINDS_WITH` applies to the form's kind of schedule."""
    return kind_of(form) in KINDS_WITH[control]


def kind_of(form: Form) -> str:
    kind = form.get("kind", "")
    return kind if kind in _LABELS else "text"


def kinds_for(form: Form, has_leaders: bool) -> dict[str, str]:
    """Returns the label of each kind that this to-do task, automation or monitor can have."""
    action = form.get("action.type", "todo")
    left_out = set[str]()
    if action != "todo":
        left_out.update(_ONLY_FOR_TODOS)
    if action == "monitor":
        left_out.update(_UNDATED)
    if not has_leaders:
        left_out.add("follow")
    return {kind: label for kind, label in _LABELS.items() if kind not in left_out}
