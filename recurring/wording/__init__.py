"""What the product stores of its own words: a code and its values, worded when read.

`phrase.py` has the mechanism. Each other module is the table of one kind of phrase. A code is
stored, so it must keep its name and the names of its values, but its wording is free to change.
"""

from recurring.wording.phrase import MARK, Phrase, code_of, from_stored, several, to_stored

__all__ = ["MARK", "Phrase", "code_of", "from_stored", "several", "to_stored"]
