"""A history of the present hand that a seat cannot tell from the true one. Only its view is used."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from crazy_eights.agents.search.constraints import STOCK
from crazy_eights.agents.search.sampler import Sampler
from crazy_eights.envs.engine.deal import returned_wilds_depth
from crazy_eights.envs.views.view import View
from crazy_eights.open_spiel.node import Node

MOST_TRIES = 20


def resample(view: View, undealt: Node, seed: int) -> tuple[list[int], Node]:
    """The cards and actions since the node `undealt`, as likely as chance makes them, and where they lead.

    With two decks and several reshuffles, copies of a card can come out in the wrong rounds. The history is then empty,
    as it is for a position.
    """
    sampler, generator = Sampler(view, seed, read_play=False), np.random.default_rng(seed)
    for _, history in zip(range(MOST_TRIES), _histories(view, sampler, generator), strict=False):
        try:
            node = reduce(Node.after, history, undealt)
        except ValueError:
            continue
        if node.view(view.seat) == view:
            return history, node
    return [], Node.at(view, next(sampler).to_table())


def _histories(view: View, sampler: Sampler, generator: np.random.Generator) -> Iterator[list[int]]:
    rules, chain = view.rules, sampler.chain
    dealt, wilds = rules.players * rules.hand_size, sum(map(rules.is_wild, rules.cards))
    owners = chain.slots["owner"]
    if view.dealer is None or view.starter is None:
        return
    for _ in sampler:
        cards = chain.pieces["card"][chain.slots["piece"]]  # in the order in which they leave the stock
        cards[owners == STOCK] = generator.permutation(cards[owners == STOCK])
        if view.dealt:
            cards[owners == view.seat] = [*view.dealt, *view.draws]
        # A stock with wild cards at its middle comes about in more ways: any number of them may have gone back.
        stock, returned = cards[dealt : len(rules.cards) - 1].tolist(), int(generator.integers(wilds + 1))
        turned_up = stock[returned_wilds_depth(len(stock) - returned) :][:returned] if returned <= len(stock) else []
        if len(turned_up) < returned or not all(map(rules.is_wild, turned_up)):
            continue
        hands = np.roll(np.sort(cards[:dealt].reshape(rules.players, -1)), -view.dealer - 1, 0)
        history, coming = [*hands.ravel().tolist(), *turned_up, int(view.starter)], iter(cards[dealt:].tolist())
        for _, action, taken, _ in view.log.tolist():
            history += [action, *(next(coming) for _ in range(taken))]
        yield history
