"""The WSGI application. It starts no clock: run workers.py beside it."""

from recurring.config import load_settings
from recurring.site import create_site

app = create_site(load_settings())
