import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.periodic_evaluation import Evaluator

GAMES = 400


def evaluator(**settings):
    evaluation = {"games": GAMES, "final_games": GAMES, "final_opponents": "greedy"}
    return Evaluator(load_recipe(settings, {"evaluation": evaluation}), {"greedy": ce.load_agent("greedy")})


class Dealt:
    """Plays its lowest legal action, and notes the hands that it is dealt."""

    def __init__(self):
        self.hands = set()

    def seed(self, seed):
        """So that a match plays this object, and not a copy."""

    def act_batch(self, observations, masks):
        parts = ce.unpack(observations)
        self.hands |= {hand.tobytes() for hand in parts["hand"][parts["discards"].sum(1) == 1]}
        return masks.argmax(1)


def hands_dealt(play):
    play(agent := Dealt())
    assert len(agent.hands) > GAMES / 8
    return agent.hands


def test_no_seed_of_a_users_evaluation_meets_the_deals_that_picked_the_model():
    seed = evaluator().curve_point(Dealt())["seed"]
    curve = hands_dealt(evaluator().curve_point)
    assert curve == hands_dealt(lambda agent: ce.evaluate(agent, "greedy", "online", GAMES, seed, held_out=True))
    assert not curve & hands_dealt(lambda agent: ce.evaluate(agent, "greedy", "online", GAMES, seed))


def test_the_curve_the_play_off_and_the_final_have_deals_of_their_own():
    curve, final = hands_dealt(evaluator().curve_point), hands_dealt(evaluator().final)
    play_off = hands_dealt(lambda agent: evaluator().play_off(agent, agent))
    assert not (curve & play_off or curve & final or play_off & final)


def test_the_mean_over_variations_is_about_as_sharp_as_one_match_of_as_many_games():
    result = evaluator(rules=["online", "classic", "switch", "mau_mau"]).curve_point(ce.load_agent("random"))
    parts = [match["win_rate"] for match in result["matches"]]
    assert result["games"] == GAMES and result["win_rate"] == pytest.approx(np.mean(parts))
    for end in ("ci_low", "ci_high"):
        each = [match[end] - match["win_rate"] for match in result["matches"]]
        assert result[end] - result["win_rate"] == pytest.approx(np.mean(each) / 2, rel=0.05)
