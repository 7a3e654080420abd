"""The three files that a browser needs, joined from the small sources in `web/`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.networks.levels import Casual
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.protocol import name_of
from crazy_eights.export.constants import constants_module

WEB = Path(__file__).parent / "web"
GENERATOR = "crazy-eights export"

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
    kind, twin = policy.architecture.kind, policy.architecture.javascript()
    if not twin:
        raise ValueError(
            f"the network {kind} has no JavaScript twin, so it cannot run in a browser; export it with --only onnx"
        )
    modules = _joined("bot", "bot.mjs", twin | {"network.mjs": f'export const NETWORK = "{kind}";\n'})
    bot = f"// The Crazy Eights bot. Written by {GENERATOR}; MIT licence.\n\n{modules}"
    script = _joined("page", "main.mjs", {}).replace('"../bot/bot.mjs"', '"./bot.mjs"')
    style = "\n".join(source(f"page/{name}.css") for name in ("base", "table", "hand", "dialogs", "phone"))
    page = source("page/index.html").replace("/* STYLE */", style).replace("/* SCRIPT */", script)
    return {"bot.mjs": bot.encode(), "policy.bin": policy.to_bytes(), "index.html": page.encode()}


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
