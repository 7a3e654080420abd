"""The tables of measured figures, from the data in `results/`."""

import json
import math
from collections.abc import Callable, Iterable
from statistics import fmean, stdev
from typing import Any

from crazy_eights.evaluation.curves import Score, Sweep, over_seeds
from crazy_eights.evaluation.statistics import Estimate, mean_of
from docs.generate.markdown import code, table
from results import hard
from results.study import FOLDER, Row, read_rows, share_of

SITES = {
    ("ours", "whole"): "Plays our rules, and asks strictly",
    ("early_reshuffle", "whole"): "Reshuffles as soon as the stock is empty",
    ("starter_effect", "whole"): "Applies the starter's effect",
    ("no_reverse_skip", "whole"): "Does not skip on a reverse",
    ("no_reverse_skip", "told"): "Does not skip on a reverse, says so with `effects: { A: null }`, and asks strictly",
    ("penalised_goes_on", "whole"): "Lets a penalised player go on",
    ("keeps_drawn_card", "whole"): "Lets a player keep a playable drawn card",
    ("ours", "recent"): "Sends the last 12 events and the stock's size",
    ("ours", "discards"): "Sends no events, but `gone` and the stock's size",
    ("ours", "none"): "Sends only the required fields",
}


# Reading the data


def stored(name: str, **wanted: str) -> list[Row]:
    """The rows of a CSV file that have these values."""
    return [row for row in read_rows(FOLDER / f"{name}.csv") if wanted.items() <= row.items()]


def stored_match(name: str) -> Row:
    """A JSON result, with its interval named as in a CSV file."""
    match = json.loads((FOLDER / f"{name}.json").read_bytes())
    return match | {"win_rate_low": match["ci_low"], "win_rate_high": match["ci_high"]}


def recorded(page: str, words: str) -> list[str]:
    """The cells of the one row with these words, in a page that records a benchmark's output."""
    lines = (FOLDER / page).read_text("utf-8").splitlines()
    (row,) = (line for line in lines if line.startswith("|") and words in line)
    return row.strip("| ").split(" | ")


def grouped(rows: list[Row], *columns: str) -> Iterable[tuple[tuple[Any, ...], list[Row]]]:
    groups: dict[tuple[Any, ...], list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(row[column] for column in columns), []).append(row)
    return groups.items()


def estimate(row: Row, name: str) -> Estimate:
    return Estimate(*(float(row[name + end]) for end in ("", "_low", "_high")))


# Writing a figure


def plus_minus(figure: Estimate, scale: int = 100, unit: str = "%", sign: str = "", digits: int = 1) -> str:
    return f"{scale * figure.value:{sign}z.{digits}f}{unit} ±{scale * figure.margin:.{digits}f}"


def cell(row: Row, name: str = "win_rate", **style: Any) -> str:
    return plus_minus(estimate(row, name), **style) if row[name] != "" else ""


def gain(row: Row, name: str, **style: Any) -> str:
    return cell(row, name, unit="", sign="+", **style)


def count(row: Row, name: str) -> str:
    return cell(row, name, scale=1, unit="")


def span(rows: list[Row], column: str, form: str = ",") -> str:
    numbers = sorted(int(row[column]) for row in rows)
    return " to ".join(format(number, form) for number in dict.fromkeys((numbers[0], numbers[-1])))


def source(command: str, rows: list[Row], size: str = "games", each: str = "a figure") -> str:
    """What a reader needs to repeat a table's figures."""
    seeds = span(rows, "seed", "d")
    return f"\n\nFrom `{command}`, with seed{'s' * (' ' in seeds)} {seeds} and {span(rows, size)} {size} {each}."


def above_the_fair_share(rows: list[Row]) -> str:
    return f"{sum(float(row['win_rate_low']) > 1 / int(row['players']) for row in rows)} of {len(rows)}"


def of_seeds(runs: list[Row]) -> str:
    return plus_minus(over_seeds([Score.model_validate(run) for run in runs]))


# README.md


def headlines() -> str:
    _, steps, _, _, ratio = recorded("speed.md", "the same, with v0")
    (to_100,) = stored("hard", opponent="greedy", setting="draw until playable, to 100", players="2")
    (classic,) = stored("hard", part=hard.PRESETS, setting="classic")
    (master,) = stored("master", preset="online")
    size, move = (recorded("browser.md", words)[1] for words in ("`bot.mjs` and `policy.bin`", "A move, median"))
    figures = {
        "[Vectorized steps](results/speed.md), one thread": f"{steps} a second, {ratio} OpenSpiel's",
        "[Default PPO](results/learning.md) against `greedy`, after 1.5 million decisions": "wins "
        + of_seeds(stored("networks/runs", budget="decisions", network="cards")),
        "[`hard`](results/hard.md) against `greedy`, in a game to 100": f"wins {cell(to_100)}",
        "`hard` against `expert`, in a hand of `classic`": f"wins {cell(classic)}",
        "[`master`](results/analysis.md#master) against `hard`, in a hand of `online`": f"wins {cell(master)}",
        "[The JavaScript bot](results/browser.md#size-and-speed)": f"{size}; a move takes {move}",
    }
    return table(["Measure", "Result"], figures.items())


# benchmark.md


def leaderboard() -> str:
    rows = stored("benchmark")
    suites = [suite for (suite,), _ in grouped(rows, "suite")]
    lines = []
    for _, own in grouped(rows, "agent"):
        scores = {row["suite"]: cell(row, "score", scale=1, unit="", digits=3) for row in own}
        lines.append([leaderboard_name(own[0]), *(scores.get(suite, "") for suite in suites)])
    command = f"python -m results.benchmark --suites {' '.join(suites)}"
    return table(["Agent", *map(code, suites)], lines) + source(command, rows, each="a task")


def memory() -> str:
    rows = stored("benchmark", suite="memory")
    lines = ([leaderboard_name(row), cell(row, "against_greedy")] for row in rows)
    return table(["Agent", "Wins against `greedy`"], lines)


def leaderboard_name(row: Row) -> str:
    return code(row["agent"]) if row["runs"] == "1" else f"{row['agent']}, {row['runs']} seeds"


def unseen_gap() -> str:
    lines = (
        [row["rule_sets"], *(gain(row, name, scale=1, digits=3) for name in ("train", "test", "gap"))]
        for row in stored("benchmark_gap")
    )
    return table(["Training rule sets", "On those", "On the test split", "Gap"], lines)


# strategy.md


def tips() -> str:
    rows, lines = stored("tips"), []
    for (tip,), of_tip in grouped(rows, "tip"):
        online = of_tip[0]
        gains = [gain(row, "win_gain") for row in of_tip]
        lines.append((-float(online["win_gain"]), [code(tip), *gains, gain(online, "points_gain", scale=1)]))
    settings = [setting for (setting,), _ in grouped(rows, "setting")]
    best_first = (cells for _, cells in sorted(lines))
    return table(["Tip", *settings, "online, points a hand"], best_first) + source("python -m results.tips", rows)


def tip_positions() -> str:
    rows = stored("tip_positions")
    lines = (
        [
            code(row["tip"]),
            row["position"].replace(",", ""),
            "; ".join(filter(None, [row["theirs"], row["known"]])),
            *(row["following"], cell(row, "chance"), row["other"], gain(row, "gain")),
        ]
        for row in rows
    )
    headings = ["Tip", "Your hand", "The opponent's cards", "Move", "Its chance", "Instead of", "Gain"]
    return table(headings, lines) + source("python -m results.tip_positions", rows, "playouts")


def ladder() -> str:
    rows = [stored("ladder", agent=agent, preset="online", players="2")[0] for agent in ("random", "expert")]
    matches = {(row["agent"], "greedy"): row for row in rows}
    matches |= {("search", opponent): stored_match(f"search_vs_{opponent}") for opponent in ("greedy", "expert")}
    lines = ([*map(code, pair), cell(row), f"{int(row['games']):,}", row["seed"]] for pair, row in matches.items())
    return table(["Agent", "Against", "Wins", "Games", "Seed"], lines)


def rules_of_thumb() -> str:
    rows = stored("rules_of_thumb")
    lines = ([code(row["rules"]), code(row["agent"]), row["draws"], code(row["opponent"]), cell(row)] for row in rows)
    headings = ["Rules", "Agent", "Draws by choice", "Against", "Wins"]
    return table(headings, lines) + source("python -m results.rules_of_thumb", rows)


def house_bots() -> str:
    rows, names = stored("house_bots"), ("agent", "opponent", "rules")
    lines = ([*(code(row[name]) for name in names), cell(row)] for row in rows)
    return table(["Agent", "Against", "Rules", "Wins"], lines) + source("python -m results.house_bots", rows)


def variations() -> str:
    rows, shares = stored("variations", players="2"), ("first_player_win_rate", "blocked", "skill")
    lines = ([code(row["preset"]), count(row, "moves_per_hand"), *(cell(row, name) for name in shares)] for row in rows)
    headings = ["Preset", "Actions a hand", "First player wins", "Blocked hands", "`hard` beats `random`"]
    return table(headings, lines) + source("python -m results.variations", rows, "deals")


def best_response() -> str:
    rows = stored("best_response")
    measures: list[tuple[str, str, Callable[[Row, str], str]]] = [
        ("Wins", "win_rate", cell),
        ("Wins if it must play whenever it can", "win_rate_playing_when_it_can", cell),
        ("Draws by choice when `greedy` holds five cards or more", "draws_by_choice_against_5_or_more", cell),
        ("Draws by choice when `greedy` holds two", "draws_by_choice_against_2", cell),
        ("Most cards held", "most_cards_held", count),
        ("Hands in which the stock runs out", "stock_runs_out", cell),
        ("Blocked hands", "blocked", cell),
    ]
    lines = ([label, *(show(row, name) for row in rows)] for label, name, show in measures)
    origin = source("python -m results.best_response runs/classic", rows)
    habits = f" The habits are from {span(rows, 'hands_watched')} hands."
    return table(["Against `greedy`", "Best response", "`expert`"], lines) + origin + habits


# hard.md


def hard_on_online() -> str:
    games = {"draw until playable, one hand": "one hand", "draw until playable, to 100": "to 100"}
    rows = [row for row in stored("hard") if row["setting"] in games]
    lines = (
        [code(opponent), games[setting], *map(cell, by_size), *[""] * (3 - len(by_size))]
        for (opponent, setting), by_size in grouped(rows, "opponent", "setting")
    )
    return table(["Against", "Game", "2 players", "3 players", "4 players"], lines) + source(
        "python -m results.hard", rows
    )


def hard_against_previous() -> str:
    rows = stored("hard", part=hard.PREVIOUS)
    lines = ([code(row["setting"]), cell(row, digits=2)] for row in rows)
    return table(["Rules", "`hard` wins"], lines) + source("python -m results.hard --previous FILE", rows)


def hard_on_presets() -> str:
    rows, specialists = stored("hard", part=hard.PRESETS), stored("specialists")
    of_specialists = {row["preset"]: cell(row) for row in specialists}
    lines = [[code(row["setting"]), cell(row), of_specialists.get(row["setting"], "")] for row in rows]
    duels = [estimate(row, "win_rate") for row in rows if row["players"] == "2"]
    mean = fmean(each.value for each in duels)
    margin = math.hypot(*(each.margin for each in duels)) / len(duels)  # their deals are independent
    lines.append(["Mean for two players", plus_minus(Estimate(mean, mean - margin, mean + margin)), ""])
    return (
        table(["Preset", "Against `expert`", "Against a specialist"], lines)
        + source("python -m results.hard", rows)
        + source("python -m results.specialists runs/specialists", specialists, each="a specialist")
    )


def hard_on_any_rules() -> str:
    parts = {
        "The web game's settings": hard.WEB,
        "Random rule sets that training never drew": hard.MIXTURES,
        "The same, with house rules": hard.HOUSE_MIXTURES,
    }
    rows = {label: stored("hard", part=part) for label, part in parts.items()}
    lines = ([label, above_the_fair_share(of_part)] for label, of_part in rows.items())
    origin = source("python -m results.hard", [row for of_part in rows.values() for row in of_part])
    return table(["Against `expert`", "Whole interval above the fair share"], lines) + origin


def hard_weakened() -> str:
    labels = {
        "medium": "At the level `medium`",
        "easy": "At the level `easy`",
        hard.WITH_DISCARDS: "Without events, but with the discards and the stock's size",
        hard.WITH_THE_STOCK: "With the stock's size alone",
        hard.THE_LEAST: "With neither",
    }
    rows = [stored("hard", setting=setting)[0] for setting in labels]
    lines = zip(labels.values(), map(cell, rows), strict=True)
    return table(["`hard`", "Wins against `greedy`"], lines) + source("python -m results.hard", rows)


def endgame_value() -> str:
    (row,) = rows = stored("endgame_value")
    lines = [[row["solved"], cell(row, "right")]]
    origin = source("python -m results.endgame_value", rows, "hands", "in all")
    return table(["Solved endgames", "The value is on the right side of even"], lines) + origin


def exploiters() -> str:
    rows = [stored_match(f"exploit_hard_{rules}") for rules in ("online", "classic")]
    lines = ([code(row["rules"]), f"{row['steps'] / 1e6:.0f}M", cell(row)] for row in rows)
    command = "crazy-eights exploit hard --recipe results/exploiter.yaml --rules RULES --games 200000 --json"
    return table(["Rules", "Decisions", "Wins against `hard`"], lines) + source(command, rows)


def hoarding() -> str:
    rows = stored("hoarding")
    lines = (
        [*map(code, names), *(text for row in by_size for text in (cell(row), count(row, "moves_per_hand")))]
        for names, by_size in grouped(rows, "preset", "agent", "opponent")
    )
    headings = ["Rules", "Agent", "Against", "Wins, 2 players", "Actions a hand", "Wins, 4 players", "Actions a hand"]
    return table(headings, lines) + source("python -m results.hoarding", rows)


def long_hands() -> str:
    def shares(row: Row) -> str:
        return f"{cell(row, 'over_300')}; {cell(row, 'over_1000', digits=2)}"

    rows = stored("hand_length", preset="online", target="")
    lines = (
        [code(agent), "yes" if by_choice == "True" else "no", *map(shares, by_size)]
        for (agent, by_choice), by_size in grouped(rows, "agent", "by_choice")
    )
    headings = ["A table of", "May draw by choice", "2 players", "3 players", "4 players"]
    return table(headings, lines) + source("python -m results.hand_length", rows)


def longest_hands() -> str:
    tables = stored("hand_length", agent="hard")
    ranked = sorted(tables, key=lambda row: -float(row["over_300"]))
    lines = (
        [
            code(row["preset"]),
            row["players"],
            row["target"] or "one hand",
            cell(row, "over_300"),
            cell(row, "over_1000", digits=2),
        ]
        for row in ranked[:5]
    )
    origin = source("python -m results.hand_length", tables, each=f"at each of {len(tables)} tables")
    return table(["Rules", "Players", "Played to", "Past 300", "Past 1,000"], lines) + origin


# learning.md


def networks() -> str:
    rows, lines = stored("networks/runs"), []
    for (budget, network), runs in grouped(rows, "budget", "network"):
        steps, seconds, rates = ([float(run[name]) for run in runs] for name in ("steps", "seconds", "win_rate"))
        work = f"{fmean(steps) / 1e6:.1f}M", f"{fmean(seconds):.0f} s"
        lines.append([budget, code(network), *work, of_seeds(runs), f"{100 * stdev(rates):.2f}"])
    headings = ["Equal", "Network", "Decisions", "Time", "Wins", "Standard deviation of seeds, points"]
    seeds = f"\n\nThe training seeds are {span(rows, 'training_seed')}, and each run plays {span(rows, 'games')} games."
    return table(headings, lines) + seeds


def learners() -> str:
    sweep = Sweep.load(FOLDER / "learners")
    columns = [(algo, opponent) for opponent in ("greedy", "random") for algo in ("ppo", "dqn")]
    lines = (
        [code(rules), *(plus_minus(over_seeds([run.final[them] for run in runs[algo]])) for algo, them in columns)]
        for rules, runs in sweep.groups().items()
    )
    runs = [{"seed": run.seed, "games": run.final["greedy"].games} for run in sweep.runs]
    origin = source("crazy-eights sweep results/learners/sweep.yaml --out runs/learners", runs, each="a run")
    return table(["Rules", *(f"{algo.upper()} against `{them}`" for algo, them in columns)], lines) + origin


def exact_agents() -> str:
    rows = stored("exact_agents")
    lines = (
        [
            code(row["deck"]),
            code(row["agent"]),
            f"{100 * float(row['exploitability']):.2f}",
            cell(row, "bound", unit="", digits=2),
        ]
        for row in rows
    )
    return table(["Deck", "Agent", "Exact", "Found by `exploit`"], lines) + source("python -m results.exact", rows)


def exact_learners() -> str:
    def mean(points: list[Row], name: str = "exploitability") -> str:
        return plus_minus(mean_of([float(point[name]) for point in points]), unit="", digits=2)

    rows, lines = stored("exact_learners"), []
    for (deck, learner), points in grouped(rows, "deck", "learner"):
        firsts, lasts = ([curve[end] for _, curve in grouped(points, "seed")] for end in (0, -1))
        lines.append([code(deck), learner, mean(firsts), mean(lasts), mean(lasts, "likeliest_exploitability")])
    seeds = f"\n\nFrom `python -m results.exact`, as means over seeds {span(rows, 'seed')}."
    return table(["Deck", "Learner", "At the start", "At the end", "Its likeliest moves"], lines) + seeds


# evaluation.md


def luck() -> str:
    rows = stored("luck")
    lines = (
        [
            f"`{row['agent']}` against `{row['opponent']}`, {row['rules']}",
            *(cell(row, "games_needed"), gain(row, "shift"), cell(row, "coverage")),
            f"{float(row['milliseconds_a_hand']):.1f}",
        ]
        for row in rows
    )
    headings = ["Match", "Games needed", "Shift, points", "Coverage", "ms a hand"]
    return table(headings, lines) + source("python -m results.luck", rows)


# analysis.md


def guided_search() -> str:
    (row,) = rows = stored("analysis_search")
    lines = [["`search(policy=hard_v1)`", "`hard_v1`", cell(row)]]
    return table(["Agent", "Against", "Wins"], lines) + source("python -m results.analysis search", rows)


def master() -> str:
    rows = stored("master")
    lines = ([code(row["preset"]), cell(row), cell(row, "hands_won")] for row in rows)
    return table(["Rules", "`master` wins", "Hands won"], lines) + source("python -m results.master", rows, "hands")


def master_in_browser() -> str:
    rows = stored("master_in_browser")
    lines = ([code(row["preset"]), gain(row, "a_choice"), gain(row, "a_hand")] for row in rows)
    return table(["Rules", "Points more, a choice", "A hand"], lines) + source(
        "python -m results.master_in_browser", rows, "positions"
    )


def analysis_coverage() -> str:
    rows = stored("analysis_exact")
    lines = ([row["opponent"], cell(row, "chances_held"), cell(row, "losses_held")] for row in rows)
    return table(["Opponent", "Chances", "Losses"], lines) + source(
        "python -m results.analysis exact", rows, "positions"
    )


def analysis_shortcut() -> str:
    (row,) = rows = stored("analysis_tails")
    lines = [[cell(row, "chances_agree"), cell(row, "losses_agree")]]
    return table(["Chances", "Losses"], lines) + source("python -m results.analysis tails", rows, "positions")


def analysis_calibration() -> str:
    rows, to_100 = stored("analysis_calibration"), stored("analysis_calibration", target="100")
    in_games = {row["tenth"]: gain(row, "replayed_gap") for row in to_100}
    lines = (
        [
            f"{10 * int(row['tenth'])} to {10 * int(row['tenth']) + 10}%",
            *(gain(row, "gap"), gain(row, "replayed_gap"), in_games.get(row["tenth"], "")),
        ]
        for row in stored("analysis_calibration", target="")
    )
    origin = source("python -m results.analysis calibration", rows, "positions")
    return table(["Stated", "What happened", "Replayed", "Replayed, game to 100"], lines) + origin


def analysis_ranking() -> str:
    rows = stored("analysis_ranking")
    lines = (
        [code(agent), *(text for row in sets for text in (cell(row, "loss", unit="", digits=2), cell(row, digits=0)))]
        for (agent,), sets in grouped(rows, "agent")
    )
    headings = [f"{what}, set {number}" for (number,), _ in grouped(rows, "set") for what in ("Loss", "Hands won")]
    return table(["Agent", *headings], lines) + source("python -m results.analysis ranking", rows, "hands")


# browser.md


def readings() -> str:
    rows = stored("readings")
    lines = ([SITES[row["reading"], row["history"]], cell(row), row["unfinished"]] for row in rows)
    origin = source("python -m results.readings", rows, "hands")
    return table(["The site", "The bot wins", "Unfinished hands"], lines) + origin


def hints() -> str:
    rows = stored("hints")
    names = [f"{look}_{measure}" for measure in ("gap", "loss") for look in ("quick", "refined")]
    lines = ([code(row["preset"]), *(cell(row, name, unit="") for name in names)] for row in rows)
    headings = ["Rules", "Error of a loss, quick", "Refined", "The hint loses, quick", "Refined"]
    return table(headings, lines) + source("python -m results.hints", rows, "positions")


def hint_checks() -> str:
    rows = stored("hints")

    def share(part: str, whole: str) -> str:
        found, total = (sum(int(row[name]) for row in rows) for name in (part, whole))
        return f"{found} of {total}, or {plus_minus(share_of(found, total), digits=0)}"

    figures = {
        "Refined hints with a fact, where the best move leads by 3 points": share("reasons", "leads"),
        "Mistakes in `reviewAsync` that Python confirms": share("confirmed", "mistakes"),
    }
    origin = source("python -m results.hints", rows, "hands", "reviewed under each")
    return table(["Over all of these rules", "Share"], figures.items()) + origin
