"""A bundle's package.json, its types, and its README, which speaks of the policy's own rules."""

import json
from typing import Any

from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.explain import explain
from crazy_eights.envs.views.view import View
from crazy_eights.export.browser import render
from crazy_eights.export.offered import home_rules, preset_of

PACKAGE = "crazy-eights-bot"
EXAMPLE_MOVES, EXAMPLE_DEALS = 3, 30


def package_json() -> str:
    return render("package.json", package=PACKAGE)


def type_declarations() -> str:
    return render("bot.d.mts", options=Rules.model_json_schema()["properties"])


def readme(policy: Policy) -> str:
    rules = home_rules(policy)
    view = _example_view(rules)
    gone = list(view.discards)
    gone.remove(view.top)
    return render(
        "README.md",
        package=PACKAGE,
        policy=policy,
        rules=_as_options(rules),
        rules_in_words=explain(rules),
        view=json.loads(view.to_json()),
        gone=[card.name for card in gone],
        legal=view.legal_moves,
    )


def _as_options(rules: Rules) -> dict[str, Any]:
    preset = preset_of(rules)
    options = {"preset": preset} if preset else {k: v for k, v in rules.to_dict().items() if k != "version"}
    return options | {"players": rules.players, "target": rules.target}


def _example_view(rules: Rules) -> View:
    """A few moves into a hand, with a choice of cards if these rules ever give one so soon."""
    views = []
    for seed in range(EXAMPLE_DEALS):
        game = Game(rules, seed)
        for _ in range(EXAMPLE_MOVES + 1):
            if game.last_hand is None:
                views.append(game.view())
                game.apply(game.legal_actions()[0])
    return max(views, key=lambda view: (len(view.playable) > 1, len(view.events)))
