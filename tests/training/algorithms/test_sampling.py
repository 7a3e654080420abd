import pytest
import torch

from crazy_eights.envs.actions import ILLEGAL
from crazy_eights.training.algorithms.ppo import draw_actions


@pytest.fixture(autouse=True)
def _same_draws():
    torch.manual_seed(0)


@pytest.mark.parametrize("kind", [torch.float32, torch.float64], ids=["compiled", "as on a GPU"])
def test_draws_follow_the_softmax(kind):
    chances = torch.zeros(61, dtype=kind).index_put(
        (torch.tensor([0, 33, 60]),), torch.tensor([0.6, 0.3, 0.1], dtype=kind)
    )
    scores = (chances.log() + 5).clamp(min=ILLEGAL).expand(20_000, 61)
    actions, log_chances = draw_actions(scores, (chances > 0).expand(20_000, 61))
    assert (torch.bincount(actions) / 20_000).tolist() == pytest.approx(chances.tolist(), abs=0.012)
    torch.testing.assert_close(log_chances.exp(), chances[actions])
