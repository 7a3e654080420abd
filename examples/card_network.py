"""One set of weights scores every card: `crazy-eights train --set network.kind=examples/card_network.py:Cards`."""

from torch import Tensor, cat, nn


class Cards(nn.Module):
    observation = "v1"

    def __init__(self) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LazyBatchNorm1d(eps=0.1, affine=False) for _ in range(3))
        self.nets = nn.ModuleList(nn.Sequential(nn.LazyLinear(32), nn.ReLU(), nn.Linear(32, 16)) for _ in range(3))

    def forward(self, seen: dict[str, Tensor], masks: Tensor) -> tuple[Tensor, Tensor]:
        table, (row, card) = (
            self.norms[0](cat([seen["seats"][:, :2].flatten(1), seen["table"]], 1)),
            masks[:, :53].nonzero().T,
        )
        suits = self.nets[0](cat([self.norms[1](seen["suits"].mT).mT, table[:, None].expand(-1, 4, -1)], 2))
        cards = self.nets[1](cat([self.norms[2](seen["cards"][row, card]), suits[row, card // 13 % 4]], 1))
        rest = self.nets[2](cat([table, suits.mean(1)], 1))  # draw, pass, call, catch, and the value
        playing = masks[:, :53].float().index_put((row, card), cards[:, 0])
        return cat([playing, suits[..., 0], rest[:, :4]], 1), rest[:, 4]
