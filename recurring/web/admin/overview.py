"""The admin's overview, and its buttons to catch up and to check the settings."""

import time

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from recurring.backups import automatic
from recurring.checks.running import check_everything, check_locally
from recurring.engine.tick import tick
from recurring.i18n import ngettext
from recurring.proxies import ignored_proxy
from recurring.storage.db import session
from recurring.web.admin.figures import overview
from recurring.web.htmx.once import only_reads
from recurring.web.htmx.replies import done
from recurring.web.visitor import now

# Stay under the 30 s after which hosting platforms' routers time out a request.
_CATCH_UP_SECONDS = 20

routes = Blueprint("overview", __name__)


@routes.get("/")
def show() -> str:
    return render_template(
        "admin/overview.html",
        site=overview(now()),
        backups=automatic.status(now()),
        proxy=ignored_proxy(now()),
        checks=check_locally(),
    )


@routes.post("/check")
@only_reads
def check() -> str:
    """Runs every check. It is a POST so that no poll, refresh or prefetch contacts anything."""
    session.commit()
    app = current_app._get_current_object()  # type: ignore[attr-defined]
    return render_template("admin/check.html", checks=check_everything(app), user=None)


@routes.post("/catch-up")
def catch_up() -> ResponseReturnValue:
    give_up = time.monotonic() + _CATCH_UP_SECONDS

    def is_out_of_time() -> bool:
        return time.monotonic() > give_up

    added = tick(stopping=is_out_of_time)
    if is_out_of_time():
        return done(
            ngettext(
                "Added {count} to-do. There is more to catch up on.",
                "Added {count} to-dos. There is more to catch up on.",
                added,
            )
        )
    return done(
        ngettext(
            "Caught up, and added {count} to-do.", "Caught up, and added {count} to-dos.", added
        )
    )
