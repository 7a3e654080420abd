"""PPO in one file, in the style of CleanRL, on Gymnasium's batch: `python examples/libraries/cleanrl_ppo.py`."""

import gymnasium
import numpy as np
import torch
from torch import nn
from torch.distributions import Categorical

import crazy_eights as ce

TABLES, ROLLOUT, UPDATES, MINIBATCHES, LAMBDA, CLIP = 512, 16, 100, 8, 0.8, 0.2


class Agent(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(ce.OBSERVATION_SIZE, 128), nn.ReLU(), nn.Linear(128, 61 + 1))

    def forward(self, observations: np.ndarray, masks: np.ndarray) -> tuple[Categorical, torch.Tensor]:
        outputs = self.body(torch.tensor(observations).clamp(max=8) / 4)
        return Categorical(logits=outputs[:, :-1].masked_fill(torch.tensor(masks) == 0, -1e9)), outputs[:, -1]

    @torch.no_grad()
    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return self(observations, masks)[0].mode.numpy()


torch.manual_seed(0)
# With same-step resets every row of a rollout is a real decision.
envs = gymnasium.make_vec("CrazyEights-v0", TABLES, rules="online", opponents="random", autoreset_mode="SameStep")
agent = Agent()
optimizer = torch.optim.Adam(agent.parameters(), 2e-3)

observations, info = envs.reset(seed=0)
for _ in range(UPDATES):
    decisions, outcomes = [], []
    with torch.no_grad():
        for _ in range(ROLLOUT):
            policy, values = agent(observations, info["action_mask"])
            actions = policy.sample()
            decisions.append((observations, info["action_mask"], actions, policy.log_prob(actions), values))
            observations, rewards, terminated, _, info = envs.step(actions.numpy())
            outcomes.append((torch.tensor(rewards), torch.tensor(terminated), values))

        later = next_values = agent(observations, info["action_mask"])[1]
        targets = []
        for rewards, terminated, values in reversed(outcomes):
            later, next_values = rewards + ~terminated * (LAMBDA * later + (1 - LAMBDA) * next_values), values
            targets.insert(0, later)

    seen, masks, *numbers = zip(*decisions, strict=True)
    seen, masks, columns = np.concatenate(seen), np.concatenate(masks), [*map(torch.cat, numbers), torch.cat(targets)]
    for rows in torch.randperm(TABLES * ROLLOUT).chunk(MINIBATCHES):
        actions, old_log_probs, old_values, returns = (column[rows] for column in columns)
        policy, values = agent(seen[rows], masks[rows])
        ratios, advantages = (policy.log_prob(actions) - old_log_probs).exp(), returns - old_values
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        gain = torch.min(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
        optimizer.zero_grad()
        (0.5 * (values - returns) ** 2 - gain - 0.01 * policy.entropy()).mean().backward()
        optimizer.step()

match = ce.evaluate(agent, "random", rules="online", games=20_000)
print(match)
