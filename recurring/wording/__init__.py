"""Text that the app generates, stored as a code and values and rendered when it is read.

`phrase.py` has the mechanism, `formats.py` the format specs, and `choosing.py` the codes that have
several sentences. Each other module is a table of gettext messages ("wordings") for one area. Codes
and the names of their values are stored in the database, so they must not be renamed without a
migration. The wordings can change freely.
"""

from recurring.wording.phrase import (
    MARK,
    Phrase,
    code_of,
    from_stored,
    reworded,
    several,
    to_stored,
)

__all__ = ["MARK", "Phrase", "code_of", "from_stored", "reworded", "several", "to_stored"]
