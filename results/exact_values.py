"""The exact value of each move in a view of a small game, by trying every order of the deck. It shares no code with
the analysis but the engine.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import Any

import crazy_eights as ce
from crazy_eights.agents.protocol import StatesProbabilities, has


def exact_values(view: ce.View, policy: Any, opponent: Any) -> dict[str, float]:
    """By the names that `ce.analyse` gives moves. The rules must have two players and no reshuffle."""
    agents, totals, weight = {view.seat: policy, 1 - view.seat: opponent}, Counter[str](), 0.0
    for game, likelihood in _histories(view, opponent):
        weight += likelihood
        for name, after in _moves(game):
            totals[name] += likelihood * _value(after, agents, view.seat)
    return {name: total / weight for name, total in totals.items()}


def _histories(view: ce.View, opponent: Any) -> Iterator[tuple[ce.Game, float]]:
    size, first = view.rules.hand_size, (view.seat - view.dealer - 1) % 2
    for order in permutations(sorted(set(view.rules.cards) - set(view.dealt))):
        theirs, rest = order[:size], order[size:]
        if list(theirs) != sorted(theirs) or next(c for c in rest if not view.rules.is_wild(c)) != view.starter:
            continue
        dealt = [card for pair in zip(view.dealt, theirs, strict=True) for card in pair[:: 1 - 2 * first]]
        game, likelihood = ce.Game(view.rules, 0, dealer=view.dealer, stock=[*dealt, *rest]), 1.0
        for seat, action, *_ in view.log.tolist():
            likelihood *= action in game.legal_actions() if seat == view.seat else _chances(opponent, game)[action]
            if not likelihood:
                break
            game.apply(action)
        if likelihood and game.view().information_state() == view.information_state():
            yield game, likelihood


def _moves(game: ce.Game) -> Iterator[tuple[str, ce.Game]]:
    for action in game.legal_actions():
        after = _after(game, action)
        for naming in after.legal_actions() if after.decision == "suit" else [None]:
            names = [ce.action_name(each) for each in (action, naming) if each is not None]
            yield " ".join(names), after if naming is None else _after(after, naming)


def _value(game: ce.Game, agents: dict[int, Any], seat: int) -> float:
    if game.done:
        return (seat in game.winners) / len(game.winners)
    chances = _chances(agents[game.player], game).items()
    return sum(chance * _value(_after(game, action), agents, seat) for action, chance in chances if chance)


def _chances(agent: Any, game: ce.Game) -> Counter[int]:
    legal = game.legal_actions()
    if len(legal) == 1 or agent.name == "uniform":
        return Counter(dict.fromkeys(legal, 1 / len(legal)))
    view = game.view()
    return Counter(agent.probabilities(view) if has(agent, StatesProbabilities) else [agent.act(view)])


def _after(game: ce.Game, action: int) -> ce.Game:
    (after := game.clone()).apply(action)
    return after
