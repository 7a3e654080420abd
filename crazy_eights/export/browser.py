"""The files of the page and the npm package: the templates and what `make web` has built, with a policy filled in."""

import base64
import json
import zlib
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any, Literal

import jinja2

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.networks import NETWORKS
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.protocol import name_of
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.explain import explain
from crazy_eights.envs.views.view import View
from crazy_eights.export.offered import home_rules, offered_games, preset_of

BUILT = Path(__file__).with_name("built")
GENERATOR = "crazy-eights export"
PACKAGE = "crazy-eights-bot"
TYPES = ("bot.d.ts", "bot.d.mts", "bot.d.cts")  # TypeScript looks for each module's types under a name of its own
EXAMPLE_MOVES, EXAMPLE_DEALS = 3, 30  # how far the README's example is looked for

_HEADING = f"// The Crazy Eights bot. Written by {GENERATOR}; MIT licence."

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
    return {"bot.mjs": _script(policy, "module").encode()} | page_files(policy)


def page_files(policy: Policy) -> dict[str, bytes]:
    """No script or style is inline, which a content security policy would refuse."""
    weights, games = policy.to_bytes(), offered_games(policy)
    texts = {"page.js": _script(policy, "page", offered=games | {"POLICY_BYTES": len(weights)})}
    texts |= {"page.css": _built("page.css"), "icon.svg": _render("icon.svg")}
    revision = f"{zlib.crc32(''.join(texts.values()).encode()):08x}"  # so that no cache mixes two exports
    texts["index.html"] = _render("index.html", games=games["GAMES"], revision=revision)
    return {name: text.encode() for name, text in texts.items()} | {"policy.bin": weights}


def package_modules(policy: Policy) -> dict[str, bytes]:
    """The same bot for bundlers, for servers that do not know `.mjs`, and for `require`."""
    weights = base64.b64encode(policy.to_bytes()).decode()
    texts = {"bot.js": _script(policy, "package"), "policy.js": f'{_HEADING}\n\nexport default "{weights}";\n'}
    texts["bot.cjs"] = _script(policy, "commonjs", base64=weights)
    return {name: text.encode() for name, text in texts.items()}


def package_texts(policy: Policy) -> dict[str, str]:
    options = Rules.model_json_schema()["properties"]
    types = _render("bot.d.ts", options=options, observation_version=policy.architecture.layout.version)
    return dict.fromkeys(TYPES, types) | {"README.md": _readme(policy), "package.json": _render("package.json")}


def _script(policy: Policy, form: Literal["module", "package", "commonjs", "page"], **values: object) -> str:
    kind = policy.architecture.kind
    folder = NETWORKS.get(kind, "").rpartition(".")[2]
    try:
        network = _built(f"networks/{folder}.js")
    except FileNotFoundError:
        problem = f"the network {kind} has no JavaScript twin, so it cannot run in a browser"
        remedy = ", or give it a forward.mjs and run make web" if folder else ""
        raise ValueError(f"{problem}; export it with --only onnx{remedy}") from None
    values |= {"kind": kind, "observation_version": policy.architecture.layout.version, "form": form}
    return _render("bot.js", heading=_HEADING, network=network, built=_built, **values)


def _render(name: str, /, **values: object) -> str:
    return _JINJA.get_template(name).render(values, version=metadata.version("crazy-eights"))


def _built(name: str) -> str:
    return (BUILT / name).read_text(encoding="utf-8")


def _readme(policy: Policy) -> str:
    """Its examples are of the policy's own rules."""
    rules = home_rules(policy)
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
