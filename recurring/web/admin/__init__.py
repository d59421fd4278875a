"""The admin pages. They show no titles, notes, URLs, header values or output."""

from flask import Blueprint
from werkzeug.exceptions import Forbidden

from recurring.i18n import _
from recurring.web.admin import accounts, overview, runs
from recurring.web.visitor import me

routes = Blueprint("admin", __name__, url_prefix="/admin")
for topic in (accounts, overview, runs):
    routes.register_blueprint(topic.routes)


@routes.before_request
def _require_admin() -> None:
    if not me().admin:
        raise Forbidden(_("Only admins can see this."))
