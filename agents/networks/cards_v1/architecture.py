"""The network's sizes, and which rows of the observation go to which of its inputs."""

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
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import copy
from crazy_eights.envs.layout.v1 import CHANNELS, LAYOUT

WILD = CHANNELS["cards"]["wild"]
HOLDERS = tuple(CHANNELS["cards"][name] for name in ("held", "next_holds", "unseen"))  # of a rank, in each suit
CARD_CHANNELS, SUIT_CHANNELS = len(CHANNELS["cards"]), len(CHANNELS["suits"])
SUITS_AT, SEATS_AT = LAYOUT.slices["suits"].start, LAYOUT.slices["seats"].start  # the table comes after the seats
TABLE_INPUTS = LAYOUT.size - SEATS_AT


def inputs_of(xp: ModuleType, observations: Array, masks: Array) -> Features:
    seen, (rows, cards) = LAYOUT.present(observations), xp.where(masks[:, :NAME_SUIT])
    playable = seen["cards"][rows, cards]
    is_wild = playable[:, WILD] > 0
    of_rank = (cards % 13)[:, None] + 13 * xp.arange(4, device=cards.device)
    same_rank = xp.stack([seen["cards"][..., holder][rows[:, None], of_rank] for holder in HOLDERS], 1)
    homes, counts = xp.where(is_wild, 4, cards // 13), masks[:, :NAME_SUIT].sum(1)
    table = observations[:, SEATS_AT:]
    return Features(masks, counts, table, seen["suits"], playable, homes, same_rank * ~is_wild[:, None, None])


@compiled
def write_inputs(workspace: Workspace, observation: np.ndarray, playable: int, row: int, card_row: int) -> None:
    """`inputs_of` one decision, at its row of the block, with its playable cards from `card_row` on."""
    _, matrices, links, memory, _ = workspace
    copy(observation[SEATS_AT:], memory[start_of(matrices[DECISIONS], row) :][:TABLE_INPUTS])
    for suit in range(4):
        _pick(observation[SUITS_AT + suit :], 4, memory[start_of(matrices[SUITS], 4 * row + suit) :][:SUIT_CHANNELS])
    while playable:
        card, own = lowest(playable), links[:, card_row]
        _pick(observation[card:], CARD_KINDS, memory[start_of(matrices[CARDS], card_row) :][:CARD_CHANNELS])
        is_wild = observation[CARD_KINDS * WILD + card] > 0
        own[HOME_SUIT].first, own[HOME_SUIT].shares[0] = 4 * row + min(card // 13, 3), not is_wild
        own[HOME_TABLE].first, own[HOME_TABLE].shares[0] = row, is_wild
        for number, holder in enumerate(HOLDERS):
            link = own[SAME_RANK + number]
            link.first = 4 * row
            for suit in range(4):
                link.shares[suit] = 0 if is_wild else observation[CARD_KINDS * holder + 13 * suit + card % 13]
        playable, card_row = playable & playable - 1, card_row + 1


@inlined
def _pick(source: np.ndarray, step: int, target: np.ndarray) -> None:
    for place in range(len(target)):
        target[np.uint64(place)] = source[np.uint64(place * step)]


class Architecture(SuitsArchitecture):
    observation_version = 1
    feature_counts = TABLE_INPUTS, SUIT_CHANNELS, CARD_CHANNELS
    features: ClassVar = staticmethod(inputs_of)
    write_features: ClassVar = staticmethod(write_inputs)

    kind: Literal["cards_v1"] = "cards_v1"
