"""The HTML pages: their views, request hooks and template helpers."""

from flask import Flask

from recurring.web import (
    admin,
    answers,
    assets,
    health,
    metrics,
    packs,
    safety,
    transfer,
    undo,
    visitor,
)
from recurring.web.accounts import fresh, joining, oidc, rate_limits, recovering, sign_in
from recurring.web.accounts import passkeys as passkey_sign_in
from recurring.web.errors import error_page
from recurring.web.htmx import following, once, parts, polls, row_cache
from recurring.web.lists import activity, again, board, invited, links, member, members, parting
from recurring.web.lists import pages as list_pages
from recurring.web.offline import copies, queued
from recurring.web.proxy import header as proxy_header
from recurring.web.proxy import signing_in as proxy_sign_in
from recurring.web.settings import (
    account,
    apps,
    authenticator,
    channels,
    dates,
    formats_offer,
    language,
    linking,
    passkeys,
    signing_in,
    tokens,
    travel,
    vacations,
)
from recurring.web.settings import page as settings_page
from recurring.web.status import pages as status
from recurring.web.tasks import buttons as task_buttons
from recurring.web.tasks import index as task_index
from recurring.web.tasks import pages as task_pages
from recurring.web.tasks import record as task_record
from recurring.web.tasks import wrong_zone
from recurring.web.templating import lookups, messages, names, reminder_words, time_boxes
from recurring.web.templating.environment import PageEnvironment
from recurring.web.todos import buttons as todo_buttons
from recurring.web.todos import days, editing, letting_go, ordering, quick_add, upcoming
from recurring.web.wall import pages as wall

__all__ = ["error_page", "install"]


_PAGES = (
    days,
    upcoming,
    list_pages,
    member,
    members,
    parting,
    board,
    again,
    activity,
    quick_add,
    editing,
    todo_buttons,
    ordering,
    letting_go,
    undo,
    task_index,
    task_pages,
    task_buttons,
    wrong_zone,
    task_record,
    status,
    account,
    authenticator,
    recovering,
    admin,
    answers,
    apps,
    channels,
    copies,
    dates,
    health,
    invited,
    joining,
    linking,
    oidc,
    metrics,
    packs,
    proxy_sign_in,
    settings_page,
    sign_in,
    fresh,
    signing_in,
    passkey_sign_in,
    passkeys,
    tokens,
    transfer,
    formats_offer,
    language,
    travel,
    vacations,
    links,
    wall,
)


def install(app: Flask) -> None:
    """Adds the pages to the application, with the hooks and template helpers that they need."""
    app.jinja_environment = PageEnvironment
    app.jinja_env.trim_blocks = True
    app.jinja_env.lstrip_blocks = True
    app.before_request(visitor.read_as_the_browser)
    proxy_sign_in.install(app)
    # The order of the next four matters. `once` comes before `visitor`, so that a resubmitted
    # form gets its stored response even if the first submission signed the browser in or out.
    # `visitor` comes before `safety`, so that an expired login is reported as such, rather than as
    # a bad CSRF token.
    for module in (polls, once, visitor, safety):
        module.install(app)
    polls.install_after_login(app)
    queued.install(app)
    following.install(app)
    for module in (assets, messages, names, parts, lookups, row_cache, reminder_words, time_boxes):
        module.install(app)
    for module in _PAGES:
        app.register_blueprint(module.routes)
    rate_limits.install(app)
    proxy_header.install(app)
