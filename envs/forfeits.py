"""What an illegal action costs, in the environments that let tools which ignore masks take one."""

from crazy_eights.common.spelling import match_name
from crazy_eights.envs.engine.scoring import WIN, reward_kind
from crazy_eights.envs.rules import Rules


def loses_the_game(illegal: str) -> bool:
    return match_name(illegal, ("lose", "raise"), "way to treat illegal actions") == "lose"


def worst_return(rules: Rules, reward: str) -> float:
    """What an illegal action pays. No game that is played out can pay less, so giving up never gains."""
    if reward_kind(reward) == WIN:
        return -1 / (rules.players - 1)
    return -(sum(map(rules.points, rules.cards)) + (rules.target or 0)) / 100
