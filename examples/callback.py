"""Watches a run, logs a figure of its own, and stops once it is good enough: `python examples/callback.py`."""

import torch

import crazy_eights as ce

GOOD_ENOUGH = 0.6


def watch(run: ce.LiveRun) -> None:
    run.log("mine/weight_norm", torch.nn.utils.get_total_norm(run.network.parameters()).item())
    if run.status.points[-1]["ci_low"] > GOOD_ENOUGH:
        run.stop()


if __name__ == "__main__":
    print(f"Stopped after {ce.train(callback=watch).steps:,} decisions.")
