import crazy_eights as ce
from crazy_eights.envs.rules.mixtures import (
    HELD_OUT,
    beyond_mixtures,
    held_out_mixtures,
    is_held_out,
    mixtures,
)
from crazy_eights.envs.rules.options import HOUSE_OPTIONS, ODDS
from crazy_eights.envs.rules.presets import HOUSE_PRESETS, PRESETS, STANDARD_PRESETS


def test_mixtures_reach_every_value_and_make_every_rank_an_action_card():
    drawn = mixtures(200, seed=0)
    assert len(set(drawn)) == 200 and not any(map(beyond_mixtures, drawn + mixtures(200, 0, True)))
    for option in ODDS.keys() - set(HOUSE_OPTIONS):
        assert {getattr(rules, option) for rules in drawn} >= set(ODDS[option]) - {None}, option
    for effect in ("draw", "skip", "reverse"):
        ranks = {key for rules in drawn for key, entry in rules.effects.items() if getattr(entry, effect)}
        assert ranks >= set(ce.Rules.load("classic").ranks)
    assert any(entry.cancels for rules in drawn for entry in rules.effects.values())


def test_a_seed_fixes_them_however_many_are_asked_for():
    assert mixtures(3, seed=1) == mixtures(5, seed=1)[:3] != mixtures(3, seed=2)


def test_with_house_rules_they_reach_those_too_but_nothing_that_is_held_out():
    drawn = mixtures(300, seed=0, house_rules=True)
    for option in ODDS.keys() & set(HOUSE_OPTIONS):
        assert {getattr(rules, option) for rules in drawn} == set(ODDS[option]), option
    assert any(rules.own_points for rules in drawn)
    assert any(entry.again for rules in drawn for entry in rules.effects.values())
    assert not any(map(is_held_out, [*drawn, *map(ce.Rules.load, PRESETS)]))


def test_every_held_out_combination_can_be_drawn_for_a_test():
    drawn = held_out_mixtures(60, seed=0)
    assert all(map(is_held_out, drawn))
    for options in HELD_OUT:
        assert any(all(getattr(rules, name) == options[name] for name in options) for rules in drawn), options


def test_only_the_small_presets_are_beyond_the_mixtures():
    assert (
        tuple(name for name in PRESETS if not beyond_mixtures(ce.Rules.load(name))) == STANDARD_PRESETS + HOUSE_PRESETS
    )
