"""The network in torch, for training."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from crazy_eights.agents.networks.suits_v1.architecture import Architecture
from crazy_eights.agents.networks.suits_v1.features import Features, features_of
from crazy_eights.agents.networks.suits_v1.forward import forward
from crazy_eights.agents.protocol import require_turn
from crazy_eights.envs.view import View


class Network(nn.Module):
    def __init__(self, architecture: Architecture | None = None, draw_bias: float = 0.0) -> None:
        super().__init__()
        self.architecture = architecture or Architecture()
        for name, (inputs, outputs) in self.architecture.layers().items():
            layer = nn.Linear(inputs, outputs)
            # Small output weights start every legal action out equally likely.
            nn.init.orthogonal_(layer.weight, 0.05 if name.endswith("_out") else 1.0)
            nn.init.zeros_(layer.bias)
            self.add_module(name, layer)
        # Where it may draw by choice, a learner that starts out even-handed first learns to draw the whole stock.
        self.get_parameter("table_out.bias").data[0] = draw_bias

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        """Scores (batch, 61), hugely negative where the boolean mask is false, and values (batch,)."""
        return self.judge(features_of(torch, observations, masks))

    def judge(self, features: Features, precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
        """`forward`, from features that are already worked out."""

        def linear(name: str, inputs: Tensor) -> Tensor:
            layer = getattr(self, name)
            return functional.linear(inputs.to(precision), layer.weight.to(precision), layer.bias.to(precision))

        return forward(torch, linear, torch.relu_, self.architecture.depth, features)

    def weights(self) -> dict[str, np.ndarray]:
        return {name: tensor.cpu().numpy().copy() for name, tensor in self.state_dict().items()}

    def load_weights(self, weights: Mapping[str, np.ndarray]) -> None:
        self.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})

    def inputs(self, observations: np.ndarray, masks: np.ndarray) -> tuple[Tensor, Tensor]:
        """An environment's arrays as `forward` takes them."""
        device = next(self.parameters()).device
        return torch.as_tensor(observations, device=device), torch.as_tensor(masks, device=device).bool()


def sample_actions(scores: Tensor, generator: torch.Generator | None = None) -> Tensor:
    """Draw from the softmax of each row, by the Gumbel trick: several times faster than `multinomial`."""
    noise = torch.rand(scores.shape, generator=generator, device=scores.device).clamp_(min=1e-20)
    return (scores - noise.log_().neg_().log_()).argmax(1)


class NetworkAgent:
    """Plays with a live network, on its device."""

    def __init__(self, network: Network, sample: bool = False, name: str = "network") -> None:
        self.network, self.sample, self.name = network, sample, name
        self._generator: torch.Generator | None = None

    def seed(self, seed: int) -> None:
        self._generator = torch.Generator(next(self.network.parameters()).device).manual_seed(seed)

    @torch.no_grad()
    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        scores, _ = self.network(*self.network.inputs(observations, masks))
        return (sample_actions(scores, self._generator) if self.sample else scores.argmax(1)).cpu().numpy()

    def act(self, view: View) -> int:
        require_turn(view)
        observation, mask = view.observe()
        return int(self.act_batch(observation[None], mask[None])[0])
