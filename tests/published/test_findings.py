"""The commands behind `results/` still run, and mean what their files say."""

import pytest

import crazy_eights as ce
from crazy_eights.agents.bots.tips import TIPS
from crazy_eights.envs.rules.presets import FULL_SIZE_PRESETS
from results import best_response, exact, ladder, luck, study, tips, variations
from tests.support.checkout import ROOT, page


@pytest.fixture
def run(tmp_path):
    def rows_of(module, *args):
        module.main([*args, "--games", "16", "--out", str(tmp_path)])
        name = module.__name__.removeprefix("results.")
        assert (tmp_path / f"{name}.png").stat().st_size > 10_000
        return study.read_rows(tmp_path / f"{name}.csv")

    return rows_of


def test_the_ladder_keeps_the_rows_of_other_agents(run, tmp_path):
    study.write_rows(tmp_path / "ladder.csv", [ladder.measure((agent, 0, 4)) for agent in ("uniform", "random")])
    rows = run(ladder, "random")
    assert [row["agent"] for row in rows] == ["uniform"] + ["random"] * 2 * len(FULL_SIZE_PRESETS)
    assert float(rows[1]["win_rate"]) == ce.evaluate("random", "greedy", "classic", 16, study.SEED).win_rate


def test_every_tip_and_preset_is_studied(run):
    assert {row["tip"] for row in run(tips)} == set(TIPS)
    assert {row["preset"] for row in run(variations)} == set(FULL_SIZE_PRESETS)


def test_a_gain_is_from_following_the_tip_whichever_way_its_switch_stands():
    assert tips.measure(("name_long_suit", "online", 10_000))["win_gain_low"] > 0
    assert tips.measure(("draw_to_save_wild", "classic", 2000))["win_gain_high"] < 0


def test_habits_tell_a_player_that_draws_by_choice_from_one_that_does_not():
    habit = "hands_with_a_draw_by_choice"
    assert best_response.watch("greedy", 10)[habit].value == 0
    assert best_response.watch("uniform", 10)[habit].value > 0.5


def test_the_studies_of_exact_values_and_of_luck_run(tmp_path, monkeypatch):
    monkeypatch.setattr(exact, "SOLVABLE_PRESETS", ("tiny", "tiny"))
    monkeypatch.setattr(exact, "AGENTS", ["greedy"])
    monkeypatch.setattr(exact, "LEARNERS", {"DQN": "dqn"})
    exact.main(["--steps", "1", "--seeds", "2", "--games", "100", "--out", str(tmp_path)])
    row = study.read_rows(tmp_path / "exact_agents.csv")[0]
    assert float(row["bound_low"]) < float(row["exploitability"]) == pytest.approx(0.080456, abs=1e-6)
    assert luck.measure("expert", "greedy", ce.Rules.load("online"), 200, 1)["games_needed"] < 0.1


def test_their_pages_have_the_stored_tables():
    agents, points = (study.read_rows(ROOT / "results" / f"exact_{name}.csv") for name in ("agents", "learners"))
    assert all(table in page("solving") for table in exact.tables(agents, points))
    assert luck.table(study.read_rows(ROOT / "results" / "luck.csv")) in page("evaluation")
