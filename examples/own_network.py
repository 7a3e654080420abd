"""A network of your own: `crazy-eights train --set network.kind=examples/own_network.py:TwoLayers`."""

from torch import Tensor, nn


class TwoLayers(nn.Module):
    def __init__(self, hidden: int = 128) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(514, hidden), nn.ReLU(), nn.Linear(hidden, hidden), nn.ReLU())
        self.scores, self.value = nn.Linear(hidden, 61), nn.Linear(hidden, 1)

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.body(observations.clamp(max=8) / 4)  # most bytes are small counts, but a few reach 255
        return self.scores(hidden), self.value(hidden)[:, 0]
