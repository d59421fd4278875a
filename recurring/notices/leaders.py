"""The notice that a follower is stopped for want of its leader. Callers have locked the task.

It never names the leader, which may now be someone's private task.
"""

from datetime import datetime

from recurring.accounts.members import accounts_in
from recurring.accounts.ownership import calendar_of, is_shared
from recurring.notices.alerts import Alert, alert
from recurring.notices.notice import lock_if_open, name_of, new_notice, site_url
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.wording import Phrase


def stopped(task: Task, now: datetime) -> None:
    """Opens the task's notice and tells its owner, unless this stop has had one."""
    if task.stop_notice_id:
        return
    calendar = calendar_of(task)
    title = Phrase("notice.no_leader", title=name_of(task, calendar, now))
    notes = Phrase(
        "notice.no_leader_notes", why=task.stopped_because, site=site_url(), task_id=task.id
    )
    values = new_notice("leader", task.user_id, title, notes, calendar.today(now), now)
    told = [task.user_id]
    if is_shared(task):
        values["list_id"] = task.list_id
        told = list(accounts_in([task.user_id])[task.user_id].values())
    notice = store.add(values)
    task.stop_notice_id = notice.id
    alert([Alert(user_id, notice.id, title) for user_id in told], now)


def withdraw(task: Task, now: datetime) -> None:
    """Deletes the task's notice, if it is still open."""
    notice = lock_if_open(task.stop_notice_id)
    task.stop_notice_id = None
    if notice:
        store.change(notice, {"deleted_at": now, "notice": False})
