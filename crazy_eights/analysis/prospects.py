"""Facts that come from playing two moves a few turns on, for where the position itself shows no reason."""

from collections.abc import Iterator

import numpy as np

from crazy_eights.agents.arena.probabilities import chances_of
from crazy_eights.agents.search.core import Belief, Move
from crazy_eights.agents.search.evaluators import AgentRollouts
from crazy_eights.analysis.facts import Fact, Measured, that_matter
from crazy_eights.envs.engine.state import ALL_CARDS, GAME_OVER, TURN
from crazy_eights.envs.rules.phrases import phrase_book
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View

DETERMINIZATIONS, IF_SLOW = 1024, 32
STANDARD_ERRORS = 3  # by which the two moves must differ, since several kinds are tried
LEAST_GAPS = phrase_book("reasons")["least_gaps"]  # negative where less is better
HORIZONS = phrase_book("reasons")["horizons"]


def prospect_facts(rollouts: AgentRollouts, belief: Belief, best: Move, other: Move, lead: float) -> list[Fact]:
    view, sample = belief.view, belief.sample(IF_SLOW if rollouts.is_slow else DETERMINIZATIONS)

    def differences(turns: int) -> Iterator[Measured]:
        batches = [_play_on(rollouts, view, rows, turns) for rows in rollouts.stepped(view, sample, [best, other])]
        for kind, least in LEAST_GAPS.items():
            ours, theirs = np.concatenate([batch[kind] for batch in batches]).reshape(-1, 2).T
            gaps = (ours - theirs) * np.sign(least)
            if gaps.mean() >= max(abs(least), STANDARD_ERRORS * gaps.std() / np.sqrt(len(gaps))):
                figure = "cards" if kind in ("draws", "wilds") else "chance"
                figures = {figure: float(ours.mean()), "otherwise": float(theirs.mean())}
                yield gaps.mean(), {"kind": kind, "turns": turns, **figures}

    found = (that_matter(differences(turns), lead) for turns in HORIZONS)
    return next(filter(None, found), [])[:1]  # the others mostly tell the same


def _play_on(rollouts: AgentRollouts, view: View, rows: np.ndarray, horizon: int) -> dict[str, np.ndarray]:
    """Until the seat has had so many more turns. Gives each kind's figure, by row."""
    arena, seat, wild = rollouts.arena, view.seat, variation_of(view.rules)["wild"][0]
    found = {kind: np.zeros(len(rows)) for kind in LEAST_GAPS}
    turns, wild_cards = np.zeros(len(rows), int), wild >> np.arange(arena.tables["hands"].shape[-1]) & 1
    held = np.tile([len(view.hand), sum(map(view.rules.is_wild, view.hand))], (len(rows), 1))
    while len(rows):
        arena.play_on()
        tables = arena.tables[rows]
        now = np.column_stack([tables["sizes"][:, seat], tables["hands"][:, seat] @ wild_cards])
        for kind, gained in zip(("draws", "wilds"), np.maximum(now - held[rows], 0).T, strict=True):
            found[kind][rows] += gained
        held[rows], is_over = now, tables["phase"] == GAME_OVER
        has_won = is_over & (tables["hand_winners"] >> seat & 1 > 0)
        found["soon"][rows], found["beaten"][rows] = has_won, is_over & ~has_won
        found["danger"][rows] = is_over & ~has_won & (turns[rows] == 0)
        starts = (tables["phase"] == TURN) & (tables["draws"] == 0)
        found["follows"][rows] += starts & (turns[rows] == 0) & (tables["legal"] & ALL_CARDS & ~wild > 0)
        turns[rows] += starts
        if len(rows := rows[~is_over & (turns[rows] <= horizon)]):
            arena.act(rows, chances_of(rollouts.agents[0], arena, rows).argmax(1))
    return found
