"""A policy as one ONNX file that takes any number of positions."""

import json
from importlib import metadata

import onnx
import torch

from crazy_eights.agents.networks import OWN_NETWORK
from crazy_eights.agents.networks.graph import with_weights
from crazy_eights.agents.networks.module import BaseNetwork, build_network
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.networks.tracing import trace
from crazy_eights.common.formats import ONNX_VERSION
from crazy_eights.export.brisk_onnx import with_briskness
from crazy_eights.export.browser import GENERATOR
from crazy_eights.export.constants import ACTION_NAMES, LAYOUT


def network_of(policy: Policy) -> BaseNetwork:
    if policy.architecture.is_own:
        raise ValueError("a policy file is never made to import the class of a user's network")
    with torch.random.fork_rng(devices=[]):  # the weights that it starts with must not use up the caller's randomness
        network = build_network(policy.architecture)
    network.load_weights(policy.weights)
    return network.eval().requires_grad_(False)


def onnx_bytes(policy: Policy) -> bytes:
    model = with_weights(policy.graph, policy.weights) if policy.graph else trace(network_of(policy))
    model = with_briskness(model, policy.brisk) if policy.brisk else model
    model.producer_name, model.producer_version = GENERATOR, metadata.version("crazy-eights")
    model.doc_string = "A Crazy Eights policy. Play the action with the highest score; illegal ones score -1e9."
    facts = {
        "version": ONNX_VERSION,
        "observation_version": policy.architecture.observation_version,
        "observation_layout": LAYOUT,
        "actions": ACTION_NAMES,
        "architecture": policy.architecture.sizes(),
        "rules": [rules.to_dict() for rules in policy.rules],
        "mixtures": policy.mixtures,
        "brisk": policy.brisk,
        "hurries": policy.hurries,
        "steps": policy.steps,
    }
    properties = {name: json.dumps(value) for name, value in facts.items()}
    network = OWN_NETWORK if policy.architecture.is_own else policy.architecture.kind  # whose name may hold a path
    onnx.helper.set_model_props(model, properties | {"network": network, "algo": policy.algo, "reward": policy.reward})
    onnx.checker.check_model(model, full_check=True)
    return model.SerializeToString()
