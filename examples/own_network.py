"""A network of your own: `crazy-eights train --set network.kind=examples/own_network.py:TwoLayers`."""

from torch import Tensor, nn


class TwoLayers(nn.Module):
    def __init__(self, hidden: int = 128) -> None:
        super().__init__()
        self.first, self.second, self.last = nn.Linear(514, hidden), nn.Linear(hidden, hidden), nn.Linear(hidden, 62)
        for layer, gain in ((self.first, 1), (self.second, 1), (self.last, 0.05)):
            nn.init.orthogonal_(layer.weight, gain)

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        outputs = self.last(self.second(self.first(observations.float().log1p()).relu()).relu())
        return outputs[:, :61], outputs[:, 61]  # the scores, and the value
