"""Measures a strategy of your own: `python examples/own_agent.py`.

The command takes it too: `crazy-eights evaluate examples/own_agent.py:RarestRankFirst random --rules online`.
"""

import crazy_eights as ce


class RarestRankFirst:
    """Saves its wild cards, sheds the rank that is least likely to come up again, and names its longest suit."""

    def act(self, view: ce.View) -> int:
        if view.decision == "suit":
            suits = [card.suit for card in view.hand if not view.rules.is_wild(card)]
            return max(view.legal_actions(), key=lambda naming: suits.count(naming - ce.NAME_SUIT))
        if not view.playable:
            return view.legal_actions()[-1]  # draw, or else pass; call and catch when asked
        ranks = [card.rank for card in view.unseen]
        return min(view.playable, key=lambda card: (view.rules.is_wild(card), ranks.count(card.rank)))


if __name__ == "__main__":
    match = ce.evaluate(RarestRankFirst(), "random", rules="online", games=400)
    print(match)
