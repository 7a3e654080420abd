"""A sweep file, and the runs that it stands for."""

import hashlib
import itertools
import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from crazy_eights.agents.networks import FIRST_NETWORK, NETWORKS, architecture_class
from crazy_eights.common.files import PathLike
from crazy_eights.common.formats import SWEEP_FILE_VERSION, check_version
from crazy_eights.common.limits import MAX_RUNS, checked_count
from crazy_eights.common.parsing import (
    Minutes,
    Options,
    Seconds,
    match_keys,
    normalise,
    prefixed,
    quote,
    slug,
    whole_number,
)
from crazy_eights.common.yaml_files import read_yaml
from crazy_eights.training.recipes.recipe import ALGO_SECTIONS, SECTIONS, Recipe, dotted, section_of
from crazy_eights.training.recipes.rule_grid import read_axis
from crazy_eights.training.recipes.sources import TABLE_OPTIONS, AgentsRules, algo_of, settings_of, stated_in

IN_EVERY_NAME = ("algo", "rules", "seed")
LINEUPS = ("opponents", "evaluation.final_opponents")  # one value of these has commas of its own


@dataclass(frozen=True)
class PlannedRun:
    name: str
    recipe: Recipe
    settings: dict[str, Any]  # its place on the grid's other axes


def read_sweep(source: PathLike | Mapping[str, Any]) -> dict[str, Any]:
    """A sweep's `recipe`, its `settings` for every run, and its `grid` with a list for each axis."""
    if not isinstance(source, Mapping):
        fractions = {normalise(name.rpartition(".")[2]) for name in _settings_of_type(float, Minutes, Seconds)}
        data = read_yaml(source, fractions)
        with prefixed(f"{source}: "):
            return read_sweep(data)
    for key, version in source.items():
        if normalise(key) == "version":
            check_version(version, SWEEP_FILE_VERSION, "sweep file")
    parts = match_keys(source, ("version", "description", "recipe", "settings", "grid"), "part of a sweep")
    for name in ("settings", "grid"):
        if not isinstance(parts.get(name), Mapping | None):
            raise ValueError(f"{name}: expected indented lines of 'setting: value', not {quote(parts[name])}")
    settings, grid = settings_of(parts.get("settings") or {}), _axes(parts.get("grid") or {})
    if twice := grid.keys() & dotted(settings).keys():
        raise ValueError(f"{min(twice)} is both in settings and in the grid")
    return {"recipe": parts.get("recipe"), "settings": settings, "grid": grid}


def _axes(grid: Mapping[Any, Any]) -> dict[str, list[Any]]:
    """`algo: ppo, dqn`, `players: 2, 3` and `seeds: 5` are lists too."""
    for key in [key for key in grid if normalise(key) == "seeds"]:
        if any(normalise(other) == "seed" for other in grid):
            raise ValueError("give seed or seeds, not both")
        listed = read_axis("seeds", grid[key], whole=True)
        seeds = listed if len(listed) > 1 or isinstance(grid[key], list | tuple | range) else _first_seeds(grid[key])
        grid = {"seed" if other == key else other: seeds if other == key else grid[other] for other in grid}
    axes = {
        name: [values] if name in LINEUPS and isinstance(values, str) else read_axis(name, values, _is_whole(name))
        for name, values in dotted(settings_of(grid)).items()
    }
    if empty := [name for name, values in axes.items() if not values]:
        raise ValueError(f"the grid's list for {empty[0]} is empty")
    return axes


def _is_whole(setting: str) -> bool:
    return setting in TABLE_OPTIONS or setting in _settings_of_type(int)


def _settings_of_type(*wanted: object) -> Iterator[str]:
    sections: list[tuple[str, type[Options]]] = [("network", architecture_class(kind)) for kind in NETWORKS]
    for section, model in [*sections, *(SECTIONS | {"": Recipe}).items()]:
        for name, field in model.model_fields.items():
            if any(each in wanted for each in (field.annotation, *get_args(field.annotation))):
                yield f"{section}.{name}" if section else name


def _first_seeds(count: object) -> range:
    if count is None:
        raise ValueError("seeds has no value; give their number, or a list")
    with prefixed("seeds: "):
        return range(checked_count(whole_number(count), "their number", MAX_RUNS))


def plan_runs(sweep: Mapping[str, Any], first_defaults: bool = False) -> list[PlannedRun]:
    """Every run, checked. An axis such as `ppo.n_steps` does not multiply the other algorithm's runs."""
    grid, base = sweep["grid"], {"threads": 1} | stated_in(sweep["recipe"])
    if (count := math.prod(map(len, grid.values()))) > MAX_RUNS:
        raise ValueError(f"the grid has {count:,} runs, and the limit is {MAX_RUNS:,}")
    runs: dict[str, PlannedRun] = {}
    agents_rules = AgentsRules(sweep["recipe"])
    for values in itertools.product(*grid.values()):
        cell = dict(zip(grid, values, strict=True))
        changes = dotted(sweep["settings"]) | cell
        unused = tuple(f"{name}." for name in ALGO_SECTIONS if name != section_of(algo_of(base | changes)))
        changes = {name: value for name, value in changes.items() if not name.startswith(unused)}
        recipe = agents_rules.load(base, changes, first_defaults)
        resolved = dotted(recipe.to_dict()) | {"players": recipe.rules[0].players, "target": recipe.rules[0].target}
        own = {name: resolved.get(name) for name in cell if name not in IN_EVERY_NAME and not name.startswith(unused)}
        name = _name(recipe, own)
        if name in runs and runs[name].recipe.differences(recipe):
            name += f"-{_fingerprint(recipe)}"
        runs[name] = PlannedRun(name, recipe.with_first_defaults() if first_defaults else recipe, own)
    return list(runs.values())


def _name(recipe: Recipe, settings: Mapping[str, Any]) -> str:
    """It depends on this run alone, so that a grid can grow and keep its finished runs."""
    rules = recipe.rules_name if len(set(recipe.rules)) == 1 else digest(recipe.to_dict()["rules"])
    notes = [
        f"{name.rpartition('.')[2]}={digest(value) if isinstance(value, list | dict) else value}"
        for name, value in settings.items()
        if name not in ("players", "target")
    ]
    return f"{slug('-'.join([recipe.algo, rules, *notes]))}-seed{recipe.seed}"


def _fingerprint(recipe: Recipe) -> str:
    """As the first release made it, so that a sweep which it began still finds its runs."""
    unnamed = {"network": recipe.network.sizes()} if recipe.network.kind == FIRST_NETWORK else {}
    return digest(recipe.with_first_defaults().to_dict() | unnamed)


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True, default=str).encode()).hexdigest()[:8]
