"""The numbers and names that the JavaScript shares with Python, written into the bundle so that they cannot drift."""

import json
from typing import Any, get_args

from crazy_eights.agents import networks
from crazy_eights.agents.networks import brisk, levels, policy_file
from crazy_eights.common import formats, limits
from crazy_eights.envs import actions, cards, layout, rules, view_json
from crazy_eights.envs.engine import deal, history, state
from crazy_eights.envs.events import EventType
from crazy_eights.envs.rules import options
from crazy_eights.envs.rules.effects import Effects
from crazy_eights.envs.rules.presets import OTHER_NAMES, PRESETS, preset_name
from crazy_eights.envs.rules.sources import combine, layers_of

_COPIED = {
    cards: "JOKER SUITS RANKS MAX_PLAYERS MAX_CARDS",
    actions: "NAME_SUIT DRAW PASS CALL CATCH ILLEGAL",
    options: "DECKS JOKER_POINTS",
    layout: "OBSERVATION_VERSION OBSERVATION_SIZE DRAW_BITS MOST_WANTED",
    state: "COULD_SUIT COULD_RANK COULD_WILD COULD_RECYCLED LIKELY_SUIT WANTED LEFT SURPRISES HISTORY_SIZE",
    history: "STEERED",
    deal: "DEALER_STREAM",
    formats: "POLICY_VERSION RECORD_VERSION RULES_VERSION USUAL_VIEW_VERSION VIEW_VERSION",
    limits: "MAX_EVENTS MAX_PENALTY MAX_RECORD_MOVES MAX_SCORE",
    policy_file: "HEADER_KEY",
    brisk: "GRACE LATE_FROM LATER_EVERY LATEST",
    levels: "CARELESS LURE_OF_A_WILD",
    networks: "FIRST_NETWORK",
}
_NAMINGS = ("standard52", "spanish48")
LAYOUT = {name: [part.start, part.stop] for name, part in layout.SLICES.items()}
ACTION_NAMES = [actions.action_name(action) for action in range(actions.ACTIONS)]


def constants_module() -> str:
    """The source of `constants.mjs`."""
    values = {name: getattr(module, name) for module, names in _COPIED.items() for name in names.split()}
    values |= {
        "ACTION_NAMES": ACTION_NAMES,
        "SUIT_NAMES": [[cards.suit_name(suit, deck) for suit in range(4)] for deck in _NAMINGS],
        "RANK_NAMES": [[cards.rank_name(rank, deck) for rank in range(13)] for deck in _NAMINGS],
        "LAYOUT": LAYOUT,
        "EFFECT_BITS": {
            flag: getattr(layout, f"{flag.upper()}_BIT") for flag in ("stacks", "cancels", "skip", "reverse")
        },
        "OPTIONS": _options(),
        "PRESETS": {name: _preset(preset_name(name)) for name in (*PRESETS, *OTHER_NAMES)},
        "DECISIONS": list(dict.fromkeys(state.DECISIONS)),
        "VIEW_FIELDS": [name for name in view_json.ViewJson.option_names() if name not in view_json.WITHOUT_A_DEAL],
        "EVENT_FIELDS": view_json.EventJson.option_names(),
        "EVENT_TYPES": get_args(EventType),
    }
    lines = [f"export const {name} = {json.dumps(value)};" for name, value in values.items()]
    return "\n".join(["// Numbers and names from the Python engine.", "", *lines, ""])


def _options() -> dict[str, dict[str, Any]]:
    """Each option's default, and its limits or choices."""
    described = {}
    for name, schema in rules.Rules.model_json_schema()["properties"].items():
        kind = schema.get("anyOf", [schema])[0]
        described[name] = {"default": schema.get("default", {})}
        if "enum" in kind:
            described[name]["choices"] = kind["enum"]
        if "minimum" in kind:
            described[name] |= {"least": kind["minimum"], "most": kind.get("maximum", cards.MAX_CARDS)}
    return described


def _preset(name: str) -> dict[str, Any]:
    changes = combine(layers_of(name, rules.Rules.option_names()))
    return {key: Effects(value).to_dict() if key == "effects" else value for key, value in changes.items()}
