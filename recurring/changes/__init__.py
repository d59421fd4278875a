"""The history of who changed what, owners' revision numbers, and stored answers to requests."""

# Imported for its SQLAlchemy event listeners, which every process that writes must register.
from recurring.changes import revisions as revisions
