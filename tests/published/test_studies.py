"""The commands behind `results/` still run, and mean what their files say."""

from collections import Counter

import pytest

import crazy_eights as ce
from crazy_eights.agents.bots.tips import HOUSE_TIPS, TIPS
from crazy_eights.envs.rules.presets import HOUSE_PRESETS, STANDARD_PRESETS
from crazy_eights.evaluation.curves import Sweep
from crazy_eights.export.positions import web_settings
from crazy_eights.training.recipes.sources import load_recipe
from results import (
    analysis,
    benchmark,
    best_response,
    endgame_value,
    exact,
    hand_length,
    hard,
    hints,
    hoarding,
    house_bots,
    ladder,
    luck,
    master,
    master_in_browser,
    readings,
    rules_of_thumb,
    specialists,
    store_learners,
    store_networks,
    study,
    tip_positions,
    tips,
    variations,
)
from tests.release import NEWER
from tests.support.bundles import require_node
from tests.support.endgames import the_sure_win
from tests.support.table import deal
from tests.support.tiny import TINY

pytestmark = pytest.mark.slow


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
    assert [row["agent"] for row in rows] == ["uniform"] + ["random"] * 2 * len(STANDARD_PRESETS)
    assert float(rows[1]["win_rate"]) == ce.evaluate("random", "greedy", "classic", 16, study.SEED).win_rate


def test_rows_that_are_read_and_written_again_stay_the_same(tmp_path):
    study.write_rows(path := tmp_path / "rows.csv", [{"agent": "greedy", "score": -0.25, "low": -1e-05}])
    written = path.read_bytes()
    study.write_rows(path, study.read_rows(path))
    assert path.read_bytes() == written


def test_every_tip_and_preset_is_studied(run):
    assert {row["tip"] for row in run(tips)} == set(TIPS) - set(HOUSE_TIPS)
    assert {row["preset"] for row in run(variations)} == {*STANDARD_PRESETS, *HOUSE_PRESETS}


def test_the_bots_are_studied_under_house_rules(tmp_path):
    house_bots.main(["--games", "16", "--out", str(tmp_path)])
    rows = study.read_rows(tmp_path / "house_bots.csv")
    assert [(row["agent"], row["opponent"], row["rules"]) for row in rows] == house_bots.MATCHES
    assert all(any(f"({tip}=off)" in row["opponent"] for row in rows) for tip in HOUSE_TIPS)


def test_the_rules_of_thumb_are_studied(tmp_path):
    rules_of_thumb.main(["--games", "16", "--out", str(tmp_path)])
    rows = study.read_rows(tmp_path / "rules_of_thumb.csv")
    assert [(row["rules"], row["agent"], row["draws"], row["opponent"]) for row in rows] == rules_of_thumb.MATCHES


@pytest.mark.parametrize(("rules", "cards"), [("classic", 20), ("online", 7)])
def test_the_rule_for_drawing_fills_the_hand_where_the_rules_let_it(rules, cards):
    game, agent = (
        deal(rules, ["5H 2C 3C 4C 6C 7C 9C", "2D 3D 4D 5D 6D 7D 9D"], "KH"),
        rules_of_thumb.DrawsByRule("counter"),
    )
    while (move := agent.act(game.view())) == ce.DRAW:
        game.apply(move)
    assert len(game.hand(0)) == cards


def test_a_gain_is_from_following_the_tip_whichever_way_its_switch_stands():
    assert tips.measure(("name_long_suit", "online", 10_000))["win_gain_low"] > 0
    assert tips.measure(("draw_to_save_wild", "classic", 2000))["win_gain_high"] < 0


def test_habits_tell_a_player_that_draws_by_choice_from_one_that_does_not():
    habit = "hands_with_a_draw_by_choice"
    assert best_response.watch("greedy", 10)[habit].value == 0
    assert best_response.watch("uniform", 10)[habit].value > 0.5


def test_a_best_response_is_also_measured_without_drawing_by_choice(tmp_path):
    best_response.main(["hard", "--games", "20", "--out", str(tmp_path)])
    row, _ = study.read_rows(tmp_path / "best_response.csv")
    assert float(row["win_rate_low"]) > float(row["win_rate_playing_when_it_can_high"])


def test_the_studies_of_exact_values_and_of_luck_run(tmp_path, monkeypatch):
    monkeypatch.setattr(exact, "SOLVABLE_PRESETS", ("tiny", "tiny"))
    monkeypatch.setattr(exact, "AGENTS", ["greedy"])
    monkeypatch.setattr(exact, "LEARNERS", {"DQN": "dqn"})
    exact.main(["--steps", "1", "--seeds", "2", "--games", "100", "--out", str(tmp_path)])
    row = study.read_rows(tmp_path / "exact_agents.csv")[0]
    assert float(row["bound_low"]) < float(row["exploitability"]) == pytest.approx(0.080456, abs=1e-6)
    assert luck.measure("expert", "greedy", ce.Rules.load("online"), 200, 1)["games_needed"] < 0.1


def test_hard_is_studied_on_the_rules_of_its_training_and_on_mixtures_that_it_never_drew():
    recipe, parts = load_recipe("hard"), {}
    for case in hard.cases():
        parts.setdefault(case.part, set()).add(case.rules)
    assert parts[hard.WEB] == set(web_settings()) and len(parts[hard.PRESETS]) == 17
    assert parts[hard.WEB] | parts[hard.PRESETS] <= {*recipe.rules}
    assert [len(parts[part] - set(recipe.seated_rules)) for part in (hard.MIXTURES, hard.HOUSE_MIXTURES)] == [20, 30]
    assert {rules.players for rules in recipe.rules} == set(range(2, 8))


def test_a_specialist_and_an_exploiter_have_the_kind_of_network_of_hard_and_may_draw_by_choice():
    specialist, exploiter = map(load_recipe, (specialists.RECIPE, study.FOLDER / "exploiter.yaml"))
    assert specialist.network.kind == exploiter.network.kind == load_recipe("hard").network.kind
    assert specialist.opponents == "self" and not (specialist.brisk or exploiter.brisk)


def test_the_studies_of_hard_run(tmp_path, monkeypatch):
    one_of_each = list({(case.part, case.part == hard.ALONE and case.setting): case for case in hard.cases()}.values())
    monkeypatch.setattr(hard, "cases", lambda: one_of_each)
    monkeypatch.setattr(hand_length, "WEB_GAMES", ("online",))
    monkeypatch.setattr(hand_length, "TARGETS", (10,))
    monkeypatch.setattr(hand_length, "PRESETS", ["switch"])
    monkeypatch.setattr(hand_length, "unseen_with_house_rules", lambda: hard.unseen_with_house_rules()[:1])
    monkeypatch.setattr(hoarding, "MATCHES", hoarding.MATCHES[::4])
    for module in (hard, hand_length, hoarding):
        module.main(["--games", "10", "--out", str(tmp_path)])
    assert Counter(row["part"] for row in study.read_rows(tmp_path / "hard.csv"))[hard.ALONE] == 3
    lengths = {row["agent"]: float(row["moves_per_hand"]) for row in study.read_rows(tmp_path / "hand_length.csv")}
    assert lengths.keys() == {"hard", "hard_v1", "greedy"} and min(lengths.values()) > 10


def test_another_policy_is_studied_under_house_rules_and_against_the_one_that_it_replaces(tmp_path, monkeypatch):
    some = [next(case for case in hard.cases() if case.part == hard.WEB), hard.cases()[-1]]
    monkeypatch.setattr(hard, "cases", lambda: some)
    monkeypatch.setattr(hoarding, "MATCHES", [("classic", hoarding.ALWAYS, "hard_v1")])
    flags = ["--agent", str(NEWER / "cards_v1.safetensors"), "--games", "20", "--out", str(tmp_path)]
    hard.main([*flags, "--previous", "hard"])
    rows = study.read_rows(tmp_path / "hard.csv")
    assert [row["part"] for row in rows] == [hard.WEB, hard.HOUSE_MIXTURES, *[hard.PREVIOUS] * 5]
    assert float(rows[2]["win_rate_high"]) < 0.5  # it is hardly trained
    hoarding.main(flags)
    same = ce.evaluate(f"{flags[1]}(brisk=on)", "hard_v1", ce.Rules.load("classic", max_moves=1000), 20, study.SEED)
    assert float(study.read_rows(tmp_path / "hoarding.csv")[0]["moves_per_hand"]) == same.moves_per_hand.value


def test_the_value_is_held_against_the_solver(tmp_path):
    endgame_value.main(["--games", "12", "--out", str(tmp_path)])
    assert int(study.read_rows(tmp_path / "endgame_value.csv")[0]["solved"]) > 3
    view = the_sure_win()
    sides = [endgame_value.is_on_the_right_side(view, value) for value in (0.4, -0.4)]
    assert sides == [True, False]


def test_the_studies_of_the_analysis_run(tmp_path, monkeypatch):
    monkeypatch.setitem(analysis.UNHURRIED, "seconds", 0.001)
    monkeypatch.setattr(analysis, "DETERMINIZATIONS", 50)
    monkeypatch.setattr(analysis, "JOBS", 1)
    monkeypatch.setattr("crazy_eights.analysis.study.FIRST_ROUND", 16)
    for part, size in {"exact": 6, "calibration": 16, "tails": 2, "ranking": 2, "search": 2}.items():
        analysis.main([part, "--games", str(size), "--out", str(tmp_path)])
    assert {row["agent"] for row in study.read_rows(tmp_path / "analysis_ranking.csv")} == set(analysis.RANKED)
    assert tip_positions.measure("keep_last_wild", precision=0.05)["gain_low"] > 0


def test_the_studies_of_the_browsers_bot_run(tmp_path, monkeypatch):
    require_node()
    monkeypatch.setattr(readings, "CASES", readings.CASES[-2:-1])
    monkeypatch.setattr(hints, "PRESETS", ["online"])
    monkeypatch.setattr(hints, "PRECISION", 0.1)
    monkeypatch.delitem(master.SHARES, "classic")
    monkeypatch.setattr(master_in_browser, "PRECISION", 0.1)
    for module in (readings, hints, master, master_in_browser):
        module.main(["--games", "2", "--out", str(tmp_path)])
    assert int(study.read_rows(tmp_path / "readings.csv")[0]["moves"]) > 10
    assert 0 < float(study.read_rows(tmp_path / "hints.csv")[0]["quick_gap"]) < 0.3
    assert study.read_rows(tmp_path / "master.csv")[0]["hands"] == "2"
    assert abs(float(study.read_rows(tmp_path / "master_in_browser.csv")[0]["a_choice"])) < 0.2


def test_the_benchmark_is_studied_and_a_bots_rows_can_be_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(benchmark, "BOTS", ("greedy", "expert"))
    monkeypatch.setattr(benchmark, "SIZES", (1,))
    flags = ["--runs", str(tmp_path / "runs"), "--out", str(tmp_path), "--seeds", "1", "--steps", "200", "--games", "4"]
    benchmark.main([*flags, "--suites", "teams", "unseen"])
    assert (tmp_path / "benchmark_teams.png").stat().st_size > 10_000
    (gap,) = study.read_rows(tmp_path / "benchmark_gap.csv")
    assert float(gap["gap"]) == pytest.approx(float(gap["train"]) - float(gap["test"]), abs=1e-5)
    benchmark.main(["greedy", *flags, "--suites", "teams"])
    rows = [row for row in study.read_rows(tmp_path / "benchmark.csv") if row["suite"] == "teams"]
    assert [row["agent"] for row in rows] == ["expert", "PPO", "DQN", "greedy"]
    assert float(rows[-1]["score"]) == pytest.approx(ce.benchmark("greedy", "teams", games=4, seed=study.SEED).score)


def test_finished_sweeps_are_stored_with_their_plots(tmp_path):
    for budget in store_networks.BUDGETS:
        ce.sweep({"settings": TINY, "grid": {"network.kind": ["mlp"]}}, tmp_path / budget, workers=1, progress=False)
    for module, sweep in ((store_networks, tmp_path), (store_learners, tmp_path / "time")):
        (out := tmp_path / module.__name__).mkdir()
        module.main([str(sweep), "--out", str(out)])
        assert (out / "curves.png").stat().st_size > 10_000
    assert [row["network"] for row in study.read_rows(tmp_path / store_networks.__name__ / "runs.csv")] == ["mlp"] * 2
    assert len(Sweep.load(out).runs) == 1
