"""One set of weights scores every card: `crazy-eights train --set network.kind=examples/card_network.py:Cards`."""

from torch import Tensor, cat, nn


class Cards(nn.Module):
    observation = "v1"

    def __init__(self) -> None:
        super().__init__()
        self.suit, self.card, self.rest = (nn.Sequential(nn.LazyLinear(32), nn.ELU(), nn.Linear(32, 16)) for _ in "123")

    def forward(self, seen: dict[str, Tensor], masks: Tensor) -> tuple[Tensor, Tensor]:
        table, (row, card) = cat([seen["seats"][:, :2].flatten(1), seen["table"]], 1), masks[:, :53].nonzero().T
        suits = self.suit(cat([seen["suits"], table[:, None].expand(-1, 4, -1)], 2))
        cards = self.card(cat([seen["cards"][row, card], suits[row, card // 13 % 4]], 1))  # the playable ones
        rest = self.rest(cat([table, suits.mean(1)], 1))  # draw, pass, call and catch, and the value
        playing = masks[:, :53].float().index_put((row, card), cards[:, 0])
        return cat([playing, suits[..., 0], rest[:, :4]], 1), rest[:, 4]
