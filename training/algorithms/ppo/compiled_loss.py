"""MaskablePPO's loss as machine code: a `Loss` for a compiled network."""

import math

import numpy as np

from crazy_eights.agents.networks.compiled.choices import log_total_and_entropy
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import gathered

# A sample's facts: four that are given, and then its part in each figure
ACTION, LOG_CHANCE, ADVANTAGE, RETURN = range(4)
FIGURES = ("policy_gradient_loss", "value_loss", "entropy_loss", "approx_kl", "clip_fraction")
POLICY_LOSS, VALUE_LOSS, ENTROPY_LOSS, KL, CLIPPED, FACTS = range(4, 10)


@compiled
def clipped_loss(
    masks: np.ndarray, scores: np.ndarray, values: np.ndarray, facts: np.ndarray, settings: np.ndarray
) -> None:
    clip_range, value_weight, entropy_weight = settings[0], settings[1], settings[2]
    for row in range(len(masks)):
        own, sample, legal = scores[row], facts[row], gathered(masks[row])
        log_total, entropy = log_total_and_entropy(own, legal)
        chosen, advantage, error = int(sample[ACTION]), sample[ADVANTAGE], values[row] - sample[RETURN]
        log_ratio = own[chosen] - log_total - sample[LOG_CHANCE]
        ratio = math.exp(log_ratio)
        gain, clipped_gain = advantage * ratio, advantage * min(max(ratio, 1 - clip_range), 1 + clip_range)
        sample[POLICY_LOSS], sample[VALUE_LOSS], sample[ENTROPY_LOSS] = -min(gain, clipped_gain), error**2, -entropy
        sample[KL], sample[CLIPPED] = ratio - 1 - log_ratio, abs(ratio - 1) > clip_range

        pull = 0.0 if gain > clipped_gain else gain
        values[row] = 2 * value_weight * error
        while legal:
            action, legal = lowest(legal), legal & legal - 1
            log_chance = own[action] - log_total
            chance = math.exp(np.float32(log_chance))
            own[action] = pull * (chance - (action == chosen)) + entropy_weight * chance * (log_chance + entropy)
