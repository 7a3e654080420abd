"""Torch's Muon for a network's hidden layers, and Adam for the weights that it does not suit, as one optimizer."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

NARROWEST = 16  # a narrower matrix is an output layer


class MuonWithAdam(torch.optim.Optimizer):
    """Its steps are of Adam's size, so the same learning rate fits."""

    def __init__(self, weights: Iterable[Tensor]) -> None:
        hidden: list[Tensor] = []
        others: list[Tensor] = []
        for each in weights:
            (hidden if each.ndim == 2 and min(each.shape) >= NARROWEST else others).append(each)
        self._parts = [
            torch.optim.Muon([{"params": hidden}], weight_decay=0.03, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
            torch.optim.Adam([{"params": others}], eps=1e-5, fused=True),
        ]
        super().__init__([part.param_groups[0] for part in self._parts], {})

    def step(self, closure: Any = None) -> Any:
        for part, group in zip(self._parts, self.param_groups, strict=True):
            part.param_groups, part.state = [group], self.state  # which loading a checkpoint replaces
            part.step()
