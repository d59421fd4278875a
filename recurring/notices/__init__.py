"""Notices: the to-dos that say that a job, a channel or the backup is in trouble.

`notice.py` opens, rewords and closes one, and `alerts.py` tells its owner's channels. Each other
module says when those happen for one kind of subject, which `Todo.notice_about` names.
"""
