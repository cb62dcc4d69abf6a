"""The clocks of a traced script. Reading one does not end its set-up, since many scripts draw a seed that way.

In each run, a clock goes on from where the set-up last read it. Otherwise a loop that is timed from that reading
would be skipped, and its lines would be named as never run.
"""

from __future__ import annotations

import time

from survey import CLOCKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable


class TracedClock:
    def __init__(self, read: Callable[[], float], is_in_set_up: Callable[[], bool]) -> None:
        self.read, self.is_in_set_up = read, is_in_set_up
        # The set-up's last reading, until the run has taken one of its own.
        self.shared_reading: float | None = None
        self.time_skipped: float = 0

    def __call__(self) -> float:
        now = self.read()
        if self.is_in_set_up():
            self.shared_reading = now
        elif self.shared_reading is not None:
            self.time_skipped = now - self.shared_reading
            self.shared_reading = None
        return now - self.time_skipped


def replace_clocks(is_in_set_up: Callable[[], bool]) -> None:
    for name in CLOCKS.split():
        setattr(time, name, TracedClock(getattr(time, name), is_in_set_up))
