import numpy as np
import pytest
import torch
from torch.overrides import TorchFunctionMode

from crazy_eights.agents.networks import read_architecture
from crazy_eights.agents.networks.module import build_network
from crazy_eights.training.algorithms.compiled_optimizer import CompiledOptimizer
from crazy_eights.training.algorithms.optimizers import MuonWithAdam, adam, optimizer_tensors, restore_optimizer

RATE = 0.01


def weights_after(back_ends, muon):
    """A step on each back end in turn, each from the checkpoint of the one before."""
    torch.manual_seed(0)
    network, saved, generator = build_network(read_architecture({"width": 24})), {}, np.random.default_rng(0)
    weights = list(network.parameters())
    for back_end in back_ends:
        gradients = [generator.normal(size=each.shape).astype(np.float32) for each in weights]
        optimizer = CompiledOptimizer(weights, muon) if back_end == "c" else (MuonWithAdam if muon else adam)(weights)
        restore_optimizer(optimizer, saved)
        if back_end == "c":
            with optimizer.stepping(network):
                optimizer.step(np.concatenate(gradients, axis=None), RATE, np.inf, threads=2)
        else:
            for each, gradient in zip(weights, gradients, strict=True):
                each.grad = torch.tensor(gradient)
            for group in optimizer.param_groups:
                group["lr"] = RATE
            optimizer.step()
        saved = {name: tensor.clone() for name, tensor in optimizer_tensors(optimizer).items()}
    return network.state_dict() | saved


@pytest.mark.parametrize("muon", [False, True])
@pytest.mark.parametrize("back_ends", ["cccc", "tctc", "ctct"])
def test_both_back_ends_take_the_same_steps_and_each_others_checkpoints(back_ends, muon):
    torch.testing.assert_close(weights_after(back_ends, muon), weights_after("tttt", muon), atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize("shape", [(20, 50), (50, 20)])
def test_muon_is_torchs_own_but_never_in_bfloat16(shape):
    def change(make):
        weights, generator = torch.nn.Parameter(torch.ones(shape)), torch.Generator().manual_seed(0)
        optimizer = make([weights])
        for _ in range(3):
            weights.grad = torch.randn(shape, generator=generator)
            optimizer.step()
        return weights.detach() - 1

    class Types(TorchFunctionMode):
        def __torch_function__(self, function, types, args=(), kwargs=None):
            result = function(*args, **(kwargs or {}))
            used.add(getattr(result, "dtype", None))
            return result

    used = set()
    with Types():
        ours = change(MuonWithAdam)
    stock = change(lambda each: torch.optim.Muon(each, weight_decay=0.03, momentum=0.9, adjust_lr_fn="match_rms_adamw"))
    assert torch.float32 in used and torch.bfloat16 not in used
    assert (ours - stock).norm() < 0.05 * stock.norm()
