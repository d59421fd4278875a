"""The ways in which a schedule is refused."""

from recurring.i18n import _


class ScheduleError(ValueError):
    """Why a schedule is refused, in words for the person who typed it."""


class NotUnderstood(ScheduleError):
    """The text does not fit the grammar."""


class NoTitle(ScheduleError):
    """A quick-add line says when, where or who, but not what."""

    def __init__(self) -> None:
        super().__init__(_("This needs a title. Say what to do, as in “Call Sam tomorrow at 3pm”."))


class IsADuration(ScheduleError):
    """The text's "for 2 hours" says how long the job takes, and not when the series ends."""

    def __init__(self) -> None:
        super().__init__(
            _(
                "That would end before it repeats. "
                "Put how long it takes in the title, or give an end such as “for 3 weeks”."
            )
        )


class NeverHappens(ScheduleError):
    """No date from now on fits the schedule."""

    def __init__(self) -> None:
        super().__init__(_("That never happens: no future date matches it."))
