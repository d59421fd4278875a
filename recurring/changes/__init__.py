"""The record of who changed what, and the answers that make a repeated request act once."""

# Its listeners must be there in any process that writes.
from recurring.changes import revisions as revisions
