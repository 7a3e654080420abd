"""A user's critic that sees the hidden hands (an asymmetric actor-critic).

It has its own weights and optimizer, and reaches the policy only through the advantages. No policy file holds it.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from crazy_eights.agents.user_code import construct, explained
from crazy_eights.training.algorithm import under_prefix, with_prefix
from crazy_eights.training.algorithms.optimizers import adam, optimizer_tensors, restore_optimizer
from crazy_eights.training.algorithms.privileged import Privileged

ROWS_AT_ONCE, MOST_GRADIENT = 4096, 1.0


class Critic:
    def __init__(self, name: str, seen: Privileged) -> None:
        if not isinstance(module := construct(name, {}), nn.Module):
            raise ValueError(f"{name} is not a critic: it must be a torch.nn.Module")
        self._name, self._module, self._seen = name, module.to(seen.device), seen
        with explained(f"{name} failed on observations {seen.layout.name} and hidden hands (N, 7, 53)"):
            self.values(2)  # which also gives lazy layers their weights
        self._optimizer = adam(module.parameters())

    @torch.no_grad()
    def values(self, samples: int) -> np.ndarray:
        self._module.eval()
        parts = np.array_split(np.arange(samples), -(-samples // ROWS_AT_ONCE))
        return torch.cat([*map(self._values, parts)]).cpu().numpy()

    def learn(self, batches: Sequence[np.ndarray], returns: np.ndarray, rate: float) -> float:
        """A step for each batch of samples. Returns the mean loss."""
        self._module.train()
        self._optimizer.param_groups[0]["lr"], losses = rate, []
        for samples in batches:
            values = self._values(samples)
            loss = (values - values.new_tensor(returns[samples])).square().mean()
            self._optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(self._module.parameters(), MOST_GRADIENT)
            self._optimizer.step()
            losses.append(loss.item())
        return float(np.mean(losses))

    def checkpoint(self) -> dict[str, Tensor]:
        optimizer = with_prefix("optimizer", optimizer_tensors(self._optimizer))
        return with_prefix("weights", self._module.state_dict()) | optimizer

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        self._module.load_state_dict(under_prefix("weights", tensors))
        restore_optimizer(self._optimizer, under_prefix("optimizer", tensors))

    def _values(self, samples: np.ndarray) -> Tensor:
        values = self._module(self._seen.observations(samples), self._seen.hidden_hands(samples))
        if not isinstance(values, Tensor) or values.shape != (len(samples),):
            raise ValueError(f"{self._name} must return values of shape (N,), not {getattr(values, 'shape', values)}")
        return values.float()
