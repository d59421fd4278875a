from datetime import datetime
from typing import NamedTuple


class Vacation(NamedTuple):
    start: datetime
    end: datetime

    def covers(self, moment: datetime) -> bool:
        return self.start <= moment < self.end
