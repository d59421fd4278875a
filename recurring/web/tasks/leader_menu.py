"""The task form's menu of the tasks that one can follow."""

from collections import Counter, defaultdict

from recurring.i18n import N_, _, pgettext
from recurring.i18n.alphabet import alphabetical
from recurring.schedule.kinds.after_task import FAILS, IS_DONE, SUCCEEDS
from recurring.tasks.chains import CHAIN_LIMIT, links_of
from recurring.tasks.leaders import Leader, labels_of, leaders_for
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList
from recurring.web.htmx.form_values import Form
from recurring.web.htmx.replies import quoted
from recurring.web.tasks.form import is_automation
from recurring.web.visitor import me

# An older one can still be named under "Describe it in words".
_MOST_LEADERS = 500
_EVENTS = {
    IS_DONE: N_("{title} is done"),
    SUCCEEDS: N_("{title} succeeds"),
    FAILS: N_("{title} fails"),
}


def leader_menu(task: Task | None, form: Form, lists: list[TodoList]) -> dict[str, dict[str, str]]:
    """Returns each option's label by its value, such as "12 succeeds", under a heading."""
    chosen = form.get("leader", "")
    chosen_id = chosen.partition(" ")[0]
    allowed = _allowed(task, form)
    leaders = [each for each in allowed[:-_MOST_LEADERS] if str(each.id) == chosen_id]
    leaders += allowed[-_MOST_LEADERS:]
    titles = Counter((each.user_id, each.title) for each in leaders)
    namesakes = labels_of(me(), [each for each in leaders if titles[each.user_id, each.title] > 1])

    # The first option is chosen to begin with, so those that the form's list can follow come first.
    owners = {each.id: each.user_id for each in lists}
    owner_id = owners.get(form.get("list_id", 0, type=int), me().id)
    menu = defaultdict[str, dict[str, str]](dict)
    for each in sorted(
        leaders, key=lambda each: (each.user_id != owner_id, alphabetical(each.title))
    ):
        heading = pgettext("heading", "Yours")
        if each.user_id != me().id:
            heading = _("In the shared list {name}", name=each.list_name)
        name = namesakes.get(each.id) or quoted(each.title)
        for outcome in (SUCCEEDS, FAILS) if each.automation else (IS_DONE,):
            menu[heading][f"{each.id} {outcome}"] = _(_EVENTS[outcome], title=name)
    # Without an option for the present leader, saving the form would choose another.
    if chosen and not any(chosen in options for options in menu.values()):
        menu[_("No longer there")][chosen] = _("The one that it came after")
    return menu


def _allowed(task: Task | None, form: Form) -> list[Leader]:
    """Returns the tasks that the form's task may follow, in whichever list it is put."""
    if form.get("action.type") == "monitor":
        return []
    if is_automation(form):
        leaders = leaders_for(me(), Task.automation.is_(True))
    else:
        leaders = leaders_for(me())
    if task is None:
        return leaders
    links = links_of(task.user_id)
    return [each for each in leaders if not _comes_after(each.id, task.id, links)]


def _comes_after(id: int, other_id: int, links: dict[int, int]) -> bool:
    """Says whether a task is the other, or follows it however distantly."""
    chain = [id]
    while chain[-1] in links and len(chain) <= CHAIN_LIMIT:
        chain.append(links[chain[-1]])
    return other_id in chain
