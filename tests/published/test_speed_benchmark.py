"""The speed benchmark counts what it says it does. Nothing here depends on a clock."""

import re

import numpy as np
import pytest

from benchmarks import decision, master, peers, speed, trees, workloads
from benchmarks.timing import summary
from tests.support.bundles import require_node


def test_a_summary_is_the_median_with_its_interval():
    assert summary(np.array([9, 1, 8, 2, 7, 3, 6, 4, 5]), "{:.0f}".format) == "5 (2 to 8)"


@pytest.mark.parametrize("game", [workloads.aec_steps, peers.open_spiel_steps])
def test_both_sides_count_the_decisions_of_much_the_same_game(game):
    play = game()
    in_the_engine = workloads.playouts()() / workloads.GAMES_A_CALL
    assert np.mean([play() for _ in range(60)]) == pytest.approx(in_the_engine, rel=0.15)


@pytest.mark.parametrize("tables", [64, 4096])
def test_a_table_takes_under_four_kilobytes(tables):
    workloads.vector_steps(tables=1)  # the compiler's memory is not the tables'
    assert 1_500 < workloads.bytes_per_table(tables) < 4_000


def test_every_variation_gets_a_row():
    rows = speed.by_variation(rounds=6, seconds=0).splitlines()[2:]
    assert [row.split(" | ")[0] for row in rows] == [f"| {name}" for name in speed.VARIATIONS]


def test_the_parts_of_a_decision_add_up():
    figures = next(decision.rounds_of("hard_v1", seconds=0, ppo={"tables": 512, "n_steps": 2}))
    *parts, total = list(figures.values())[:5]
    assert min(parts) > 0 and sum(parts) == pytest.approx(total)
    assert decision.operations_of_a_pass({"table_in": (3, 5), "suit_in": (2, 5), "card_out": (5, 1)}, 2.5) == 135
    assert decision.operations_of_a_pass({"send_0": (5, 2)}, 2.5) == 80


@pytest.mark.parametrize(("subsample", "fewest", "most"), [(1, 3.5, 4), (0.25, 1.3, 1.8)])
def test_an_update_is_credited_only_with_the_samples_that_it_learns_from(subsample, fewest, most):
    figures = next(decision.rounds_of("default", seconds=0, ppo={"tables": 64, "n_steps": 32, "subsample": subsample}))
    assert fewest < figures["passes of the network in training"] <= most


@pytest.mark.slow
def test_master_is_timed_in_both_languages(monkeypatch, capsys):
    require_node()
    monkeypatch.setattr(master, "SHARES", ["online"])
    master.main(["--positions", "6"])
    assert re.search(r"\| `online`( \| \d+ \(\d+ to \d+\)){2} \|", capsys.readouterr().out)


def test_a_side_answers_from_its_own_process():
    script = "import json, sys, crazy_eights as ce\nfor line in sys.stdin: print(json.dumps(eval(line)), flush=True)"
    with trees.side(trees.CHECKOUT, "-c", script) as ask:
        assert ask("ce.__file__").startswith(str(trees.CHECKOUT))
