"""What a best response to `greedy` on `classic` does, beside `expert`, and what drawing by choice is worth to it.

crazy-eights exploit greedy --recipe classic --out runs/classic
python -m results.best_response runs/classic
"""

import numpy as np

import crazy_eights as ce
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from crazy_eights.evaluation.statistics import Estimate, Moments
from results.study import SEED, Row, options, write_rows

RULES = ce.Rules.load("classic")
THEIR_CARDS = {"1": (1, 1), "2": (2, 2), "3_or_4": (3, 4), "5_or_more": (5, 52)}
MATCH_GAMES_PER_HAND_WATCHED = 20


def watch(name: str, hands: int) -> dict[str, Estimate | None]:
    """Each habit is a count over a number of chances, with a hand as one sample."""
    agent, greedy = ce.load_agent(name, seed=SEED), ce.load_agent("greedy", seed=SEED)
    habits = [f"draws_by_choice_against_{cards}" for cards in THEIR_CARDS]
    habits += ["hands_with_a_draw_by_choice", "stock_runs_out", "blocked", "most_cards_held", "wilds_played"]
    counts, chances = np.zeros((2, len(habits), hands))
    chances[len(THEIR_CARDS) :] = 1
    for number in range(hands):
        game, seat = ce.Game(RULES, SEED + number), number % 2
        most = wilds = 0
        while not game.done:
            view = game.view()
            action = (agent if view.seat == seat else greedy).act(view)
            if view.seat == seat and view.playable and view.stock_size:
                band = [low <= view.hand_sizes[1 - seat] <= high for low, high in THEIR_CARDS.values()].index(True)
                chances[band, number] += 1
                counts[band, number] += action == ce.DRAW
            most = max(most, view.hand_sizes[seat])
            wilds += view.seat == seat and action < ce.NAME_SUIT and RULES.is_wild(action)
            game.apply(action)
        end = game.view(seat)
        counts[len(THEIR_CARDS) :, number] = (
            counts[:, number].any(),
            not end.stock_size,
            all(end.hand_sizes),
            most,
            wilds,
        )
    return {habit: _ratio(count, chance) for habit, count, chance in zip(habits, counts, chances, strict=True)}


def _ratio(counts: np.ndarray, chances: np.ndarray) -> Estimate | None:
    moments = Moments(2)
    moments.add(np.stack([counts, chances]))
    return moments.ratio(*np.eye(2)) if chances.any() else None


def measure(label: str, name: str, restrained: str, hands: int) -> Row:
    """`restrained` is the same agent when it must play whenever it can."""
    games = hands * MATCH_GAMES_PER_HAND_WATCHED
    wins = {
        column: ce.evaluate(player, "greedy", RULES, games, SEED).standings[0].win_rate
        for column, player in (("win_rate", name), ("win_rate_playing_when_it_can", restrained))
    }
    row = {"agent": label, "games": games, "hands_watched": hands, "seed": SEED}
    return row | interval_columns(wins | watch(name, hands))


def main(args: list[str] | None = None) -> None:
    parser = options(__doc__, games=4_000)
    parser.add_argument("run", help="the best response's folder")
    given = parser.parse_args(args)
    agents = [("best response", given.run, f"{given.run}(brisk=on)"), ("expert", "expert", "expert")]
    rows = [measure(*agent, given.games) for agent in agents]
    write_rows(given.out / "best_response.csv", rows)


if __name__ == "__main__":
    main()
