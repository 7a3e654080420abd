"""The network in torch. With the compiled back end, `features` and `judge` run its compiled form."""

import torch
from torch import Tensor

from crazy_eights.agents.networks.compiled.autograd import judge_compiled
from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork, PlainFeatures
from crazy_eights.agents.networks.suits_v1.architecture import SuitsArchitecture
from crazy_eights.agents.networks.suits_v1.features import Features


class Network(BaseNetwork):
    architecture: SuitsArchitecture

    def __init__(self, architecture: SuitsArchitecture, draw_bias: float = 0.0) -> None:
        super().__init__()
        self.architecture = architecture
        for name, sizes in architecture.layers().items():
            self.add_layer(name, *sizes, is_output=name.endswith("_out"))
        # Where it may draw by choice, a learner that starts out even-handed first learns to draw the whole stock.
        self.get_parameter("table_out.bias").data[0] = draw_bias

    def forward(self, observations: Tensor, masks: Tensor, history: Tensor | None = None) -> tuple[Tensor, Tensor]:
        return self.judge(self.architecture.features(torch, observations, masks))

    def features(self, observations: Tensor, masks: Tensor, *history: Tensor) -> Features | PlainFeatures:
        if self.backend == "compiled":  # they then take little more time to compute again than to store and fetch
            return PlainFeatures(masks, observations)
        return self.architecture.features(torch, observations, masks)

    def pick(self, features: AnyFeatures, rows: Tensor) -> AnyFeatures:
        if isinstance(features, PlainFeatures):
            return super().pick(features, rows)
        counts = features.playable[rows]
        shifts = (features.playable.cumsum(0)[rows] - counts.cumsum(0)).repeat_interleave(counts)
        cards = shifts + torch.arange(len(shifts), device=rows.device)
        by_card = "cards", "homes", "same_rank"
        return features._make(
            part.index_select(0, cards if name in by_card else rows) for name, part in features._asdict().items()
        )

    def judge(self, features: AnyFeatures, precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
        def linear(name: str, inputs: Tensor) -> Tensor:
            return getattr(self, name)(inputs.to(precision))

        if isinstance(features, PlainFeatures):
            if self.backend == "compiled":  # always in float32, since less would be no faster
                return judge_compiled(self, features.observations, features.masks)
            features = self.features(features.observations, features.masks)
        return self.architecture.forward(torch, linear, torch.relu, features)
