"""Keeps every import of an earlier release working. Importing this module puts the table into force."""

import importlib
import pkgutil
import sys
from collections.abc import Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

PACKAGE = "crazy_eights."

# Within the package, from the released place to today's: a module, or `module:name` for a name that left its module.
MOVED = {
    "agents.architecture": "agents.networks.suits_v1.architecture",
    "agents.builtin": "agents.bots.builtin",
    "agents.compiled": "agents.bots",
    "agents.compiled.baselines": "agents.bots.baselines",
    "agents.compiled.bots": "agents.bots.choice",
    "agents.compiled.clues": "agents.search.clues",
    "agents.compiled.expert": "agents.bots.expert",
    "agents.compiled.playouts": "agents.bots.playouts",
    "agents.compiled.rollouts": "agents.search.rollouts",
    "agents.compiled.seating": "agents.arena.seating",
    "agents.compiled.worlds": "agents.search.worlds",
    "agents.episodes": "agents.tables.episodes",
    "agents.expert": "agents.bots.tips",
    "agents.features": "agents.networks.suits_v1.features",
    "agents.forward": "agents.networks.suits_v1.forward",
    "agents.gym_env": "agents.tables.gym_env",
    "agents.lapses": "agents.bots.lapses",
    "agents.learner_tables": "agents.tables.learner_tables",
    "agents.learner_tables:TRAINING_DEALS": "common.seeds:Purpose.TRAINING_DEALS",
    "agents.learner_tables:TRAINING_LINEUPS": "common.seeds:Purpose.TRAINING_LINEUPS",
    "agents.network": "agents.networks.suits_v1.network",
    "agents.network:NetworkAgent": "agents.networks.live:NetworkAgent",
    "agents.network:sample_actions": "agents.networks.live:sample_actions",
    "agents.opponents": "agents.tables.opponents",
    "agents.policy": "agents.networks.policy",
    "agents.policy_file": "agents.networks.policy_file",
    "agents.policy_file:POLICY_VERSION": "common.formats:POLICY_VERSION",
    "agents.reading": "agents.networks.suits_v1.reading",
    "agents.sampler": "agents.search.sampler",
    "agents.sb3_env": "agents.tables.sb3_env",
    "agents.spec:MAX_LENGTH": "common.limits:MAX_NAME_LENGTH",
    "cli.play:AGENT_SEEDS": "common.seeds:Purpose.TERMINAL_AGENTS",
    "envs.buffers": "common.buffers",
    "envs.card_art": "envs.render.card_art",
    "envs.effects": "envs.rules.effects",
    "envs.effects:MAX_PENALTY": "common.limits:MAX_PENALTY",
    "envs.engine.bits": "envs.engine.native.bits",
    "envs.engine.compact": "envs.engine.native.compact",
    "envs.engine.jit": "envs.engine.native.jit",
    "envs.engine.memory": "envs.engine.native.memory",
    "envs.engine.rows": "envs.engine.native.rows",
    "envs.explain": "envs.rules.explain",
    "envs.files": "common.files",
    "envs.files:YAML_BYTES": "common.limits:MAX_YAML_BYTES",
    "envs.files:YAML_DEPTH": "common.limits:MAX_YAML_DEPTH",
    "envs.files:YAML_VALUES": "common.limits:MAX_YAML_VALUES",
    "envs.files:check_version": "common.formats:check_version",
    "envs.files:read_yaml": "common.yaml_files:read_yaml",
    "envs.picture": "envs.render.picture",
    "envs.presets": "envs.rules.presets",
    "envs.record:MAX_BYTES": "common.limits:MAX_RECORD_BYTES",
    "envs.record:MAX_MOVES": "common.limits:MAX_RECORD_MOVES",
    "envs.record:RECORD_VERSION": "common.formats:RECORD_VERSION",
    "envs.render:as_text": "envs.render.text:as_text",
    "envs.render:headline": "envs.render.text:headline",
    "envs.render:situation": "envs.render.text:situation",
    "envs.render:suit_is_open": "envs.render.text:suit_is_open",
    "envs.rule_names": "envs.rules.names",
    "envs.rule_sources": "envs.rules.sources",
    "envs.rule_sources:RULES_VERSION": "common.formats:RULES_VERSION",
    "envs.rules:DECKS": "envs.rules.options:DECKS",
    "envs.rules:JOKER_POINTS": "envs.rules.options:JOKER_POINTS",
    "envs.rules:MAX_PLAYERS": "envs.layout:MAX_PLAYERS",
    "envs.rules:MAX_TARGET": "common.limits:MAX_TARGET",
    "envs.seeds": "common.seeds",
    "envs.spelling": "common.spelling",
    "envs.threads": "common.threads",
    "envs.threads:MAX_TABLES": "common.limits:MAX_TABLES",
    "envs.threads:MAX_THREADS": "common.limits:MAX_THREADS",
    "envs.threads:checked_count": "common.limits:checked_count",
    "envs.transcript": "envs.render.transcript",
    "envs.view_json:MAX_EVENTS": "common.limits:MAX_EVENTS",
    "envs.view_json:MAX_SCORE": "common.limits:MAX_SCORE",
    "envs.view_json:VIEW_VERSION": "common.formats:VIEW_VERSION",
    "envs.view_json:read_view": "envs.view:View.from_json",
    "envs.view_json:write_view": "envs.view:write_view",
    "evaluation.cluster": "jobs.cluster",
    "evaluation.curves:Axis": "evaluation.reports.curve_plots:Axis",
    "evaluation.curves:CURVE_VERSION": "common.formats:CURVE_VERSION",
    "evaluation.curves:SWEEP_VERSION": "common.formats:SWEEP_VERSION",
    "evaluation.curves:plot_curves": "evaluation.reports.curve_plots:plot_curves",
    "evaluation.curves:plot_sweep": "evaluation.reports.curve_plots:plot_sweep",
    "evaluation.deals:AGENT_SEEDS": "common.seeds:MatchPart.AGENT_SEEDS",
    "evaluation.deals:DEALS": "common.seeds:MatchPart.DEALS",
    "evaluation.deals:EVALUATION": "common.seeds:Purpose.EVALUATION",
    "evaluation.deals:SELECTION": "common.seeds:Purpose.SELECTION",
    "evaluation.luggage": "agents.luggage",
    "evaluation.match:RESULT_VERSION": "common.formats:RESULT_VERSION",
    "export.onnx_model:INPUTS": "agents.networks.graph:INPUTS",
    "export.onnx_model:OPSET": "agents.networks.tracing:OPSET",
    "export.onnx_model:OUTPUTS": "agents.networks.graph:OUTPUTS",
    "evaluation.plots": "evaluation.reports.plots",
    "evaluation.report": "evaluation.reports.page",
    "evaluation.report:MAX_INPUTS": "common.limits:MAX_REPORT_INPUTS",
    "evaluation.results:RESULT_VERSION": "common.formats:RESULT_VERSION",
    "evaluation.spreadsheet": "evaluation.reports.spreadsheet",
    "evaluation.stored:MAX_BYTES": "common.limits:MAX_RESULT_BYTES",
    "evaluation.tournament:MAX_TABLES": "common.limits:MAX_TOURNAMENT_TABLES",
    "evaluation.trial:MAX_GAMES": "common.limits:MAX_GAMES",
    "evaluation.workers": "jobs.runner",
    "evaluation.workers:JobFailed": "jobs.pool:JobFailed",
    "evaluation.workers:MAX_WORKERS": "common.limits:MAX_WORKERS",
    "evaluation.workers:Pool": "jobs.pool:Pool",
    "evaluation.workers:attempt_job": "jobs.pool:attempt_job",
    "export.vectors:VECTORS_VERSION": "common.formats:VECTORS_VERSION",
    "training.checkpoint": "training.runs.checkpoint",
    "training.checkpoint:CHECKPOINT_VERSION": "common.formats:CHECKPOINT_VERSION",
    "training.dqn": "training.algorithms.dqn.learner",
    "training.dqn:GAMES_PER_LOG": "training.logbook:GAMES_PER_ENTRY",
    "training.dqn_settings": "training.algorithms.dqn.settings",
    "training.examiner": "training.runs.examiner",
    "training.examiner:CURVE": "common.seeds:Purpose.CURVE",
    "training.examiner:FINAL": "common.seeds:Purpose.FINAL",
    "training.examiner:PLAY_OFF": "common.seeds:Purpose.PLAY_OFF",
    "training.learners:BudgetedDQN": "training.algorithms.dqn.learner:DQN",
    "training.learners:BudgetedPPO": "training.algorithms.ppo.learner:PPO",
    "training.learners:Learner": "training.algorithm:Algorithm",
    "training.pool": "training.runs.pool",
    "training.ppo": "training.algorithms.ppo.learner",
    "training.ppo_settings": "training.algorithms.ppo.settings",
    "training.recipe": "training.recipes.recipe",
    "training.recipe:MAX_GAMES": "common.limits:MAX_GAMES",
    "training.recipe:MAX_STEPS": "common.limits:MAX_STEPS",
    "training.recipe:RECIPE_VERSION": "common.formats:RECIPE_VERSION",
    "training.recipe_sources": "training.recipes.sources",
    "training.replay": "training.algorithms.dqn.replay",
    "training.rollout": "training.algorithms.ppo.rollout",
    "training.rule_grid": "training.recipes.rule_grid",
    "training.rule_grid:MAX_VARIATIONS": "common.limits:MAX_VARIATIONS",
    "training.run_folder": "training.runs.folder",
    "training.run_folder:JSON_BYTES": "common.limits:MAX_RESULT_BYTES",
    "training.run_folder:RUN_VERSION": "common.formats:RUN_VERSION",
    "training.run_folder:slug": "common.spelling:slug",
    "training.runs:advance_run": "training.launch:advance_run",
    "training.runs:choose_recipe": "training.launch:choose_recipe",
    "training.runs:train": "training.launch:train",
    "training.runs:train_recipe": "training.launch:train_recipe",
    "training.sweep_plan": "training.recipes.sweep_plan",
    "training.sweep_plan:MAX_RUNS": "common.limits:MAX_RUNS",
    "training.sweep_plan:SWEEP_FILE_VERSION": "common.formats:SWEEP_FILE_VERSION",
    "training.tensors": "training.algorithms.tensors",
    "training.trainer:FIRST_WEIGHTS": "common.seeds:Purpose.FIRST_WEIGHTS",
    "training.trainer:LEARNING": "common.seeds:Purpose.LEARNING",
    "training.trainer:Status": "training.budget:Status",
}

_MODULES = {PACKAGE + old: PACKAGE + new for old, new in MOVED.items() if ":" not in old}


def _names_lost() -> dict[str, dict[str, str]]:
    """For each of today's modules, the names and submodules that programs may still ask it for."""
    lost: dict[str, dict[str, str]] = {}
    for old, new in MOVED.items():
        module, _, name = (PACKAGE + old).rpartition(":" if ":" in old else ".")
        lost.setdefault(_MODULES.get(module, module), {})[name] = PACKAGE + new
    return lost


_LOST = _names_lost()


class _SameModule(Loader):
    """Puts today's module under an old path, so that the two share their classes and their state."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(_MODULES[module.__name__])


class _WithLostNames(SourceFileLoader):
    """Lets a module fetch a name that has left it, and only when it is asked for: the new place may load torch."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        lost = _LOST[self.name]

        def fetch(name: str) -> Any:
            if name == "__all__":  # for `import *`
                moved = [each for each in lost if ":" in lost[each]]
                return [each for each in [*vars(module), *moved] if not each.startswith("_")]
            if name not in lost:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return pkgutil.resolve_name(lost[name])

        vars(module)["__getattr__"] = fetch


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in _MODULES:
            return ModuleSpec(name, _SameModule())
        spec = PathFinder.find_spec(name, path, target) if name in _LOST else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _WithLostNames(name, spec.loader.path)
        return spec


sys.meta_path.insert(0, _Finder())
