"""Rules and players that the tests of the environments share."""

import numpy as np

import crazy_eights as ce
from crazy_eights.envs.rules.presets import HOUSE_PRESETS, PRESETS

ENV_ID = "crazy_eights:CrazyEights-v0"
CUSTOM = ce.Rules.load("mau_mau", players=3, hand_size=4, wild_points=25, target=60, effects={"QS": {"draw": 3}})
# Skips, reverses and hands so small that some seats never get a choice
HURRIED = ce.Rules.load("online+action_cards", players=5, hand_size=2)
HOUSE = ce.Rules.load("online+pesten+sets+partners", hand_size=3, points={"K": 25}, target=40)
PRESETS_AND_LAYOUTS = [
    *((preset, "v0") for preset in PRESETS if preset not in HOUSE_PRESETS),
    *((preset, "v1") for preset in ("big_table", "tiny", *HOUSE_PRESETS)),
    *((preset, "memory") for preset in ("online", "pesten")),
]


class Lowest:
    """Plays its lowest legal action, from the view."""

    def act(self, view):
        assert isinstance(view, ce.View)
        return view.legal_actions()[0]


class LowestInBatches:
    def act(self, view):
        raise AssertionError("act_batch should be used")

    def act_batch(self, observations, masks):
        return masks.argmax(axis=1)


def play_alone(rules, seed, agent, reward="win"):
    """The same game without an arena: each seat's total reward, and the observations at its real decisions."""
    game, totals, decisions = ce.Game(rules, seed), 0, []
    while not game.done:
        if len(game.legal_actions()) > 1:
            decisions.append((game.player, game.observe()[0].tobytes()))
        earlier = game.last_hand
        game.apply(agent.act(game.view()))
        if game.last_hand is not earlier:
            totals += np.array(game.last_hand.rewards[reward])
    return game, totals, decisions
