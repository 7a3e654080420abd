"""Positions from real games, on which the exported bot is compared with Python."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from crazy_eights.envs.actions import DRAW
from crazy_eights.envs.game import Game
from crazy_eights.envs.layout import LAYOUTS, Layout
from crazy_eights.envs.rules import Rules

KEPT_SHARE = 1 / 3  # of the positions met, so that a few of them still reach reshuffles and later hands


class Positions(NamedTuple):
    views: list[str]  # as JSON
    observations: np.ndarray  # rows
    masks: np.ndarray
    moves: np.ndarray  # the actions of the hand so far


def web_settings() -> list[Rules]:
    """The web game's 36 settings."""
    grid = itertools.product(("", "+draw_one"), ("", "+online_actions"), (2, 3, 4), (None, 100, 200))
    return [Rules.load(f"online{draw}{cards}", players=players, target=target) for draw, cards, players, target in grid]


def house_settings() -> list[Rules]:
    """Between them they have every house rule."""
    return [
        *map(Rules.load, ("pesten", "online+sets", "partners", "pesten+sets+partners")),
        Rules.load("switch+sets", players=3, starter="plain", drawn_card="must_play", points={"K": 25}, target=100),
        Rules.load("mau_mau+partners", players=6, drawn_card="ends_turn", target=100),
    ]


def sample_positions(settings: Sequence[Rules], count: int, seed: int = 0, layout: Layout | None = None) -> Positions:
    """`count` positions of the seat to act, shared out evenly over the settings.

    By default they are in the first layout that shows all of those.
    """
    layout = layout or next(each for each in LAYOUTS.values() if all(map(each.shows, settings)))
    layout.require_shown(*settings)
    generator = np.random.default_rng(seed)
    walks = [_random_play(rules, generator) for rules in settings]
    games = map(next, itertools.islice(itertools.cycle(walks), count))
    views, observations, masks, moves = zip(*(_seen(game, layout) for game in games), strict=True)
    return Positions(list(views), np.stack(observations), np.stack(masks).astype(bool), np.array(moves))


def _seen(game: Game, layout: Layout) -> tuple[str, np.ndarray, np.ndarray, int]:
    view = game.view()
    return view.to_json(), *game.raw_observation(view.seat, layout), len(view.log)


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
