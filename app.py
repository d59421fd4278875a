"""The WSGI application. It starts no clock: run workers.py beside it."""

from recurring.config import load_settings
from recurring.site import create_site
from recurring.storage.migrations import refuse_newer

app = create_site(load_settings())
with app.app_context():
    refuse_newer()
