"""The compiled back end beside torch, `torch.compile` and ONNX Runtime, on the same networks and positions.

    python -m benchmarks.compiler

It runs on one thread. `torch.compile` alone needs a C++ compiler, and takes minutes the first time.
"""

import copy
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import torch

import crazy_eights as ce
from benchmarks.speed import machine, table, times
from benchmarks.timing import Work, rates, summary
from crazy_eights.agents.networks import read_architecture
from crazy_eights.agents.networks.compiled.machine import Head
from crazy_eights.agents.networks.graph import Session
from crazy_eights.agents.networks.module import BaseNetwork, build_network
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.networks.suits_v1.architecture import WIDEST_COMPILED
from crazy_eights.export.onnx_model import onnx_bytes
from crazy_eights.training.algorithms.actors import ACTION
from crazy_eights.training.algorithms.dqn import action_values
from crazy_eights.training.algorithms.ppo import clipped_loss
from crazy_eights.training.algorithms.rollout_buffer import ADVANTAGE, COLUMNS, WEIGHT

BATCH, PLAYED_TOGETHER, SETTLING_STEPS = 2048, 1024, 40
PEERS = ("torch", "torch.compile", "ONNX Runtime")


def networks() -> dict[str, Policy]:
    """Only `hard` has trained weights."""
    hard, found = ce.load_agent("hard").policy, {}
    for name, sizes in (("the default", {}), (f"`cards`, {WIDEST_COMPILED} wide", {"width": WIDEST_COMPILED})):
        architecture = read_architecture(sizes)
        found[name] = replace(hard, architecture=architecture, weights=build_network(architecture).weights())
    return {name: replace(policy, brisk=False) for name, policy in (found | {"`hard`": hard}).items()}


def positions(policy: Policy) -> tuple[np.ndarray, np.ndarray]:
    """Real choices on `online`."""
    tables, bot = (
        ce.LearnerTables("online", BATCH, observation=policy.architecture.layout.name),
        ce.load_agent("expert"),
    )
    tables.reset(0)
    for _ in range(SETTLING_STEPS):
        tables.restart(tables.act(tables.decisions().rows, bot.label(tables)).ended)
    _, _, observations, masks = tables.raw_decisions()
    return observations, masks.astype(bool)


def counted(decisions: int, function: Callable[..., Any], *arguments: Any) -> Work:
    return lambda: (function(*arguments), decisions)[1]


def on_back_end(policy: Policy, backend: Any) -> BaseNetwork:
    network = build_network(policy.architecture)
    network.load_weights(policy.weights)
    network.backend = backend
    return network


def playing(policy: Policy, rows: int) -> dict[str, Work]:
    """From observations to scores."""
    seen, plain = [part[:rows] for part in positions(policy)], on_back_end(policy, "torch").requires_grad_(False)
    (compiled, packed), inputs = on_back_end(policy, "compiled").packed(), plain.inputs(*seen)
    return {
        "ours": counted(rows, compiled.assess, packed, *seen),
        "torch": counted(rows, plain, *inputs),
        "torch.compile": counted(rows, torch.compile(copy.deepcopy(plain)), *inputs),
        "ONNX Runtime": counted(rows, Session(onnx_bytes(policy), policy.architecture.layout).assess, *seen),
    }


def ppo_update(policy: Policy) -> dict[str, Work]:
    """The gradient of its loss. Torch is given the features, which its rollout would have kept."""
    seen, plain = positions(policy), on_back_end(policy, "torch")
    features, actions, advantages = plain.features(*plain.inputs(*seen)), seen[1].argmax(1), torch.randn(BATCH)
    chosen, samples = torch.tensor(actions)[:, None], np.zeros((BATCH, COLUMNS), np.float32)
    samples[:, ACTION], samples[:, ADVANTAGE], samples[:, WEIGHT] = actions, advantages, 1
    compiled, packed = on_back_end(policy, "compiled").packed()

    def loss() -> torch.Tensor:
        scores, values = plain.judge(features)
        logs = scores.log_softmax(1)
        ratios = logs.gather(1, chosen)[:, 0].exp()
        gains = torch.min(advantages * ratios, advantages * ratios.clamp(0.8, 1.2))
        return (values.square() - gains + (logs.exp() * logs).sum(1)).mean()

    def ours() -> None:
        head = Head(clipped_loss, samples.copy(), np.array([0.2, 1, 1]))
        compiled.loss_gradient(packed, seen, np.arange(BATCH), head, 1)

    return {"ours": counted(BATCH, ours), "torch": backwards(loss), "torch.compile": backwards(torch.compile(loss))}


def dqn_update(policy: Policy) -> dict[str, Work]:
    """Here the loss is in torch on both sides, and both start from the observations of a replay buffer."""
    plain, ours = on_back_end(policy, "torch"), on_back_end(policy, "compiled")
    inputs = plain.inputs(*positions(policy))
    chosen = inputs[1].float().argmax(1, keepdim=True)

    def loss(network: BaseNetwork) -> torch.Tensor:
        return action_values(network, network.features(*inputs)).gather(1, chosen).square().mean()

    compiled = backwards(torch.compile(loss), plain)
    return {"ours": backwards(loss, ours), "torch": backwards(loss, plain), "torch.compile": compiled}


def backwards(loss: Callable[..., torch.Tensor], *arguments: Any) -> Work:
    return counted(BATCH, lambda: loss(*arguments).backward())


WORKS: dict[str, Callable[[Policy], dict[str, Work]]] = {
    "PPO's update": ppo_update,
    "DQN's update": dqn_update,
    f"play, {PLAYED_TOGETHER:,} tables": lambda policy: playing(policy, PLAYED_TOGETHER),
    "play, one table": lambda policy: playing(policy, 1),
}


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    torch._dynamo.config.capture_dynamic_output_shape_ops = True  # or the playable cards would split its graph
    rows = []
    for name, policy in networks().items():
        for work, contenders in WORKS.items():
            torch.compiler.reset()
            measured = rates(contenders(policy), 7, 0.2)
            ratios = [summary(measured["ours"] / measured[peer], times) if peer in measured else "" for peer in PEERS]
            rows.append([name, work, f"{1e6 / np.median(measured['ours']):.1f}", *ratios])
    print(f"{machine()}. Medians of 7 rounds, with 95% intervals.\n")
    print(table(["network", "work", "µs a decision", *(f"ratio to {peer}" for peer in PEERS)], rows))


if __name__ == "__main__":
    main()
