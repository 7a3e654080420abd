"""Writes a release's files into a new folder of `tests/stored/`: `python -m tests.release.store FOLDER`.

Run it on the released commit, once. Add its rules, recipes and results by hand, and move in the files of `newer/`.
"""

import json
import shutil
import sys
from contextlib import chdir, redirect_stdout
from pathlib import Path

import yaml

from crazy_eights.cli.main import main
from crazy_eights.training.launch import advance_run
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.folder import RunFolder
from tests.release.interface import interface

SMALL = {
    "rules": {"presets": "online", "max_moves": 20},
    "steps": 600,
    "threads": 1,
    "device": "cpu",
    "network": {"width": 2, "depth": 0},
    "ppo": {"tables": 32, "n_steps": 2, "batch_size": 32},
    "dqn": {"tables": 16, "learning_starts": 32, "batch_size": 16, "buffer_size": 64, "target_update_interval": 100},
    "evaluation": {"times": 2, "games": 20, "final_games": 20, "final_opponents": ["greedy"]},
}
SELF_PLAY = SMALL | {"opponents": {"self": 1, "pool": 1, "greedy": 1}, "pool": {"size": 2, "snapshots": 10}}
# The two rules have one label, so the second run's name ends in a digest of its recipe.
SWEEP = {
    "version": 1,
    "recipe": SMALL,
    "grid": {"rules": [{"max_moves": 20, "effects": {rank: "skip"}} for rank in ("5", "6")]},
}


def command(*words):
    """Run as a user's command, so that the run's record names no local path."""
    sys.argv = ["crazy-eights", *words]
    main(words)


def write_runs():
    Path("self_play.yaml").write_text(yaml.safe_dump({"version": 1} | SELF_PLAY, sort_keys=False))
    command("train", "self_play.yaml", "--out", "run", "--set", "rules=[online,mau_mau]", "--steps", "200")
    for algo in ("ppo", "dqn"):
        sys.argv = ["crazy-eights", "train", "self_play.yaml", "--algo", algo, "--out", f"paused_{algo}", "--resume"]
        for _ in range(4):
            advance_run(load_recipe(SELF_PLAY, {"algo": algo}), RunFolder(f"paused_{algo}"), True, {}, seconds=0)
    Path("sweep.yaml").write_text(yaml.safe_dump(SWEEP, sort_keys=False))
    command("sweep", "sweep.yaml", "--out", "sweep", "--workers", "1")
    with Path("exploit.json").open("w") as file, redirect_stdout(file):
        command("exploit", "random", "--recipe", "self_play.yaml", "--out", "exploiter", "--json")
    for path in [Path("exploiter"), *Path().rglob("tensorboard")]:
        shutil.rmtree(path, ignore_errors=True)
    for path in [*Path().rglob(".lock"), Path("sweep/curves.png")]:
        path.unlink()


def write_interface():
    """A line for each name, so that a difference can be read."""
    Path("interface.jsonl").write_text("".join(json.dumps(row) + "\n" for row in interface()))


if __name__ == "__main__":
    with chdir(sys.argv[1]):
        write_runs()
        write_interface()
