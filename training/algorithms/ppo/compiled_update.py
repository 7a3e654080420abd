"""MaskablePPO's `train` for a compiled network, which would spend more time in that method than in its own passes.

The loss is worked out between a block's two passes, so nothing is computed twice. `tests/training/algorithms/
test_ppo.py` holds the weights and the figures to those of MaskablePPO.
"""

from typing import Any

import numpy as np
import torch
from stable_baselines3.common.utils import explained_variance

from crazy_eights.agents.networks.compiled.autograd import compiled_threads
from crazy_eights.agents.networks.compiled.machine import Loss, Machine
from crazy_eights.training.algorithms.ppo.compiled_loss import ADVANTAGE, FACTS, FIGURES, POLICY_LOSS, clipped_loss
from crazy_eights.training.algorithms.ppo.rollout import SeatRollout


def train_compiled(ppo: Any, machine: Machine, rollout: SeatRollout, clip_range: float) -> dict[str, float]:
    """Returns the figures that MaskablePPO records."""
    weights = ppo.network.machine_weights()
    arrays, sizes = [each.detach().numpy() for each in weights], [each.numel() for each in weights]
    gradient = np.empty(sum(sizes), np.float32)
    for each, part in zip(weights, torch.from_numpy(gradient).split(sizes), strict=True):
        each.grad = part.view_as(each)

    (features, actions, values, log_chances), advantages = rollout.samples, rollout.advantages
    given = actions, log_chances, advantages, values + advantages
    all_facts = torch.nn.functional.pad(torch.stack(given, 1), (0, FACTS - len(given))).numpy()
    seen, settings = (features.observations.numpy(), features.masks.numpy()), (clip_range, ppo.vf_coef, ppo.ent_coef)

    measured = []
    for _ in range(ppo.n_epochs):
        batches = rollout.shuffled(ppo.batch_size)
        for rows in (places.numpy() for places in batches):
            facts = all_facts.take(rows, 0)
            raw = facts[:, ADVANTAGE].copy()
            facts[:, ADVANTAGE] = (raw - raw.mean()) / (raw.std(ddof=1) + 1e-8)
            loss = Loss(clipped_loss, facts, np.array(settings, float))
            with np.errstate(all="ignore"):  # the training loop reports divergence
                gradient[:] = machine.loss_gradient(machine.pack(arrays), *seen, rows, loss, compiled_threads())
                length = torch.from_numpy(gradient).norm().item() / len(rows)
                gradient *= min(ppo.max_grad_norm / (length + 1e-6), 1) / len(rows) if length < np.inf else np.nan
                measured.append(facts.T[POLICY_LOSS:].copy().mean(1))
            ppo.policy.optimizer.step()

    policy_loss, value_loss, entropy_loss, *_ = measured[-1]
    return dict(zip(FIGURES, np.mean(measured, 0), strict=True)) | {
        "approx_kl": np.mean(measured[-len(batches) :], 0)[FIGURES.index("approx_kl")],  # of the last epoch
        "loss": policy_loss + ppo.ent_coef * entropy_loss + ppo.vf_coef * value_loss,
        "explained_variance": explained_variance(rollout.values, rollout.returns),
        "clip_range": clip_range,
    }
