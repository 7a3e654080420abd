"""Results as CSV."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

from crazy_eights.common.formats import RESULT_VERSION
from crazy_eights.evaluation.benchmark_results import Benchmark
from crazy_eights.evaluation.results import AnyResult, Comparison, Match, Tournament
from crazy_eights.evaluation.rule_results import RuleComparison
from crazy_eights.evaluation.statistics import Estimate

_OF_THE_TABLE = ("hands_per_game", "moves_per_hand", "blocked", "cut_short", "first_player_win_rate")


def to_rows(result: AnyResult) -> list[dict[str, Any]]:
    """A row for each agent at each table, each rule set, or each run at each task, for `to_csv` or a data frame."""
    if isinstance(result, Benchmark):
        return _benchmark_rows(result)
    if isinstance(result, RuleComparison):
        return _rule_set_rows(result)
    rows = []
    for number, match in enumerate(result.matches):
        for place, standing in enumerate(match.standings):
            measures: dict[str, Estimate | None] = {
                "win_rate": standing.win_rate,
                "points_per_hand": standing.points_per_hand,
                **{name: getattr(match, name) for name in _OF_THE_TABLE},
            }
            if any(each.failure_rate for played in result.matches for each in played.standings):
                measures["failure_rate"] = standing.failure_rate
            if match.luck_adjusted:
                measures["unadjusted_win_rate"] = match.unadjusted_win_rate if place == 0 else None
            if isinstance(result, Tournament):
                measures["rating"] = result.ratings[result.agents.index(standing.name)]
            if isinstance(result, Comparison):
                for name in ("win_difference", "points_difference"):
                    measures[name] = getattr(result, name) if number == place == 0 else None
            rows.append(_setting(match, number, place) | interval_columns(measures))
    return rows


def _rule_set_rows(result: RuleComparison) -> list[dict[str, Any]]:
    setting = {name: getattr(result, name) for name in ("seed", "games", "agent", "strong", "weak")}
    return [
        {"version": RESULT_VERSION, "name": each.name, "rules": each.rules.name, "players": each.rules.players}
        | {**setting, "fair_share": each.fair_share}
        | interval_columns({f"seat_{seat}_win_rate": rates[place] for seat, rates in enumerate(result.seats(), 1)})
        | interval_columns(each.estimates())
        for place, each in enumerate(result.rule_sets)
    ]


def _benchmark_rows(result: Benchmark) -> list[dict[str, Any]]:
    setting = {name: getattr(result, name) for name in ("version", "suite", "split", "seed", "agent")}
    may_fail = any(each.failure_rate for task in result.tasks for each in task.runs)
    return [
        setting
        | {"run": each.run, "rules": task.name, "opponent": task.opponent, "partner": task.partner}
        | {"games": each.games, "fair_share": task.fair_share}
        | interval_columns({"win_rate": each.win_rate, "score": score})
        | interval_columns({"failure_rate": each.failure_rate} if may_fail else {})
        for task in result.tasks
        for each, score in zip(task.runs, task.scores, strict=True)
    ]


def deal_rows(result: Match | Comparison) -> list[dict[str, Any]]:
    """A row for each deal of each match that has kept its deals."""
    return [
        {
            "version": RESULT_VERSION,
            "agent": match.lineup[0],
            "deal": number,
            **dict(zip(match.deals, row, strict=True)),
            **_partners(match, match.lineup[0]),
        }
        for match in result.matches
        if match.deals
        for number, row in enumerate(zip(*match.deals.values(), strict=True))
    ]


def _setting(match: Match, table: int, place: int) -> dict[str, Any]:
    standing = match.standings[place]
    return {
        "version": RESULT_VERSION,
        "rules": match.rules.name,
        "players": match.rules.players,
        "seed": match.seed,
        "games": match.games,
        "table": table,
        "agent": standing.name,
        "seats": standing.seats,
        **_partners(match, standing.name),
        "opponents": "; ".join(match.opponents_of(standing.name)),
        "fair_share": match.fair_share,
    }


def _partners(match: Match, agent: str) -> dict[str, str]:
    return {"partners": "; ".join(match.partners_of(agent))} if match.rules.teams else {}


def interval_columns(measures: Mapping[str, Estimate | None]) -> dict[str, float | None]:
    """Three columns for each measure: `name`, `name_low` and `name_high`."""
    parts = {"": "value", "_low": "ci_low", "_high": "ci_high"}
    return {
        name + suffix: getattr(estimate, part) if estimate else None
        for name, estimate in measures.items()
        for suffix, part in parts.items()
    }


def to_csv(rows: Sequence[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"  # or a spreadsheet would run it as a formula
    return f"{value:.6g}" if isinstance(value, float) else value
