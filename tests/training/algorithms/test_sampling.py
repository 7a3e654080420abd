import numpy as np
import pytest
import torch

from crazy_eights.agents.networks.live import sample_actions
from crazy_eights.envs.actions import ILLEGAL
from crazy_eights.training.algorithms.actors import draw

CHANCES = np.bincount([0, 33, 60], [0.6, 0.3, 0.1])
SCORES = np.tile(np.where(CHANCES, np.log(CHANCES + 1e-30) + 5, ILLEGAL).astype(np.float32), (20_000, 1))


def test_a_learners_draws_follow_the_softmax():
    samples, values = np.random.default_rng(0).random((20_000, 3), np.float32), np.arange(20_000, dtype=np.float32)
    draw((SCORES > ILLEGAL).astype(np.int8), SCORES, values, samples, np.empty(0))
    actions = samples[:, 0].astype(int)
    assert np.bincount(actions) / 20_000 == pytest.approx(CHANCES, abs=0.012)
    np.testing.assert_allclose(np.exp(samples[:, 1]), CHANCES[actions], rtol=1e-5)
    np.testing.assert_array_equal(samples[:, 2], values)


def test_a_live_networks_draws_follow_the_softmax():
    actions = sample_actions(torch.tensor(SCORES), torch.Generator().manual_seed(0))
    assert np.bincount(actions) / 20_000 == pytest.approx(CHANCES, abs=0.012)
