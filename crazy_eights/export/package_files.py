"""A bundle's README, which speaks of the policy's own rules, and its package.json."""

import json
import textwrap
from importlib import metadata
from string import Template
from typing import Any

from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.envs.game import Game
from crazy_eights.envs.layout import OBSERVATION_SIZE
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.explain import explain
from crazy_eights.envs.views.view import View
from crazy_eights.export.browser import GENERATOR, source
from crazy_eights.export.offered import home_rules, preset_of

PACKAGE = "crazy-eights-bot"
WIDTH = 120
EXAMPLE_MOVES, EXAMPLE_DEALS = 3, 30


def package_json() -> str:
    types = "./bot.d.mts"
    package = {
        "name": PACKAGE,
        "version": metadata.version("crazy-eights"),
        "description": f"A Crazy Eights bot for browsers and Node. Written by {GENERATOR}.",
        "license": "MIT",
        "type": "module",
        "main": "./bot.js",
        "types": types,
        "exports": {
            ".": {"types": types, "default": "./bot.js"},
            "./bot.js": {"types": types, "default": "./bot.js"},
            "./bot.mjs": {"types": types, "default": "./bot.mjs"},
            "./policy.bin": "./policy.bin",
            "./package.json": "./package.json",
        },
        "files": ["bot.js", "policy.js", "bot.mjs", "policy.bin", "bot.d.mts"],
        "sideEffects": False,
        "engines": {"node": ">=18"},
    }
    return json.dumps(package, indent=2) + "\n"


def readme(policy: Policy) -> str:
    rules = home_rules(policy)
    settings = f"`{policy.rules[0].name}`" if len(policy.rules) == 1 else f"{len(policy.rules)} settings"
    settings += f" and {policy.mixtures} random mixtures of the rules" if policy.mixtures else ""
    paragraphs = [f"- **{heading}.** {text}" for heading, text in explain(rules).items()]
    view, options = _example_view(rules), json.dumps(_as_options(rules))
    shown = {name: json.dumps(value) for name, value in json.loads(view.to_json()).items() if name != "draws"}
    shown |= {"rules": "rules", "events": shown["events"].replace("[{", "[\n    {").replace("}, ", "},\n    ")}
    least = [name for name in shown if name in ("rules", "seat", "hand", "top", "suit", "hand_sizes", "stock_size")]
    return Template(source("README.md")).substitute(
        version=metadata.version("crazy-eights"),
        package=PACKAGE,
        policy=f"{policy.algo.upper()}, trained for {policy.steps:,} decisions on {settings}, reward `{policy.reward}`",
        rules=options,
        rules_in_words="\n".join(textwrap.fill(each, WIDTH, subsequent_indent="  ") for each in paragraphs),
        position="\n".join(f"  {name}: {shown[name]}," for name in least).replace("rules: rules", "rules"),
        gone=json.dumps([card.name for card in _under_the_top(view)]),
        legal=json.dumps(view.legal_moves),
        view="\n".join(f"  {name}: {value}," for name, value in shown.items()).replace("rules: rules", "rules"),
        observation_size=OBSERVATION_SIZE,
    )


def _as_options(rules: Rules) -> dict[str, Any]:
    preset = preset_of(rules)
    options = {"preset": preset} if preset else {k: v for k, v in rules.to_dict().items() if k != "version"}
    return options | {"players": rules.players, "target": rules.target}


def _under_the_top(view: View) -> list[Any]:
    cards = list(view.discards)
    cards.remove(view.top)
    return cards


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
