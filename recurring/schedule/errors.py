class ScheduleError(ValueError):
    """Why a schedule is refused, in words for the person who typed it."""


class NotUnderstood(ScheduleError):
    """The text does not fit the grammar."""

    def __init__(self, message: str, word: str = "") -> None:
        super().__init__(message)
        self.word = word


NEVER = "That never happens: no date to come matches it."
