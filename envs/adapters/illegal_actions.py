"""What an illegal action costs, in the environments that let tools which ignore masks take one."""

import warnings
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from crazy_eights.common.parsing import match_name
from crazy_eights.envs.actions import EVERY_ACTION, action_name, checked_action
from crazy_eights.envs.engine.scoring import WIN, reward_kind
from crazy_eights.envs.rules import Rules

USE_THE_MASKS = (
    "Choose among the actions that the mask allows. Stable-Baselines3's own evaluate_policy and EvalCallback give a "
    "model no masks, so use those of sb3_contrib.common.maskable, or ce.evaluate, and give predict its action_masks"
)


class IllegalActionWarning(UserWarning):
    """A game was lost by an illegal action."""


class Forfeits:
    """Whether an illegal action loses the game (`apply`), and what that pays under each of the rules."""

    def __init__(self, illegal: str, rules: Iterable[Rules], reward: str) -> None:
        self.apply = match_name(illegal, ("lose", "raise"), "way to treat illegal actions") == "lose"
        self.rewards = [_worst_return(each, reward) for each in rules]
        self._has_warned = False

    def warn_once(self, action: int) -> None:
        if not self._has_warned:
            self._has_warned = True
            message = f"action {action} ({action_name(action)}) is not legal, so it forfeits the game. {USE_THE_MASKS}"
            warnings.warn(message, IllegalActionWarning, stacklevel=4)  # the caller of the environment's step


def action_number(action: Any) -> int | None:
    """Of any action, legal or not. What is no action at all has none, and never just forfeits."""
    with suppress(ValueError):
        return checked_action(action, EVERY_ACTION)
    return None


def _worst_return(rules: Rules, reward: str) -> float:
    """No game that is played out can pay less, so giving up never gains."""
    if reward_kind(reward) == WIN:
        return -1 / (rules.sides - 1)
    return -(sum(map(rules.points, rules.cards)) + (rules.target or 0)) / 100
