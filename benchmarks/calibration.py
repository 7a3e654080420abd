"""Whether the Hint's chance of winning comes true: seat 0 follows the policy, over all 36 settings.

python -m benchmarks.calibration [AGENT] [--opponents itself expert]
"""

import argparse
import warnings

import numpy as np

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from crazy_eights.agents.networks.policy import PolicyAgent, UntrainedRulesWarning
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.envs.cards import JOKER, MAX_PLAYERS
from crazy_eights.export.browser import policy_of
from crazy_eights.export.positions import web_settings
from results.analysis import ratio_of

BINS = 10
# Bots can go round in circles until `max_moves`, as no person would. Those few hands would count for too much.
MOVES_COUNTED = 300


def win_chances(policy: Policy, observations: np.ndarray, scores: np.ndarray, values: np.ndarray) -> np.ndarray:
    """As bot.mjs works them out, from rows of v0. A share of the win among n pays (n * share - 1) / (n - 1)."""
    if policy.reward != "win":
        raise ValueError("a policy that was trained for points has no estimate of its chance of winning")
    parts = ce.unpack(observations)
    players, target, hand_size = (parts[name][:, 0] for name in ("players", "target", "hand_sizes"))
    wins_now = (target == 0) & (hand_size == 1) & (scores.argmax(1) <= JOKER)
    return np.where(wins_now, 1, np.clip((values * (players - 1) + 1) / players, 0, 1))


def hints_given(agent: PolicyAgent, opponent: ce.Agent, games: int, seed: int) -> tuple[np.ndarray, ...]:
    """Each game's number of hints and their total chance, both by [forced, bin, game], and its share of the win."""
    arena = Arena(web_settings(), games, [None, opponent], skip_forced=False)
    arena.start(np.arange(games), np.minimum(np.arange(MAX_PLAYERS), 1), game_seeds(seed, games, Purpose.CALIBRATION))
    hints, stated = np.zeros((2, 2, BINS, games))
    while arena.ask_agents() | (len(rows := np.flatnonzero(arena.waiting_for == 0)) > 0):
        if len(rows):
            observations, masks = arena.observe(rows, layout=agent.layout)
            scores, values = agent.assess(observations, masks, **arena.extras(agent, rows))
            chances = win_chances(agent.policy, arena.observe(rows)[0], scores, values)
            cells = ((masks.sum(1) == 1).astype(int), np.minimum(chances * BINS, BINS - 1).astype(int), rows)
            counted = arena.tables["moves"][rows] < MOVES_COUNTED
            hints[cells] += counted
            stated[cells] += chances * counted
            arena.act(rows, scores.argmax(1))
    winners = arena.tables["winners"]
    return hints, stated, (winners & 1) / np.bitwise_count(winners)


def report(hints: np.ndarray, stated: np.ndarray, won: np.ndarray) -> None:
    """The first two go by [bin, game]. A game's hints stand or fall together, so the intervals count games."""
    for number in np.flatnonzero(hints.any(1)):
        came_true = ratio_of(hints[number] * won, hints[number])
        mean = stated[number].sum() / hints[number].sum()
        print(f"    said {mean:6.1%}  won {came_true.value:6.1%} ±{came_true.margin:.1%}  {hints[number].sum():9,.0f}")
    gaps = stated - hints * won
    bias = ratio_of(gaps.sum(0), hints.sum(0))
    print(f"    said less won {bias.value:+.1%} ±{bias.margin:.1%}", end="; ")
    print(f"mean gap within a tenth {np.abs(gaps.sum(1)).sum() / hints.sum():.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent", nargs="?", default="hard")
    parser.add_argument("--opponents", nargs="+", default=["itself", "expert", "greedy"])
    parser.add_argument("--games", type=int, default=36 * 200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    warnings.simplefilter("ignore", UntrainedRulesWarning)

    agent = PolicyAgent(policy_of(args.agent))
    for name in args.opponents:
        opponent = agent if name == "itself" else ce.load_agent(name, args.seed)
        hints, stated, won = hints_given(agent, opponent, args.games, args.seed)
        print(f"Against {name}: {args.games:,} games, seed {args.seed}, 95% intervals, and the number of hints")
        for forced, title in enumerate(("With a choice of moves", "With one legal move")):
            print(f"  {title}")
            report(hints[forced], stated[forced], won)


if __name__ == "__main__":
    main()
