"""Decides which of a task's occurrences run or are skipped at a given time. Uses no database.

The tick saves the result, and the forecast calls `plan` repeatedly for future times. Terms:

- Pending: the task's first occurrence that has not been handled.
- Owed: a pending occurrence that runs however late it is, whatever the `missed` setting says.
- Chore, rare: a chore is followed by another occurrence within a week, and a rare one is not.
- Dropped: skipped because it is a chore that falls in a vacation, or on another day on which
  its roster has nobody for it. Here "vacation" means both.
- Held back: skipped because the task has `if_open: wait`, and an earlier to-do is still open.
- Early: a to-do that appears before its occurrence, because of `days_early` or a reminder.
"""
