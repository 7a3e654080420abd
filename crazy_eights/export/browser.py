"""The files that a browser needs: what `make web` has built, with a policy filled in."""

import base64
from dataclasses import replace
from importlib import metadata
from pathlib import Path

import jinja2

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.networks import NETWORKS
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.protocol import name_of
from crazy_eights.export.offered import offered_games

BUILT = Path(__file__).with_name("built")
GENERATOR = "crazy-eights export"

_HEADING = f"// The Crazy Eights bot. Written by {GENERATOR}; MIT licence."
_JINJA = jinja2.Environment(
    loader=jinja2.FileSystemLoader(BUILT.with_name("templates")),
    autoescape=jinja2.select_autoescape(["html"]),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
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


def render(name: str, /, **values: object) -> str:
    return _JINJA.get_template(name).render(values, generator=GENERATOR, version=metadata.version("crazy-eights"))


def site_files(policy: Policy) -> dict[str, bytes]:
    weights, bot = policy.to_bytes(), _bot_module(policy, packaged=False)
    offered = offered_games(policy) | {"POLICY_BYTES": len(weights)}
    # The bot is inside the page, which therefore depends on no server's idea of a module's type.
    page = render("index.html", bot=bot, offered=offered, script=_built("page.js"), style=_built("page.css"))
    return {"bot.mjs": bot.encode(), "policy.bin": weights, "index.html": page.encode()}


def package_modules(policy: Policy) -> dict[str, bytes]:
    """The same bot for bundlers and for servers that do not know `.mjs`. Its policy is a module too."""
    weights = f'{_HEADING}\n\nexport default "{base64.b64encode(policy.to_bytes()).decode()}";\n'
    return {"bot.js": _bot_module(policy, packaged=True).encode(), "policy.js": weights.encode()}


def _bot_module(policy: Policy, packaged: bool) -> str:
    kind = policy.architecture.kind
    folder = NETWORKS.get(kind, "").rpartition(".")[2]
    try:
        network = _built(f"networks/{folder}.js")
    except FileNotFoundError:
        problem = f"the network {kind} has no JavaScript twin, so it cannot run in a browser"
        remedy = ", or give it a forward.mjs and run make web" if folder else ""
        raise ValueError(f"{problem}; export it with --only onnx{remedy}") from None
    return render("bot.js", heading=_HEADING, kind=kind, network=network, bot=_built("bot.js"), packaged=packaged)


def _built(name: str) -> str:
    return (BUILT / name).read_text(encoding="utf-8")
