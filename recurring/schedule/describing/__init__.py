"""The pieces of a schedule's description, in the reader's language.

A piece that names a day or a time is translated with its own preposition or article, such as "am"
or "le". The message around it can then drop the English "on", and no piece needs two cases.

A description must read back as the same schedule, so a translation has to be one that its
language's table reads. Canonical text shares no wording with this, and is in `schedule/words.py`.
"""
