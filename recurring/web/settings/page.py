"""The index of Settings, which says how each part stands, and the page for import and export."""

from flask import Blueprint, render_template

from recurring.accounts.credentials.feeds import Feed
from recurring.accounts.ownership import visible
from recurring.i18n.places import city_of
from recurring.storage.db import session
from recurring.web.settings.channel_list import channel_list
from recurring.web.settings.tokens import my_tokens
from recurring.web.visitor import me

routes = Blueprint("settings", __name__, url_prefix="/settings")


@routes.get("")
def show() -> str:
    return render_template(
        "settings/show.html",
        city=city_of(me().zone),
        channels=channel_list(),
        apps=my_tokens(for_app=True),
        tokens=my_tokens(for_app=False),
        feed=session.scalar(visible(Feed, me())),
    )


@routes.get("/data")
def data() -> str:
    return render_template("settings/data.html")
