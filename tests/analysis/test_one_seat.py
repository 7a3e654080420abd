"""A review of what one seat saw: its views, or a typed text."""

import json

import pytest

import crazy_eights as ce
from crazy_eights.analysis.seen_game import seen_game
from crazy_eights.cli.main import main
from results.analysis import played_by
from tests.support.table import deal, finish, play
from tests.support.typed_games import ALIKE, EXAMPLE, FAULTS, RULES, typed

QUICK = {"policy": "expert", "precision": 0.1, "threads": 1}


def seen(source, strict=True):
    """All that a review goes by, but the dealer's number, which a text does not give."""
    game = seen_game(source, 0, strict)
    facts = ("hand", "top", "penalty", "hand_sizes", "stock_size", "scores", "hand_number", "events", "drawn")
    moments = [(number, actions[0], *(getattr(view, name) for name in facts)) for number, view, actions in game.moments]
    return moments, game.result


def test_the_typed_example_is_reviewed_by_the_command(tmp_path, capsys):
    (file := tmp_path / "game.txt").write_text(EXAMPLE)
    main(["review", str(file), "--json", "--policy", "expert", "--precision", "10%", "--names", "Sam, mcFly"])
    review = json.loads(capsys.readouterr().out)
    assert [each["played"] for each in review["decisions"]] == ["7H", "8S clubs", "9C"]
    assert (review["finished"], review["names"]) == (False, ["Sam", "mcFly"])


@pytest.mark.parametrize("text", ALIKE)
def test_it_may_be_typed_in_other_ways(text):
    assert seen(text) == seen(EXAMPLE)


@pytest.mark.parametrize(("old", "new", "complaint"), FAULTS)
def test_a_line_that_cannot_have_happened_is_refused_with_its_number(old, new, complaint):
    with pytest.raises(ValueError, match=f"^{complaint}"):
        ce.review(EXAMPLE.replace(old, new))


@pytest.mark.parametrize(("presets", "options"), RULES)
def test_any_game_can_be_typed(presets, options):
    for seed in range(6):
        rules = ce.Rules.load(presets, **options)
        game = played_by(["random(forget_call=0.4, miss_catch=0.3)"] * rules.players, rules, seed)
        (moments, result), (theirs, true_result) = seen(typed(ce.Record.of(game), presets)), seen(game)
        assert moments == theirs
        assert result == true_result or (result is None and game.last_hand.blocked)


@pytest.mark.parametrize("rules", ["online", "mau_mau", "pesten+sets+partners"])
def test_a_last_view_gives_the_same_review_as_the_record(rules):
    game = finish(ce.Game(ce.Rules.load(rules, max_moves=70), 3), 3)
    view = game.view(0)
    assert (
        seen(view)[0] == seen(view.to_json())[0] == seen(json.loads(view.to_json()), strict=False)[0] == seen(game)[0]
    )
    assert ce.review(view, **QUICK).decisions == ce.review(game, **QUICK).decisions


def test_without_its_draws_a_strict_view_is_refused_and_a_lenient_one_starts_after_them():
    play(game := deal("online", ["2H 9C 5D 9D", "3H 4D 9S JC"], starter="9H", stock="3D KC"), "2H 3H draw 3D 4D 5D")
    data = json.loads(game.view(0).to_json()) | {"draws": None}
    with pytest.raises(ValueError, match="draws: should be a list of the cards"):
        ce.review(data)
    with pytest.warns(UserWarning, match="ignored draws"):
        assert [each.played for each in ce.review(data, strict=False, **QUICK).decisions] == ["5D"]


def test_a_site_that_reads_a_rule_otherwise_is_reviewed_leniently():
    """Here a penalty does not cost the turn."""
    moves = [
        (0, "play", "2H"),
        (1, "draw", None),
        (1, "play", "KH"),
        (0, "play", "8S"),
        (0, "suit", None),
        (1, "play", "3C"),
    ]
    events = [
        {"seat": seat, "type": kind, "card": card, "suit": "C" * (kind == "suit") or None} for seat, kind, card in moves
    ]
    view = {
        "rules": "online+online_actions",
        "hand": "5H 9C 4D JS QD",
        "top": "3C",
        "hand_sizes": [5, 7],
        "starter": "9H",
    }
    with pytest.raises(ValueError, match="version"):
        ce.review(view | {"events": events})
    review = ce.review(view | {"events": events, "draws": []}, strict=False, **QUICK)
    assert [(each.played, each.top, len(each.hand)) for each in review.decisions] == [
        ("2H", "9H", 7),
        ("8S clubs", "KH", 6),
    ]


def test_the_view_of_a_finished_hand_needs_the_scores_before_it():
    game = finish(ce.Game({"preset": "online", "target": 100}, 1))
    with pytest.raises(ValueError, match="give the earlier hands too"):
        ce.review(game.view(0))
