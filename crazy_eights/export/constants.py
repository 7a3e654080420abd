"""The numbers and names that the JavaScript shares with Python, which `make web` writes to `built/constants.mjs`."""

import json
import math
from pathlib import Path
from typing import Any, get_args

from crazy_eights.agents import networks, play_style
from crazy_eights.agents.arena import draw_luck
from crazy_eights.agents.networks import policy_file
from crazy_eights.agents.search import alpha_beta, belief, chain, core, endgame, equity, evaluators, sampler, tally
from crazy_eights.agents.search.master import MasterAgent
from crazy_eights.common import formats, limits
from crazy_eights.envs import actions, cards, rules, view_json
from crazy_eights.envs.actions import move_name
from crazy_eights.envs.engine import deal, history, state
from crazy_eights.envs.layout import Layout, memory, v0, v1
from crazy_eights.envs.layout.v1_channels import MEANINGS
from crazy_eights.envs.record import BotLevel
from crazy_eights.envs.rules import mixtures, options
from crazy_eights.envs.rules.options import CARD_TABLES
from crazy_eights.envs.rules.phrases import phrase_book
from crazy_eights.envs.rules.presets import OTHER_NAMES, PRESETS, preset_name
from crazy_eights.envs.rules.sources import stated_options
from crazy_eights.envs.view_json import EventType

MODULE = Path(__file__).with_name("built") / "constants.mjs"

_COPIED = {
    cards: "JOKER SUITS RANKS MAX_PLAYERS MAX_CARDS CARD_PATTERN CARD_SPELLINGS RANK_SPELLINGS SUIT_SPELLINGS",
    actions: "NAME_SUIT DRAW PASS CALL CATCH ILLEGAL",
    options: "DECKS HOUSE_OPTIONS JOKER_POINTS MOST_POINTS",
    mixtures: "WITHIN_REACH",
    v0: "DRAW_BITS",
    state: "COULD_SUIT COULD_RANK COULD_WILD COULD_RECYCLED LIKELY_SUIT WANTED LEFT SURPRISES HISTORY_SIZE LARGEST_SET",
    history: "STEERED MOST_WANTED",
    deal: "DEALER_STREAM",
    formats: "GAMES_VERSION PAGE_SAVE_VERSION POLICY_VERSION RECORD_VERSION RULES_VERSION TYPED_GAME_VERSION "
    "USUAL_RECORD_VERSION USUAL_VIEW_VERSION VIEW_VERSION",
    limits: "MAX_EVENTS MAX_PENALTY MAX_PLAYER_NAME MAX_RECORD_MOVES MAX_SCORE MAX_TYPED_LINES",
    policy_file: "HEADER_KEY",
    play_style: "CARELESS LURE_OF_A_WILD GRACE LATE_FROM LATER_EVERY LATEST",
    networks: "FIRST_NETWORK",
    alpha_beta: "ACTIONS_A_CARD WILD_REPLIES WON",
    belief: "FEWEST_SWAPS FIRST_DRAW_RATE LIGHT SWAPS_A_PIECE THRIFTY USES_OF_AN_EFFECTIVE_PARTICLE",
    chain: "BURN_IN_SWAPS MOST_BURN_INS",
    core: "FIRST_PART LARGEST_ROUND SMALLEST_ROUND",
    draw_luck: "KINDS_OF_LUCK RIDGE",
    endgame: "ANALYSIS_NODES LARGEST_TABLE MOST_CARDS",
    equity: "FEWEST_GROUPS HANDS_ADDED_UP SCORE_SPREAD TRIAL_HANDS",
    evaluators: "FEWEST_LOOSE_CARDS LONG_HAND LONGEST_ROLLOUT POOL_BATCH_IF_SLOW",
    sampler: "CHOICES_READ",
    tally: "GROUPS Z",
}
_OF_MASTER = ("nodes", "most_moves", "clearly_behind", "handicap")
ACTION_NAMES = [actions.action_name(action) for action in range(actions.ACTIONS)]
# By version: each part's bytes, its channels in their order, or its size
PARTS = {
    0: {name: [part.start, part.stop] for name, part in v0.SLICES.items()},
    1: {name: list(channels) for name, channels in v1.CHANNELS.items()},
    memory.VERSION: {name: part.shape[0] for name, part in memory.PARTS.items()},
}


def interface_of(layout: Layout) -> dict[str, Any]:
    """What an ONNX model and the test vectors say of the inputs and outputs."""
    return {"observation_version": layout.version, "observation_layout": PARTS[layout.version], "actions": ACTION_NAMES}


def constants_module() -> str:
    values = {name: getattr(module, name) for module, names in _COPIED.items() for name in names.split()}
    values |= {
        "ACTION_NAMES": ACTION_NAMES,
        "NAMES_BY_DECK": {deck: _names(deck) for deck in options.DECKS},
        "RULE_PHRASES": phrase_book("rules"),
        "REASON_PHRASES": phrase_book("reasons"),
        "TYPED_WORDS": phrase_book("typed_game"),
        "LEVELS": get_args(BotLevel),
        "KNOWN": belief.KNOWN._asdict(),
        "ASSUMED": belief.ASSUMED._asdict(),
        "VALUED_AT": [*evaluators.VALUED_AT],
        "MASTER": {name: getattr(MasterAgent, name) for name in _OF_MASTER},
        "LAYOUT": PARTS[0],
        "LAYOUTS": [_layout(v0.LAYOUT), _layout(v1.LAYOUT)],
        "CHANNELS": {part: [(name, *each[1:]) for name, each in named.items()] for part, named in MEANINGS.items()},
        "DOUBT": v1.DOUBT.item(),
        "OBSERVATION_SIZE": v0.LAYOUT.size,
        "EFFECT_BITS": {flag: getattr(v0, f"{flag.upper()}_BIT") for flag in ("stacks", "cancels", "skip", "reverse")},
        "OPTIONS": _options(),
        "PRESETS": {name: _preset(preset_name(name)) for name in (*PRESETS, *OTHER_NAMES)},
        "DECISIONS": list(dict.fromkeys(state.DECISIONS)),
        "VIEW_FIELDS": view_json.DealtViewJson.option_names(),
        "EVENT_FIELDS": view_json.EventJson.option_names(),
        "EVENT_TYPES": get_args(EventType),
    }
    lines = [f"export const {name} = {json.dumps(value)};" for name, value in values.items()]
    return "\n".join(["// Generated by `make web` from the Python engine.", "", *lines, ""])


def _layout(layout: Layout) -> dict[str, Any]:
    arrays = {
        name: {"start": layout.slices[name].start, "rows": math.prod(part.shape[:-1]), "channels": part.shape[-1]}
        for name, part in layout.parts.items()
    }
    return {
        **{name: getattr(layout, name) for name in ("name", "size", "shows_house_rules")},
        "arrays": None if layout is v0.LAYOUT else arrays,
        "style": {name: at if isinstance(at, int) else list(at) for name, at in layout.style_places._asdict().items()},
    }


def _names(deck: str) -> dict[str, list[str]]:
    ranks = [cards.rank_name(rank, deck) for rank in range(len(cards.RANKS))]
    return {"actions": [move_name(action, deck) for action in range(actions.ACTIONS)], "ranks": ranks}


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
    changes = stated_options(name)
    return {key: CARD_TABLES[key](value).to_dict() if key in CARD_TABLES else value for key, value in changes.items()}


if __name__ == "__main__":
    MODULE.write_text(constants_module(), encoding="utf-8")
