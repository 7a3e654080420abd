"""TorchRL's PPO on Gymnasium's batch: `python examples/libraries/torchrl_ppo.py`."""

import gymnasium
import numpy as np
import torch
from tensordict.nn import TensorDictModule, TensorDictSequential
from torch import nn
from torchrl.collectors import Collector
from torchrl.envs import GymWrapper
from torchrl.modules import MaskedCategorical, ProbabilisticActor
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

import crazy_eights as ce


class Network(nn.Sequential):
    def __init__(self, outputs: int) -> None:
        super().__init__(nn.Linear(ce.OBSERVATION_SIZE, 64), nn.ReLU(), nn.Linear(64, outputs))

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        return super().forward(observations.clamp(max=8) / 4)

    @torch.no_grad()
    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return np.where(masks, self(torch.tensor(observations)), -np.inf).argmax(axis=1)


torch.manual_seed(0)
# TorchRL takes batches that reset in the same step, and copies `action_mask` from their info.
batch = gymnasium.make_vec("CrazyEights-v0", 256, rules="online", opponents="random", autoreset_mode="SameStep")
env = GymWrapper(batch, categorical_action_encoding=True)
env.set_seed(0)

network = Network(61)
actor = ProbabilisticActor(
    TensorDictSequential(
        TensorDictModule(network, ["observation"], ["logits"]),
        TensorDictModule(torch.Tensor.bool, ["action_mask"], ["mask"]),
    ),
    in_keys=["logits", "mask"],
    distribution_class=MaskedCategorical,
    return_log_prob=True,
)
critic = TensorDictModule(Network(1), ["observation"], ["state_value"])
advantage, loss = GAE(gamma=1.0, lmbda=0.8, value_network=critic), ClipPPOLoss(actor, critic, normalize_advantage=True)
optimizer = torch.optim.Adam(loss.parameters(), 2e-3)

for rollout in Collector(env, actor, frames_per_batch=4_096, total_frames=100 * 4_096):
    with torch.no_grad():
        samples = advantage(rollout).reshape(-1)
    for rows in torch.randperm(len(samples)).chunk(8):
        terms = loss(samples[rows])
        optimizer.zero_grad()
        (terms["loss_objective"] + terms["loss_critic"] + terms["loss_entropy"]).backward()
        optimizer.step()

match = ce.evaluate(network, "random", rules="online", games=20_000)
print(match)
