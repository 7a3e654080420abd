"""Shares the time of a review among its decisions."""

from statistics import fmean

SHARES_OF_TIME = 2  # that a decision may take, since most need less than theirs


class Schedule:
    """`left` counts the decisions that are still to come, with the present one."""

    def __init__(self, deadline: float, may_skip: bool) -> None:
        self._deadline, self._may_skip, self._credit = deadline, may_skip, 0.0
        self.first_looks: list[float] = []  # the seconds that each decision took for its first round

    def has_room(self, left: int, now: float) -> bool:
        """If the time is too short for a first look at each, the decisions that get one are evenly spread."""
        if not (self._may_skip and self.first_looks):
            return True
        self._credit += min(max(self._deadline - now, 0) / (left * fmean(self.first_looks)), 1)
        has_room = self._credit >= 1
        self._credit -= has_room
        return has_room

    def deadline_for(self, left: int, now: float) -> float:
        """The first looks at the later decisions come before any more work on this one."""
        first_look = fmean(self.first_looks or [0])
        spare = self._deadline - now - left * first_look
        return now + first_look + spare * SHARES_OF_TIME / (left + SHARES_OF_TIME - 1)
