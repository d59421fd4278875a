"""Notices: to-dos that report a problem with a job, a channel or the backup.

`notice.py` opens, updates and closes notices, and `alerts.py` sends messages about them to their
owner's channels. `jobs.py`, `channels.py` and `backups.py` each decide when to do so for one kind
of subject, which is stored in `Todo.notice_about`.
"""

# Imported for its SQLAlchemy event listeners, which every process that writes to-dos must register.
from recurring.reminders import following as following
