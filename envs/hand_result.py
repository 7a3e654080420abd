"""How a hand ended."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from crazy_eights.envs.engine.native.bits import members_of
from crazy_eights.envs.engine.scoring import REWARDS
from crazy_eights.envs.engine.single import add_rewards_of_one
from crazy_eights.envs.views.information import Event, events_of
from crazy_eights.envs.views.view import cards_of

ENDINGS = ("went_out", "blocked", "cut_short")


@dataclass(frozen=True)
class HandResult:
    """How a hand ended. Lists are by seat."""

    number: int
    ending: str  # went_out, blocked or cut_short
    hands: list[list[int]]
    points: list[int]
    winners: list[int]
    moves: int
    events: list[Event]
    rewards: dict[str, list[float]]  # what it paid, under `win` and under `points`

    @property
    def blocked(self) -> bool:
        """Nobody went out. A hand that is cut short is scored as a blocked one."""
        return self.ending != "went_out"

    @property
    def cut_short(self) -> bool:
        return self.ending == "cut_short"


@dataclass(frozen=True)
class FinishedHand:
    """The engine's table as the hand left it. Its `result` takes as long as twenty moves, and is seldom read."""

    tables: np.ndarray  # of one record
    variations: np.ndarray
    log: np.ndarray
    last_to_play: int | None  # before the log began

    def rewards(self, kind: str) -> list[float]:
        rewards = np.zeros(self.variations["players"].item())
        add_rewards_of_one(self.tables, self.variations, REWARDS[kind], rewards)
        return rewards.tolist()

    @cached_property
    def result(self) -> HandResult:
        table, players = self.tables[0], self.variations["players"].item()
        return HandResult(
            number=int(table["hand_number"]),
            ending=ENDINGS[table["ending"]],
            hands=[list(map(int, cards_of(hand))) for hand in table["hands"][:players]],
            points=table["points"][:players].tolist(),
            winners=members_of(int(table["hand_winners"])),
            moves=len(self.log),
            events=events_of(self.log, self.last_to_play),
            rewards={kind: self.rewards(kind) for kind in REWARDS},
        )
