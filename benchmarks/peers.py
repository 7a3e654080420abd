"""Other libraries at the same work, each driven in the quickest way that we know."""

import itertools
import random

import pyspiel
import rlcard
from open_spiel.python.observation import make_observation
from rlcard.agents.random_agent import RandomAgent

from benchmarks.timing import Work

# The nearest that OpenSpiel comes to `classic`
CLASSIC = {"players": 2, "max_draw_cards": 52, "max_turns": 1000}


def open_spiel_steps(in_place: bool = False) -> Work:
    """Decisions with `observation_tensor()`, or with an observer that overwrites one array instead."""
    game, choose = pyspiel.load_game("crazy_eights", CLASSIC), random.Random(0).choice
    observe = make_observation(game).set_from if in_place else pyspiel.State.observation_tensor

    def play() -> int:
        state, steps = game.new_initial_state(), 0
        while (player := state.current_player()) != terminal:
            if player >= 0:
                observe(state, player)
                steps += 1
            state.apply_action(choose(state.legal_actions()))  # with one deck, chance is uniform too
        return steps

    terminal = int(pyspiel.PlayerId.TERMINAL)
    return play


def open_spiel_playouts() -> Work:
    """Whole games in C++. Each card dealt or drawn counts as an action of its own, which ours do not."""
    game, seeds = pyspiel.load_game("crazy_eights", CLASSIC), itertools.count()
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]

    def play() -> int:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return state.move_number()

    return play


def rlcard_steps(own_sampler: bool = False) -> Work:
    """Uno, choosing with Python's `random` or with RLCard's `RandomAgent`."""
    env, choose = rlcard.make("uno", {"seed": 0}), random.Random(0).choice

    def play() -> int:
        (state, _), steps = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(RandomAgent.step(state) if own_sampler else choose(list(state["legal_actions"])))
            steps += 1
        return steps

    return play
