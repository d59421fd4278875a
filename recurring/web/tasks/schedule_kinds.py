"""The kinds of schedule that the task form offers, and the controls that apply to each.

A control that does not apply is hidden by CSS, which leaves it in the form. So the same table
decides both what is shown and what is read.
"""

from recurring.i18n import N_, _
from recurring.web.htmx.form_values import Form

_MENU = {
    N_("By the calendar"): {
        "daily": N_("Daily"),
        "weekly": N_("Weekly"),
        "monthly": N_("Monthly"),
        "yearly": N_("Yearly"),
        "interval": N_("Every few days or hours"),
        "cycle": N_("Days on, days off"),
        "range": N_("Within a date range"),
    },
    N_("At your own pace"): {
        "flexible": N_("About every few days"),
        "quota": N_("A few times a week or month"),
        "after": N_("Some time after it’s done"),
    },
    N_("Other"): {
        "at_least": N_("At least every few days"),
        "follow": N_("After another one"),
        "request": N_("Only when I need it"),
        "once": N_("Just once"),
    },
}
_KINDS = (*(kind for group in _MENU.values() for kind in group), "text")
_ONLY_FOR_TODOS = ("after", "flexible", "quota", "range")
_UNDATED = ("follow", "request")
_BY_CALENDAR = ("daily", "weekly", "monthly", "yearly", "interval", "range", "cycle")


def _all_but(*kinds: str) -> tuple[str, ...]:
    return tuple(each for each in _KINDS if each not in kinds)


KINDS_WITH = {
    "time": (*_BY_CALENDAR, "after", "once"),
    "last_done": ("after", "flexible"),
    "limits": (*_BY_CALENDAR, "after", "flexible", "quota"),
    "offset": ("weekly", "monthly", "yearly"),
    "counted_from": ("weekly", "monthly", "yearly", "range"),
    "bound_times": (*_BY_CALENDAR, "after", "flexible"),
    "count": (*_BY_CALENDAR, "after", "flexible"),
    "only_weekday": ("monthly", "yearly", "interval", "cycle", "after", "flexible", "quota"),
    "only_weeks": ("daily", "weekly", "interval"),
    "shift": _BY_CALENDAR,
    # These are fields of the task, and no part of its schedule.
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
    """Returns the kind that is chosen in the menu, or "text" while the schedule is typed."""
    kind = form.get("kind", "")
    if form.get("typing") or kind not in _KINDS:
        return "text"
    return kind


def kinds_for(form: Form, has_leaders: bool) -> dict[str, dict[str, str]]:
    """Returns the label of each kind that this task can have, under a heading."""
    action = form.get("action.type", "todo")
    left_out = set[str]()
    if action != "todo":
        left_out.update(_ONLY_FOR_TODOS)
    if action == "monitor":
        left_out.update(_UNDATED)
    else:
        left_out.add("at_least")
    if not has_leaders:
        left_out.add("follow")
    # Without an option for the present kind, saving the form would choose another.
    left_out.discard(form.get("kind", ""))

    menu = {}
    for heading, kinds in _MENU.items():
        offered = {kind: _(label) for kind, label in kinds.items() if kind not in left_out}
        if offered:
            menu[_(heading)] = offered
    return menu
