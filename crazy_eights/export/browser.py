"""The files that a browser needs, joined from the small sources in `web/`."""

import base64
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.networks.levels import Casual
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.protocol import name_of
from crazy_eights.export.constants import constants_module
from crazy_eights.export.offered import offered_module

WEB = Path(__file__).parents[2] / "web"
GENERATOR = "crazy-eights export"

_HEADING = f"// The Crazy Eights bot. Written by {GENERATOR}; MIT licence.\n\n"
_BOT_IMPORT = re.compile(r'^import \{[^}]*\} from "\.\./bot/bot\.mjs";\n', re.MULTILINE)
_PUBLIC_NAMES = re.compile(r"^export (\{[^}]*\});", re.MULTILINE)
_SIBLING_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_EXPORT_KEYWORD = re.compile(r"^export (?!\{)", re.MULTILINE)


def policy_of(agent: AgentLike | Policy) -> Policy:
    if isinstance(agent, Policy):
        return agent
    loaded = load_agent(agent)
    if isinstance(loaded, Casual):
        raise ValueError(f"{loaded.name} is a level, and every bundle has them all; name hard, and see loadBot's level")
    if not isinstance(policy := getattr(loaded, "policy", None), Policy):
        raise ValueError(f"only a trained policy can be exported, not {name_of(loaded)}: use hard or a run folder")
    brisk = getattr(loaded, "brisk", policy.brisk)
    return policy if brisk == policy.brisk else replace(policy, brisk=brisk)


def site_files(policy: Policy) -> dict[str, bytes]:
    weights, modules = policy.to_bytes(), _bot_modules(policy)
    # The bot is inside the page, which therefore depends on no server's idea of a module's type.
    bot = _PUBLIC_NAMES.sub(r"return \1;", modules)
    names = _PUBLIC_NAMES.findall(modules)[0]
    own = _BOT_IMPORT.sub("", _joined("page", "main.mjs", {"offered.mjs": offered_module(policy, len(weights))}))
    script = f"const {names} = (() => {{\n{bot}}})();\n\n{own}"
    style = "\n".join(source(f"page/{name}.css") for name in ("base", "table", "hand", "talk", "dialogs", "layout"))
    page = source("page/index.html").replace("/* STYLE */", style).replace("/* SCRIPT */", script)
    return {"bot.mjs": (_HEADING + modules).encode(), "policy.bin": weights, "index.html": page.encode()}


def package_modules(policy: Policy) -> dict[str, bytes]:
    """The same bot for bundlers and for servers that do not know `.mjs`. Its policy is a module too."""
    bot = _bot_modules(policy, {"beside.mjs": source("bot/packaged.mjs")})
    weights = f'export default "{base64.b64encode(policy.to_bytes()).decode()}";\n'
    return {"bot.js": (_HEADING + bot).encode(), "policy.js": (_HEADING + weights).encode()}


def _bot_modules(policy: Policy, stand_ins: Mapping[str, str] | None = None) -> str:
    kind, twin = policy.architecture.kind, policy.architecture.javascript()
    if not twin:
        raise ValueError(
            f"the network {kind} has no JavaScript twin, so it cannot run in a browser; export it with --only onnx"
        )
    guests = {**twin, **(stand_ins or {}), "network.mjs": f'export const NETWORK = "{kind}";\n'}
    return _joined("bot", "bot.mjs", guests)


def source(name: str) -> str:
    return constants_module() if name == "bot/constants.mjs" else (WEB / name).read_text(encoding="utf-8")


def _joined(folder: str, entry: str, guests: Mapping[str, str]) -> str:
    """One module of `entry` and all that it imports, from `guests` or its folder.

    Only an `export { ... }` list stays public.
    """
    seen = set()

    def in_order(name: str) -> Iterator[str]:
        if name not in seen:
            seen.add(name)
            text = guests.get(name) or source(f"{folder}/{name}")
            for needed in _SIBLING_IMPORT.findall(text):
                yield from in_order(needed)
            yield _EXPORT_KEYWORD.sub("", _SIBLING_IMPORT.sub("", text)).replace("\n\n\n", "\n\n")

    return "\n".join(in_order(entry))
