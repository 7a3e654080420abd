"""Keeps a run's best network, and writes the files that people read while the run goes on."""

import copy

from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.common.formats import CURVE_VERSION
from crazy_eights.training.budget import Status
from crazy_eights.training.recipes.recipe import Recipe
from crazy_eights.training.runs.folder import RunFolder, write_json
from crazy_eights.training.runs.own_graph import graph_of, plays_alike


class Keeper:
    def __init__(self, recipe: Recipe, network: BaseNetwork) -> None:
        self._recipe, self.network, self.best = recipe, network, copy.deepcopy(network)
        self._graph = graph_of(network) if recipe.network.is_own else None

    def check_graph(self, folder: RunFolder, status: Status) -> None:
        """A user's network may have changed in more than its weights."""
        if self._graph and not all(plays_alike(self._graph, each) for each in (self.best, self.network)):
            self._graph = graph_of(self.best)
            self.publish(folder, status)

    def keep_as_best(self, status: Status) -> None:
        self.best.load_state_dict(self.network.state_dict())
        status.best_steps = status.steps

    def best_policy(self, status: Status) -> Policy:
        return self._policy(self.best, status.best_steps)

    def publish(self, folder: RunFolder, status: Status) -> None:
        self.best_policy(status).save(folder.best)
        self._policy(self.network, status.steps).save(folder.last)
        curve = {"label": self._recipe.label, "opponent": self._recipe.curve_opponent, "points": status.points}
        write_json(folder.curve, {"version": CURVE_VERSION, **curve, "fair_share": self._recipe.fair_share})

    def _policy(self, network: BaseNetwork, steps: int) -> Policy:
        recipe, rules = self._recipe, list(dict.fromkeys(self._recipe.rules))
        about = recipe.algo_name, recipe.reward, steps, self._graph, recipe.brisk_in_play, recipe.mixtures
        return Policy(recipe.network, network.weights(), rules, *about, hurries=recipe.brisk)
