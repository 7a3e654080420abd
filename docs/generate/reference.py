"""The manual's tables of presets, options, settings, layouts, limits and names, from the code that declares them."""

import inspect
import pkgutil
import re
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

import crazy_eights as ce
from crazy_eights.agents.bots.tips import DEFAULT_TIPS, TIPS
from crazy_eights.agents.tables.sb3_env import SB3VecEnv
from crazy_eights.common import limits as limit
from crazy_eights.common.parsing import Options
from crazy_eights.envs.layout import LAYOUTS, memory
from crazy_eights.envs.layout.channels import Channel
from crazy_eights.envs.layout.v1_channels import MEANINGS
from crazy_eights.envs.rules.options import FIELDS
from crazy_eights.envs.rules.presets import OTHER_NAMES, PRESETS, preset_file
from crazy_eights.evaluation.suites import SUITES, load_suite
from crazy_eights.training.recipes.sources import load_recipe
from docs.generate.markdown import code, table

# Every public name but the constants. A class with brackets is one that users construct.
PUBLIC = {
    "Games": """
        ce.Rules ce.Effect ce.Game() ce.HandResult ce.View ce.position ce.Event ce.Record ce.Card ce.Action
        ce.card_code ce.parse_card ce.action_name ce.parse_action ce.IllegalAction
        crazy_eights.envs.view_json.view_schema
    """,
    "Environments": "ce.env() ce.vector_env() ce.VectorEnv ce.sb3_env() ce.LearnerTables() ce.unpack ce.could_hold "
    "ce.token_name",
    "Agents": """
        ce.Agent ce.load_agent ce.mixture ce.TextAgent() ce.Context ce.Sampler() ce.sample_game
        crazy_eights.agents.networks.policy_file.Policy
        crazy_eights.agents.networks.policy.PolicyAgent
        crazy_eights.agents.networks.policy.PolicyAgent.assess
        crazy_eights.agents.networks.policy.UntrainedRulesWarning
    """,
    "Training and export": """
        ce.train ce.sweep ce.collect ce.Run ce.LiveRun
        crazy_eights.training.budget.Status
        crazy_eights.training.algorithms.on_policy.Rollout()
        crazy_eights.training.runs.own_graph.NoGraphWarning
        crazy_eights.training.runs.soundness.Diverged
        crazy_eights.export.bundle.export_bundle
        crazy_eights.export.onnx_alone.export_onnx
    """,
    "Evaluation": """
        ce.evaluate ce.compare ce.compare_rules ce.tournament ce.benchmark ce.decision_loss ce.luck_of ce.AgentError
        crazy_eights.evaluation.copies.SharedAgentWarning
        crazy_eights.evaluation.results.load_result
        crazy_eights.evaluation.statistics.Estimate
        crazy_eights.evaluation.curves.Curve
    """,
    "Analysis and solving": """
        ce.analyse ce.review ce.review_games ce.solve ce.best_response ce.exact_win_rate
        crazy_eights.analysis.results.Analysis
        crazy_eights.analysis.results.Review
        crazy_eights.analysis.page.review_page
        crazy_eights.agents.solution.Solution
        crazy_eights.solving.deals.Unsolvable
        crazy_eights.open_spiel.OpenSpielAgent()
        crazy_eights.open_spiel.CrazyEightsGame()
    """,
    "Plots": """
        crazy_eights.analysis.plots.plot_review
        crazy_eights.evaluation.reports.plots.plot_head_to_head
        crazy_eights.evaluation.reports.plots.plot_ratings
        crazy_eights.evaluation.reports.plots.plot_estimates
        crazy_eights.evaluation.reports.rule_plots.plot_rule_sets
        crazy_eights.evaluation.reports.benchmark_plots.plot_profiles
        crazy_eights.evaluation.reports.curve_plots.plot_curves
        crazy_eights.evaluation.reports.curve_plots.plot_sweep
        crazy_eights.evaluation.reports.curve_plots.plot_exploitability
        crazy_eights.evaluation.reports.lettering.MissingFontWarning
    """,
}
INTERNAL_PARAMETERS = {"self", "keep_logs"}


def presets() -> str:
    aliases = {preset: f" ({alias})" for alias, preset in OTHER_NAMES.items()}
    return "\n".join(f"- `{name}`{aliases.get(name, '')}: {preset_file(name)['description']}" for name in PRESETS)


def rule_options() -> str:
    rows = ([code(name), _shown(field.default), _meaning(field) + _values(field)] for name, field in FIELDS.items())
    return table(["Option", "Default", "Meaning"], rows)


def expert_tips() -> str:
    rows = ([code(tip), "on" if tip in DEFAULT_TIPS else "off", words] for tip, words in TIPS.items())
    return table(["Option", "Default", "Tip"], rows)


def recipe() -> str:
    return _settings(load_recipe("default"), leaving_out=("network", "ppo", "dqn", "custom"))


def ppo() -> str:
    return _settings(load_recipe("default").ppo)


def dqn() -> str:
    return _settings(load_recipe("dqn").dqn)


def observation() -> str:
    layout, rows = LAYOUTS[0], []
    for name, part in layout.parts.items():
        where = layout.slices[name]
        shape = f" ({'×'.join(map(str, part.shape))})" if part.shape[1:] else ""
        rows.append([code(name), f"{where.start}:{where.stop}{shape}", part.high, part.meaning])
    return table(["Part", "Slice", "High", "Meaning"], rows)


def channels() -> str:
    sections = []
    for name, part in LAYOUTS[1].parts.items():
        listed = enumerate(MEANINGS[name].items())
        rows = [[number, code(channel), _scale(each), each.meaning] for number, (channel, each) in listed]
        sections += [f"`{name}` {part.shape}: {part.meaning}.", table(["", "Channel", "Scale", "Meaning"], rows)]
    return "\n\n".join(sections)


def _scale(channel: Channel) -> str:
    if channel.most is None:
        return f"2n / (n + {channel.unit:g})"
    return "" if channel.unit == 1 else f"n / {channel.unit:g}"


def memory_parts() -> str:
    rows = ([code(name), part.shape[0], part.meaning] for name, part in memory.PARTS.items())
    return table(["Array", "Size", "Meaning"], rows)


def suites() -> str:
    rows = ([code(each.name), each.description, len(each.tasks), f"{each.games:,}"] for each in map(load_suite, SUITES))
    return table(["Suite", "Measures", "Tasks", "Games a task"], rows)


def limits() -> str:
    return f"""\
- A batch: {limit.MAX_TABLES:,} tables and {limit.MAX_THREADS} threads.
- A match: {limit.MAX_GAMES:,} games, and {limit.MAX_KEPT_DEALS:,} deals with `per_deal`. \
A tournament: {limit.MAX_TOURNAMENT_TABLES} tables.
- A run: {limit.MAX_VARIATIONS:,} variations. A sweep: {limit.MAX_RUNS:,} runs.
- An analysis: {limit.MAX_ANALYSIS_SECONDS:,} seconds. A review: {limit.MAX_REVIEWED_DECISIONS:,} decisions, or
  {limit.MAX_SAVED_GAMES:,} saved games.
- A solved game: {limit.MAX_SOLVED_DEALS:,} deals, {limit.MAX_SOLVED_POSITIONS:,} choices and endings, \
and {limit.MAX_SOLVED_STATES:,} information states.
- A view: {limit.MAX_EVENTS:,} events. A record: {limit.MAX_RECORD_MOVES:,} moves and {limit.MAX_RECORD_BYTES:,} bytes.
- A YAML file: {limit.MAX_YAML_BYTES:,} bytes of UTF-8, and {limit.MAX_YAML_DEPTH} levels of nesting."""


def api() -> str:
    sections = (f"## {title}\n\n" + "\n".join(map(_entry, names.split())) for title, names in PUBLIC.items())
    return "\n\n".join(sections)


def _entry(name: str) -> str:
    path = name.removesuffix("()")
    value = pkgutil.resolve_name(re.sub(r"^ce\.", "crazy_eights.", path))
    value = SB3VecEnv if value is ce.sb3_env else value  # which hides its parameters, so as to load SB3 late
    is_called = name != path or not inspect.isclass(value)
    return f"- `{path}{_parameters(value) if is_called else ''}`: {_summary(value)}"


def _summary(value: Any) -> str:
    """The first sentence of a docstring. One that a dataclass has made up from its fields does not count."""
    words = " ".join((value.__doc__ or "").split())
    return "" if words.startswith(f"{value.__name__}(") else re.split(r"(?<=\.) ", words)[0]


def _parameters(function: Any) -> str:
    listed = inspect.signature(function).parameters.values()
    bare = [inspect.Parameter(each.name, each.kind) for each in listed if each.name not in INTERNAL_PARAMETERS]
    return str(inspect.Signature(bare))


def _settings(section: Options, leaving_out: tuple[str, ...] = ()) -> str:
    def rows(section: Options, prefix: str = "") -> Iterator[list[str]]:
        for name, field in type(section).model_fields.items():
            if name in leaving_out:
                continue
            if isinstance(value := getattr(section, name), Options):
                yield from rows(value, f"{name}.")
            else:
                yield [code(prefix + name), _shown(value), _meaning(field)]

    return table(["Setting", "Default", "Meaning"], rows(section))


def _shown(value: object) -> str:
    match value:
        case list():
            return ", ".join(map(_shown, value))
        case ce.Rules():
            return code(value.name)
        case bool():
            return str(value).lower()
        case int():
            return f"{value:,}"
        case float():
            return f"{value:g}"
        case str():
            return code(value)
    return "none"


def _meaning(field: FieldInfo) -> str:
    return field.description or ""


def _values(field: FieldInfo) -> str:
    if get_origin(field.annotation) is Literal:
        return f" One of {', '.join(map(code, get_args(field.annotation)))}."
    highs = [bound.le for bound in field.metadata if hasattr(bound, "le")]
    return "".join(f" At most {high:,}." for high in highs)
