"""JavaScript, ONNX and torch play alike, and JavaScript's games are games of the Python engine."""

import json
from functools import cache
from itertools import compress

import numpy as np
import pytest
from hypothesis import given

import crazy_eights as ce
from crazy_eights.agents.play_style import LATEST, lateness
from crazy_eights.envs.layout import LAYOUTS
from crazy_eights.envs.rules.presets import HOUSE_PRESETS, PRESETS
from crazy_eights.export.browser import policy_of
from crazy_eights.export.onnx_model import onnx_bytes
from crazy_eights.export.parity import TOLERANCE, ParityError, check_bundle
from crazy_eights.export.positions import Positions, sample_positions, web_settings
from tests.support.any_rules import any_rules, examples
from tests.support.bundles import random_policy, require_node, run_node, write_site

pytestmark = pytest.mark.slow

OTHER_READINGS = [
    {"preset": "online+online_actions", "players": 3, "effects": {"J": None, "Q": {"skip": True}}, "target": 100},
    {"preset": "online+draw_one", "voluntary_draw": True},
]


def write_checked_files(folder, policy):
    require_node()
    (folder / "policy.onnx").write_bytes(onnx_bytes(policy))
    return write_site(folder, policy)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_checked_files(tmp_path_factory.mktemp("bundle"), random_policy())


@cache
def odd_rules(house):
    """Every preset, the web game's other readings, and mixtures of all options, with house rules or without."""
    often_blocked = {"players": 5, "deck": "piquet32", "wild_on_wild": False, "finish_on_special": False}
    found = [*(name for name in PRESETS if house or name not in HOUSE_PRESETS), *OTHER_READINGS, often_blocked]
    examples(80)(given(any_rules(house))(lambda rules: found.append(rules)))()
    return found


def only(positions, where):
    views, *arrays = positions
    return Positions([*compress(views, where)], *(each[where] for each in arrays))


def test_hard_plays_alike_on_20_000_positions_from_the_36_settings_and_any_rules(tmp_path):
    layout = (policy := policy_of("hard")).architecture.layout
    write_checked_files(tmp_path, policy)
    for house in (False, True):
        elsewhere = sample_positions([*map(ce.Rules.load, odd_rules(house))], 5_000, layout=layout)
        assert (elsewhere.masks[:, ce.DRAW] & elsewhere.masks[:, : ce.NAME_SUIT].any(1)).sum() > 100
        assert check_bundle(tmp_path, policy, elsewhere).javascript < TOLERANCE
    with pytest.raises(ValueError, match="was exported brisk"):
        ce.load_agent(tmp_path / "policy.onnx", brisk=False)
    assert ce.load_agent(tmp_path / "policy.onnx").knows(ce.Rules.load("switch", players=5))

    positions = sample_positions(web_settings(), 20_000, seed=1, layout=layout)
    assert set(lateness(positions.moves)) == set(range(LATEST + 1))
    parts = ce.unpack(np.stack([ce.View.from_json(view).observe()[0] for view in positions.views]))
    assert len(set(web_settings())) == len({view.partition('"seat"')[0] for view in positions.views}) == 36
    for name in ("recycled", "penalty", "reversed", "scores", "drawn_rank"):
        assert parts[name].any(1).sum() > 200, name

    parity = check_bundle(tmp_path, policy, positions)
    assert parity.positions == 20_000
    assert max(parity.onnx, parity.javascript) < TOLERANCE
    assert sum((tmp_path / name).stat().st_size for name in ("bot.mjs", "policy.bin")) <= 1_000_000


def test_every_option_gives_the_same_moves_observations_and_scores(folder):
    positions = sample_positions([*map(ce.Rules.load, odd_rules(False))], 3_000)
    assert [name for name, part in ce.unpack(positions.observations).items() if not part.any()] == ["to_act"]
    assert positions.masks.any(0).all()
    assert check_bundle(folder, random_policy(), positions).javascript < TOLERANCE


@pytest.mark.parametrize("kind", ["cards_v1", "cards_v2"])
def test_every_house_rule_gives_the_same_moves_observations_and_scores_in_v1(kind, tmp_path):
    policy = random_policy(kind=kind, brisk="auto")
    positions = sample_positions([*map(ce.Rules.load, odd_rules(True))], 3_000)
    for name, array in LAYOUTS[1].present(positions.observations).items():
        assert array.reshape(-1, array.shape[-1]).any(0).sum() >= len(ce.CHANNELS[name]) - (
            name == "table"
        )  # face_down
    assert check_bundle(write_checked_files(tmp_path, policy), policy, positions).javascript < TOLERANCE

    positions.observations[7, -1] += 0.001
    with pytest.raises(ParityError, match="differ in the table"):
        check_bundle(tmp_path, policy, only(positions, np.arange(3_000) < 10))


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("? [drawn, PASS] :", "? [drawn] :", "legal moves"),
        ("row[COULD_RECYCLED] = 0", "row[COULD_RECYCLED] = 1", "observation"),
        ("exp(-left / 30)", "exp(-left / 31)", "differs from Python"),
        ("score(each) > score(best)", "score(each) < score(best)", "choice"),
        ("penalty + draw", "penalty", "failed in Node"),
    ],
)
def test_the_check_bites(folder, tmp_path, right, wrong, complaint):
    for path in folder.iterdir():
        (tmp_path / path.name).write_bytes(path.read_bytes().replace(right.encode(), wrong.encode()))
    rules = ce.Rules.load("online+draw_one+online_actions", players=4, hand_size=11, target=200)
    with pytest.raises(ParityError, match=complaint):
        check_bundle(tmp_path, random_policy(), sample_positions([rules], 100))


PLAY_GAMES = """
    return given.settings.map((rules, seed) => {
      const game = new Game(rules, 2 ** 53 - 1 - seed);
      const seen = {};
      for (let moves = 0; !game.done && moves < 2000; moves++) {
        if (game.result) game.nextHand();
        if (moves % 37 === 0) {
          const view = game.view(moves % game.scores.length);
          const { cards, suits, seats, table } = observe(view, { observation: "v1" }).observation;
          const bytes = given.house ? null : [...observe(view).observation];
          seen[moves] = [view, bytes, [...cards, ...suits, ...seats, ...table], legalMoves(view)];
        }
        const legal = game.legalMoves();
        game.apply(legal[moves % 11 ? 0 : moves % legal.length]);
      }
      return { record: game.record(), seen };
    });
"""


@pytest.mark.parametrize("house", [False, True])
def test_games_in_javascript_replay_in_python_with_the_same_views(folder, house):
    settings = [rules.to_dict() for rules in web_settings() if not house] + odd_rules(house)
    finished = 0
    for rules, played in zip(
        settings, run_node(folder, PLAY_GAMES, {"settings": settings, "house": house}), strict=True
    ):
        record = ce.Record.from_json(json.dumps(played["record"]))  # replaying it checks the scores and winners
        assert record.stock == ce.Record.of(ce.Game(rules, record.seed)).stock
        for moves, game in enumerate(record.positions()):
            if moves < len(record.moves) and str(moves) in played["seen"]:
                view, observation, tensors, legal = played["seen"][str(moves)]
                expected = game.view(view["seat"])
                assert view | {"rules": None} == json.loads(expected.to_json()) | {"rules": None}
                assert house or np.array_equal(observation, game.observe(view["seat"])[0])
                assert np.allclose(tensors, np.concatenate([*expected.observe("v1")[0].values()], None), atol=TOLERANCE)
                assert legal == expected.legal_moves
        finished += game.done
    assert finished > 0.9 * len(settings)
