"""One set of weights scores every card: `crazy-eights train --set network.kind=examples/card_network.py:Cards`."""

from torch import Tensor, cat, nn


class Cards(nn.Module):
    observation = "v1"

    def __init__(self) -> None:
        super().__init__()
        self.norm, self.rest = nn.LazyBatchNorm1d(eps=0.1, affine=False), nn.Linear(16, 4 + 1)
        self.suit, self.card = (nn.Sequential(nn.LazyLinear(32), nn.ReLU(), nn.Linear(32, size)) for size in (16, 1))

    def forward(self, seen: dict[str, Tensor], masks: Tensor) -> tuple[Tensor, Tensor]:
        table, (row, card) = cat([seen["seats"][:, :2].flatten(1), seen["table"]], 1), masks[:, :53].nonzero().T
        suits = self.suit(self.norm(cat([seen["suits"], table[:, None].expand(-1, 4, -1)], 2).mT).mT)
        own_suit, rest = suits[row, card // 13 % 4], self.rest(suits.mean(1))  # draw, pass, call, catch; the value
        playable = self.card(cat([2 * seen["cards"][row, card] - 1, own_suit], 1))[:, 0] + own_suit[:, 1]
        return cat([masks[:, :53].float().index_put((row, card), playable), suits[..., 0], rest[:, :4]], 1), rest[:, 4]
