"""Stores an agent's real decisions, with what came of them, as data to learn from."""

import json
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np

from crazy_eights.agents.arena import plays_one_game, reads_views
from crazy_eights.agents.asking import tokens_for
from crazy_eights.agents.bots.builtin import CompiledAgent
from crazy_eights.agents.default_rules import choose_rules
from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.protocol import Agent, check_rules, layout_read_by, name_of, reseed
from crazy_eights.agents.spec import files_of
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.tables.opponents import OpponentsLike, opponents_in
from crazy_eights.common.arrays import Columns, growing_npz, sorted_on_disk
from crazy_eights.common.files import PathLike
from crazy_eights.common.formats import DECISIONS_VERSION
from crazy_eights.common.limits import MAX_GAMES, checked_count
from crazy_eights.common.outputs import DECISIONS, check_output
from crazy_eights.common.parsing import whole_number
from crazy_eights.common.seeds import Purpose, checked_seed, game_seeds
from crazy_eights.envs.adapters.scripted_deal import Openings
from crazy_eights.envs.engine.tokens import checked_length
from crazy_eights.envs.layout import LAYOUTS, Layout, layout_of
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.evaluation.deals import globals_restored

# Games that are played at once. Like the seed, they decide what is stored.
HANDS_AT_ONCE, LONG_GAMES_AT_ONCE = 2048, 256


def collect(
    agent: AgentLike,
    opponent: OpponentsLike = "greedy",
    rules: RulesLike | None = None,
    games: int = 10_000,
    seed: int = 0,
    *,
    out: PathLike,
    reward: str = "win",
    history: int = 0,
    observation: str | int | None = None,
    sample: bool = False,
    progress: Callable[[int, int], None] | None = None,
    force: bool = False,
) -> Path:
    """Store an agent's decisions as a dataset. It writes an `.npz` file, game by game, and returns its path.

    The agent takes each seat in turn. Against `"self"` it has them all, and every seat's decisions are stored.
    Without `rules`, they are those that the trained agents are for, or else `classic`. By default the
    `observation` is the one that the agent reads, and for a bot v0 unless the rules need v1. Only with `force` is a
    file of another kind replaced.
    """
    if (path := Path(out).expanduser()).suffix.lower() != ".npz":
        raise ValueError(f"the decisions need a file that ends in .npz, not {out}")
    check_output(out, DECISIONS, files_of(agent, opponent), force)
    games, seed = checked_count(whole_number(games), "games", MAX_GAMES), checked_seed(seed)
    history, player, others = checked_length(history), load_agent(agent, sample=sample), opponents_in(opponent)
    rules = choose_rules(rules, [player, *others], "classic")
    check_rules(player, rules)
    layout = _usual_layout(player, rules) if observation is None else layout_of(observation)
    layout.require_shown(rules)
    about = {"version": DECISIONS_VERSION, "rules": json.dumps(rules.to_dict()), "seed": seed, "games": games}
    about |= {"agent": name_of(player), "opponents": list(map(name_of, others)) or ["self"], "reward": reward}
    about["observation"] = layout.name

    # An agent that remembers its last move must not be shown two games by turns.
    size = 1 if any(map(plays_one_game, [player, *others])) else _games_at_once(rules, [player, *others])
    options: dict[str, Any] = {"reward": reward, "history": max(history, tokens_for(player))}
    tables = None
    with growing_npz(path, about) as append, globals_restored(), redirect_stdout(sys.stderr):
        for first in range(0, games, size):
            if tables is None or games - first < size:
                count = min(size, games - first)
                tables = LearnerTables(
                    rules, count, opponent, keep_logs=reads_views(player), observation=layout.name, **options
                )
            _begin(tables, player, seed, first)
            totals = np.zeros(tables.arena.rewards.shape, np.float32)
            for block in sorted_on_disk(_play(tables, player, history, totals), "game", tables.size, beside=path):
                block["returns"] += totals[block["game"], block["seat"]]
                block["game"] += first
                seen = layout.present(np.ascontiguousarray(block.pop("observations")))
                append((seen if isinstance(seen, dict) else {"observations": seen}) | block)
            if progress:
                progress(first + tables.size, games)
    return path


def _games_at_once(rules: Rules, agents: list[Agent]) -> int:
    return LONG_GAMES_AT_ONCE if rules.target or any(map(reads_views, agents)) else HANDS_AT_ONCE


def _usual_layout(player: Agent, rules: Rules) -> Layout:
    return next(each for each in (layout_read_by(player), *LAYOUTS.values()) if each.shows(rules))


def _begin(tables: LearnerTables, player: Agent, seed: int, first: int) -> None:
    own, others, *deals = game_seeds(seed, 2 + tables.size, Purpose.COLLECTION, first).tolist()
    reseed(player, own >> 32)
    random.seed(own)
    np.random.seed(own % 2**32)
    seats = {row: (first + row) % int(players) for row, players in enumerate(tables.players)}
    tables.reset(others, deals, Openings({}, seats))


def _play(tables: LearnerTables, player: Agent, history: int, totals: np.ndarray) -> Iterator[Columns]:
    """Each round of decisions. `totals` gathers the rewards, and its last values are yet to be added to the returns."""
    arena = tables.arena
    while len((decisions := tables.raw_decisions()).rows):
        rows, seats, observations, masks = decisions
        real = masks.sum(1) > 1  # a seat that had no choice in its whole game is asked for one pass
        actions = masks.argmax(1)
        if isinstance(player, CompiledAgent):
            actions = player.label(tables)
        elif real.any():
            actions[real] = arena.answers(player, rows[real])
        columns = {
            "observations": observations,
            "masks": masks.astype(bool),
            "actions": actions.astype(np.int64),
            "returns": -totals[rows, seats],
            "game": rows,
            "seat": seats,
            "hidden_hands": arena.tables["hands"][rows, : tables.players.max()],
        } | ({"history": arena.history(rows, history)} if history else {})
        yield {name: column[real] for name, column in columns.items()}
        totals += tables.act(rows, actions).rewards
