"""Fits a trained network's value to its chance of winning against itself. None of its moves change.

After training, the value head overestimates that chance, since its opponents were weaker, and it has never seen a
position with one legal move.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from crazy_eights.agents.arena import Arena
from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.play_style import ALWAYS_BRISK, PlayStyle
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.engine.state import GAME_OVER
from crazy_eights.training.algorithms import ALGORITHMS
from crazy_eights.training.recipes.recipe import Recipe
from crazy_eights.training.tables import LearnerObserver

Play = Callable[[float], list[np.ndarray]]  # `self_play` with this trace

STEPS_PER_GAME = 2000  # of the training before it, which keeps the fit a small part of any run
GAMES_AT_ONCE, BATCH_SIZE, LEARNING_RATE = 8192, 1024, 1e-3
SHARE_KEPT, SHARE_KEPT_WITH_A_TARGET = 0.2, 0.08  # a game's positions are much alike
SHARE_ALWAYS_BRISK = 0.25  # of the tables, since a level and `brisk=on` show the same value head's chances
LONGEST_HAND = 1000  # a hand that goes round in circles would count for too much
# A label is this much of the next choice's label, and for the rest that choice's value, which has far less noise.
TRACE = 0.9
FEWEST_GAMES, RIDGE = 100, 300.0  # the weights so far count as much as so many positions


def fit_chance(network: BaseNetwork, recipe: Recipe, steps: int, threads: int = 1) -> None:
    """It leaves alone a value that is no chance of winning, or that is in a user's own network or algorithm."""
    games, layers = max(steps // STEPS_PER_GAME, FEWEST_GAMES), network.architecture.layers()
    if layers and recipe.algo in ALGORITHMS and recipe.reward == "win":
        generator = np.random.default_rng(game_seeds(recipe.seed, 1, Purpose.REFIT))
        rounds = -(-games // GAMES_AT_ONCE)
        play = partial(self_play, network, recipe, games // rounds, generator, threads)
        if "value_hidden" in layers:
            _descend(network, play, rounds, generator)
        else:
            _solve(network, "value_out" if "value_out" in layers else [*layers][-1], play, rounds)


def _descend(network: BaseNetwork, play: Play, rounds: int, generator: np.random.Generator) -> None:
    """For a value that has layers of its own."""
    layers = [each for name, each in network.named_parameters() if name.startswith("value_")]
    optimizer = torch.optim.Adam(layers)
    for number in range(rounds):
        *seen, labels = play(TRACE)
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - number / rounds)
        order = generator.permutation(len(labels))
        for rows in np.array_split(order, -(-len(order) // BATCH_SIZE)) if len(order) else ():
            _, values = network.assess(*network.inputs(*(part[rows] for part in seen)))
            optimizer.zero_grad()
            (values - values.new_tensor(labels[rows])).square().mean().backward(inputs=layers)
            optimizer.step()


@torch.no_grad()
def _solve(network: BaseNetwork, name: str, play: Play, rounds: int) -> None:
    """Ridge regression on the games' results, for a value that is the last output of that layer."""
    layer, passed = network.get_submodule(name), list[tuple[Tensor, Tensor]]()
    weight, bias = layer.get_parameter("weight"), layer.get_parameter("bias")
    moments = torch.zeros(weight.shape[1] + 1, dtype=torch.float64)
    gram = moments.outer(moments)
    for _ in range(rounds):
        *seen, labels = play(1.0)
        with layer.register_forward_hook(lambda _, inputs, outputs: passed.append((inputs[0], outputs[..., -1]))):
            for start in range(0, len(labels), GAMES_AT_ONCE):
                rows = slice(start, start + GAMES_AT_ONCE)
                _, values = network(*network.inputs(*(part[rows] for part in seen)))
                inputs, outputs = passed.pop()
                if not torch.equal(outputs, values):
                    return
                inputs = torch.nn.functional.pad(inputs.cpu().double(), (0, 1), value=1)
                gram += inputs.T @ inputs
                moments += inputs.T @ (torch.from_numpy(labels[rows]) - values.cpu()).double()
    spreads = gram.diagonal() / gram[-1, -1] - (gram[-1] / gram[-1, -1]) ** 2  # zero for the bias, which is left free
    change = torch.linalg.solve(gram + torch.diag(RIDGE * spreads + 1e-6), moments).to(weight)
    weight[-1] += change[:-1]
    bias[-1] += change[-1]


def self_play(
    network: BaseNetwork,
    recipe: Recipe,
    games: int,
    generator: np.random.Generator,
    threads: int = 1,
    trace: float = 1.0,
) -> list[np.ndarray]:
    """The observations, masks, history and labels of some positions of whole games, forced ones too.

    A label is the reward that the seat to act went on to get.
    """
    rules = [recipe.seated_rules[place] for place in generator.permutation(len(recipe.seated_rules))]
    history, layout = network.history_length, recipe.network.layout
    arena = Arena(rules, games, [None], threads=threads, skip_forced=False, history=history, layout=layout)
    arena.variations["max_moves"] = arena.variations["max_moves"].clip(max=LONGEST_HAND)
    arena.start(np.arange(games), np.zeros(MAX_PLAYERS, int), generator.integers(2**63, size=games))
    steps = list(_steps(network, recipe, arena, generator))

    ahead, labels = arena.rewards.copy(), []
    for step in reversed(steps):
        labels.append(ahead[step.kept])
        ahead[step.choosing] = trace * ahead[step.choosing] + (1 - trace) * step.values
    seen = map(np.concatenate, zip(*(step.seen for step in steps), strict=True))
    return [*seen, np.concatenate(labels[::-1])]


class _Step(NamedTuple):
    kept: tuple[np.ndarray, np.ndarray]  # rows and seats
    seen: list[np.ndarray]
    choosing: tuple[np.ndarray, np.ndarray]
    values: np.ndarray


@torch.no_grad()
def _steps(network: BaseNetwork, recipe: Recipe, arena: Arena, generator: np.random.Generator) -> Iterator[_Step]:
    observer, has_target = LearnerObserver(arena, recipe, generator), arena.variations["target"] > 0
    shares = np.where(has_target, SHARE_KEPT_WITH_A_TARGET, SHARE_KEPT)[arena.tables["variation"]]
    is_always_brisk = generator.random(arena.size) < SHARE_ALWAYS_BRISK
    flags = PlayStyle(brisk=recipe.brisk_in_play).flags | ALWAYS_BRISK * is_always_brisk
    while len(rows := np.flatnonzero(arena.waiting_for == 0)):
        seats, (observations, masks) = arena.seats[rows], arena.observe(rows)
        observer.adjust(rows, observations, masks, flags[rows])
        seen = observations, masks, arena.history(rows, network.history_length)
        actions, values, chooses = masks.argmax(1), np.empty(0, np.float32), masks.sum(1, np.int8) > 1
        if chooses.any():
            outputs = network.assess(*network.inputs(*(part[chooses] for part in seen)))
            scores, values = (each.cpu().numpy() for each in outputs)
            actions[chooses] = scores.argmax(1)
        # A seat that never had a turn is shown the end of its game, which is no position.
        kept = (generator.random(len(rows)) < shares[rows]) & (arena.tables["phase"][rows] != GAME_OVER)
        yield _Step((rows[kept], seats[kept]), [part[kept] for part in seen], (rows[chooses], seats[chooses]), values)
        arena.act(rows, actions)
