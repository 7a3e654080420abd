"""Where a recipe comes from: its algorithm's defaults, then a named recipe or a file, then overrides."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from crazy_eights import configs
from crazy_eights.agents.default_rules import trained_rules
from crazy_eights.agents.loading import load_agent
from crazy_eights.agents.networks import DEFAULT_NETWORK, FIRST_NETWORK, NETWORKS, architecture_class, network_kind
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.own_settings import class_name, respelt
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.spec import OneName
from crazy_eights.common.commas import is_one_count, require_no_decimal_comma
from crazy_eights.common.files import PathLike
from crazy_eights.common.formats import RECIPE_VERSION, check_version
from crazy_eights.common.limits import MAX_STEPS
from crazy_eights.common.parsing import Options, is_none, match_keys, match_name, normalise, prefixed, quote
from crazy_eights.common.yaml_files import read_yaml
from crazy_eights.envs.rules.sources import is_path
from crazy_eights.training.algorithms import ALGORITHMS
from crazy_eights.training.recipes.recipe import ALGO_SECTIONS, CUSTOM, OMITTED, SECTIONS, Recipe, read_algo, section_of
from crazy_eights.training.recipes.rule_grid import expand_rules

RecipeLike: TypeAlias = Recipe | PathLike | Mapping[str, Any]

PACKAGED = Path(configs.__file__).parent / "train"
FIRST_DEFAULTS = PACKAGED.with_name("first_defaults")  # so that the commands which began old runs still carry them on
TABLE_OPTIONS = ("players", "target")  # laid over every variation in `rules`
# For a network that does not share its weights between cards: at the default rates, a perceptron learns nothing.
PLAIN_LEARNING_RATES = {"ppo": 1.2e-2, "dqn": 3e-3}
LIFTED_ELSEWHERE = 0.5  # for rules of the same run under which drawing by choice does no harm
SETTINGS = (*Recipe.option_names(), *TABLE_OPTIONS)


def recipe_names() -> list[str]:
    return sorted(path.stem for path in PACKAGED.glob("*.yaml"))


def load_recipe(
    source: RecipeLike | None = None, overrides: Mapping[str, Any] | None = None, first_defaults: bool = False
) -> Recipe:
    """A packaged recipe by name, a YAML file or a mapping, and then overrides such as `{"ppo.tables": 256}`.

    With `first_defaults`, for a run of version 1, the defaults are those that such runs had.
    """
    changes = _with_clear_numbers(settings_of(overrides or {}))
    own = read_recipe(source) if isinstance(source, Recipe) else stated_in(source)
    algo = algo_of(own | changes)
    if unused := [name for name in ALGO_SECTIONS if name != section_of(algo) and name in changes]:
        raise ValueError(f"{unused[0]} settings would have no effect, because algo is {algo}")

    defaults = read_recipe(usual := ALGORITHMS[algo][1] if algo in ALGORITHMS else "default")
    if not isinstance(source, Recipe):  # which has nothing left to fill in
        if own == defaults:
            own = {}
        if changes.keys() & {"rules", *TABLE_OPTIONS}:  # whoever names the rules wants no others
            own.pop("mixtures", None)
        if isinstance(source, str) and not is_path(source) and not is_none(changes.get("start_from")):
            own.pop("network", None)  # a packaged recipe's gives way to the policy's
        if first_defaults:
            defaults = read_recipe(FIRST_DEFAULTS / f"{usual}.yaml")
        own, changes = _with_budget(own), _with_budget(changes)
        # A resolved recipe states its whole network, and so still loads once the policy it began with is gone.
        stated = merge(own, changes)
        if not is_none(stated.get("start_from")) and not _is_whole(stated.get("network", {})):
            defaults |= _taken_from_the_start(stated)
        kind = merge(defaults, stated).get("network", {}).get("kind", DEFAULT_NETWORK)
        if algo in ALGORITHMS and not (first_defaults or architecture_class(kind).shares_weights):
            defaults = merge(defaults, {algo: {"learning_rate": PLAIN_LEARNING_RATES[algo]}})
    settings = merge(merge(defaults, own), changes)
    if table := {name: settings.pop(name) for name in TABLE_OPTIONS if name in settings}:
        settings["rules"] = expand_rules(settings["rules"], **table)
        if not is_none(measured := settings.get("evaluation", {}).get("rules")):
            settings["evaluation"]["rules"] = expand_rules(measured, **table)
    recipe = Recipe.parse(settings)
    if "brisk" not in settings and not first_defaults and any(each.can_loop for each in recipe.seated_rules):
        # Or it would learn to hoard cards, and never end a hand against itself.
        lifted = LIFTED_ELSEWHERE * any(each.voluntary_draw and not each.can_loop for each in recipe.seated_rules)
        recipe = Recipe.parse(merge({"brisk": True, "briskness": {"lifted": lifted}}, settings))
    if "briskness" in changes and not recipe.brisk:
        raise ValueError("briskness settings would have no effect, because brisk is off")
    return recipe


def algo_of(settings: Mapping[str, Any]) -> str:
    return read_algo(settings.get("algo", "ppo"))


def _with_clear_numbers(settings: dict[str, Any]) -> dict[str, Any]:
    """Only a user's class knows whether its `64,128` is one number, two, or text."""
    for section in ("network", CUSTOM):
        for name, value in settings.get(section, {}).items():
            try:
                if isinstance(value, str) and not is_one_count(value):
                    require_no_decimal_comma(value, whole=False)
            except ValueError as error:
                raise ValueError(f"{section}.{name}: {error} in [brackets]") from None
    return settings


def _is_whole(network: dict[str, Any]) -> bool:
    if class_name(network.get("kind")):  # the rest is for the class to say
        return True
    return "kind" in network and network.keys() == set(architecture_class(network["kind"]).option_names())


def _taken_from_the_start(settings: dict[str, Any]) -> dict[str, Any]:
    policy = starting_policy(settings["start_from"])
    architecture = policy.architecture
    if architecture.is_own and "kind" not in settings.get("network", {}):
        raise ValueError(
            f"start_from: {settings['start_from']} has the network {architecture.kind}. A policy never causes an "
            "import, so if you trust that class, name it as network.kind, with its settings"
        )
    return {"network": architecture.model_dump(), "brisk": bool(policy.brisk)}


def _with_budget(settings: dict[str, Any]) -> dict[str, Any]:
    """Whoever asks for ten minutes, and names no steps, wants all ten."""
    return settings if is_none(settings.get("minutes")) else {"steps": MAX_STEPS} | settings


def starting_policy(source: PathLike) -> Policy:
    """The policy behind a run folder, a policy file or the name of a packaged agent."""
    if not isinstance(agent := load_agent(source), PolicyAgent):
        raise ValueError(f"start_from: {quote(source)} is not a trained policy")
    return agent.policy


def settings_of(data: Mapping[Any, Any]) -> dict[str, Any]:
    """`data` with every key spelt as in a recipe, and `ppo.tables: 8` nested as `ppo: {tables: 8}`."""
    for key, version in data.items():
        if normalise(key) == "version":
            check_version(version, RECIPE_VERSION, "recipe")
    plain = {key: value for key, value in data.items() if "." not in str(key)}
    settings = match_keys(plain, (*SETTINGS, "version", "description"), "setting")
    settings = {name: value for name, value in settings.items() if name in SETTINGS}
    for name in SECTIONS.keys() & settings.keys():
        settings[name] = _section(name, settings[name])
    for key in data:
        if key not in plain:
            head, _, tail = str(key).partition(".")
            name = match_name(head, SECTIONS, "section")
            section, entry = settings.setdefault(name, {}), _section(name, {tail: data[key]})
            if entry.keys() & section.keys():
                raise ValueError(f"{key} is given twice")
            section |= entry
    return settings


def merge(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    """Later settings replace earlier ones; within a section, one by one. Another network starts afresh."""
    kind = earlier.get("network", {}).get("kind", DEFAULT_NETWORK)
    if network_kind(later.get("network", {}).get("kind", kind)) != network_kind(kind):
        earlier = earlier | {"network": {}}
    sections = {name: (earlier.get(name, {}), later[name]) for name in SECTIONS if name in later}
    return earlier | later | {name: respelt(old, new) | new for name, (old, new) in sections.items()}


def _section(name: str, settings: object) -> dict[str, Any]:
    if isinstance(settings, SECTIONS[name]):
        return settings.model_dump()
    # Which network's sizes these are is known only once all the settings are merged.
    models: list[type[Options]] = [*map(architecture_class, NETWORKS)] if name == "network" else [SECTIONS[name]]
    known = [option for model in models for option in model.option_names()]
    if name == "network" and isinstance(settings, str | type | list):  # a sweep's grid has a list
        settings = {"kind": settings}
    if not isinstance(settings, Mapping | None):
        raise ValueError(f"{name}: expected settings such as '{known[0]}: ...', not {quote(settings)}")
    if name in ("network", CUSTOM):  # a user's class may take any key
        return respelt(settings or {}, known)
    return match_keys(settings or {}, known, f"{name} setting")


def read_recipe(source: RecipeLike | None) -> dict[str, Any]:
    """The settings that `source` states, without defaults."""
    settings = _stated(source)
    is_resolved = settings.keys() >= {"start_from", "pool", "checkpoint_seconds"}
    # The first release named no network. What it resolved keeps its own, as does a recipe that starts from its `hard`.
    is_first = is_resolved or settings.get("start_from") == "hard"
    if is_first and settings.get("network", {}).keys() == {"width", "depth"}:
        settings["network"]["kind"] = FIRST_NETWORK
    return merge(settings_of(OMITTED), settings) if is_resolved else settings


def stated_in(source: RecipeLike | None) -> dict[str, Any]:
    """`read_recipe`, but nothing for `default`, which means the defaults of the chosen algorithm and network."""
    return {} if (settings := read_recipe(source)) == read_recipe("default") else settings


def as_resolved(settings: dict[str, Any]) -> dict[str, Any]:
    """A recipe's own `to_dict`, whose opponents must not be split again."""
    names = settings.get("opponents")
    if isinstance(names, str | list):
        return settings | {"opponents": OneName(names) if isinstance(names, str) else list(map(OneName, names))}
    return settings


def _stated(source: RecipeLike | None) -> dict[str, Any]:
    if isinstance(source, Recipe):
        return settings_of(as_resolved(source.to_dict()))
    if isinstance(source, Mapping | None):
        return settings_of(source or {})
    if not isinstance(source, str | os.PathLike):
        raise ValueError(f"a recipe is a name, a file or a mapping of settings, not {quote(source)}")
    if isinstance(source, str) and not is_path(source):
        source = PACKAGED / f"{match_name(source, recipe_names(), 'recipe')}.yaml"
    data = read_yaml(source)
    with prefixed(f"{source}: "):
        return _with_clear_numbers(settings_of(data))


class AgentsRules:
    """Where nobody names any rules, a run takes those of the policy that it starts from, and its opponents'.

    One serves all the runs of a recipe, so that each line-up is loaded, and its rules are named, only once.
    """

    def __init__(self, source: RecipeLike | None, objects: Mapping[str, Agent] | None = None) -> None:
        self._stated, self._usual = read_recipe(source), read_recipe("default")["rules"]
        if isinstance(source, str) and not is_path(source) and self._stated.get("rules") == self._usual:
            del self._stated["rules"]  # such a packaged recipe is for any rules
        self._objects = objects or {}
        self._found: dict[str, object] = {}

    def load(self, source: RecipeLike | None, changes: Mapping[str, Any], first_defaults: bool = False) -> Recipe:
        """`load_recipe`, under the agents' rules if neither the recipe nor the changes name any."""
        recipe = load_recipe(source, changes, first_defaults)
        if "rules" in (stated := self._stated | settings_of(changes)):
            return recipe
        names = [name for name in (recipe.start_from, *recipe.seated_names) if name]
        table = {name: stated[name] for name in TABLE_OPTIONS if name in stated}
        if (key := repr((names, table))) not in self._found:
            self._found[key] = trained_rules([self._objects.get(name, name) for name in names], self._usual, **table)
        found = self._found[key]
        return load_recipe(source, {**changes, "rules": [found]}, first_defaults) if found else recipe
