"""The files of the page and the npm package: the templates and what `make web` has built, with a policy filled in."""

import base64
import json
from contextlib import suppress
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any

import jinja2

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.networks import NETWORKS
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.protocol import name_of
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.explain import explain
from crazy_eights.envs.rules.presets import PRESETS, preset_file
from crazy_eights.envs.views.view import View

BUILT = Path(__file__).with_name("built")
GENERATOR = "crazy-eights export"
PACKAGE = "crazy-eights-bot"
OWN_RULES = "own"  # the page's name for a policy's rules that are no preset
EXAMPLE_MOVES, EXAMPLE_DEALS = 3, 30  # how far the README's example is looked for

_HEADING = f"// The Crazy Eights bot. Written by {GENERATOR}; MIT licence."
_TITLES = {"mau_mau": "Mau-Mau", "ocho_loco": "Ocho Loco", "ocho_loco_40": "Ocho Loco, 40 cards"}

_JINJA = jinja2.Environment(
    loader=jinja2.FileSystemLoader(BUILT.with_name("templates")),
    autoescape=jinja2.select_autoescape(["html"]),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_JINJA.globals |= {"generator": GENERATOR, "package": PACKAGE}
_JINJA.policies["json.dumps_kwargs"] = {"sort_keys": False}


def policy_of(agent: AgentLike | Policy, *, any_level: bool = False) -> Policy:
    if isinstance(agent, Policy):
        return agent
    loaded = load_agent(agent)
    if not isinstance(loaded, PolicyAgent):
        raise ValueError(f"only a trained policy can be exported, not {name_of(loaded)}: use hard or a run folder")
    if loaded.style.level != "hard" and not any_level:
        raise ValueError(f"{loaded.name} is a level, and every bundle has them all; name hard, and see loadBot's level")
    return replace(loaded.policy, brisk=loaded.style.brisk)


def site_files(policy: Policy) -> dict[str, bytes]:
    weights, bot = policy.to_bytes(), _bot_module(policy, packaged=False)
    offered = _offered_games(policy) | {"POLICY_BYTES": len(weights)}
    # The bot is inside the page, which therefore depends on no server's idea of a module's type.
    page = _render("index.html", bot=bot, offered=offered, script=_built("page.js"), style=_built("page.css"))
    return {"bot.mjs": bot.encode(), "policy.bin": weights, "index.html": page.encode()}


def package_modules(policy: Policy) -> dict[str, bytes]:
    """The same bot for bundlers and for servers that do not know `.mjs`. Its policy is a module too."""
    weights = f'{_HEADING}\n\nexport default "{base64.b64encode(policy.to_bytes()).decode()}";\n'
    return {"bot.js": _bot_module(policy, packaged=True).encode(), "policy.js": weights.encode()}


def package_texts(policy: Policy) -> dict[str, str]:
    options = Rules.model_json_schema()["properties"]
    types = _render("bot.d.mts", options=options, observation_version=policy.architecture.layout.version)
    return {"bot.d.mts": types, "README.md": _readme(policy), "package.json": _render("package.json")}


def _bot_module(policy: Policy, packaged: bool) -> str:
    kind = policy.architecture.kind
    folder = NETWORKS.get(kind, "").rpartition(".")[2]
    try:
        network = _built(f"networks/{folder}.js")
    except FileNotFoundError:
        problem = f"the network {kind} has no JavaScript twin, so it cannot run in a browser"
        remedy = ", or give it a forward.mjs and run make web" if folder else ""
        raise ValueError(f"{problem}; export it with --only onnx{remedy}") from None
    about = {"kind": kind, "observation_version": policy.architecture.layout.version, "packaged": packaged}
    return _render("bot.js", heading=_HEADING, network=network, bot=_built("bot.js"), **about)


def _render(name: str, /, **values: object) -> str:
    return _JINJA.get_template(name).render(values, version=metadata.version("crazy-eights"))


def _built(name: str) -> str:
    return (BUILT / name).read_text(encoding="utf-8")


def _readme(policy: Policy) -> str:
    """Its examples are of the policy's own rules."""
    rules = _home_rules(policy)
    view = _example_view(rules)
    gone = list(view.discards)
    gone.remove(view.top)
    return _render(
        "README.md",
        policy=policy,
        rules=_as_options(rules),
        rules_in_words=explain(rules),
        view=json.loads(view.to_json()),
        gone=[card.name for card in gone],
        legal=view.legal_moves,
    )


def _as_options(rules: Rules) -> dict[str, Any]:
    preset = _preset_of(rules)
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


def _home_rules(policy: Policy) -> Rules:
    """The web game as it is usually played, if the policy knows that; otherwise the first rules of its training."""
    usual = Rules.load("online", target=100)
    return usual if usual in policy.rules else policy.rules[0]


def _preset_of(rules: Rules) -> str | None:
    """The preset that they are, but for the table's size and the game's length."""
    table = {name: getattr(rules, name) for name in ("players", "target", "max_moves")}
    for name in PRESETS:
        with suppress(ValueError):  # its deck is too small for that table
            if Rules.load(name, **table) == rules:
                return name
    return None


def _offered_games(policy: Policy) -> dict[str, Any]:
    """The games that the page offers, and the one that it starts with, as its `settings.mjs` names them."""
    home = _home_rules(policy)
    games = [_game(name) for name in PRESETS if policy.architecture.layout.shows(Rules.load(name))]
    usual = _preset_of(home)
    if not usual:
        about = {"title": "The bot's own rules", "description": "The rules that this bot was trained on."}
        games.insert(0, {"name": OWN_RULES, **about, "rules": home.to_dict(), "actions": None})
    return {"GAMES": games, "USUAL": {"rules": usual or OWN_RULES, "players": home.players, "target": home.target}}


def _game(name: str) -> dict[str, Any]:
    """The web game's action cards can be added to a plain deck that has none."""
    rules = Rules.load(name)
    is_plain = rules.cards == Rules.load("classic").cards and not any(map(rules.effect, rules.cards))
    return {
        "name": name,
        "title": _TITLES.get(name, name.replace("_", " ").capitalize()),
        "description": preset_file(name)["description"],
        "rules": {"preset": name},
        "actions": "J" if name == "online_actions" else "off" if is_plain else None,
    }
