"""Each occurrence makes one to-do, for its own time and for whoever's turn it is."""

from collections import Counter

import sqlalchemy as sa

from recurring.todos.todo import Todo


def audit(session, workload, end):
    lost, doubled, misdated, misassigned, counts = [], [], [], [], Counter()
    for chore in (*workload.chores, *workload.nagging):
        due = {at: (title, assignee) for at, title, assignee in chore.until(end)}
        counts.update(occurrences=len(due), of_them_turns=len(due) if chore.turns else 0)
        made = sa.select(Todo.scheduled_for, Todo.title, Todo.assignee_id)
        its = (Todo.task_id == chore.id, Todo.scheduled_for <= end)
        for at, title, assignee_id in session.execute(made.where(*its)):
            if at not in due:
                doubled.append(title)
                continue
            expected, assignee = due.pop(at)
            if title != expected:
                misdated.append(expected)
            if assignee_id != (assignee and chore.home.member_ids[assignee.name]):
                misassigned.append(expected)
        lost += [title for title, _ in due.values()]
    violations = {
        "todos_lost": lost,
        "todos_doubled": doubled,
        "todos_misdated": misdated,
        "todos_misassigned": misassigned,
    }
    return violations, counts
