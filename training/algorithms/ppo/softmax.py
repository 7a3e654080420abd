"""The softmax over legal actions: drawing from it, and what PPO's loss needs of it.

Only a few of the 61 actions are legal, so on a CPU compiled loops over those are many times faster than torch.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from crazy_eights.agents.networks.live import sample_actions
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.training.algorithms.ppo.softmax_loops import draw, pass_back, weigh


def draw_actions(scores: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
    """An action for each row, and the log of its chance."""
    if not _suits_loops(scores, masks):
        actions = sample_actions(scores)
        return actions, weigh_in_torch(scores, actions)[0]
    actions, log_chances = scores.new_empty(len(masks), dtype=torch.int64), scores.new_empty(len(masks))
    draw(*_arrays(scores, masks, torch.rand(len(masks)), actions, log_chances))
    return actions, log_chances


def weigh_actions(scores: Tensor, masks: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
    """The log of each action's chance, and each row's entropy."""
    if _suits_loops(scores, masks) and actions.shape == masks.shape[:1]:
        return _Weigh.apply(scores, masks, actions.long())
    return weigh_in_torch(scores, actions)


def weigh_in_torch(scores: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
    log_chances = scores.log_softmax(1)
    return log_chances.gather(1, actions[:, None])[:, 0], -(scores.softmax(1) * log_chances).sum(1)


def _suits_loops(scores: Tensor, masks: Tensor) -> bool:
    fits = scores.shape == masks.shape == (len(masks), ACTIONS)
    return fits and scores.is_cpu and (scores.dtype, masks.dtype) == (torch.float32, torch.bool)


def _arrays(*tensors: Tensor) -> list[np.ndarray]:
    return [tensor.detach().contiguous().numpy() for tensor in tensors]


class _Weigh(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, scores: Tensor, masks: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
        log_totals, entropies = scores.new_empty(len(masks)), scores.new_empty(len(masks))
        weigh(*_arrays(scores, masks, log_totals, entropies))
        log_chances = scores.gather(1, actions[:, None])[:, 0] - log_totals  # this also checks the actions
        context.save_for_backward(scores, masks, actions, log_totals, entropies)
        return log_chances, entropies

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(context: Any, *slopes: Tensor) -> tuple[Tensor | None, ...]:
        found = torch.zeros(context.saved_tensors[0].shape, dtype=torch.float32)
        pass_back(*_arrays(*context.saved_tensors, *slopes, found))
        return found, None, None
