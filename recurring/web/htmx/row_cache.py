"""Cache keys for to-do rows and sidebar lists, so that unchanged rows are not re-rendered."""

from collections.abc import Callable, Hashable, Sequence

from flask import Flask
from markupsafe import Markup

from recurring.forecast.upcoming import Coming
from recurring.i18n import reader
from recurring.todos.scope import Listed
from recurring.todos.views import Row
from recurring.web.htmx.parts import cached_parts, is_a_copy, opened
from recurring.web.htmx.replies import here
from recurring.web.templating.lookups import listed, people, read_together, scope
from recurring.web.visitor import me

_LARGEST_CACHED = 1000
_MOST_IN_SIDEBAR = 30
_BEFORE_THE_COUNT = Listed._fields.index("open")


def install(app: Flask) -> None:
    app.jinja_env.globals.update(cached_rows=cached_rows, cached_lists=cached_lists)


def cached_rows(
    items: Sequence[Row | Coming],
    within: str | None,
    *options: Hashable,
    caller: Callable[[Row | Coming], str],
) -> Markup:
    """Renders to-do rows with the Jinja `caller`, using cached HTML where possible."""
    is_kept = is_a_copy()
    if is_kept:
        read_together([item.id for item in items if isinstance(item, Row) and _has_an_inside(item)])
    if within is None:
        return Markup("".join(map(caller, items)))
    seen = scope()
    lists = listed()
    sections = opened()
    page = here()
    whose = (me().id, me().name, me().calendar, reader())
    setting = repr((seen.today, seen.days, whose, within, options))

    def inputs(item: Row | Coming) -> Hashable | None:
        """Returns the row's cache key (everything its HTML depends on), or None not to cache it."""
        # Whether a tick can be taken back follows from the row, its list, the reader and the day.
        # The list's count is left out, since no row shows it.
        its_list = lists[item.list_id][:_BEFORE_THE_COUNT] if item.list_id in lists else None
        person = people().get(item.assignee_id) if item.assignee_id else None
        badge = person.badge if person else None
        if isinstance(item, Coming):
            return item, its_list, badge, setting
        size = len(item.checklist) + len(item.older)
        is_open = sections and f"inside-{item.id}" in sections
        if is_kept and _has_an_inside(item):
            return None
        if item.notice or item.snoozed_until or is_open or size > _LARGEST_CACHED:
            return None
        # A row with a checklist, notes or folded repeats links back to the current page, so its key
        # includes the page's URL.
        return item, its_list, badge, setting, page if _has_an_inside(item) else None

    return cached_parts(((item, inputs(item)) for item in items), within, caller)


def _has_an_inside(row: Row) -> bool:
    return bool(row.checklist or row.older or row.has_notes)


def cached_lists(path: str, caller: Callable[[int, Listed], str]) -> Markup:
    """Renders the sidebar's lists with the Jinja `caller`, using cached HTML where possible."""
    shown = list(listed().items())[:_MOST_IN_SIDEBAR]
    with_inputs = [(each, (each, path, reader())) for each in shown]
    return cached_parts(with_inputs, within="own-lists", draw=lambda each: caller(*each))
