"""Draws actions from the softmax of their scores. Few are legal, so on a CPU a loop over those beats torch."""

import torch
from torch import Tensor

from crazy_eights.agents.networks.compiled.choices import draw_rows
from crazy_eights.agents.networks.live import sample_actions
from crazy_eights.envs.actions import ACTIONS


def draw_actions(scores: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
    """An action for each row, and the log of its chance."""
    rows, kinds = len(masks), (scores.dtype, masks.dtype)
    if scores.is_cpu and kinds == (torch.float32, torch.bool) and scores.shape == masks.shape == (rows, ACTIONS):
        drawn = scores.new_empty(rows, dtype=torch.int64), scores.new_empty(rows)
        given = scores, masks, torch.rand(rows, dtype=torch.float32), *drawn
        draw_rows(*(each.detach().contiguous().numpy() for each in given))
        return drawn
    actions = sample_actions(scores)
    return actions, scores.log_softmax(1).gather(1, actions[:, None])[:, 0]
