"""Positions from real games, on which the exported bot is compared with Python."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from crazy_eights.envs.actions import DRAW
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules

KEPT_SHARE = 1 / 3  # of the positions met, so that a few of them still reach reshuffles and later hands


class Positions(NamedTuple):
    views: list[str]  # as JSON
    observations: np.ndarray
    masks: np.ndarray
    moves: np.ndarray  # the actions of the hand so far


def web_settings() -> list[Rules]:
    """The web game's 36 settings."""
    grid = itertools.product(("", "+draw_one"), ("", "+online_actions"), (2, 3, 4), (None, 100, 200))
    return [Rules.load(f"online{draw}{cards}", players=players, target=target) for draw, cards, players, target in grid]


def sample_positions(settings: Sequence[Rules], count: int, seed: int = 0) -> Positions:
    """`count` positions of the seat to act, shared out evenly over the settings."""
    generator = np.random.default_rng(seed)
    walks = [_random_play(rules, generator) for rules in settings]
    games = map(next, itertools.islice(itertools.cycle(walks), count))
    seen = (((view := game.view()).to_json(), *game.observe(), len(view.log)) for game in games)
    views, observations, masks, moves = zip(*seen, strict=True)
    return Positions(list(views), np.stack(observations), np.stack(masks).astype(bool), np.array(moves))


def _random_play(rules: Rules, generator: np.random.Generator) -> Iterator[Game]:
    while True:
        game = Game(rules, generator.integers(2**53))
        while not game.done:
            if generator.random() < KEPT_SHARE:
                yield game
            legal = game.legal_actions()
            if len(legal) > 1 and DRAW in legal and generator.random() < 0.8:
                legal.remove(DRAW)  # or hands would hardly ever end
            game.apply(legal[generator.integers(len(legal))])
