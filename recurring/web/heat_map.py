from datetime import date, timedelta

from recurring.schedule.days import monday_of

WEEKS = 26


def weeks_until(today: date) -> list[list[date]]:
    first = monday_of(today) - timedelta(weeks=WEEKS - 1)
    days = [first + timedelta(n) for n in range((today - first).days + 1)]
    return [days[start : start + 7] for start in range(0, len(days), 7)]
