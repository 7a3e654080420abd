"""Files of the versions that are newer than the latest release. They too are never written again."""

import json

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.analysis.results import Analysis, Review
from crazy_eights.export.positions import sample_positions
from tests.release import NEWER, SECOND, holds


@pytest.mark.parametrize(
    ("name", "brisk"), [("always_brisk.onnx", True), ("auto_brisk.onnx", "auto"), ("auto_brisk.safetensors", "auto")]
)
def test_a_policy_and_its_onnx_model_are_as_brisk_as_they_were_stored(name, brisk):
    seen = sample_positions([ce.Rules.load(rules, players=3) for rules in ("classic", "reshuffle")], 300)[1:3]
    agent, same, other = (
        ce.load_agent(NEWER / name),
        *(ce.load_agent(SECOND / "mlp.safetensors", brisk=each) for each in (brisk, "auto" if brisk is True else True)),
    )
    assert agent.brisk == brisk and agent.style.hurries
    np.testing.assert_allclose(agent.assess(*seen)[0], same.assess(*seen)[0], rtol=0, atol=1e-4)
    assert not np.allclose(agent.assess(*seen)[0], other.assess(*seen)[0])


def test_a_position_after_a_draw_with_the_count_and_from_before_there_was_one():
    first, second = (json.loads(path.read_bytes()) for path in (SECOND / "first_draw.json", NEWER / "second_draw.json"))
    assert (first["version"], second["version"]) == (2, 3)
    assert [ce.View.from_json(each).legal_moves for each in (first, second)] == [["7H", "8S", "draw"], ["pass"]]
    with pytest.raises(ValueError, match="draws: is needed"):
        ce.View.from_json(first | {"version": 3})


@pytest.mark.parametrize(
    ("name", "meaning"),
    [
        ("house_view.json", ("set", "(2C,)", 7, ["pass"], (0,))),
        ("house_position.json", ("set", "(2H,)", 5, ["2C", "pass"], ())),
        ("house_origin.json", ("turn", "()", 9, ["JK", "draw"], ())),
    ],
)
def test_a_view_under_house_rules_means_what_it_did(name, meaning):
    view = ce.View.from_json((NEWER / name).read_bytes())
    assert (view.decision, str(view.earlier_in_set), view.penalty, view.legal_moves, view.partners) == meaning


def test_a_record_under_house_rules_replays_to_its_result():
    game = ce.Record.load(NEWER / "house_record.json").replay()
    assert (game.scores, game.winners, len(game.rules.house_rules)) == ([0, 30, 0, 30], [1, 3], 8)


@pytest.mark.parametrize(("kind", "name"), [(Analysis, "exact_analysis.json"), (Review, "named_review.json")])
def test_an_analysis_and_a_review_of_version_2(kind, name):
    stored = json.loads((NEWER / name).read_bytes())
    assert stored["version"] == 2 and holds(kind.load(NEWER / name).to_dict(), stored)


def test_a_record_of_version_2_keeps_its_names_and_levels():
    record = ce.Record.load(NEWER / "named_record.json")
    assert ([*record.names], [*record.levels]) == (["You", "West"], [None, "easy"]) and record.replay().done


def test_a_typed_game():
    review = ce.review(NEWER / "typed_game.txt", policy="greedy", precision=0.2, threads=1)
    assert [each.played for each in review.decisions] == ["7H", "8S clubs", "9C"]
