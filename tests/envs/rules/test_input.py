"""Rules as people type and save them, and everything that must be refused."""

import copy
import json
import pickle

import numpy as np
import pytest

from crazy_eights.envs.cards import parse_card
from crazy_eights.envs.rules import Effect, Rules
from crazy_eights.envs.rules.explain import explain
from crazy_eights.envs.rules.presets import PRESETS
from crazy_eights.envs.rules.variation import variation_of
from tests.support.same_games import SAME_GAMES

STACKING_TWO = {"draw": 2, "stacks": True}
SKIP, REVERSE = {"skip": True}, {"reverse": True}
CHANGES = {
    "classic": {},
    "draw_one": {"max_draws": 1},
    "reshuffle": {"reshuffle": True},
    "penalty_scoring": {"scoring": "penalty", "target": 100},
    "action_cards": {"effects": {"2": STACKING_TWO, "J": SKIP, "A": REVERSE, "QS": {"draw": 5}}},
    "jokers_wild": {"deck": "jokers54", "effects": {"JK": {"draw": 4}}},
    "last_card": {"last_card": "catch"},
    "mau_mau": {
        "deck": "piquet32",
        "wild_rank": "J",
        "wild_on_wild": False,
        "effects": {"7": STACKING_TWO, "8": SKIP},
        "last_card": "mau",
    },
    "switch": {
        "wild_rank": "A",
        "effects": {"2": STACKING_TWO, "8": SKIP}
        | {card: {"draw": 5, "stacks": True} for card in ("JC", "JS")}
        | {card: {"cancels": True} for card in ("JD", "JH")},
    },
    "ocho_loco": {"deck": "spanish48"},
    "ocho_loco_40": {"deck": "spanish40", "wild_rank": "10", "wild_points": 10},
    "big_table": {"players": 6, "decks": 2, "hand_size": 5},
    "online": {"voluntary_draw": False, "reshuffle": True},
    "online_actions": {"effects": {"2": {"draw": 2}, "J": SKIP, "A": REVERSE}},
    "sets": {"sets": True},
    "partners": {"players": 4, "teams": True},
    "pesten": {
        "deck": "jokers54",
        "hand_size": 7,
        "wild_rank": "J",
        "effects": {"2": STACKING_TWO, "JK": {"draw": 5, "stacks": True}, "7": {"again": True}}
        | {"8": SKIP, "A": REVERSE},
        "stacking": "any",
        "max_draws": 1,
        "reshuffle": True,
        "penalty_ends_turn": False,
        "finish_on_special": False,
        "last_card": "catch",
        "starter": "acts",
    },
    "tiny": {"ranks": ["5", "6", "7", "8"], "suits": ["H", "S"], "hand_size": 2, "voluntary_draw": False},
    "small": {"ranks": ["4", "5", "6", "7", "8"], "suits": ["H", "S"], "hand_size": 3, "voluntary_draw": False},
}


@pytest.fixture
def load_file(tmp_path):
    def load(text, **overrides):
        (tmp_path / "house.yaml").write_bytes(text.encode())
        return Rules.load(tmp_path / "house.yaml", **overrides)

    return load


def test_each_preset_changes_just_what_the_rule_book_says():
    assert {name: Rules.load(name).to_dict() for name in PRESETS} == CHANGES


@pytest.mark.parametrize("name", [*PRESETS, "online+draw_one+online_actions", "mau_mau+draw_one+reshuffle"])
def test_rules_survive_every_way_of_storing_them(name, tmp_path):
    rules = Rules.load(name)
    rules.save(tmp_path / "saved.yaml")
    copies = [
        Rules.load(str(tmp_path / "saved.yaml")),
        Rules.load(json.loads(json.dumps(rules.to_dict()))),
        Rules.load(rules.model_dump()),
        Rules.model_validate_json(rules.model_dump_json()),
        pickle.loads(pickle.dumps(rules)),
        copy.deepcopy(rules),
    ]
    assert {rules, *copies} == {rules}
    assert {each.name for each in copies} == {name}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Mau-Mau", "mau_mau"),
        ("MAUMAU", "mau_mau"),
        (" Online + Draw One ", "online+draw_one"),
        ("ocho loco", "ocho_loco"),
        ("Ocho Loco 40", "ocho_loco_40"),
        ("Power Eights", "action_cards"),
        ("single draw", "draw_one"),
        ("Black Jack", "switch"),
        ("Lowest Score Wins", "penalty_scoring"),
        ("Last Card", "last_card"),
    ],
)
def test_presets_are_found_under_any_spelling(typed, meant):
    assert Rules.load(typed) == Rules.load(meant)


def test_presets_combine_left_to_right_and_merge_effects_by_key():
    assert Rules.load("action_cards+online_actions").effect(parse_card("2H")) == Effect(draw=2)
    assert Rules.load("action_cards+online_actions").effect(parse_card("QS")) == Effect(draw=5)
    assert Rules.load("online_actions+action_cards") == Rules.load("action_cards")
    assert Rules.load("draw_one+classic") == Rules.load("draw_one")


def test_a_cards_entry_replaces_its_ranks_and_an_empty_one_removes_it():
    rules = Rules.load("action_cards", effects={"JH": {}, "JS": {"draw": 1}, "A": None})
    assert [rules.effect(parse_card(card)).to_dict() for card in ("JC", "JH", "JS", "AC")] == [
        SKIP,
        {},
        {"draw": 1},
        {},
    ]
    assert Rules.load(rules.to_dict()) == rules
    assert Rules.load("action_cards", effects="none") == Rules.load("classic")


def test_only_the_final_rules_must_make_sense():
    assert Rules.load("mau_mau+action_cards", deck="standard52").wild_rank == "J"
    assert Rules.load("mau_mau+action_cards", effects={2: {}}).deck == "piquet32"


def test_equality_goes_by_the_game_not_its_spelling():
    by_card = Rules.load(effects=dict.fromkeys(("JC", "JD", "JH", "JS"), "skip"))
    assert len({by_card, Rules.load(effects={"J": SKIP})}) == 1
    assert Rules.load("big_table") == Rules.load(players=np.int64(6))
    assert len({Rules.load(name) for name in PRESETS}) == 19
    assert Rules.load(points={"K": 10, "8": "50", "JK": 20}) == Rules.load() != Rules.load(points={"KS": 11})


def test_by_table_defaults_follow_the_final_table(tmp_path):
    two = Rules.load("online")
    two.save(tmp_path / "two.yaml")
    for source in (two, two.model_dump(), pickle.loads(pickle.dumps(two)), tmp_path / "two.yaml"):
        seven = Rules.load(source, players=7)
        assert (seven.decks, seven.hand_size) == (2, 5)
    fixed = Rules.load("big_table", players=2)
    assert (fixed.decks, fixed.hand_size) == (2, 5)
    assert Rules.load(fixed, decks="by table", hand_size=None) == Rules.load("classic")


def test_points_merge_by_key_and_a_card_replaces_its_rank(load_file, tmp_path):
    rules = load_file("preset: jokers_wild\nPoints:\n  ace: 15\n  Q: 1e3\n  q♠: 13\n  joker: 20\n  8: 25")
    rules = Rules.load(rules, points={"AH": None, "2": "20"})
    rules.save(tmp_path / "saved.yaml")
    counts = {"AC": 15, "AH": 1, "QD": 1000, "QS": 13, "JK": 20, "8C": 25, "2C": 20, "KC": 10}
    for each in (rules, Rules.load(tmp_path / "saved.yaml"), pickle.loads(pickle.dumps(rules))):
        assert {code: each.points(parse_card(code)) for code in counts} == counts
    assert rules.name == "jokers_wild (wild_points=25, own points)"
    assert Rules.load(rules, points="none") == Rules.load("jokers_wild")


@pytest.mark.parametrize(
    ("source", "house_rules"),
    [
        ("online+action_cards", ()),
        ("online+sets+partners", ("sets", "teams")),
        ("pesten", ("starter", "stacking", "penalty_ends_turn", "again")),
        ({"points": {"K": 10}}, ()),
        ({"points": {"K": 11}, "Drawn Card": "must play"}, ("drawn_card", "points")),
    ],
)
def test_the_house_rules_in_force(source, house_rules):
    assert Rules.load(source).house_rules == house_rules


@pytest.mark.parametrize(("written", "plainly"), SAME_GAMES)
def test_options_that_change_nothing_count_as_not_set(written, plainly):
    rules, plain = Rules.load(written), Rules.load(plainly)
    assert (rules, rules.name, rules.house_rules) == (plain, plain.name, plain.house_rules)
    assert (variation_of.__wrapped__(rules) == variation_of.__wrapped__(plain)).all()
    assert explain(rules) == explain(plain)


def test_such_an_option_holds_again_once_it_has_a_use():
    idle = Rules.load("online", stacking="any")
    assert Rules.load(idle, effects={"2": {"draw": 2}, "J": "cancels"}).house_rules == ("stacking",)


def test_rules_without_house_rules_are_never_named_after_a_preset_with_them():
    close = Rules.load("pesten", starter="inert", stacking="rank", penalty_ends_turn=True, effects={"7": None})
    assert "pesten" not in close.name
    assert Rules.load("sets+pesten", players=3).name == "pesten+sets (players=3)"


@pytest.mark.parametrize("name", ["countdown", "jump_in", "Jump In", "runs", "max_score", "wild_suit", "draw_two"])
@pytest.mark.parametrize("text", ["{}: true", "preset: online+{}", "effects: {{7: {}}}"])
def test_a_rule_that_does_not_exist_is_told_so(load_file, text, name):
    with pytest.raises(ValueError, match=r"not supported|in braces") as refusal:
        load_file(text.format(name))
    assert "did you mean" not in str(refusal.value)


def test_an_override_of_none_clears_the_target():
    assert Rules.load("penalty_scoring", target=None).target is None
    assert Rules.load(Rules.load("penalty_scoring"), target="None").target is None


def test_rules_are_frozen():
    rules = Rules.load("action_cards")
    with pytest.raises(ValueError, match="frozen"):
        rules.players = 3
    with pytest.raises(TypeError):
        rules.effects["3"] = Effect(skip=True)
    assert len(rules.model_copy(update={"players": 6}).cards) == 104


def test_a_name_lists_what_differs_from_the_presets():
    rules = Rules.load("draw_one+online", players=3, target=100, effects={"K": "skip"})
    assert rules.name == "online+draw_one (players=3, target=100, own effects)"


def test_a_file_from_a_windows_editor(load_file):
    text = "\ufeffPreset: Online + Draw One\nWild Rank: jack\nmax-moves: 1e3\nTarget: 0100\nscoring: Penalty\n"
    text += "effects:\n  2: {Draw: 2, stacks: yes}\n  q♠️: {draw: 5}\n  ace: reverse\n"
    effects = {"2": STACKING_TWO, "QS": {"draw": 5}, "A": REVERSE}
    meant = Rules.load("online+draw_one+penalty_scoring", wild_rank="J", max_moves=1000, effects=effects)
    assert load_file(text.replace("\n", "\r\n")) == meant


def test_a_file_can_start_from_presets_and_join_them(load_file, tmp_path):
    assert load_file("presets: [online, draw_one]\nplayers: 3", players=4).name == "online+draw_one (players=4)"
    assert Rules.load(f"{tmp_path}/house.yaml+last_card").name == "online+draw_one+last_card (players=3)"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("preset: mau_mao", "did you mean mau_mau"),
        ("preset: other.yaml", "unknown preset"),
        ("playrs: 3", "did you mean players"),
        ("scoring: penality", "did you mean penalty"),
        ("effects: {J: skips}", "J: .*did you mean skip"),
        ("effects: {Z: skip}", "neither a rank"),
        ("players: 3\nplayers: 4", "line 2: 'players' is given twice"),
        ("hand size: 3\nhand_size: 4", "hand_size is given twice"),
        ("effects: {QS: skip, q♠: reverse}", "QS is given twice"),
        ("effects: {2: skip, '2': reverse}", "2 is given twice"),
        ("preset: mau_mau+action_cards", "effects .* 2, but deck piquet32"),
        ("effects: {JK: skip}", "effects .* JK, but deck standard52"),
        ("deck: spanish40", "wild_rank is 8, but deck spanish40"),
        ("hand_size: 24", "players 2 with hand_size 24 need 53 cards"),
        ("preset: jokers_wild\nplayers: 6\nhand_size: 16", "need 109 cards"),
        ("effects: {2: {draw: 2, skip: true}}", "draw cannot go together with skip"),
        ("effects: {2: {draw: 2, reverse: true}}", "draw cannot go together with reverse"),
        ("effects: {2: {draw: 2, cancels: true}}", "draw cannot go together with cancels"),
        ("effects: {2: draw}", "as in {draw: 2}"),
        ("effects: {QS: draw 5}", "as in {draw: 5}"),
        ("effects: {QS: draw=5 skip}", "as in {draw: 5, skip: true}"),
        ("effects: {QS: {draw 5}}", "as in draw: 5"),
        ("effects: {QS: {draw:5}}", "as in draw: 5"),
        ("effects: {QS: {draw: on}}", "draw: needs a number"),
        ("effects: {2: {draw: 51}}", "at most 50"),
        ("effects: {2: {draw: 2, again: true}}", "draw cannot go together with again"),
        ("teams: true", "teams needs 4 or 6 players, not 2"),
        ("preset: partners\nplayers: 5", "teams needs 4 or 6 players, not 5"),
        ("partners: true", "partners is a preset and not an option"),
        ("preset: online+teams", "teams is an option and not a preset"),
        ("points: {A: 0}", "points: A: should be from 1 to 1,000"),
        ("points: {A: 1001}", "points: A: should be from 1 to 1,000"),
        ("points: {A: 1.5}", "points: A: .* not a whole number"),
        ("points: {A: yes}", "points: A: .* not a number"),
        ("points: 100", "points: expected ranks or cards with points"),
        ("preset: action_cards\nhand_size: 18\nstarter: plain", "need 54 cards"),
        ("players: 1", "players: should be at least 2"),
        ("players: 8", "players: should be at most 7"),
        ("players: 2.5", "players: "),
        ("max_draws: yes", "max_draws: needs a number"),
        ("max_draws: 0", "max_draws: should be at least 1"),
        ("decks: 3", "decks: should be at most 2"),
        ("wild_points: 0", "wild_points: should be at least 1"),
        ("target: 1e99", "target: should be at most 1000000"),
        ("target: 1.000", "ambiguous"),
        ("target: 1:30", "not a number"),
        ("reshuffle: sometimes", "true or false"),
        ("version: 2\nnew_option: 1", "version 2, newer"),
        ("# nothing yet", "sets no options"),
        ("- online", "expected lines"),
        ("effects:\n\tJ: skip", "line 2: .*tabs"),
        ("players: !!python/object/apply:int ['3']", "not valid YAML"),
        ("players: !!int [3]", "not valid YAML"),
        pytest.param("#" * 100_001, "larger than the limit", id="huge"),
        pytest.param("effects: " + "[" * 5000, "levels deep", id="deep"),
        pytest.param(
            "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)),
            "expands to more than",
            id="aliases",
        ),
        ("effects: &self {2: *self}", "expands to more than"),
    ],
)
def test_a_bad_file_is_refused_in_one_line_that_gives_the_reason(load_file, text, reason):
    with pytest.raises(ValueError, match=reason) as error:
        load_file(text)
    assert "\n" not in str(error.value)


def test_the_largest_deal_leaves_one_card_more_than_there_are_wild_ones():
    assert Rules.load(players=3, hand_size=9, deck="piquet32").hand_size == 9
    with pytest.raises(ValueError, match="need 33 cards"):
        Rules.load(players=4, hand_size=7, deck="piquet32")
