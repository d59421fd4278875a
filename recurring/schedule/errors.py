class ScheduleError(ValueError):
    """Why a schedule is refused, in words for the person who typed it."""
