"""A bundle under house rules."""

import json
from dataclasses import replace

import numpy as np
import onnxruntime
import pytest

import crazy_eights as ce
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.cli.main import main
from crazy_eights.envs.layout import observe_table
from crazy_eights.envs.rules.mixtures import beyond_mixtures
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.export.browser import policy_of
from crazy_eights.export.positions import house_settings, sample_positions
from tests.support.bundles import random_policy, require_node, run_node, write_site
from tests.support.same_games import SAME_GAMES

PLAY = """
    const bot = await loadBot(bytes, { untrained: "throw" });
    return given.seeds.map((seed) => {
      const game = new Game(given.rules, seed);
      while (!game.done) game.apply(bot.choose(game.view()).move);
      return game.record();
    });
"""


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["pesten", "online+sets", "partners"])
def test_a_default_run_is_exported_and_plays_whole_games_as_in_python(rules, tmp_path):
    require_node()
    main(["train", "--rules", rules, "--steps", "30000", "--out", str(run := tmp_path / "run")])
    main(["export", str(run), "--out", str(bundle := tmp_path / "bot"), "--positions", "500"])
    assert sum((bundle / name).stat().st_size for name in ("bot.js", "policy.js")) <= 1_000_000

    agent = ce.load_agent(run)
    for played in run_node(bundle, PLAY, {"rules": rules, "seeds": [*range(5)]}):
        game = ce.Game(rules, played["seed"])
        for move in map(ce.parse_action, played["moves"]):
            if (own := agent.act(game.view())) != move:  # only rounding may part moves that are alike
                row, mask = observe_table(game.to_table(), variation_of(game.rules), game.player, agent.layout)
                scores = agent.assess(row[None], mask[None])[0][0]
                assert scores[move] == pytest.approx(scores[own], abs=1e-5)
            game.apply(move)
        assert game.done and game.winners == played["winners"]

    vectors, session = (
        json.loads((bundle / "test-vectors.json").read_text()),
        onnxruntime.InferenceSession(bundle / "policy.onnx"),
    )
    assert vectors["observation_layout"] == {part: list(channels) for part, channels in ce.CHANNELS.items()}
    assert {case["view"]["decision"] for case in vectors["cases"]} >= {"turn", "suit", "set"}
    for case in vectors["cases"]:
        observation, mask = ce.View.from_json(case["view"]).observe("v1")
        given = {name: np.float32([listed]) for name, listed in case["observation"].items()}
        assert all(np.allclose(given[name][0], observation[name], atol=1e-6) for name in observation)
        (scores,), (value,) = session.run(None, given | {"mask": mask[None] > 0})
        assert [*scores[mask > 0], value] == pytest.approx([*case["scores"], case["value"]], abs=1e-4)


@pytest.fixture(scope="module")
def policy():
    return replace(random_policy(kind="cards_v1"), rules=house_settings())


@pytest.fixture(scope="module")
def positions():
    return sample_positions(house_settings(), 180)


def test_it_chooses_and_analyses_under_every_house_rule_with_the_chance_of_its_side(tmp_path, policy, positions):
    script = """
        const bot = await loadBot(bytes, { untrained: "throw" });
        return given.map((view) => [bot.choose(view), bot.analyse(view), bot.assess(observe(view)).value]);
    """
    answers = run_node(write_site(tmp_path, policy), script, positions.views)
    scores, values = PolicyAgent(policy).assess(positions.observations, positions.masks)
    views = list(map(ce.View.from_json, positions.views))
    assert {view.decision for view in views} >= {"turn", "suit", "set", "call"}
    for view, (choice, analysis, value), row, expected in zip(views, answers, scores, values, strict=True):
        assert [row[choice["action"]], value] == pytest.approx([row.max(), expected], abs=1e-4)
        if len(view.hand) > 1:
            sides = view.rules.sides
            assert choice["winChance"] == pytest.approx(np.clip((value * (sides - 1) + 1) / sides, 0, 1))
        assert {each["move"] for each in analysis["moves"]} == set(view.legal_moves) and analysis["reason"]
        assert all(0 <= each["winChance"] <= 1 for each in analysis["moves"])


def test_it_knows_the_same_rules_as_in_python(tmp_path, policy):
    policy = replace(policy, rules=[ce.Rules.load("pesten", points={"K": 25}), ce.Rules.load("online")])
    tried = {
        "pesten": ["points"],
        "online+sets": ["sets"],
        '{"preset": "pesten", "points": {"K": 20}}': ["points"],
        '{"preset": "pesten", "points": {"KC": 25, "KD": 25, "KH": 25, "KS": 25, "Q": 10}}': [],
        '{"preset": "online", "effects": {"7": "again"}}': ["effects"],
    }
    given = [json.loads(each) if "{" in each else each for each in tried]
    script = "return given.map((await loadBot(bytes)).untrained);"
    assert run_node(write_site(tmp_path, policy), script, given) == list(tried.values())
    mixed = replace(policy, mixtures=3)
    for each, known in ((policy, [not names for names in tried.values()]), (mixed, [True] * len(tried))):
        assert [PolicyAgent(each).knows(ce.Rules.load(rules)) for rules in given] == known
    assert not any(run_node(write_site(tmp_path, mixed), script, given))


def test_mixtures_do_not_prepare_it_for_rules_far_outside_them(tmp_path, policy):
    tried = [
        ({"hand_size": 20}, ["hand_size"]),
        ({"effects": {"2": {"draw": 50}}, "wild_points": 500}, ["wild_points", "effects"]),
        ({"points": {"K": 1000}, "suits": ["H", "S"], "hand_size": 5}, ["suits", "points"]),
        ({"hand_size": 12, "effects": {"2": {"draw": 6}}, "target": 1000}, []),
    ]
    mixed, (given, expected) = replace(policy, mixtures=3), zip(*tried, strict=True)
    script = "return given.map((await loadBot(bytes)).untrained);"
    assert run_node(write_site(tmp_path, mixed), script, given) == list(expected)
    assert [beyond_mixtures(ce.Rules.load(rules)) for rules in given] == list(expected)
    assert [PolicyAgent(mixed).knows(ce.Rules.load(rules)) for rules in given] == [not names for names in expected]


def test_a_wild_card_and_its_suit_are_one_move_on_request(tmp_path, policy):
    script = """
        const [bot, found] = [await loadBot(bytes, { untrained: "ignore" }), []];
        for (let seed = 0; seed < 10; seed++) {
          for (const game = new Game("online", seed); !game.done; ) {
            const { move, naming } = bot.choose(game.view(), { withSuit: true });
            const plain = bot.choose(game.view());
            game.apply(move);
            const named = game.decision === "suit" ? bot.choose(game.view()).move : null;
            found.push([[move, naming], [plain.move, named], plain.naming]);
            if (named) game.apply(named);
          }
        }
        return found;
    """
    together, apart, unasked = zip(*run_node(write_site(tmp_path, policy), script), strict=True)
    assert together == apart and sum(naming is not None for _, naming in together) > 10 and not any(unasked)


def test_an_old_bundle_refuses_house_rules_that_are_stated_and_still_has_the_engine(tmp_path):
    policy = replace(policy_of("hard_v1"), mixtures=1)
    script = """
        const [bot, picky] = await Promise.all(["ignore", "throw"].map((untrained) => loadBot(bytes, { untrained })));
        const tried = (call) => { try { return call().move; } catch (error) { return error.message; } };
        const game = new Game("online+sets", 1);
        const view = game.view();
        const lenient = { legal: legalMoves(view), strict: false };
        while (!game.done) game.apply(game.legalMoves()[0]);
        const calls = [bot.choose, picky.choose, bot.analyse, observe].flatMap((ask) => [
          () => ask(view),
          () => ask(view, lenient),
        ]);
        const unstated = bot.choose({ ...view, rules: "online" }, lenient).move;
        return [[...calls, () => bot.review(game.record())].map(tried), unstated, bot.untrained("partners")];
    """
    refusals, unstated, untrained = run_node(write_site(tmp_path, policy), script)
    assert set(refusals) == {"rules.sets: the observation v0 cannot show sets; export a policy that is trained on v1"}
    assert unstated == ce.action_name(PolicyAgent(policy).act(ce.Game("online", 1).view())) and untrained == ["teams"]


def test_options_that_change_nothing_count_as_not_set(tmp_path):
    script = """
        const inForce = ({ options: { points, ...options }, ...rest }) => [options, rest];
        return given.map((pair) => pair.map(describeRules).map(inForce));
    """
    for written, plainly in run_node(write_site(tmp_path, random_policy()), script, SAME_GAMES):
        assert written == plainly
