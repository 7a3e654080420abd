"""The compiled softmax over legal actions is torch's."""

import pytest
import torch

from crazy_eights.envs.actions import ILLEGAL
from crazy_eights.training.algorithms.ppo.softmax import draw_actions, weigh_actions, weigh_in_torch


@pytest.fixture(autouse=True)
def _same_draws():
    torch.manual_seed(0)


@pytest.mark.parametrize("spread", [0.01, 3, 200])
def test_chances_entropies_and_their_gradients(spread):
    actions = torch.randint(61, (500,))
    masks = (torch.rand(500, 61) < torch.rand(500, 1) ** 4).scatter(1, actions[:, None], True)
    raw, slopes = (spread * torch.randn(500, 61)).requires_grad_(), tuple(torch.randn(2, 500))
    found, wanted = (
        weigh_actions(raw.where(masks, ILLEGAL), masks, actions),
        weigh_in_torch(raw.where(masks, ILLEGAL), actions),
    )
    assert "Weigh" in type(found[0].grad_fn).__name__
    torch.testing.assert_close(found, wanted, rtol=1e-4, atol=1e-4)
    torch.testing.assert_close(*(torch.autograd.grad(each, raw, slopes) for each in (found, wanted)), rtol=0, atol=5e-4)


@pytest.mark.parametrize("kind", [torch.float32, torch.float64], ids=["compiled", "as on a GPU"])
def test_draws_follow_the_softmax(kind):
    chances = torch.zeros(61, dtype=kind).index_put(
        (torch.tensor([0, 33, 60]),), torch.tensor([0.6, 0.3, 0.1], dtype=kind)
    )
    scores = (chances.log() + 5).clamp(min=ILLEGAL).expand(20_000, 61)
    actions, log_chances = draw_actions(scores, (chances > 0).expand(20_000, 61))
    assert (torch.bincount(actions) / 20_000).tolist() == pytest.approx(chances.tolist(), abs=0.012)
    torch.testing.assert_close(log_chances.exp(), chances[actions])
