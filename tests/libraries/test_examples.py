"""The scripts in `examples/libraries/` learn with the real libraries. `make test-libraries` runs this."""

import os
import subprocess
import sys

import gymnasium
import platformdirs
import pytest
from torchrl.envs import GymWrapper, PettingZooWrapper, check_env_specs

import crazy_eights as ce
from tests.support.checkout import ROOT
from tests.support.ray_cluster import ON_LOOPBACK
from tests.support.seats import ENV_ID


@pytest.mark.parametrize("script", sorted(ROOT.glob("examples/libraries/*.py")), ids=lambda path: path.stem)
def test_it_learns_to_win_more_than_its_share(script, tmp_path):
    # Ray must not start by itself, on other terms than the script's.
    environment = os.environ | ON_LOOPBACK | {"RAY_ENABLE_AUTO_CONNECT": "0"}
    environment |= {"HOME": str(tmp_path), "XDG_CACHE_HOME": platformdirs.user_cache_dir()}  # RLlib logs to the home
    run = subprocess.run([sys.executable, script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert "wins more than its fair share" in run.stdout


def test_torchrl_wraps_the_single_environment():
    check_env_specs(GymWrapper(gymnasium.make(ENV_ID), categorical_action_encoding=True))


def test_torchrl_plays_the_pettingzoo_form_to_its_end():
    table = ce.env("online", fixed_info=True)
    rollout = PettingZooWrapper(table, use_mask=True, categorical_actions=True).rollout(2_000)
    assert table.game.done and rollout["next", "done"][-1]
