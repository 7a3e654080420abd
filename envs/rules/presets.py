"""The named variations, each a rules file in `configs/rules/`."""

from functools import cache
from pathlib import Path
from typing import Any

from crazy_eights import configs
from crazy_eights.common.parsing import match_name
from crazy_eights.common.yaml_files import read_yaml

# Those of full size without house rules. Whole games come first, then the presets that are usually added to one.
STANDARD_PRESETS = (
    "classic",
    "online",
    "mau_mau",
    "switch",
    "ocho_loco",
    "ocho_loco_40",
    "draw_one",
    "reshuffle",
    "action_cards",
    "online_actions",
    "jokers_wild",
    "last_card",
    "penalty_scoring",
    "big_table",
)
HOUSE_PRESETS = ("pesten", "sets", "partners")
SOLVABLE_PRESETS = ("tiny", "small")
PRESETS = STANDARD_PRESETS + HOUSE_PRESETS + SOLVABLE_PRESETS

OTHER_NAMES = {
    "Crazy Eights": "classic",
    "Black Jack": "switch",
    "Single Draw": "draw_one",
    "Power Eights": "action_cards",
    "Lowest Score Wins": "penalty_scoring",
}


def preset_name(text: object) -> str:
    """The preset that `text` names, however it is spelt."""
    name = match_name(text, (*PRESETS, *OTHER_NAMES), "preset")
    return OTHER_NAMES.get(name, name)


@cache
def preset_file(name: str) -> dict[str, Any]:
    """A preset's file as read: its description and the options that it changes. Do not modify it."""
    return read_yaml(Path(configs.__file__).parent / "rules" / f"{name}.yaml")
