"""The WSGI application. It starts no clock: run workers.py beside it."""

from recurring.config import load_settings
from recurring.migrations import refuse_newer
from recurring.site import create_site

app = create_site(load_settings())
with app.app_context():
    refuse_newer()
