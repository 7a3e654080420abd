"""Which rules a run trains under when nobody names any: those of the policy that it starts from, and its opponents'."""

from collections.abc import Mapping
from typing import Any

from crazy_eights.agents.default_rules import trained_rules
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.tables.opponents import SELF
from crazy_eights.envs.rules.sources import is_path
from crazy_eights.training.recipes.recipe import POOL, Recipe
from crazy_eights.training.recipes.sources import TABLE_OPTIONS, RecipeLike, load_recipe, read_recipe, settings_of


class AgentsRules:
    """For the runs of one recipe. Each line-up is loaded, and its rules are named, only once."""

    def __init__(self, source: RecipeLike | None, objects: Mapping[str, Agent] | None = None) -> None:
        self._stated, self._usual = read_recipe(source), read_recipe("default")["rules"]
        if isinstance(source, str) and not is_path(source) and self._stated.get("rules") == self._usual:
            del self._stated["rules"]  # such a packaged recipe is for any rules
        self._objects = objects or {}
        self._found: dict[str, object] = {}

    def load(self, source: RecipeLike | None, changes: Mapping[str, Any]) -> Recipe:
        """`load_recipe`, under the agents' rules if neither the recipe nor the changes name any."""
        recipe = load_recipe(source, changes)
        if "rules" in (stated := self._stated | settings_of(changes)):
            return recipe
        names = [name for name in (recipe.start_from, *recipe.opponent_names) if name and name not in (SELF, POOL)]
        table = {name: stated[name] for name in TABLE_OPTIONS if name in stated}
        if (key := repr((names, table))) not in self._found:
            self._found[key] = trained_rules([self._objects.get(name, name) for name in names], self._usual, **table)
        return load_recipe(source, {**changes, "rules": [self._found[key]]}) if self._found[key] else recipe
