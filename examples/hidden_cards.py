"""Two ways to learn from the hidden cards, neither of which shows them to the policy.

crazy-eights train --set ppo.critic=examples/hidden_cards.py:AllSeeing
crazy-eights train --set network.kind=examples/hidden_cards.py:Guessing
"""

from torch import Tensor, cat, nn, stack

import crazy_eights as ce


def two_layers(outputs: int) -> nn.Module:
    return nn.Sequential(nn.LazyLinear(32), nn.ReLU(), nn.Linear(32, outputs))


class AllSeeing(nn.Module):
    """A critic. It gets the observations of the run's network, here v1, and every hand, upwards from the seat's own."""

    def __init__(self) -> None:
        super().__init__()
        self.suit, self.value = two_layers(16), two_layers(1)

    def forward(self, seen: dict[str, Tensor], hidden_hands: Tensor) -> Tensor:
        theirs, wild = hidden_hands[:, 1], seen["cards"][..., ce.CHANNELS["cards"]["wild"]]
        lengths = (theirs * (1 - wild))[:, :52].unflatten(1, (4, 13)).sum(2)
        suits = self.suit(cat([seen["suits"], stack([lengths / 2, lengths.clamp(max=1)], 2)], 2)).relu().mean(1)
        wilds = (theirs * wild).sum(1, keepdim=True)
        return self.value(cat([suits, wilds, seen["seats"][:, :2].flatten(1), seen["table"]], 1))[:, 0]


class Guessing(nn.Module):
    """A network with an auxiliary loss: the layer that scores a card also predicts whether the next player holds it."""

    observation = "v1"

    def __init__(self) -> None:
        super().__init__()
        self.card, self.suit, self.table = two_layers(2), two_layers(1), two_layers(4 + 1)

    def forward(self, seen: dict[str, Tensor], masks: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        cards, suits, rest = self.card(seen["cards"]), self.suit(seen["suits"]), self.table(seen["table"])
        return cat([cards[..., 0], suits[..., 0], rest[:, :4]], 1), rest[:, 4], cards[..., 1]

    def auxiliary_loss(self, predictions: Tensor, hidden_hands: Tensor) -> Tensor:
        return 0.5 * nn.functional.binary_cross_entropy_with_logits(predictions, hidden_hands[:, 1].clamp(max=1))
