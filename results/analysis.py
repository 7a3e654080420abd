"""Whether `analyse`, `review` and the guided search can be trusted. Each part writes a CSV of its own.

python -m results.analysis exact|calibration|tails|ranking|search --workers 2
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from crazy_eights.agents.search.core import Move
from crazy_eights.analysis.analyst import Analyst
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.evaluation.statistics import SHARE, Estimate, Moments
from results.exact_values import exact_values
from results.study import SEED, Row, measure_all, options, share_of, write_rows

UNHURRIED = {"seconds": 3_600, "threads": 1}  # so that no figure depends on the machine
JOBS, DETERMINIZATIONS, REPLAYS, HANDS_A_SET = 20, 800, 64, 20
POLICY = "hard_v1"  # which never changes, so these figures can be repeated
RANKED = ("random", "greedy", "expert", POLICY)


def real_choices(rules: Any, agents: list[Any], seeds: Iterator[int]) -> Iterator[tuple[ce.Game, int]]:
    """Each game as it stands at each real choice, and the action that follows."""
    for seed in seeds:
        game = ce.Game(rules, seed)
        while not game.done:
            legal = game.legal_actions()
            action = int(agents[game.player].act(game.view())) if legal[1:] else legal[0]
            if legal[1:]:
                yield game, action
            game.apply(action)


def seeds_of(job: int) -> Iterator[int]:
    return count((SEED * 1000 + job) * 1_000_000)


def ratio_of(tops: ArrayLike, bottoms: ArrayLike, bounds: tuple[float, float] | None = None) -> Estimate:
    """Of two totals over the same independent samples."""
    moments = Moments(2)
    moments.add(np.array([tops, bottoms], float))
    return moments.ratio(*np.eye(2), bounds)


def exact(positions: int, workers: int) -> list[Row]:
    """On `tiny`: how many intervals hold the exact value, among moves whose result is not certain."""
    return measure_all(partial(_exact, positions=positions), ["greedy", "uniform", "solution"], workers)


def _exact(name: str, positions: int) -> Row:
    opponent = ce.solve("tiny", exploitability=1e-4) if name == "solution" else ce.load_agent(name)
    opponent.seed(SEED)
    policy, chances, losses, errors = ce.load_agent("expert"), [], [], []
    views = (game.view() for game, _ in real_choices("tiny", [policy, opponent], seeds_of(0)) if game.player == 0)
    for seed, view in enumerate(islice(views, positions), SEED):
        truth = exact_values(view, policy, opponent)
        moves = ce.analyse(view, opponent=opponent, seed=seed, **UNHURRIED).moves
        for each in moves:
            loss = truth[moves[0].move] - truth[each.move]
            errors.append(abs(each.win_chance - truth[each.move]))
            chances += [each.ci_low <= truth[each.move] <= each.ci_high] * (1e-3 < truth[each.move] < 1 - 1e-3)
            losses += [each.loss_low <= loss <= each.loss_high] * (each.loss_high - each.loss > 0.003)
    about = {"opponent": name, "positions": positions, "seed": SEED, "chances": len(chances), "losses": len(losses)}
    held = {
        "chances_held": share_of(sum(chances), len(chances)),
        "losses_held": share_of(sum(losses), len(losses) or 1),
    }
    return about | interval_columns(held) | {"largest_error": max(errors)}


def calibration(positions: int, workers: int) -> list[Row]:
    """The policy against itself: the stated chance of the move that it makes, against what then happens."""
    rows = []
    for target, wanted in ((None, positions), (100, positions // 4)):
        work = partial(_forecasts, rules=ce.Rules.load("online", target=target), positions=max(wanted // JOBS, 1))
        parts = measure_all(work, range(min(JOBS, wanted)), workers)
        games, stated, happened, replayed = np.concatenate([part["forecasts"] for part in parts]).T
        tenths = np.clip(stated * 10, 0, 9).astype(int)
        for tenth in np.unique(tenths):
            chosen = tenths == tenth
            by_game = np.unique(games[chosen], return_inverse=True)[1]
            if by_game.any():
                gaps = {
                    name: ratio_of(np.bincount(by_game, (result - stated)[chosen]), np.bincount(by_game))
                    for name, result in (("gap", happened), ("replayed_gap", replayed))
                }
                about = {"target": target, "tenth": tenth, "positions": chosen.sum(), "seed": SEED}
                rows.append(about | {"stated": stated[chosen].mean()} | interval_columns(gaps))
    return rows


def _forecasts(job: int, rules: ce.Rules, positions: int) -> Row:
    """Positions are picked by what the seat knows, and the rare ends of the scale more often."""
    hard, generator, rows = ce.load_agent(POLICY), np.random.default_rng([SEED, job]), []
    rollouts, arena = Analyst(rules, POLICY, None, SEED + job, 1).rollouts, Arena(rules, REPLAYS, [hard])
    choices, ends = real_choices(rules, [hard, hard], seeds_of(job)), {}
    for game, action in choices:
        if len(rows) >= positions and game.seed not in ends:
            break
        view = game.view()
        value = hard.assess(*(each[None] for each in view.observe()))[1].item()
        if generator.random() < (0.012 + 0.12 * value**2) / (4 if rules.target else 1):
            belief = rollouts.belief(view, int(generator.integers(2**63)))
            stated = rollouts.to_the_end(view, belief.sample(DETERMINIZATIONS), [Move(action)]).chances.mean()
            rows.append([game.seed, stated, view.seat, replayed(game, action, arena, generator)])
            ends[game.seed] = game
    forecasts = [[seed, stated, _share(ends[seed].winners, seat), again] for seed, stated, seat, again in rows]
    return {"forecasts": np.array(forecasts)}


def replayed(game: ce.Game, action: int, arena: Arena, generator: np.random.Generator) -> float:
    """From the true hands, with the stock shuffled anew each time."""
    tables, stock = game.to_table().repeat(arena.size), len(game.stock)
    tables["stock"][:, :stock] = generator.permuted(tables["stock"][:, :stock], axis=1)
    tables["seed"], tables["card_stream"][:, 0] = generator.integers(2**63, size=(2, arena.size))
    rows = arena.show(tables, game.view().log, np.empty(0), None)
    arena.go_on(rows, np.zeros(2, int), np.full(arena.size, action))
    winners = arena.tables["winners"]
    return float(np.mean((winners >> game.player & 1) / np.bitwise_count(winners)))


def _share(winners: list[int], seat: int) -> float:
    return (seat in winners) / len(winners)


def tails(positions: int, workers: int) -> list[Row]:
    """How often a usual analysis agrees, within the intervals, with a finer one that plays every hand out."""
    parts = measure_all(_agreement, range(positions), workers)
    about, measures = {"positions": positions, "seed": SEED}, {}
    for name in ("chances", "losses"):
        agreeing, counts = np.array([[sum(part[name]), len(part[name])] for part in parts]).T
        # A position is one sample, since its moves share their noise.
        about[name], measures[f"{name}_agree"] = int(counts.sum()), ratio_of(agreeing, counts, SHARE)
    return [about | interval_columns(measures)]


def some_position(job: int) -> ce.View:
    """Of the policy against itself on `online`. All real choices are equally likely."""
    hard, generator = ce.load_agent(POLICY), np.random.default_rng([SEED, job])
    return next(
        game for game, _ in real_choices("online", [hard, hard], seeds_of(job)) if generator.random() < 0.005
    ).view()


def _agreement(job: int) -> Row:
    view = some_position(job)
    usual, fine = (
        {each.move: each for each in ce.analyse(view, policy=POLICY, precision=precision, seed=seed, **UNHURRIED).moves}
        for precision, seed in ((0.01, SEED), (0.007, SEED + 1))
    )
    best, *others = fine
    chances, losses = [], []
    for move in fine:
        margins = [each[move].ci_high - each[move].win_chance for each in (usual, fine)]
        chances.append(abs(usual[move].win_chance - fine[move].win_chance) <= np.hypot(*margins) + 1e-9)
    for move in others:
        paired = usual[best] if not usual[move].loss_high else usual[move]
        margins = [each.loss_high - each.loss for each in (paired, fine[move])]
        losses.append(abs(usual[move].loss - usual[best].loss - fine[move].loss) <= np.hypot(*margins) + 1e-9)
    return {"chances": chances, "losses": losses}


def ranking(hands: int, workers: int) -> list[Row]:
    """Each agent's loss a decision and its win rate, in sets of 20 hands against the policy on the same deals."""
    reviews = measure_all(_reviewed, [(name, hand) for hand in range(hands) for name in RANKED], workers)
    rows, by_hand = [], np.reshape([each["figures"] for each in reviews], (hands, len(RANKED), -1))
    for number, first in enumerate(range(0, hands, HANDS_A_SET), 1):
        for name, (loss, decisions, won) in zip(RANKED, np.moveaxis(by_hand[first:][:HANDS_A_SET], 0, -1), strict=True):
            measures = {"loss": ratio_of(loss, decisions), "win_rate": ratio_of(won, np.ones(len(won)), SHARE)}
            rows.append({"set": number, "agent": name, "hands": len(won), "seed": SEED} | interval_columns(measures))
    return rows


def played_by(names: list[str], rules: Any, seed: int) -> ce.Game:
    game, agents = ce.Game(rules, seed), [ce.load_agent(name, seed) for name in names]
    while not game.done:
        game.apply(agents[game.player].act(game.view()))
    return game


def _reviewed(case: tuple[str, int]) -> Row:
    game = played_by([case[0], POLICY], "online", next(seeds_of(case[1])))
    review = ce.review(game, 0, policy=POLICY, seed=SEED, **UNHURRIED)
    return {"figures": [sum(each.loss for each in review.decisions), len(review.decisions), review.result]}


def search(games: int, workers: int) -> list[Row]:
    """The guided search against its own policy."""
    match = ce.evaluate(f"search(policy={POLICY})", POLICY, "online", games, SEED, workers=workers)
    win_rate = Estimate(match.win_rate, match.ci_low, match.ci_high)
    return [{"games": match.games, "seed": SEED} | interval_columns({"win_rate": win_rate})]


# Each part, and its size
PARTS: dict[str, tuple[Callable[[int, int], list[Row]], int]] = {
    "exact": (exact, 500),
    "calibration": (calibration, 12_000),
    "tails": (tails, 150),
    "ranking": (ranking, 40),
    "search": (search, 2_000),
}


def main(args: list[str] | None = None) -> None:
    parser = options(__doc__, games=0)
    parser.add_argument("part", choices=PARTS)
    given = parser.parse_args(args)
    measure, size = PARTS[given.part]
    write_rows(given.out / f"analysis_{given.part}.csv", measure(given.games or size, given.workers))


if __name__ == "__main__":
    main()
