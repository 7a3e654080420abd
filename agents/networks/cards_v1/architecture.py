"""The network's sizes, and which rows of the observation go to which of its inputs."""

import json
from pathlib import Path
from types import ModuleType
from typing import ClassVar, Literal

import numpy as np

from crazy_eights.agents.networks.compiled.interpreter import start_of
from crazy_eights.agents.networks.compiled.program import (
    CARDS,
    DECISIONS,
    HOME_SUIT,
    HOME_TABLE,
    SAME_RANK,
    SUITS,
    Workspace,
)
from crazy_eights.agents.networks.suits_v1.architecture import SuitsArchitecture
from crazy_eights.agents.networks.suits_v1.features import Array, Features
from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.cards import CARD_KINDS
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.simd import picker
from crazy_eights.envs.layout.v1 import CHANNELS, LAYOUT

WILD = CHANNELS["cards"]["wild"]
HOLDERS = tuple(CHANNELS["cards"][name] for name in ("held", "next_holds", "unseen"))  # of a rank, in each suit
CARD_CHANNELS, SUIT_CHANNELS = len(CHANNELS["cards"]), len(CHANNELS["suits"])
SUITS_AT, SEATS_AT = LAYOUT.slices["suits"].start, LAYOUT.slices["seats"].start  # the table comes after the seats
TABLE_INPUTS = LAYOUT.size - SEATS_AT


def _centres() -> np.ndarray:
    """A row of the observation. A list in the file is for the first rows of its channel, and a number for them all."""
    row = np.zeros(LAYOUT.size, np.float32)
    for part, channels in json.loads(Path(__file__).with_name("centres.json").read_text("utf-8")).items():
        for name, centre in channels.items():
            rows = slice(len(centre)) if isinstance(centre, list) else ...
            LAYOUT.present(row)[part][..., CHANNELS[part][name]][rows] = centre
    return row


CENTRES = _centres()  # usual values, which are taken off the inputs. That wins a point more in the default budget


def inputs_of(xp: ModuleType, observations: Array, masks: Array) -> Features:
    every, (rows, cards) = LAYOUT.present(observations)["cards"], xp.where(masks[:, :NAME_SUIT])
    is_wild, of_rank = every[..., WILD][rows, cards] > 0, (cards % 13)[:, None] + 13 * xp.arange(4, device=cards.device)
    same_rank = (
        xp.stack([every[..., holder][rows[:, None], of_rank] for holder in HOLDERS], 1) * ~is_wild[:, None, None]
    )
    centres = xp.asarray(CENTRES, device=cards.device)
    return Features(
        masks,
        masks[:, :NAME_SUIT].sum(1),
        observations[:, SEATS_AT:] - centres[SEATS_AT:],
        LAYOUT.present(observations)["suits"] - LAYOUT.present(centres)["suits"],
        every[rows, cards] - LAYOUT.present(centres)["cards"][0],
        xp.where(is_wild, 4, cards // 13),
        same_rank,
    )


@compiled
def write_inputs(workspace: Workspace, observation: np.ndarray, playable: int, row: int, card_row: int) -> None:
    """`inputs_of` one decision, at its row of the block, with its playable cards from `card_row` on."""
    _, matrices, links, memory, _ = workspace
    _pick_table(observation, SEATS_AT, memory[start_of(matrices[DECISIONS], row) :])
    for suit in range(4):
        _pick_suit(observation, SUITS_AT + suit, memory[start_of(matrices[SUITS], 4 * row + suit) :])
    while playable:
        card, own = lowest(playable), links[:, card_row]
        _pick_card(observation, card, memory[start_of(matrices[CARDS], card_row) :])
        is_wild = observation[CARD_KINDS * WILD + card] > 0
        own[HOME_SUIT].first, own[HOME_SUIT].shares[0] = 4 * row + min(card // 13, 3), not is_wild
        own[HOME_TABLE].first, own[HOME_TABLE].shares[0] = row, is_wild
        for number, holder in enumerate(HOLDERS):
            link = own[SAME_RANK + number]
            link.first = 4 * row
            for suit in range(4):
                link.shares[suit] = observation[CARD_KINDS * holder + 13 * suit + card % 13] * (not is_wild)
        playable, card_row = playable & playable - 1, card_row + 1


_pick_table = picker(1, CENTRES[SEATS_AT:])
_pick_suit = picker(4, LAYOUT.present(CENTRES)["suits"][0])
_pick_card = picker(CARD_KINDS, LAYOUT.present(CENTRES)["cards"][0])


class Architecture(SuitsArchitecture):
    observation_version = 1
    feature_counts = TABLE_INPUTS, SUIT_CHANNELS, CARD_CHANNELS
    features: ClassVar = staticmethod(inputs_of)
    write_features: ClassVar = staticmethod(write_inputs)

    kind: Literal["cards_v1"] = "cards_v1"
