"""Measures a mixed strategy exactly, beside the equilibrium: `python examples/exact_answers.py`.

The command takes it too: `crazy-eights exploit examples/exact_answers.py:Thrifty --rules tiny --exact`.
"""

import random

import crazy_eights as ce


class Thrifty:
    """Plays a plain card when it can, and otherwise anything, at random."""

    def probabilities(self, view: ce.View) -> dict[int, float]:
        moves = [card for card in view.playable if not view.rules.is_wild(card)] or view.legal_actions()
        return dict.fromkeys(moves, 1 / len(moves))

    def act(self, view: ce.View) -> int:
        return random.choice(list(self.probabilities(view)))


if __name__ == "__main__":
    equilibrium, response = ce.solve("tiny"), ce.best_response(Thrifty(), "tiny")
    print(f"In equilibrium the first player wins {equilibrium.first_player_win_rate:.2%}.")
    print(f"Leading against the equilibrium, Thrifty wins {ce.exact_win_rate(Thrifty(), equilibrium, 'tiny'):.2%}.")
    print(f"Its exploitability is {response.exploitability:.4f}.")
